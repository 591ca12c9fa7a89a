"""Wooclap's sheet: Type, Title, Correct, and then choices under any headings or none."""

import re

from . import specs
from .answers import Skip, by_position, required_number
from .bank import Bank
from .prose import from_plain
from .sheets import Sheet
from .specs import Answer, Band, Spec
from .spreadsheet import keyed, pairs, place, warn_of_dates


def header(sheet: Sheet) -> tuple[int, list[int]] | None:
    """The index of the header among the rows, and the columns of the type, the title and the key."""
    for index, (_, row) in enumerate(sheet.rows[:50]):
        headings = [cell.casefold() for cell in row]
        if {"type", "title", "correct"} <= set(headings) and "question" not in headings:
            return index, [headings.index(name) for name in ("type", "title", "correct")]
    return None


def read(bank: Bank, sheet: Sheet, start: int, columns: list[int], *, named: bool) -> None:
    bank.format = "Wooclap"
    headings = sheet.rows[start][1]
    first = next(column for column, heading in enumerate(headings) if heading)
    for line, cells in sheet.rows[start + 1 :]:
        if cells == headings:
            continue
        kind, title, key = (cells[column] if column < len(cells) else "" for column in columns)
        choices = [cell for column, cell in enumerate(cells) if column > first and column not in columns]
        if headings[first].casefold() == "choice":
            choices.insert(0, cells[first])
        with bank.question(place(sheet, line, named=named)):
            warn_of_dates(bank, cells)
            filled = [choice for choice in choices if choice]
            match re.sub(r"[\W_]", "", kind.casefold()):
                case "rating":
                    # Each choice is a statement to rate, and an item takes one answer.
                    for statement in filled or [""]:
                        stem = from_plain(f"{title}\n\n{statement}")
                        bank.add(stem, specs.scale(["1", "2", "3", "4", "5"]))
                case "fillintheblanks":
                    text, spec = _one_blank(filled[0] if filled else title)
                    bank.add(from_plain(f"{title}\n\n{text}" if filled else text), spec)
                case name:
                    bank.add(from_plain(title), _spec(name, key, choices))


def _spec(kind: str, key: str, choices: list[str]) -> Spec:
    filled = [choice for choice in choices if choice]
    match kind:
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
    raise Skip(f"Wooclap's “{kind[:40]}” questions have no match here." if kind else "It has no type.")


def _one_blank(text: str) -> tuple[str, Spec]:
    blanks = re.findall(r"\[([^\[\]]+)\]", text)
    if len(blanks) != 1 or "{{" in text:
        raise Skip("It has several gaps or none, and an item takes one answer. Make each a question.")
    accepted = [Answer(word.strip(), 1) for word in blanks[0].split(",")]
    return text.replace(f"[{blanks[0]}]", "_____"), specs.text(accepted, wildcards=False)
