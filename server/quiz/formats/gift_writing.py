"""Writes GIFT. Texts go as HTML, in which Moodle leaves formulas alone, with images inside them."""

import base64
import re
from collections.abc import Mapping

from ..images import media_type
from ..model import Item
from .answers import Skip
from .moodle_text import to_html
from .outgoing import Outgoing, percent

_AS_ENTITIES = str.maketrans({"$": "&#36;", "`": "&#96;"})


def document(questions: list[str]) -> str:
    return "\n\n".join(questions) + "\n"


def question(item: Item, out: Outgoing, images: Mapping[str, bytes]) -> str:
    def embedded(name: str) -> str:
        data = images.get(name)
        return f"data:{media_type(data)};base64,{base64.b64encode(data).decode()}" if data else ""

    def html(markdown: str, *, inline: bool = True) -> str:
        # A pair of these round a # would hide it, as code or a formula, when the file is read back.
        text = _escaped(to_html(markdown, embedded, inline=inline).translate(_AS_ENTITIES))
        # At an answer's start these would be read as its weight or its format.
        return f"[html]{text}" if inline and text.startswith(("%", "[")) else text

    def feedback(markdown: str) -> str:
        return f"#{html(markdown)}" if markdown else ""

    lines: list[str] = []
    match out.type:
        case "multichoice":
            for answer in out.answers:
                # Only = makes a single choice, and only ~ makes a choice at all.
                full = answer.credit == 1 and not out.multiple and not any(line[0] == "=" for line in lines)
                sign = "=" if full else f"~%{percent(answer.credit)}%" if answer.credit else "~"
                lines.append(f"{sign}{html(answer.text)}{feedback(answer.feedback)}")
        case "truefalse":
            wrong, right = sorted(out.answers, key=lambda answer: answer.credit)
            notes = (
                f"#{html(wrong.feedback)} {feedback(right.feedback)}"
                if wrong.feedback or right.feedback
                else ""
            )
            lines = [right.text.upper() + notes]
        case "shortanswer" | "numerical":
            if any("->" in answer.text for answer in out.answers):
                raise Skip("GIFT takes an answer with -> in it for a pair, so it was left out.")
            lines = ["#"] if out.type == "numerical" else []
            for answer in out.answers:
                text = answer.text if out.type == "numerical" else _escaped(answer.text)
                lines.append(f"=%{percent(answer.credit)}%{text}{feedback(answer.feedback)}")
        case "matching":
            lines = [f"={html(pair.text)} -> {_escaped(pair.feedback)}" for pair in out.answers]
        case "ordering":
            raise Skip("GIFT has no ordering questions, so it was left out. Moodle XML has.")
    if getattr(item.spec, "case_sensitive", False):
        out.losses.append("GIFT cannot say that case matters.")
    if getattr(item.spec, "unit", ""):
        out.losses.append("Left out: its unit.")
    tags = "".join(f" [tag:{' '.join(tag.replace(']', ')').split())}]" for tag in item.tags)
    head = (
        f"{f'//{tags}' + chr(10) if tags else ''}::{_escaped(out.name)}::[html]{html(out.stem, inline=False)}"
    )
    if out.type == "description":
        if item.explanation:
            out.losses.append("Left out: its explanation.")
        return head
    if item.explanation:
        lines.append(f"####{html(item.explanation, inline=False)}")
    return head + "{" + "".join(f"\n\t{line}" for line in lines) + ("\n}" if lines else "}")


def _escaped(text: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", text).replace("\n", "\\n")
