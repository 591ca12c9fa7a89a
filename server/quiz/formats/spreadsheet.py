"""A table with a question on each row, found by its header. Kahoot's template is one of these."""

import re
from collections import defaultdict
from io import BytesIO
from unicodedata import normalize

from . import specs, words
from .answers import Skip, by_letter, by_position, by_text, number, required_number, truth
from .archive import BadFile
from .bank import Bank
from .prose import from_plain
from .sheets import Dated, Sheet
from .specs import Answer, Band, Spec

Columns = dict[str, list[int]]

_ABSENT = 10**9
"""A column that no row reaches."""
_PLACE = r" ?(?:[a-z]|\d{1,2})"
_OPTION = "option|choice|choix|alternativ[ae]|opción|opcion|opção|opzione|opt|вариант"
_ROLES = {
    role: re.compile(pattern)
    for role, pattern in {
        "ignored": r"(?:question |q ?)?(?:n[or]?|num|number|id|index)|s ?no|points?|marks?|",
        "type": r"(?:question ?)?(?:type|kind)",
        "question": rf"{words.QUESTION}s?(?: ?(?:text|stem))?|prompt|stem",
        "passage": r"passage|context|scenario",
        "wrong": rf"(?:(?:incorrect|wrong)(?: ?(?:answer|option|choice))?s?|distractor)(?:{_PLACE})?",
        "correct": rf"(?:{words.KEY}|right)(?: ?(?:index|letter|number|key))?|key|solution",
        "option": rf"(?:{_OPTION})(?:{_PLACE})?|{words.ANSWER} ?(?:option)?{_PLACE}|[a-j]",
        "explanation": words.EXPLANATION,
        "timer": r"timer?(?: ?limit)?(?: in)?(?: sec(?:ond)?s?)?|seconds",
        "tags": r"tags?|topics?|category",
        "notes": r"notes?|remarks?|comments?",
        "tolerance": r"tolerance",
    }.items()
}
_KINDS = {
    kind: re.compile(pattern)
    for kind, pattern in {
        "choice": r"(?:multiple|single|multi)?choice|mcq?|single|quiz|poll|truefalse|trueorfalse|tf",
        "multiple": r"multiple(?:answers?|response|select)?|multiselect|checkbox(?:es)?|selectall",
        "text": r"text|shortanswer|open(?:ended|question)?|essay|fillintheblanks?|wordcloud",
        "number": r"number|numeric(?:al)?",
        "scale": r"scale|likert|rating",
        "order": r"order(?:ing)?|sorting",
        "match": r"match(?:ing)?",
        "slide": r"slide|description",
    }.items()
}
_TEMPLATE = (
    ("Question", "A", "B", "C", "D", "E", "Correct", "Explanation", "Type", "Tolerance", "Timer", "Tags"),
    (
        "Which planet is largest?",
        "Mars",
        "Jupiter",
        "Venus",
        "",
        "",
        "B",
        "It outweighs all the others together.",
    ),
    ("Which numbers are prime?", "2", "4", "7", "9", "", "A, C", "", "", "", "45", "primes"),
    ("How is the pace?", "Too slow", "About right", "Too fast"),
    ("What is $\\pi$, to two decimals?", "", "", "", "", "", "3.14", "", "number", "0.005"),
    ("Which gas do plants take in?", "", "", "", "", "", "carbon dioxide | CO2"),
    ("Put these in order, smallest first.", "Atom", "Cell", "Organ", "", "", "", "", "order"),
    (
        "Match each unit to its quantity.",
        "volt -> potential",
        "ohm -> resistance",
        "",
        "",
        "",
        "",
        "",
        "match",
    ),
    ("What is still unclear?",),
)


