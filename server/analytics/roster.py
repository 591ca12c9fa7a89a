"""A class list, as an LMS exports it or a lecturer types it, and finding a student in it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..quiz.formats.archive import BadFile
from ..quiz.formats.sheets import sheets

MOST_STUDENTS = 20_000
LONGEST_CELL = 200
_HEADER_WITHIN = 50

_HEADINGS = {
    "name": "student, name, full name, student name, participant, nom, nombre, naam, navn, namn, nome",
    "first": "first name, given name, given names, forename, first, vorname, prénom, voornaam, fornavn, "
    "förnamn",
    "last": "last name, surname, family name, last, nachname, nom de famille, apellido, apellidos, "
    "apellido(s), achternaam, efternavn, etternavn, efternamn, cognome",
    "number": "sis user id, id number, student number, student id, student no, student nr, "
    "orgdefinedid, matriculation number, registration number, matrikelnummer, id-nummer, "
    "numéro d'identification, numéro étudiant, número de id, studentnummer, studienummer, matricola, "
    "number, id",
    "login": "sis login id, username, login, login id, netid, user id, anmeldename, benutzername, "
    "nom d'utilisateur, nombre de usuario, gebruikersnaam, brugernavn",
    "email": "email address, email, mail, e-mail-adresse, adresse de courriel, courriel, "
    "dirección de correo, correo, e-mailadres, e-postadress, indirizzo email",
    "section": "section, sections, group, groups",
}
"""The headings of each field. Where a file has several, the earliest here is taken."""

_BARE_CANVAS = (["Student", "ID", "Section"], ["LastName", "FirstName", "ID", "Section"])
_NOT_STUDENTS = {"points possible", "student test", "test student", "total", "average", "overall average"}
"""Rows that an LMS or a spreadsheet adds."""


class RosterError(ValueError):
    """A file that gives no roster, in words that say how to mend it."""


@dataclass(frozen=True)
class Student:
    name: str = ""
    number: str = ""
    login: str = ""
    email: str = ""
    section: str = ""
    canvas_id: str = ""
    """Canvas's own row id. Students do not know it, so nothing that they type is matched to it."""

    @property
    def key(self) -> str:
        """What tells this student from the others, and stays the same in next week's export."""
        return self.number or self.login or self.email or self.canvas_id or self.name

    @property
    def label(self) -> str:
        return f"{self.name} ({self.key})" if self.name and self.name != self.key else self.key


