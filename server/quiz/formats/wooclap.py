"""Wooclap's sheet: Type, Title, Correct, and then choices under any headings or none."""

import re
from collections import defaultdict

from . import specs
from .answers import Skip, by_position, required_number
from .archive import BadFile
from .bank import Bank
from .prose import from_plain
from .sheets import Sheet
from .specs import Answer, Band, Spec
from .spreadsheet import keyed, keyword, pairs, place, role_of, warn_of_excel


def header(sheet: Sheet) -> tuple[int, list[int]] | None:
    """The index of the header among the rows, and the columns of the type, the title and the key."""
    for index, (_, row) in enumerate(sheet.rows[:50]):
        headings = list(map(keyword, row))
        if {"type", "title", "correct"} <= set(headings) and "question" not in headings:
            return index, [headings.index(name) for name in ("type", "title", "correct")]
    return None


def read(bank: Bank, sheet: Sheet, start: int, columns: list[int], *, named: bool) -> None:
    bank.format = "Wooclap"
    top, headings = sheet.rows[start]
    if any(keyword(heading) == "choice" for heading in headings[: min(columns)]):
        raise BadFile(
            "Put the choices after Type, Title and Correct, in their order.", place(sheet, top, named=named)
        )
    roles = {role_of(heading): column for column, heading in enumerate(headings)}
    added = {role: roles[role] for role in ("explanation", "notes") if role in roles}
    for line, cells in sheet.rows[start + 1 :]:
        if cells == headings:
            continue
        cell = defaultdict(str, enumerate(cells))
        kind, title, key = (cell[column] for column in columns)
        choices = [
            cell[at] for at in range(min(columns), len(cells)) if at not in (*columns, *added.values())
        ]
        explanation, notes = (from_plain(cell[added.get(role, -1)]) for role in ("explanation", "notes"))
        with bank.question(place(sheet, line, named=named)):
            warn_of_excel(bank, cells)
            for stem, spec in _items(kind, title, key, choices):
                bank.add(from_plain(stem), spec, explanation=explanation, notes=[notes])


def _items(kind: str, title: str, key: str, choices: list[str]) -> list[tuple[str, Spec]]:
    filled = [choice for choice in choices if choice]
    if keyword(kind) == "rating":
        # Each choice is a statement to rate, and an item takes one answer.
        return [(f"{title}\n\n{statement}", specs.scale(list("12345"))) for statement in filled or [""]]
    if keyword(kind) == "fillintheblanks":
        return [_one_blank("\n\n".join([title, *filled]))]
    return [(title, _spec(kind, key, choices))]


def _spec(name: str, key: str, choices: list[str]) -> Spec:
    filled = [choice for choice in choices if choice]
    match kind := keyword(name):
        case "mcq" | "poll":
            right = by_position(key) if key else []
            options = keyed(choices, right, key)
            return specs.choice(options, multiple=len(set(right or ())) > 1, poll=kind == "poll")
        case "openquestion" | "wordcloud" | "brainstorming":
            accepted = [key] if key else filled if kind == "openquestion" else []
            return specs.text([Answer(text, 1) for text in accepted], wildcards=False)
        case "guessnumber":
            answer = key or next(iter(filled), "")
            return specs.number([Band(required_number(answer))]) if answer else specs.estimate()
        case "sorting" | "prioritization":
            return specs.order([from_plain(step) for step in filled], poll=kind == "prioritization")
        case "matching":
            return pairs(choices, "---")
    raise Skip(f"Wooclap's “{name[:40]}” questions have no match here." if kind else "It has no type.")


def _one_blank(text: str) -> tuple[str, Spec]:
    blanks = re.findall(r"\[([^\[\]]+)\]", text)
    if len(blanks) != 1 or "{{" in text:
        raise Skip("It has several gaps or none, and an item takes one answer. Make each a question.")
    accepted = [Answer(word.strip(), 1) for word in blanks[0].split(",")]
    return text.replace(f"[{blanks[0]}]", "_____"), specs.text(accepted, wildcards=False)
