"""Aiken, and its looser kin: questions with lettered options, pasted from slides or written in Markdown."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from inspect import cleandoc
from itertools import pairwise

from . import aiken_syntax, answer_key, layout, specs
from .aiken_syntax import Question, is_heading, is_start
from .answers import Skip, by_letter, by_position, by_text
from .bank import Bank
from .layout import NUMBER, START
from .marks import LABEL, Line, key_in, lettered, ticks
from .prose import from_markdown, from_plain
from .specs import Answer, Spec

_KEY_BELOW = re.compile(r"(?im)^((?:correct )?answer:)[ \t]*\n[ \t]*([A-Z])[ \t]*$(?!\n\s*B\b)")
_EXAMVIEW = re.compile(r"(?m)^(ANS:[ \t]*[A-Z])[ \t]+(?:PTS|DIF|REF|OBJ|TOP):.*")
_LETTER_FIRST = re.compile(r"[*(]*([A-Za-z](?:(?:, ?| and | & )[A-Za-z])*)\**(?:[.):]| [-–—(])(.*)")
_FURTHER_LETTER = re.compile(r"(?:,? and |[,;] ?| & )\(?([B-Hb-h])[.)] ")
_SHORT_ANSWER = 8
"""The most words that a student can be expected to type exactly."""

MARKDOWN = "Markdown"


@lru_cache(maxsize=2)
def signs(text: str) -> int:
    """How many questions with options the text seems to hold. Cached, as recognition asks repeatedly."""
    lines = lettered(layout.lines(text, markdown=layout.is_markdown(text)))
    return "".join(match["letter"] for _, line in lines if (match := LABEL.match(line))).upper().count("AB")


def has_keys(text: str) -> bool:
    if any(map(key_in, text.split("\n"))) or answer_key.split(text)[1]:
        return True
    return layout.is_markdown(text) and any(key_in(line) for _, line in layout.lines(text, markdown=True))


def read(bank: Bank, text: str, *, markdown: bool) -> None:
    markdown = markdown or layout.is_markdown(text)
    text, keys = answer_key.split(_KEY_BELOW.sub(r"\1 \2\n", _EXAMVIEW.sub(r"\1", text)))
    lines = lettered(layout.lines(text, markdown=markdown))
    questions = aiken_syntax.questions(lines)
    keys += _take_loose_keys(questions)
    _hand_out(bank, sorted(keys, key=lambda entries: entries[0].line), questions)
    listed = [question for question in questions if question.options]
    strict = 2 * sum(question.key is not None for question in listed) >= len(listed) > 0
    polls = not any(question.keyed for question in listed)
    bank.format = MARKDOWN if markdown else "Aiken" if strict else "pasted text"
    convert = from_markdown if markdown else from_plain
    questions = _without_headings(bank, questions)
    seldom_marked = 2 * sum(question.keyed for question in listed) <= len(listed)
    explained = {after.line for before, after in pairwise(questions) if before.explanation}
    ends = [*(f"line {question.line}" for question in questions[1:]), "the end"]
    for question, end in zip(questions, ends, strict=False):
        with bank.question(f"line {question.line}"):
            stem = question.text.removeprefix("# ")
            if not stem:
                whose = f"The ANSWER on line {question.key[0]}" if question.key else "This list of options"
                raise Skip(f"{whose} has no question before it.")
            if question.unread and not question.keyed:
                line, said = question.unread
                raise Skip(f"If “{said}” on line {line} is its key, write it as ANSWER: and the letter.")
            if strict and question.options and not question.keyed:
                raise Skip(f"It has no ANSWER line before {end}. Add one, such as ANSWER: B.")
            spec = _spec(question, convert, poll=polls)
            number = NUMBER.match(stem)
            if seldom_marked and not question.key and question.keyed and "*" in "".join(question.texts):
                bank.warn("An option with a * was taken for the right one. Check that the * was a mark.")
            if question.line in explained and not is_start(question.stem[0][1]) and "\n\n" in stem:
                bank.warn("Its first paragraph may belong to the explanation before it. Check it.")
            if number and stem[number.end() :]:
                # Markdown indents what belongs to a numbered point.
                stem = (cleandoc if markdown and not number["word"] else str)(stem[number.end() :])
            stem = re.sub(r"(?i)^(?:Question|Q) ?:\s*(?=\S)", "", stem)
            explanation = re.sub(r"\n{3,}", "\n\n", "\n".join(question.explanation))
            bank.add(convert(stem), spec, explanation=convert(explanation))


def _without_headings(bank: Bank, questions: list[Question]) -> list[Question]:
    """The first heading is the bank's title, and the others only divide it."""
    kept = []
    for index, question in enumerate(questions):
        if question.options or question.key:
            kept.append(question)
        elif not question.text:
            continue
        elif question.stem[0][1].startswith(START) and not re.search(r"\n|\?$", question.text):
            bank.title = bank.title if index else question.text
        elif not index and len(questions) > 1 and is_heading(question.text):
            bank.title = question.text.lstrip("# ")
        else:
            kept.append(question)
    return kept