def _words(text: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def likeness(text: str) -> str:
    """A name or number with case, accents, punctuation and the order of words forgiven."""
    return " ".join(sorted(_words(text))) or text.strip()


def _identifier(text: str) -> str:
    """Spreadsheets drop a number's leading zeros, and students group its digits."""
    if "@" in text:
        return text.strip().casefold()
    return "".join(_words(text)).lstrip("0")


def read_roster_file(data: bytes) -> list[Student]:
    """The students in a CSV file, or in a workbook's first sheet that has any. Raises RosterError."""
    try:
        tables = [sheet.rows for sheet in sheets(data)]
    except BadFile as error:
        raise RosterError(str(error)) from error
    headed = (
        rows for rows in tables if any(_names_students(_columns(cells)) for _, cells in rows[:_HEADER_WITHIN])
    )
    return read_roster(next(headed, []))


def read_roster(rows: Iterable[tuple[int, Sequence[str]]]) -> list[Student]:
    """The students in a table whose rows come with their numbers. Raises RosterError."""
    table = [(number, [" ".join(cell.split()) for cell in cells]) for number, cells in rows]
    start, columns = _header([cells for _, cells in table[:_HEADER_WITHIN]])
    students: dict[str, tuple[int, Student]] = {}
    for number, cells in table[start + 1 :]:
        if cells == table[start][1] or not (student := _student(number, cells, columns)):
            continue
        first, twin = students.setdefault(student.key, (number, student))
        # A student in two sections is listed twice. Two people with nothing but one name cannot be graded.
        if twin is not student and (twin.name != student.name or student.key == student.name):
            raise RosterError(
                f'Rows {first} and {number} both have "{student.key}". '
                "Give each student a number or an email address of their own."
            )
        if len(students) > MOST_STUDENTS:
            raise RosterError(f"A roster holds at most {MOST_STUDENTS:,} students.")
    if not students:
        raise RosterError("The file has a header but no students below it.")
    return [student for _, student in students.values()]


def _header(rows: list[list[str]]) -> tuple[int, dict[str, int]]:
    """The row that names the most fields, since a title above it may name one."""
    found = [_columns(cells) for cells in rows]
    start = max(range(len(found)), key=lambda row: len(found[row]), default=None)
    if start is None or not _names_students(found[start]):
        raise RosterError(
            "No header was found. Put a row above the students that names the columns, "
            'such as "Name", "Student number" and "Email".'
        )
    return start, found[start]


def _names_students(columns: dict[str, int]) -> bool:
    return bool(columns.keys() - {"section"})


def _columns(cells: list[str]) -> dict[str, int]:
    places = {"".join(_words(cell)): place for place, cell in reversed(list(enumerate(cells)))}
    columns = {}
    # Canvas leaves its SIS columns out for teachers who may not see them.
    bare = any(cells[: len(start)] == start for start in _BARE_CANVAS)
    if "id" in places and (bare or places.keys() & {"sisuserid", "sisloginid"}):
        columns["canvas_id"] = places.pop("id")
    for field, headings in _HEADINGS.items():
        for heading in headings.split(", "):
            if (place := places.get("".join(_words(heading)))) is not None:
                columns[field] = place
                break
    return columns


def _student(number: int, cells: list[str], columns: dict[str, int]) -> Student | None:
    # A dash stands for a blank in many lists.
    fields = {field: cells[at] for field, at in columns.items() if at < len(cells) and _words(cells[at])}
    if any(len(cell) > LONGEST_CELL for cell in fields.values()):
        raise RosterError(f"Row {number} has a cell of more than {LONGEST_CELL} characters.")
    first, last, name = (fields.pop(part, "") for part in ("first", "last", "name"))
    # Beside a column for one part of the name, "Name" is the other part.
    if not name or ("first" in columns) != ("last" in columns):
        name = f"{first or name} {last or (name if first else '')}".strip()
    for field in fields.keys() & {"number", "canvas_id"}:
        fields[field] = _unrounded(number, fields[field])
    student = Student(name=name, **fields)
    return student if student.key and " ".join(_words(name)) not in _NOT_STUDENTS else None


def _unrounded(row: int, cell: str) -> str:
    """An identifier that a spreadsheet has taken for a quantity."""
    if match := re.fullmatch(r"(\d)[.,](\d+)E\+(\d{1,2})", cell, re.IGNORECASE):
        if len(match[2]) != int(match[3]):
            raise RosterError(
                f'In row {row} a spreadsheet has rounded a student\'s number to "{cell}". '
                "Export the list again, and upload it without opening it."
            )
        return match[1] + match[2]
    return re.sub(r"^(\d+)[.,]00?$", r"\1", cell)


class Directory:
    """Finds who is meant by what a student typed."""

    def __init__(self, roster: Sequence[Student]) -> None:
        self._by_identifier: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for student in roster:
            for identifier in (student.number, student.login, student.email, student.email.split("@")[0]):
                self._by_identifier[_identifier(identifier)].add(student.key)
            self._by_name[likeness(student.name)].add(student.key)
        self._by_identifier.pop("", None)
        self._by_name.pop("", None)

    def find(self, typed: str) -> set[str]:
        """The keys of all students who fit. Nothing is guessed from a near miss."""
        whole = self._by_identifier.get(_identifier(typed), set()) | self._by_name.get(likeness(typed), set())
        if whole:
            return whole
        # "Ada Lovelace, 18151210": the number decides, unless the name is somebody else's.
        parts = re.split(r"[\s,;()]+", typed)
        numbers = [part for part in parts if re.search(r"[\d@]", part)]
        by_number = {key for part in numbers for key in self._by_identifier.get(_identifier(part), ())}
        by_name = self._by_name.get(likeness(" ".join(part for part in parts if part not in numbers)), set())
        return by_number & by_name or by_number | by_name
