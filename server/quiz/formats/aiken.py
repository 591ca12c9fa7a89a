"""Aiken, and its looser kin: questions with lettered options, pasted from slides or a document."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from . import answer_key, specs
from .answers import Skip, by_letter, by_position, by_text
from .bank import Bank
from .marks import LABEL, Line, lettered, ticks
from .prose import from_plain
from .specs import Answer, Spec

_KEY = re.compile(
    r"\W{0,4}(?:(?:correct |right )?answers?|ans|correct|key|respuesta(?: correcta)?|réponse|antwort|resposta"
    r"|risposta|jawaban|ответ|答案)\**\s*[:：]\**\s*(.*)"
    # Without a colon, or after a word that may start an explanation, only a letter is a key.
    r"|(?:(?:the )?(?:correct |right )?(?:answer|ans)|(?:the )?correct (?:option|choice)|solution)"
    r"(?: is)?(?:[.:]\s*|\s+(?:[-–=]\s*)?)(\(?[A-Z](?:\.?$|\).*))",
    re.IGNORECASE,
)
_KEY_BELOW = re.compile(r"(?im)^((?:correct )?answer:)[ \t]*\n[ \t]*([A-Z])[ \t]*$(?!\n\s*B\b)")
_EXAMVIEW = re.compile(r"(?m)^(ANS:[ \t]*[A-Z])[ \t]+(?:PTS|DIF|REF|OBJ|TOP):.*")
_EXPLANATION = re.compile(r"\W{0,4}(?:explanation|feedback|rationale|reason)\**\s*:\**\s*(.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?i:Q(?:uestion)? ?\d{1,4}\s*(?:[.):-]\s*|\n)|\d{1,4}[.)]\s+)(?=\S)")


@dataclass
class _Question:
    stem: list[Line] = field(default_factory=list)
    options: list[re.Match[str]] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    first: int = 0
    """The line of the first option."""
    key: Line | None = None
    explanation: list[str] = field(default_factory=list)

    @property
    def line(self) -> int:
        return self.stem[0][0] if self.stem else self.first or (self.key[0] if self.key else 1)

    @property
    def text(self) -> str:
        return "\n".join(line for _, line in self.stem).strip()

    @property
    def keyed(self) -> bool:
        return bool(self.key) or any(ticks(self.options, self.texts)[1])

    def run_on(self, lines: list[Line]) -> None:
        self.texts[-1] += "".join(f"\n{text.strip()}" for _, text in _words(lines))


def signs(text: str) -> int:
    """How many questions with options the text seems to hold."""
    labels = [match["letter"] for _, line in lettered(text) if (match := LABEL.match(line))]
    return "".join(labels).upper().count("AB")


def has_keys(text: str) -> bool:
    return any(_KEY.match(line.strip()) for line in text.split("\n"))


def read(bank: Bank, text: str) -> None:
    text, keys = answer_key.split(_KEY_BELOW.sub(r"\1 \2\n", _EXAMVIEW.sub(r"\1", text)))
    questions = [part for question in _questions(lettered(text)) for part in _separated(question)]
    if not questions:
        return
    _hand_out(bank, keys, questions)
    listed = [question for question in questions if question.options]
    strict = 2 * sum(question.key is not None for question in listed) >= len(listed) > 0
    polls = not any(question.keyed for question in listed)
    bank.format = "Aiken" if strict else "pasted text"
    first = questions[0]
    if len(questions) > 1 and not first.options and not first.key and _is_heading(first.text):
        bank.title = questions.pop(0).text.lstrip("# ")
    seldom_marked = 2 * sum(question.keyed for question in listed) <= len(listed)
    explained = {after.line for before, after in pairwise(questions) if before.explanation}
    ends = [*(f"line {question.line}" for question in questions[1:]), "the end"]
    for question, end in zip(questions, ends, strict=True):
        with bank.question(f"line {question.line}"):
            stem = re.sub(r"^#+ ", "", question.text)
            if not stem:
                whose = f"The ANSWER on line {question.key[0]}" if question.key else "This list of options"
                raise Skip(f"{whose} has no question before it.")
            if strict and question.options and not question.keyed:
                raise Skip(f"It has no ANSWER line before {end}. Add one, such as ANSWER: B.")
            spec = _spec(question, poll=polls)
            number = _NUMBERED.match(stem)
            if seldom_marked and not question.key and question.keyed and "*" in "".join(question.texts):
                bank.warn("An option with a * was taken for the right one. Check that the * was a mark.")
            if question.line in explained and not number and "\n\n" in stem:
                bank.warn("Its first paragraph may belong to the explanation before it. Check it.")
            explanation = from_plain("\n".join(question.explanation))
            bank.add(from_plain(stem[number.end() if number else 0 :]), spec, explanation=explanation)


def _hand_out(bank: Bank, keys: list[list[answer_key.Entry]], questions: list[_Question]) -> None:
    """Gives each entry of an answer key to the question of its number, among those since the last key."""
    lines, start = [question.line for question in questions], 0
    for entries in keys:
        stop = bisect(lines, entries[0].line)
        above, start = questions[start:stop], stop
        numbered = defaultdict(list)
        for question in above:
            if label := _NUMBERED.match(question.text.lstrip("# ")):
                numbered[int(re.sub(r"\D", "", label[0]))].append(question)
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


def _questions(lines: list[Line]) -> Iterator[_Question]:
    question = _Question()
    loose: list[Line] = []
    """Text since the last option or key, which may end this question or start the next."""
    upcoming = _next_labels(lines)
    for index, (number, line) in enumerate(lines):
        label = LABEL.match(line)
        letter = label["letter"].upper() if label else ""
        if label and letter == "A" and upcoming[index] != "A":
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
                question = _Question(stem=loose)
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
        elif (key := _KEY.match(line.strip())) and (key[1] or key[2]):
            if question.key or not question.options or _has_gap(loose):
                loose = _closed(question, loose)
                if question.options or question.key:
                    yield question
                question = _Question(stem=loose)
            else:
                question.run_on(loose)
            question.key, loose = (number, key[1] or key[2]), []
        elif (
            (said := _EXPLANATION.match(line.strip()))
            and (question.options or question.key)
            and not _words(loose)
        ):
            question.explanation.append(said[1])
            loose = []
        else:
            loose.append((number, line))
    loose = _closed(question, loose, last=True)
    if question.options or question.key:
        yield question
    if loose:
        yield _Question(stem=loose)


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


def _continues(question: _Question, label: re.Match[str], loose: list[Line], upcoming: str) -> bool:
    """Whether the line is one more option, and not a question that starts like one: "E. coli is ..."."""
    step = ord(label["letter"].upper()) - ord(question.options[-1]["letter"].upper())
    asks = label["text"].rstrip().endswith(("?", ":"))
    if label["letter"] in "Aa" or (upcoming == "A" and (asks or step != 1 or loose)):
        return False
    if step == 1:
        return bool(label["space"]) or not question.options[0]["space"] or label["close"] == ")"
    return abs(step) <= 2 and not _words(loose) and _style(label) == _style(question.options[0])


def _words(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line[1].strip()]


def _has_gap(lines: list[Line]) -> bool:
    return "\n\n" in "\n".join(["option", *(line.strip() for _, line in lines)]).rstrip()


def _closed(question: _Question, loose: list[Line], *, last: bool = False) -> list[Line]:
    """Gives the question the lines that run on from its end, and returns those of the next."""
    blank = next((index for index, (_, line) in enumerate(loose) if not line.strip()), len(loose))
    numbered = next((index for index, (_, line) in enumerate(loose) if _NUMBERED.match(line)), len(loose))
    end = min(blank, numbered)
    run_on = [line.strip() for _, line in loose[:end]]
    if run_on and (_words(loose[end:]) or last):
        if question.explanation or (question.key and not run_on[-1].endswith((":", "?"))):
            question.explanation += run_on
            loose = loose[end:]
        elif question.options and not question.key and run_on[0][0].islower():
            question.run_on(loose[:end])
            loose = loose[end:]
    start = next((index for index, (_, line) in enumerate(loose) if line.strip()), len(loose))
    return loose[start:]


def _separated(question: _Question) -> Iterator[_Question]:
    """Splits off what stands before the question proper: a heading, or questions with no options."""
    lines = question.stem
    starts = [0, *(i for i in range(1, len(lines)) if lines[i][1].strip() and not lines[i - 1][1].strip())]
    texts = [
        "\n".join(line for _, line in lines[a:b]).strip()
        for a, b in zip(starts, [*starts[1:], None], strict=True)
    ]
    begun = 0
    for index in range(1, len(starts)):
        previous, text = texts[index - 1], texts[index]
        numbered = _NUMBERED.match(text) and (index == 1 or _NUMBERED.match(texts[begun]))
        headed = index == 1 and lines[0][0] <= 3 and _is_heading(previous) and not question.key
        if numbered or (text.endswith("?") and (previous.endswith("?") or headed)):
            yield _Question(stem=lines[starts[begun] : starts[index]])
            begun = index
    question.stem = lines[starts[begun] :]
    yield question


def _is_heading(text: str) -> bool:
    return len(text.split()) <= 10 and not re.search(r"[\n=$\\]|[.?:;!]$", text)


def _spec(question: _Question, *, poll: bool) -> Spec:
    stem = question.text
    if not question.options:
        if question.key and by_letter(question.key[1]) is None:
            return specs.typed(question.key[1])
        if question.key or not stem.endswith("?"):
            raise Skip(f"“{stem[:40]}” has no options that start with A, B and so on.")
        return specs.text([])
    texts, right = ticks(question.options, question.texts, stars=not question.key)
    if question.key:
        if len(texts) < 2:
            raise Skip(f"It has only one option before its ANSWER on line {question.key[0]}.")
        named = _named(question, question.key, texts)
        if any(right) and right != named:
            raise Skip("Its tick and its ANSWER line name different options.")
        right = named
    options = [Answer(from_plain(text), ticked) for text, ticked in zip(texts, right, strict=True)]
    return specs.choice(options, multiple=sum(right) > 1, poll=poll)


def _named(question: _Question, key_line: Line, texts: list[str]) -> list[bool]:
    number, key = key_line
    letters = [ord(option["letter"].upper()) - ord("A") for option in question.options]
    named = by_letter(key)
    # "ANSWER: B) Paris" repeats the option, and "ANSWER: B (because ...)" explains it.
    if named is None and (start := re.match(r"\(?([A-Za-z])(?:[.):]| [-–(])(.*)", key.strip("* "))):
        named = by_letter(start[1])
        repeated = by_text(start[2], texts)
        if repeated and [letters[index] for index in repeated] != named:
            raise Skip(f"The letter and the words of the ANSWER on line {number} name different options.")
        if not repeated:
            question.explanation.insert(0, start[2].strip(" )"))
    if named is None:
        found = by_text(key, texts) or by_position(key) or [-1]
        named = [letters[index] if 0 <= index < len(letters) else -1 for index in found]
    if any(letters.count(letter) != 1 for letter in named):
        raise Skip(f"The ANSWER on line {number}, “{key[:40]}”, does not name one of its options.")
    return [letter in named for letter in letters]
