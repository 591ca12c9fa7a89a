"""Moodle's GIFT format."""

import re
from inspect import cleandoc

from . import gift_syntax, specs
from .answers import Skip, required_number, truth
from .bank import Bank, category_tags
from .gift_syntax import Question, Span, unescaped
from .markup import Find, to_text
from .moodle_text import to_markdown
from .specs import Answer, Band, Spec

_STYLE = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_WEIGHT = re.compile(r"%\s*([-+]?\d+(?:[.,]\d*)?)\s*%")
_SIGNS = re.compile(
    r"\{\s*+(?:[=~]|#\s*+[-+=.\d]|(?:T|F|TRUE|FALSE)\s*+[#}])|^[ \t]*+(?:::.*?::|\$CATEGORY:)",
    re.MULTILINE | re.IGNORECASE,
)


def signs(text: str) -> int:
    """How often the text does what only GIFT does. `A^{T}` in a formula is no sign."""
    return len(_SIGNS.findall(gift_syntax.masked(text))) if _SIGNS.search(text) else 0


def has_essays(text: str) -> bool:
    """Whether a line ends in empty braces, which a program may do too."""
    return bool(re.search(r"(?m)\{\s*+\}[ \t]*$", text))


def read(bank: Bank, text: str, find: Find) -> None:
    for question in gift_syntax.questions(text):
        with bank.question(f"line {question.line}", unescaped(question.name)):
            _Reader(bank, question, find).add()


class _Reader:
    def __init__(self, bank: Bank, question: Question, find: Find) -> None:
        self.bank = bank
        self.question = question
        self.find = find
        style = _STYLE.match(question.before)
        self.style = style[1] if style else "moodle"

    def markdown(self, text: str | Span | None) -> str:
        if text is None:
            return ""
        if isinstance(text, Span):
            # Lines that run on are indented to line up in the file, unless they are a program's.
            text = text.text if re.search(r":\s*\n|```|<pre", text.text) else cleandoc(text.text)
        style = _STYLE.match(text)
        text = unescaped(text[style.end() :] if style else text)
        return to_markdown(text, style[1] if style else self.style, self.bank, self.find)

    def add(self) -> None:
        question, block = self.question, self.question.answers
        if question.fault:
            raise Skip(question.fault)
        explanation = ""
        if block is None:
            if re.search(r"(?m)^\s*[=~]\S", question.before):
                raise Skip("Its answers are not between { and }.")
            if not question.name:
                self.bank.warn("It has no answers between { and }, so it became a slide.")
            spec = specs.slide()
        else:
            if (at := block.mask.rfind("####")) >= 0:
                block, explanation = block[:at].strip(), self.markdown(block[at + 4 :])
            spec = self.spec(block)
        comments = " ".join(question.comments)
        timer = re.search(r"@time:\s*(\d{1,5})\b", comments)
        self.bank.add(
            self.markdown(self.stem()),
            spec,
            explanation=explanation,
            tags=[*category_tags(question.category), *re.findall(r"\[tag:([^\]]+)\]", comments)],
            timer=int(timer[1]) if timer else None,
        )

    def stem(self) -> str:
        before, after = self.question.before, self.question.after.rstrip()
        after = re.sub(r"^\s*//.*", "", after)
        if any(map(str.isalnum, after)) or not (before.strip() or self.question.name):
            return f"{before}_____{after}" if after else before
        # "He was from {...}." has a gap, while "What is pi? {...}." has stray punctuation.
        if after.strip() in (".", "?", "!") and not before.rstrip().endswith(("?", ".", ":", "!", ">")):
            return f"{before}_____{after}"
        return before

    def spec(self, block: Span) -> Spec:
        if not block.text:
            return specs.text([])
        if block.mask.startswith("#"):
            return specs.number(self.bands(block[1:].strip()))
        if re.match(r"\d*:[A-Z_]+:", block.mask):
            raise Skip("It is a cloze question, which has no match here. Make each gap a question.")
        if block.mask.startswith(">"):
            raise Skip("GIFT's ordering plug-in is not read. Export the question as Moodle XML.")
        if block.mask.startswith("~~"):
            raise Skip("Its answers start with ~~, which GIFT does not have. For an essay, write {}.")
        word, feedback = block.partition("#")
        if (key := truth(word.text)) is not None:
            if_wrong, if_right = feedback.partition("#") if feedback else (None, None)
            return specs.true_or_false(key, self.markdown(if_right), self.markdown(if_wrong))
        answers, judged = gift_syntax.answers(block)
        if judged:
            self.bank.warn("An answer holds an unescaped = or ~. Check that the answers were cut rightly.")
        if any(sign == "~" for sign, _ in answers):
            return self.choice(answers)
        if "->" in block.mask and len(answers) > 1:
            return self.match([answer for _, answer in answers])
        if len(answers) == 1 and not answers[0][0]:
            if "\n" in word.text:
                raise Skip("None of its answers starts with = or ~.")
            self.bank.warn(f"{{{word.text[:40]}}} has no = or ~, so it was read as the answer to type.")
        parts = [_parts(answer, 1) for _, answer in answers]
        return specs.text([Answer(_plain(text), credit, self.markdown(note)) for text, credit, note in parts])

    def choice(self, answers: list[tuple[str, Span]]) -> Spec:
        options = []
        for sign, answer in answers:
            text, credit, feedback = _parts(answer, float(sign == "="))
            if re.search(r"\b[CF]#$", answer.mask) and answer.mask.count("#") == 1:
                text = answer[answer.text.index(text.text) :]
            options.append(Answer(self.markdown(text), credit, self.markdown(feedback)))
        return specs.choice(options, multiple=all(sign != "=" for sign, _ in answers))

    def match(self, answers: list[Span]) -> Spec:
        pairs = []
        for answer in answers:
            left, right = answer.partition("->")
            if right is None:
                raise Skip(f"“{left.text[:40]}” has no -> between its two sides.")
            pairs.append((self.markdown(left), self.markdown(right)))
        return specs.match(pairs)

    def bands(self, block: Span) -> list[Band]:
        # What follows ~ is the feedback for any other number.
        block, otherwise = block.partition("~#")
        bands = []
        for sign, answer in gift_syntax.answers(block)[0]:
            span, credit, note = _parts(answer, float(sign != "~"))
            text, feedback = unescaped(span.text), self.markdown(note)
            if text in ("*", "") and credit <= 0:
                bands.append(Band.otherwise(feedback))
            elif ".." in text:
                low, _, high = text.partition("..")
                bands.append(Band.between(required_number(low), required_number(high), credit, feedback))
            else:
                value, _, margin = text.partition(":")
                tolerance = required_number(margin.strip() or "0", "tolerance")
                bands.append(Band(required_number(value), abs(tolerance), credit, feedback))
        return [*bands, Band.otherwise(self.markdown(otherwise))] if otherwise else bands


def _parts(answer: Span, credit: float) -> tuple[Span, float, Span | None]:
    if weight := _WEIGHT.match(answer.mask):
        answer, credit = answer[weight.end() :].strip(), float(weight[1].replace(",", ".")) / 100
    text, feedback = answer.partition("#")
    return text, credit, feedback


def _plain(text: Span) -> str:
    return to_text(unescaped(_STYLE.sub("", text.text, count=1)))