def template() -> bytes:
    """A workbook to fill in, with an example of each kind of row."""
    import openpyxl
    from openpyxl.styles import Alignment, Font

    workbook = openpyxl.Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Questions", "B2"
    for row in _TEMPLATE:
        sheet.append([cell or None for cell in row])
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    for letter, width in zip("ABCDEFGHIJKL", (44, 18, 18, 18, 18, 18, 20, 40, 10, 10, 8, 14), strict=True):
        # As text, or Excel would make a date of 1/2.
        sheet.column_dimensions[letter].width, sheet.column_dimensions[letter].number_format = width, "@"
        for cell in sheet[letter]:
            cell.number_format, cell.alignment = "@", Alignment(wrap_text=True, vertical="top")
    out = BytesIO()
    workbook.save(out)
    return out.getvalue()


def header(sheet: Sheet) -> tuple[int, Columns] | None:
    """The index of the header among the rows, and the columns that play each role."""
    for index, (_, row) in enumerate(sheet.rows[:50]):
        columns: Columns = defaultdict(list)
        for column, cell in enumerate(row):
            columns[role_of(cell)].append(column)
        if columns["question"] and (columns["correct"] or len(columns["option"]) > 1 or columns["type"]):
            return index, columns
    return None


def role_of(heading: str) -> str:
    said = _words(heading)
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(said)), "unknown")


