"""Cuts lines into questions, each with its options, key line and explanation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import dedent

from .layout import EXPLANATION, NUMBER, START
from .marks import LABEL, Line, key_in, ticks

_INTRODUCES = re.compile(
    r"(?i)\W*(?:(?:read|use|refer|consider|study|for|the next)\b.{0,80}\b(?:passage|questions|answer the)"
    r"|questions \d|(?:directions|instructions|passage|scenario|case study)\b.{0,20}(?::|$))"
)
_UNKNOWN_KEY = re.compile(r"\W{0,8}[^\W\d]{2,}(?: \w+){0,2} ?[:：] ?\(?[A-Ha-h][.)]?")


@dataclass
class Question:
    stem: list[Line] = field(default_factory=list)
    options: list[re.Match[str]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    first: int = 0
    """The line of the first option."""
    key: Line | None = None
    unread: Line | None = None
    """A line below the options that may be a key, in words that are not known here."""
    explanation: list[str] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.stem[0][0] if self.stem else self.first or (self.key[0] if self.key else 1)

    @property
    def text(self) -> str:
        return re.sub(r"\n{3,}", "\n\n", "\n".join(line for _, line in self.stem).replace(START, "")).strip()

    @property
    def number(self) -> int | None:
        label = NUMBER.match(self.text)
        return int(re.sub(r"\D", "", label[0])) if label else None

    @property
    def keyed(self) -> bool:
        return bool(self.key) or any(ticks(self.options, self.texts)[1])

    def run_on(self, lines: list[Line]) -> None:
        self.texts[-1] += "".join(f"\n{text.strip()}" for _, text in _words(lines))


def questions(lines: list[Line]) -> list[Question]:
    """Headings and other text that has no options come as questions too."""
    return [part for question in _questions(lines) for part in _separated(question)]


def _questions(lines: list[Line]) -> Iterator[Question]:
    question = Question()
    loose: list[Line] = []
    """Text since the last option or key, which may end this question or start the next."""
    upcoming = _next_labels(lines)
    for index, (number, line) in enumerate(lines):
        label = LABEL.match(line)
        letter = label["letter"].upper() if label else ""
        if label and _in_explanation(question, loose):
            loose.append((number, line))
        elif label and letter == "A" and upcoming[index] != "A":
            if (
                question.options
                and not question.key
                and not _words(loose)
                and _style(question.options[0]) != _style(label)
            ):
                # The first list was part of the question: statements that the options refer to.
                question.stem += [(question.first, option.string) for option in question.options]
            else:
                loose = _closed(question, loose)
                if question.options or question.key:
                    yield question
                question = Question(stem=loose)
            question.options, question.texts, question.first, loose = [label], [label["text"]], number, []
        elif (
            label
            and question.options
            and not question.key
            and _continues(question, label, loose, upcoming[index])
        ):
            question.run_on(loose)
            question.options.append(label)
            question.texts.append(label["text"])
            loose = []
        elif key := key_in(line):
            if question.key or not question.options or _has_gap(loose):
                loose = _closed(question, loose)
                if question.options or question.key:
                    yield question
                question = Question(stem=loose)
            else:
                question.run_on(loose)
            question.key, loose = (number, key), []
        elif (
            (said := EXPLANATION.match(line.strip()))
            and (question.options or question.key)
            and not _words(loose)
        ):
            question.explanation.append(said[1])
            loose = []
        elif question.options and not question.key and not _words(loose) and _UNKNOWN_KEY.fullmatch(line):
            question.unread = (number, line.strip())
        else:
            loose.append((number, line))
    loose = _closed(question, loose, last=True)
    if question.options or question.key:
        yield question
    if loose:
        yield Question(stem=loose)


def _next_labels(lines: list[Line]) -> list[str]:
    """For each line, the letter of the next line that is not blank, if that is an option."""
    letters, letter = [], ""
    for _, line in reversed(lines):
        letters.append(letter)
        if line.strip():
            letter = label["letter"].upper() if (label := LABEL.match(line)) else ""
    return letters[::-1]


def _style(label: re.Match[str]) -> tuple[bool, str]:
    return label["letter"].isupper(), label["close"]


def _continues(question: Question, label: re.Match[str], loose: list[Line], upcoming: str) -> bool:
    """Whether the line is one more option, and not a question that starts like one: "E. coli is ..."."""
    step = ord(label["letter"].upper()) - ord(question.options[-1]["letter"].upper())
    asks = label["text"].rstrip().endswith(("?", ":"))
    if label["letter"] in "Aa" or (upcoming == "A" and (asks or step != 1 or loose)):
        return False
    if step == 1:
        return bool(label["space"]) or not question.options[0]["space"] or label["close"] == ")"
    return abs(step) <= 2 and not _words(loose) and _style(label) == _style(question.options[0])


def _in_explanation(question: Question, loose: list[Line]) -> bool:
    """Whether "A) is wrong, as ..." discusses an option. Where questions are numbered, none has begun."""
    if not question.key or len(loose) > 100 or question.number is None:
        return False
    opened = any(is_start(line) or line.rstrip().endswith("?") for _, line in loose)
    return not opened and bool(question.explanation or _firm(question.stem[0][1]))


def is_start(line: str) -> bool:
    return line.startswith(START) or bool(NUMBER.match(line))


def _firm(line: str) -> bool:
    """Whether the line starts a question or a section, where a bare number may be a list's."""
    return line.startswith(START) or bool((number := NUMBER.match(line)) and number["word"])


