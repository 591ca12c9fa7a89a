"""Cuts a quiz file into items, and each item into its parts. What the parts mean is decided elsewhere."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from textwrap import dedent

from markdown_it.token import Token

from ..kinds import KINDS
from .dialect import dialect

SECTIONS = ("explanation", "notes")
_TASK = re.compile(r"(?P<indent> {0,3}(?:[-*+]|\d{1,9}[.)])[ \t]+)\[\s*(?P<mark>[xX?]?)\s*\](?![(\[])\s?")
_NEARLY_A_TASK = re.compile(r"\s*(?:[-*+•–—]|\w[.)])?\s*\[(?:\s*[xX?*✓✔☑√×]\s*|\s+)\](?![(\[])")
_NEARLY_AN_ITEM = re.compile(r"##[^#\s]")
_OTHER_OPTION = re.compile(r"\s*+(?:[-*+] )?(?:\(?[Bb][.)] |\([xX]\) )|\s*+[-*+] .*[✓✔✅]")
_GIVES_THE_KEY = re.compile(
    r"(?i)\W*(?:(?:correct )?answer|solution|explanation|feedback)[*_]*(?::[\s*_]*[^\s*_]|$)"
)
_FOLD = re.compile(r"(?m)</?details[^<>]*>|<summary>.{0,200}?</summary>|^[ \t]*<p>|</p>$")
_FRONT_MATTER = re.compile(r"---[ \t]*(\n[\w-]+:.*\n(?:.*\n){0,50}?)---[ \t]*$", re.MULTILINE)
_SETTING = re.compile(
    rf"(?m)^(?:kind: *(?:{'|'.join(KINDS)}) *$|timer: *\d+ *$|experiment: *\w+ *$|confidence: *true)"
)
_blocks = dialect().disable(["inline", "text_join"])

Problem = tuple[int, str]
"""A line's number, from 1, and what to mend there."""


@dataclass
class Section:
    """One item, or what stands before the first. Lines count from 1."""

    line: int
    texts: dict[str, str] = field(default_factory=dict)
    options: list[tuple[str, str]] = field(default_factory=list)
    """Each option's mark ("", "x" or "?") and its text."""
    settings: str | None = None
    lines: dict[str, int] = field(default_factory=dict)
    """Where each part starts."""
    problems: list[Problem] = field(default_factory=list)
    doubts: list[Problem] = field(default_factory=list)
    """What can be read, though perhaps not as it was meant."""


def outline(source: str) -> list[Section]:
    """The head of the file, followed by its items."""
    source = re.sub(r"\r\n?", "\n", source).replace("\0", "\ufffd")
    # Word processors and web pages put in no-break spaces, which Markdown does not take for spaces.
    source = re.sub(r"(?m)^(#{1,3}|[-*+])\xa0", r"\1 ", source)
    if front := _FRONT_MATTER.match(source):
        source = f"```yaml{front[1]}```{source[front.end() :]}"
    lines = source.split("\n")
    tokens = _blocks.parse(source)
    headings = [index for index, token in enumerate(tokens) if token.tag == "h2" and _opens_heading(token)]
    # Beside "##" headings, a line of dashes under a text is more often meant as a rule.
    starts = [index for index in headings if tokens[index].markup == "##"]
    if not starts and any(map(_TASK.match, lines)):
        starts = headings
    edges = [0, *starts, len(tokens)]
    rows = [0, *(_span(tokens[index])[0] for index in starts), len(lines)]
    sections = [
        _Cutter(lines, first, stop, is_item=number > 0).cut(tokens[start:end])
        for number, ((start, end), (first, stop)) in enumerate(
            zip(pairwise(edges), pairwise(rows), strict=True)
        )
    ]
    if front and (title := re.search(r"(?m)^title: *(\S.*)", front[1])):
        sections[0].texts.setdefault("title", title[1].strip(" \"'"))
    return sections


