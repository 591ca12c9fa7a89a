"""Tells formats apart by their content, since pasted text has no name and a .txt can be anything."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from urllib.parse import unquote

from regression_lab.exchange import LabError
from regression_lab.tables import decode, encoding_doubt

from ..limits import MAX_FILE_BYTES, MAX_IMAGE_BYTES
from ..model import QuizError, Reading, Remark
from ..outline import outline
from . import aiken, gift, moodle, qti, spreadsheet, wooclap, words, xmltree
from .archive import Archive, BadFile, is_zip
from .bank import Bank
from .markup import Find
from .prose import printable
from .sheets import OLD_OFFICE, Sheet, sheets
from .shuffling import SAME_PLACE, key_position

_XML = re.compile(
    r"\s*(?:<!--(?:(?!-->).)*+-->\s*)*+<(?:\?(?!php)\w|!DOCTYPE|(?:quiz|questestinterop|question)[\s>])",
    re.DOTALL,
)
_MARKDOWN_NAMES = (".md", ".markdown")
_HEADING = re.compile(r"^#{1,2}(?:[ \t]|$)", re.MULTILINE)
_OURS = re.compile(r"^(?:[ \t]*[-*+] \[[ xX?]\] |```settings)", re.MULTILINE)
_OUR_SECTION = re.compile(r"(?m)^### (?:Explanation|Notes)\n(?:(?!#).*\n?)*+")
_TASK_LIST = re.compile(r"(?m)^[ \t]*+[-*+] \[[ xX]\] .*\n(?:(?:[ \t].*|[-*+] \[.*)?\n)*+")
_TICKED_LETTER = re.compile(r"(?m)^\W{0,4}[A-Ha-h][.)] .*[✓✔✅]")
_TEXT2QTI = re.compile(r"(?ms)^\.\.\. \w.{0,2000}?^\*[a-z]\) ")
_SAMPLE = 200_000
"""Characters enough to tell one text format from another."""
_FORMATS = "a quiz file, GIFT, Aiken, Moodle XML, QTI 1.2, a spreadsheet, PowerPoint or pasted questions"


def is_foreign(name: str, data: bytes) -> bool:
    """Whether the file is for `read_foreign`, and not a quiz file or a zip of one."""
    if is_zip(data):
        try:
            names = [member.casefold() for member in Archive(data).names]
        except BadFile:
            return True
        packaged = any(member.endswith(("imsmanifest.xml", "[content_types].xml")) for member in names)
        return packaged or not any(member.endswith(_MARKDOWN_NAMES) for member in names)
    try:
        text = _text(data)[:_SAMPLE]
    except BadFile:
        return True
    if _XML.match(text):
        return True
    opens_with_heading = _HEADING.match(text.lstrip())
    named_ours = name.casefold().endswith(_MARKDOWN_NAMES)
    if not opens_with_heading and not named_ours and gift.signs(text):
        return True
    if _OURS.search(text):
        return _has_loose_task_lists(text)
    # A quiz file may explain an answer in any words, but has no questions above its first item.
    asked = _OUR_SECTION.sub("", text)
    keyed = aiken.has_keys(asked) or _TICKED_LETTER.search(asked)
    if aiken.signs(text) and (keyed or aiken.signs(re.split("(?m)^## ", text)[0]) > 1):
        return True
    if (named_ours and _HEADING.search(text)) or re.search(r"(?m)^## ", text):
        return False
    return not (opens_with_heading or named_ours) or bool(
        gift.signs(text) or aiken.signs(text) or _has_table(data)
    )


def _has_loose_task_lists(text: str) -> bool:
    """Other people's task lists stand under numbers, or under headings of any depth."""
    headings = len(re.findall(r"(?m)^ {0,3}##(?!#)|\S[ \t]*\n--+[ \t]*$", text))
    if "```settings" in text or len(_TASK_LIST.findall(text + "\n")) <= max(1, 2 * headings):
        return False
    return aiken.signs(text) > 1 and any(section.problems for section in outline(text))