def _words(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line[1].strip()]


def _has_gap(lines: list[Line]) -> bool:
    return "\n\n" in "\n".join(["option", *(line.strip() for _, line in lines)]).rstrip()


def _closed(question: Question, loose: list[Line], *, last: bool = False) -> list[Line]:
    """Gives the question the lines that run on from its end, and returns those of the next."""
    blank = next((index for index, (_, line) in enumerate(loose) if not line.strip()), len(loose))
    numbered = next((index for index, (_, line) in enumerate(loose) if is_start(line)), len(loose))
    end = min(blank, numbered)
    run_on = [line.strip() for _, line in loose[:end]]
    if run_on and (_words(loose[end:]) or last):
        if question.explanation or (question.key and not run_on[-1].endswith((":", "?"))):
            question.explanation += run_on
            loose = loose[end:]
        elif question.options and not question.key and run_on[0][0].islower():
            question.run_on(loose[:end])
            loose = loose[end:]
    if end := _explanation_end(question, loose, last=last):
        question.explanation.append(dedent("\n".join(line for _, line in loose[:end])))
        loose = loose[end:]
    start = next((index for index, (_, line) in enumerate(loose) if line.strip(f" {START}")), len(loose))
    return loose[start:]


def _explanation_end(question: Question, loose: list[Line], *, last: bool) -> int:
    """How many lines explain a key. That is known only if the next question's start is marked."""
    if not question.stem or len(_words(loose)) < 2 - last or not (question.explanation or question.keyed):
        return 0
    end = next((index for index, (_, line) in enumerate(loose) if _firm(line)), len(loose))
    following = re.compile(rf"{(question.number or 0) + 1}\\?[.)](?:\s|$)")
    numbered = [index for index, (_, line) in enumerate(loose[:end]) if following.match(line)]
    if numbered and not _firm(question.stem[0][1]):
        end = numbered[-1] if question.explanation else 0
    elif end == len(loose) and not (last and (question.explanation or _firm(question.stem[0][1]))):
        return 0
    end = next((index for index, (_, line) in enumerate(loose[:end]) if _INTRODUCES.match(line)), end)
    said = _words(loose[:end])
    return end if said and not said[-1][1].rstrip().endswith("?") else 0


def _separated(question: Question) -> Iterator[Question]:
    """Splits off what stands before the question proper: a heading, or questions with no options."""
    lines = question.stem
    starts = [0, *(i for i in range(1, len(lines)) if lines[i][1].strip() and not lines[i - 1][1].strip())]
    texts = [
        "\n".join(line for _, line in lines[a:b]).strip()
        for a, b in zip(starts, [*starts[1:], None], strict=True)
    ]
    begun = 0
    for index in range(1, len(starts)):
        at_top = index == 1 and lines[0][0] <= 3 and (not question.key or texts[0].startswith(START))
        if _stands_apart(
            texts[begun], texts[index - 1], texts[index], second=index == begun + 1, at_top=at_top
        ):
            yield Question(stem=lines[starts[begun] : starts[index]])
            begun = index
    question.stem = lines[starts[begun] :]
    yield question


def _stands_apart(opening: str, previous: str, text: str, *, second: bool, at_top: bool) -> bool:
    """Whether a paragraph starts anew, given the first and the last of those before it."""
    number = NUMBER.match(opening.lstrip(START))
    if number and second and not number.string[number.end() :]:
        return bool(NUMBER.match(text.lstrip(START))) and _firm(text)
    # Numbered statements belong to the question that introduces them.
    listing = (number and _firm(opening)) or (previous.endswith(":") and text.startswith("1"))
    if _firm(text) or (NUMBER.match(text) and not listing and (second or number)):
        return True
    return text.endswith("?") and (previous.endswith("?") or (at_top and not number and is_heading(previous)))


def is_heading(text: str) -> bool:
    return len(text.split()) <= 10 and not re.search(r"[\n=$\\]|[.?:;!]$", text)