def _opens_heading(token: Token) -> bool:
    return token.type == "heading_open" and token.level == 0


def _span(token: Token) -> list[int]:
    assert token.map is not None
    return token.map


def _joined(lines: Sequence[str]) -> str:
    filled = [index for index, line in enumerate(lines) if line.strip()]
    return "\n".join(lines[filled[0] : filled[-1] + 1]).rstrip() if filled else ""


class _Cutter:
    """Walks one section's blocks. Lines that no part claims belong to the text that is being read."""

    def __init__(self, lines: list[str], first: int, stop: int, *, is_item: bool) -> None:
        self.lines = lines
        self.row = first
        self.stop = stop
        self.is_item = is_item
        self.section = Section(line=first + 1)
        self.part = "prompt" if is_item else "intro"
        self.pieces: dict[str, list[str]] = {}
        self.other_option: int | None = None
        """The row of something that looks like an option in another notation."""

    def cut(self, tokens: Sequence[Token]) -> Section:
        folded = False
        for index, token in enumerate(tokens):
            if _opens_heading(token):
                self._heading(token, tokens[index + 1].content)
            elif token.type == "list_item_open" and token.level == 1:
                self._list_item(*_span(token))
            elif token.level > 0:
                continue
            elif token.type == "fence":
                self._fence(token)
            elif token.type == "paragraph_open" and self._opens_fold(_span(token)[0]):
                self._claim(_span(token)[0], _span(token)[0])
                self.part, folded = "explanation", True
            elif token.type in ("paragraph_open", "code_block"):
                self._look_for_slips(*_span(token), code=token.type == "code_block")
            elif token.type == "hr" and not _joined(self.lines[_span(token)[1] : self.stop]):
                self._claim(*_span(token))  # A rule that only separates two items.
        self._claim(self.stop, self.stop)
        if not self.section.options and self.section.settings is None and self.other_option is not None:
            self._doubt(
                self.other_option, 'This is an open question. For options, write "- [ ]" and "- [x]".'
            )
        self.section.texts |= {part: "\n\n".join(pieces) for part, pieces in self.pieces.items()}
        if folded:
            self.section.texts["explanation"] = dedent(
                _FOLD.sub("", self.section.texts["explanation"])
            ).strip()
        return self.section

    def _opens_fold(self, row: int) -> bool:
        """On GitHub, an answer hides in <details> below the options."""
        below_options = self.part == "prompt" and bool(self.section.options)
        return below_options and self.lines[row].lstrip().startswith("<details")

    def _claim(self, first: int, stop: int) -> None:
        if text := _joined(self.lines[self.row : first]):
            self.pieces.setdefault(self.part, []).append(text)
            filled = next(row for row in range(self.row, first) if self.lines[row].strip())
            self.section.lines.setdefault(self.part, filled + 1)
            if self.part == "prompt" and self.section.options and not text.startswith("<!--"):
                if _GIVES_THE_KEY.match(text) and not text.startswith("#"):
                    self._problem(
                        filled, 'Students would see this with the question. Put "### Explanation" above it.'
                    )
                else:
                    self._doubt(
                        filled,
                        'Students see this above the options. Does it lack "### Explanation" or "## "?',
                    )
        self.row = stop

    def _problem(self, row: int, reason: str) -> None:
        self.section.problems.append((row + 1, reason))

    def _doubt(self, row: int, reason: str) -> None:
        self.section.doubts.append((row + 1, reason))

    def _heading(self, token: Token, text: str) -> None:
        first, stop = _span(token)
        word = text.strip("*_: ").casefold()
        if token.markup == "-" and not (self.is_item and "title" not in self.section.texts):
            self._look_for_slips(first, stop, code=False)
        elif "title" not in self.section.texts and token.tag == ("h2" if self.is_item else "h1"):
            self._claim(first, stop)
            self.section.texts["title"] = text
            self.section.lines["title"] = first + 1
        elif self.is_item and token.tag >= "h3":
            # A misspelt heading would put the explanation, and so the key, in front of the class.
            if close := get_close_matches(word, SECTIONS, n=1, cutoff=0.8):
                self._claim(first, stop)
                self.part = close[0]
            elif self.part == "prompt" and (self.section.options or _GIVES_THE_KEY.match(word)):
                self._problem(
                    first,
                    f'Students would see "{text}" with the question. Call it "### Explanation" or '
                    '"### Notes", or move it above the options.',
                )
        elif self.is_item and token.markup == "#":
            self._problem(first, 'Only the quiz\'s title starts with one #. Start an item with "## ".')

    def _list_item(self, first: int, stop: int) -> None:
        task = _TASK.match(self.lines[first])
        if self.part in SECTIONS:
            if task and not self.section.options:
                self._problem(first, f'Move the options above "### {self.part.title()}".')
        elif not task:
            if self.section.options and not _joined(self.lines[self.row : first]):
                self._problem(first, 'This option has no box. Start it with "- [ ]", "- [x]" or "- [?]".')
            else:
                self._look_for_slips(first, stop, code=False)
        elif not self.is_item:
            if not self.section.problems:
                self._problem(first, 'These options belong to no question. Put "## The question" above them.')
        else:
            self._option(task, first, stop)

    def _option(self, task: re.Match[str], first: int, stop: int) -> None:
        if self.section.options and _joined(self.lines[self.row : first]):
            self._problem(first, 'This is a second list of options. Does its question lack the "## "?')
        self._claim(first, stop)
        self._look_for_slips(first + 1, stop, code=False)
        indent = re.compile(rf"\t| {{0,{len(task['indent'])}}}")
        rest = [indent.sub("", line, count=1) for line in self.lines[first + 1 : stop]]
        self.section.options.append(
            (task["mark"].lower(), _joined([self.lines[first][task.end() :].lstrip(), *rest]))
        )
        self.section.lines.setdefault("options", first + 1)

    def _fence(self, token: Token) -> None:
        first, stop = _span(token)
        last = self.lines[stop - 1].strip()
        language = token.info.strip().casefold()
        if stop - first < 2 or not last.startswith(token.markup) or last.strip(token.markup[0]):
            self._problem(first, f"This block is never closed. End it with a line of {token.markup}.")
        elif language != "settings":
            if get_close_matches(language, ["settings"], cutoff=0.8):
                self._problem(first, f'Did you mean "{token.markup}settings"?')
            elif f"\n{token.markup}settings" in token.content:
                self._problem(first, f"This block is never closed. End it with a line of {token.markup}.")
            elif self.is_item and language in ("", "yaml", "yml") and _SETTING.search(token.content):
                self._problem(
                    first,
                    f'Students would see these settings. Start them with "{token.markup}settings", '
                    f'or with "{token.markup}text" to show them.',
                )
        elif self.section.settings is not None:
            self._problem(first, "This is a second settings block. Move its lines into the first.")
        else:
            self._claim(first, stop)
            self.section.settings = token.content
            self.section.lines["settings"] = first + 1

    def _look_for_slips(self, first: int, stop: int, *, code: bool) -> None:
        """Lines that were meant as structure, and would quietly become text."""
        for row in range(first, stop):
            line = self.lines[row]
            if not code and _NEARLY_AN_ITEM.match(line):
                self._problem(row, 'Put a space after "##" to start an item.')
            elif not code and re.fullmatch(r"#{3,}(explanation|notes?):?\s*", line, re.IGNORECASE):
                self._problem(row, 'Put a space after "###".')
            elif self.part == "prompt" and _NEARLY_A_TASK.match(line):
                self._problem(row, 'Write an option as "- [ ] text" or "- [x] text", with no indent.')
            elif self.part == "prompt" and not code and _OTHER_OPTION.match(line):
                self.other_option = row