def _take_loose_keys(questions: list[Question]) -> list[list[answer_key.Entry]]:
    """Removes what has a key line and only a number for its text: solutions that follow all the questions."""
    entries, kept = [], []
    for question in questions:
        number = re.fullmatch(r"(?i)\W*(?:Q|Question) ?(\d{1,4})\W*", question.text)
        if number and question.key and not question.options:
            entries.append(
                answer_key.Entry(question.key[0], int(number[1]), question.key[1], question.explanation)
            )
        else:
            kept.append(question)
    questions[:] = kept
    return [entries] if entries else []


def _hand_out(bank: Bank, keys: list[list[answer_key.Entry]], questions: list[Question]) -> None:
    """Gives each entry of an answer key to the question of its number, among those since the last key."""
    lines, start = [question.line for question in questions], 0
    for entries in keys:
        stop = bisect(lines, entries[0].line)
        above, start = questions[start:stop], stop
        numbered = defaultdict(list)
        for question in above:
            if question.number is not None:
                numbered[question.number].append(question)
        listed = [question for question in above if question.options]
        if not numbered and len(listed) == len(entries):
            numbered.update({number: [question] for number, question in enumerate(listed, 1)})
        for entry in entries:
            match numbered[entry.number]:
                case [question] if not question.key:
                    question.key = (entry.line, entry.key)
                    question.explanation += entry.explanation
                case found:
                    why = "has a key already" if len(found) == 1 else "is not above it exactly once"
                    bank.remark(
                        f"line {entry.line}", f"This key was not used: question {entry.number} {why}."
                    )


def _spec(question: Question, convert: Callable[[str], str], *, poll: bool) -> Spec:
    stem = question.text
    if not question.options:
        key = question.key[1] if question.key else ""
        if key and by_letter(key) is None and not _LETTER_FIRST.match(key):
            if len(key.split()) <= _SHORT_ANSWER:
                return specs.typed(key.strip("*`"))
            question.explanation.insert(0, key)
            return specs.text([])
        if question.key or not stem.endswith("?"):
            raise Skip(f"“{' '.join(stem.split())[:40]}” has no options that start with A, B and so on.")
        return specs.text([])
    texts, right = ticks(question.options, question.texts, stars=not question.key)
    if question.key:
        if len(texts) < 2:
            raise Skip(f"It has only one option before its ANSWER on line {question.key[0]}.")
        named = _named(question, question.key, texts)
        if named is None and any(right) and len(question.key[1].split()) > 1:
            question.explanation.insert(0, question.key[1])
        elif named is None:
            line, key = question.key
            raise Skip(f"The ANSWER on line {line}, “{key[:40]}”, does not name one of its options.")
        elif any(right) and right != named:
            raise Skip("Its tick and its ANSWER line name different options.")
        right = named or right
    # As Markdown, an option that is an HTML comment would be empty.
    texts = [f"`{text}`" if convert is from_markdown and text.startswith("<!--") else text for text in texts]
    options = [Answer(convert(text), ticked) for text, ticked in zip(texts, right, strict=True)]
    return specs.choice(options, multiple=sum(right) > 1, poll=poll)


def _named(question: Question, key_line: Line, texts: list[str]) -> list[bool] | None:
    """Which options the key names, or None if it names something else."""
    number, key = key_line
    letters = [ord(option["letter"].upper()) - ord("A") for option in question.options]

    def repeated(words: str) -> list[int] | None:
        return (found := by_text(words.strip("* "), texts) or by_text(words, texts)) and [
            letters[i] for i in found
        ]

    named = by_letter(key)
    start = _LETTER_FIRST.match(key)
    # "ANSWER: B) C" repeats the option, whose text may itself be a letter.
    if start and (same := repeated(start[2])) and same == by_letter(start[1]):
        named = same
    elif named is None and start and not by_text(key, texts):
        if repeated(start[2]):
            raise Skip(f"The letter and the words of the ANSWER on line {number} name different options.")
        words, *further = _FURTHER_LETTER.split(start[2])
        if further and not all(map(repeated, [words, *further[1::2]])):
            raise Skip(f"The ANSWER on line {number} may name several options. Give only their letters.")
        named = by_letter(",".join([start[1], *further[::2]]))
        if not further:
            # "ANSWER: B (because ...)" explains it.
            words = words.strip("* ").removeprefix(". ")
            question.explanation.insert(
                0, words.removesuffix(")") if key[start.start(2) - 1] == "(" else words
            )
    if named is None:
        found = by_text(key, texts) or by_position(key) or [-1]
        named = [letters[index] if 0 <= index < len(letters) else -1 for index in found]
    if any(letters.count(letter) != 1 for letter in named):
        return None
    return [letter in named for letter in letters]