def keyword(cell: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKC", cell).casefold())


def _words(heading: str) -> str:
    # What follows a dash or stands in brackets is advice: "Answer 1 - max 75 characters".
    said = re.sub(r"(?s)\([^()]*\)|\s[-–].*", "", normalize("NFKC", heading[:200]).casefold())
    said = re.sub(r"#\s*$", " no", said)
    return re.sub(r"(?: s)? (?:max|choose|sec \d).*", "", " ".join(re.findall(r"[^\W_]+", said)))


def _by_label(columns: list[int], headings: list[str]) -> list[int]:
    """The options' columns in the order of their letters or numbers, which is what a key refers to."""
    labels = [re.sub(f"{_OPTION}|{words.ANSWER}| ", "", _words(headings[at])) for at in columns]
    places = [int(label) - 1 if label.isdecimal() else ord(label or "a") - ord("a") for label in labels]
    if len(set(places)) < len(places) or min(places, default=0) < 0:
        return columns
    found = dict(zip(places, columns, strict=True))
    return [found.get(place, _ABSENT) for place in range(max(places, default=-1) + 1)]


def place(sheet: Sheet, row: int, *, named: bool) -> str:
    return f"sheet {sheet.name}, row {row}" if named else f"row {row}"


def read(bank: Bank, sheet: Sheet, start: int, columns: Columns, *, named: bool) -> None:
    top, headings = sheet.rows[start]
    kahoot = {"answer 1", "answer 4", "time limit", "correct answer"} <= set(map(_words, headings))
    bank.format = "Kahoot" if kahoot else "spreadsheet"
    # Beside a column called "Correct", one called "Answer" is something else.
    keys = sorted(columns["correct"], key=lambda column: "answer" in headings[column].casefold()[:6])
    columns["correct"], spare = keys[:1], keys[1:] + columns["question"][1:]
    body = [cells for _, cells in sheet.rows[start + 1 :] if cells != headings]
    if columns["option"] and _sorts_by_subject(body, columns):
        spare += columns.pop("type")
    if not keys and columns["option"] and (suspect := _unread_key(body, headings, columns)):
        reason = f"The column “{suspect[:40]}” seems to hold the keys. Head it Correct, or delete it."
        raise BadFile(reason, place(sheet, top, named=named))
    if unknown := [headings[column] for column in sorted(columns["unknown"] + spare)]:
        bank.remark(
            place(sheet, top, named=named), f"These columns were not read: {', '.join(unknown)[:300]}."
        )
    lettered = any(re.search(r"(?i)(?:^|[ _]|option)a$", headings[column]) for column in columns["option"])
    columns["option"] = _by_label(columns["option"], headings)
    width = max(column for column, heading in enumerate(headings) if heading) + 1
    rows = {
        line: _Row(cells, columns, kahoot=kahoot, lettered=lettered)
        for line, cells in sheet.rows[start + 1 :]
    }
    indexed = any("index" in headings[column].casefold() for column in columns["correct"])
    doubt = "" if kahoot else _count_from_zero(rows, indexed=indexed)
    for line, row in rows.items():
        cells = row.cells
        bare = keyword(row.one("question")) in ("", "total") and not any(row.all("option"))
        if cells == headings or (bare and (row.one("question") or not row.one("correct"))):
            continue
        with bank.question(place(sheet, line, named=named)):
            if any(cells[width:]):
                raise Skip("It has more cells than the header. Put quotes round a text that holds a comma.")
            if doubt and row.places():
                raise Skip(doubt)
            warn_of_excel(bank, cells)
            spec = row.spec()
            if not row.one("type") and spec == specs.text([]) and "?" not in row.one("question"):
                bank.warn("It has no options and no answer, so it became an open question.")
            bank.add(
                "\n\n".join(map(from_plain, filter(None, [row.one("question"), *row.all("passage")]))),
                spec,
                explanation=from_plain(row.one("explanation")),
                notes=map(from_plain, row.all("notes")),
                tags=[tag for cell in row.all("tags") for tag in re.split("[,;]", cell)],
                timer=_seconds(bank, row.one("timer")),
            )


def _kind(cell: str) -> str | None:
    named = keyword(cell)
    return next((kind for kind, pattern in _KINDS.items() if pattern.fullmatch(named)), None)


def _filled(body: list[list[str]], column: int) -> list[tuple[str, list[str]]]:
    """A column's cells that are not empty, each with its row."""
    return [(cells[column], cells) for cells in body if column < len(cells) and cells[column]]


def _sorts_by_subject(body: list[list[str]], columns: Columns) -> bool:
    """Whether "Type" says Theory or Calculation, over rows that all have a letter as their key."""
    types = {cell for column in columns["type"] for cell, _ in _filled(body, column)}
    keys = [cell for column in columns["correct"] for cell, _ in _filled(body, column)]
    lettered = sum(len(key) == 1 and key.isalpha() for key in keys)
    return bool(types) and 2 * lettered >= len(body) and not any(map(_kind, types))


def _unread_key(body: list[list[str]], headings: list[str], columns: Columns) -> str | None:
    """The heading of an unknown column that names an option in each row. Without it, all would be polls."""
    for column in columns["unknown"]:
        cells = _filled(body, column)
        named = (
            re.fullmatch("[A-Ha-h]", cell) or cell in (row[at] for at in columns["option"] if at < len(row))
            for cell, row in cells
        )
        if cells and (re.search("(?i)correct|answer|right|key", headings[column]) or all(named)):
            return headings[column]
    return None


def _count_from_zero(rows: dict[int, "_Row"], *, indexed: bool) -> str:
    """Why the keys may count from 0, as programs do, unless one of them shows a count from 1."""
    places = {line: row.places() for line, row in rows.items()}
    if any(len(rows[line].all("option")) - 1 in named for line, named in places.items()):
        return ""
    if zero := next((line for line, named in places.items() if -1 in named), None):
        return (
            f"The correct answer in row {zero} is 0, so the numbers may count from 0. "
            "Use letters, or count from 1."
        )
    return "An index may count from 0. Use letters, or count from 1 and head the column Correct." * indexed


def warn_of_excel(bank: Bank, cells: list[str]) -> None:
    if dated := [cell for cell in cells if isinstance(cell, Dated)]:
        bank.warn(f"Excel holds “{dated[0]}” as a date or time. If you typed something else, correct it.")
    if failed := [cell for cell in cells if re.fullmatch(r"#(?:[A-Z/0]+[!?]|N/A)", cell)]:
        bank.warn(f"A cell shows Excel's error {failed[0]}.")


def _seconds(bank: Bank, cell: str) -> int | None:
    seconds = number(re.sub(r"(?i)\s*s(?:ec(?:ond)?s?)?$", "", cell))
    if cell and (seconds is None or not 0 <= seconds <= 86_400):
        bank.warn(f"The time limit “{cell[:40]}” is not a number of seconds, so it has none.")
        return None
    return round(seconds) if seconds else None


def keyed(options: list[str], right: list[int] | None, key: str) -> list[Answer]:
    """The options that are filled in. A key counts columns, so blank ones are dropped only now."""
    if right is None or not all(0 <= index < len(options) and options[index] for index in right):
        raise Skip(f"The correct answer “{key[:40]}” does not name one of its options.")
    return [Answer(from_plain(option), index in right) for index, option in enumerate(options) if option]


def pairs(cells: list[str], between: str) -> Spec:
    sides = [re.split(between, cell, maxsplit=1) for cell in cells if cell]
    if lonely := [side[0] for side in sides if len(side) < 2]:
        raise Skip(f"“{lonely[0][:40]}” is not a pair.")
    return specs.match([(from_plain(left), from_plain(right)) for left, right in sides])


class _Row:
    def __init__(self, cells: list[str], columns: Columns, *, kahoot: bool, lettered: bool) -> None:
        self.cells = cells
        self.columns = columns
        self.kahoot = kahoot
        self.lettered = lettered

    def all(self, role: str) -> list[str]:
        return [self.cells[column] if column < len(self.cells) else "" for column in self.columns[role]]

    def one(self, role: str) -> str:
        return next(iter(self.all(role)), "")

    def places(self) -> list[int]:
        """The options that the key names by number, from 0."""
        key, options = self.one("correct"), self.all("option")
        places = by_position(key) if any(options) else None
        return places if places and not by_text(key, options) else []

    def spec(self) -> Spec:
        named = keyword(self.one("type"))
        kind = _kind(named)
        options, key = self.all("option"), self.one("correct")
        filled = [from_plain(option) for option in options if option]
        tolerance = abs(required_number(self.one("tolerance") or "0", "tolerance"))
        match kind:
            case None if named:
                raise Skip(f"The type “{self.one('type')[:40]}” is not one of: {', '.join(_KINDS)}.")
            case "text":
                accepted = [*key.split("|"), *options]
                return specs.text(
                    [Answer(text.strip(), 1) for text in accepted if text.strip()], wildcards=False
                )
            case "number":
                return specs.number([Band(required_number(key), tolerance)]) if key else specs.estimate()
            case "scale":
                return specs.scale(filled)
            case "order":
                places = self.right(key, options) if key else None
                if key and sorted(places or ()) != [index for index, text in enumerate(options) if text]:
                    raise Skip("Its correct answer does not give each step one place.")
                return specs.order([from_plain(options[index]) for index in places] if places else filled)
            case "match":
                return pairs(options, "->|→|---")
            case "slide":
                return specs.slide()
        if wrong := [option for option in self.all("wrong") if option]:
            return specs.choice(keyed([key, *wrong], [0], key), multiple=False)
        if not filled and (holds := truth(key)) is not None and kind:
            return specs.true_or_false(holds)
        if not filled and not kind and not self.kahoot:
            if self.lettered and len(key) == 1 and key.isalpha():
                raise Skip(f"Its correct answer is “{key}”, but it has no options.")
            return specs.typed(key, tolerance) if key else specs.text([])
        answers = keyed(options, self.right(key, options) if key else [], key)
        # In Kahoot a player picks one option, and any of the right ones scores.
        multiple = kind == "multiple" or (sum(answer.credit for answer in answers) > 1 and not self.kahoot)
        return specs.choice(answers, multiple=multiple, poll=not self.kahoot)

    def right(self, key: str, options: list[str]) -> list[int] | None:
        letters, positions, texts = by_letter(key), by_position(key), by_text(key, options)
        if (self.kahoot and positions) or (self.lettered and letters and max(letters) < len(options)):
            return positions or letters
        counted = positions or letters
        if (
            texts
            and counted
            and counted != texts
            and all(0 <= i < len(options) and options[i] for i in counted)
        ):
            raise Skip(
                f"“{key[:40]}” is both an option's text and another's place. Give the option's letter."
            )
        return texts or counted