def read_foreign(name: str, data: bytes) -> Reading:
    """Raises QuizError if no question is found."""
    bank = Bank(name)
    try:
        if len(data) > MAX_FILE_BYTES:
            raise BadFile(f"The file is larger than {MAX_FILE_BYTES >> 20} MB.")
        if is_zip(data):
            _read_zip(bank, data)
        elif data.startswith(OLD_OFFICE):
            sheets(data)
        else:
            _read_text(bank, data, lambda _: None)
    except BadFile as error:
        raise QuizError(name, (Remark(error.where, str(error)),)) from error
    finally:
        _text.cache_clear()
    reading = bank.reading()
    if letter := key_position(reading.quiz):
        advice = f"{SAME_PLACE} {letter}, which students will notice. Shuffle the options."
        reading = replace(reading, warnings=(Remark("", advice), *reading.warnings))
    # XML names its own format, so a bank of kinds that we lack is still a bank that was read.
    if not reading.quiz.items and not (reading.skipped and reading.format in ("Moodle XML", "QTI 1.2")):
        nothing = Remark("", f"No question was found in it, read as {reading.format}.")
        raise QuizError(name, reading.skipped or (nothing,))
    return reading


@lru_cache(maxsize=1)
def _text(data: bytes) -> str:
    """Cached, as a file is decoded to be recognised and again to be read."""
    if data.startswith((b"%PDF", b"{\\rtf")):
        raise BadFile("Questions are not read from PDF or RTF. Copy their text and paste it.")
    try:
        text = printable(decode(data))
    except LabError as error:
        raise BadFile(f"This is not {_FORMATS}. If it is text, save it as UTF-8.") from error
    # Text copied from a chat comes inside a code fence.
    fence = re.match(r"\s*```\w*(?=\n)", text)
    if fence and text.rstrip().endswith("\n```"):
        return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    return text


def _read_text(bank: Bank, data: bytes, find: Find) -> None:
    text = _text(data)
    if doubt := encoding_doubt(data):
        bank.remark("", doubt)
    if _XML.match(text):
        _read_xml(bank, _root(bank, text), find)
        return
    sample = text[:_SAMPLE]
    as_gift, as_list = gift.signs(sample), aiken.signs(sample)
    keys = len(re.findall(r"(?im)^ANSWER: ?[A-Z][ \t]*$", sample)) if as_list else 0
    if _has_table(data):
        _read_sheets(bank, sheets(text.encode("utf-8-sig")))
    elif (as_gift > 4 * keys and 2 * as_gift >= as_list) or (not as_list and gift.has_essays(sample)):
        bank.format = "GIFT"
        gift.read(bank, text, find)
    elif _TEXT2QTI.search(sample):
        raise BadFile("This is written for text2qti. Run that program, and import the zip that it makes.")
    elif as_list or aiken.has_keys(sample):
        aiken.read(bank, text, markdown=bank.file.casefold().endswith(_MARKDOWN_NAMES))
    else:
        raise BadFile(
            f"This is not {_FORMATS}. Pasted questions need options that start with A, B and so on. "
            "A table needs a header with Question, A, B and Correct."
        )


def _has_table(data: bytes) -> bool:
    if not re.search(f"(?i){words.QUESTION}|title|prompt|stem", _text(data)[:20_000]):
        return False
    with suppress(BadFile):
        top = sheets(_text(data)[:20_000].encode("utf-8-sig"))[0]
        return bool(wooclap.header(top) or spreadsheet.header(top))
    return False


def _root(bank: Bank, text: str, member: str = "") -> xmltree.Element:
    root, broken = xmltree.parse(text)
    for remark in broken:
        bank.skip(", ".join(filter(None, (member, remark.where))), remark.reason)
    return root


def _read_xml(bank: Bank, root: xmltree.Element, find: Find) -> None:
    if root.tag in ("quiz", "question"):
        bank.format = "Moodle XML"
        moodle.read(bank, root, find)
    elif root.tag == "questestinterop":
        bank.format = "QTI 1.2"
        qti.read(bank, {"": root}, find)
    elif root.tag in ("assessmentItem", "assessmentTest"):
        raise BadFile("This is QTI 2, which is not read. Export it as QTI 1.2 or Moodle XML.")
    else:
        raise BadFile(
            f"This XML starts with <{str(root.tag)[:40]}>, so it is neither Moodle XML nor QTI 1.2."
        )


def _read_sheets(bank: Bank, found: list[Sheet]) -> None:
    filled = [sheet for sheet in found if sheet.rows]
    named = len(filled) > 1
    for sheet in filled:
        if theirs := wooclap.header(sheet):
            wooclap.read(bank, sheet, *theirs, named=named)
        elif plain := spreadsheet.header(sheet):
            spreadsheet.read(bank, sheet, *plain, named=named)
        else:
            bank.remark(
                f"sheet {sheet.name}", "It has no header with Question and Correct, so it was not read."
            )
    if not bank.format:
        raise BadFile("No sheet has a header row. Head the columns Question, A, B, C and Correct.")


def _read_zip(bank: Bank, data: bytes) -> None:
    archive = Archive(data)
    if "xl/workbook.xml" in archive:
        _read_sheets(bank, sheets(data))
        return
    if "ppt/presentation.xml" in archive:
        from . import powerpoint

        archive.verify()
        powerpoint.read(bank, data)
        return
    if "word/document.xml" in archive:
        raise BadFile(
            "Word files are not read. Copy the questions and paste them, or save them as plain text."
        )
    if "content.xml" in archive and "mimetype" in archive:
        raise BadFile("OpenDocument files are not read. Save it as .xlsx, .pptx or plain text.")
    texts = [
        name for name in archive.names if name.casefold().endswith((".xml", ".qti", ".dat", ".gift", ".txt"))
    ]
    heads = {name: archive.read(name, 4096).replace(b"\0", b"") for name in texts}
    if found := [name for name in texts if b"<questestinterop" in heads[name]]:
        bank.format = "QTI 1.2"
        qti.read(bank, _documents(bank, archive, found), _finder(archive))
    elif any(b"<assessmentItem" in head for head in heads.values()):
        raise BadFile("This is QTI 2, which is not read. Export it as QTI 1.2 or Moodle XML.")
    elif len(texts) == 1:
        _read_text(bank, archive.read(texts[0]), _finder(archive))
    else:
        raise BadFile("A zip must hold a QTI 1.2 export, or one quiz file or question bank with its images.")


def _documents(bank: Bank, archive: Archive, names: list[str]) -> dict[str, xmltree.Element]:
    # Canvas exports a course's quizzes twice, and only this copy has every type of question.
    whole = {posixpath.basename(name).partition(".")[0] for name in names if "non_cc_assessments/" in name}
    roots = {}
    for name in sorted(names):
        if posixpath.basename(posixpath.dirname(name)) not in whole:
            try:
                data = archive.read(name)
                roots[name] = _root(bank, _text(data), name)
                if doubt := encoding_doubt(data):
                    bank.remark(name, doubt)
            except BadFile as error:
                raise BadFile(str(error), ", ".join(filter(None, (name, error.where)))) from error
    return {name if len(roots) > 1 else "": root for name, root in roots.items()}


def _finder(archive: Archive) -> Find:
    by_name: dict[str, list[str]] = {}
    for name in archive.names:
        by_name.setdefault(posixpath.basename(name).casefold(), []).append(name)

    @lru_cache(maxsize=64)
    def find(source: str) -> bytes | None:
        """The file whose path ends most like the source's, which may be partial or start with a variable."""
        if re.match("(?i)(?:https?:)?//", source):
            return None
        parts = unquote(source.partition("?")[0]).replace("\\", "/").casefold().split("/")[::-1]

        def likeness(name: str) -> int:
            return len(posixpath.commonprefix([parts, name.casefold().split("/")[::-1]]))

        names = by_name.get(parts[0]) or by_name.get(parts[0].replace("+", " "))
        return archive.read(max(names, key=likeness), MAX_IMAGE_BYTES + 1) if names else None

    return find
