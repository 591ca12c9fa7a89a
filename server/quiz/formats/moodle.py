"""Moodle XML."""

import re
from dataclasses import replace
from urllib.parse import unquote

from . import specs
from .answers import Skip, required_number, truth
from .bank import Bank, category_tags, from_base64
from .markup import Find, file_name, to_text
from .moodle_text import to_markdown
from .prose import from_plain
from .specs import Answer, Band, Spec
from .xmltree import Element, content

_VERDICTS = {
    "correctfeedback": specs.IF_RIGHT,
    "partiallycorrectfeedback": specs.IF_PARTLY,
    "incorrectfeedback": specs.IF_WRONG,
}


def read(bank: Bank, root: Element, find: Find) -> None:
    category = ""
    for question in root.iter("question"):
        if question.get("type") == "category":
            category = _text(question.find("category"))
            continue
        with bank.question(f"line {question.sourceline}", to_text(_text(question.find("name")))):
            _Reader(bank, question, find).add(category)


def _text(field: Element | None) -> str:
    if field is None:
        return ""
    text = field.find("text")
    return (field.text or "" if text is None else content(text)).strip()


class _Reader:
    def __init__(self, bank: Bank, question: Element, find: Find) -> None:
        self.bank = bank
        self.question = question
        self.find = find
        self.stem = question.find("questiontext")
        self.style = "html" if self.stem is None else self.stem.get("format", "moodle_auto_format")

    def markdown(self, field: Element | None) -> str:
        if field is None:
            return ""

        def find(source: str) -> bytes | None:
            # Names repeat across questions and fields, so the nearest file of that name is meant.
            path = unquote(source.partition("?")[0]).removeprefix("@@PLUGINFILE@@")
            files = [*field.findall("file"), *self.question.iter("file")]
            named = [file for file in files if file.get("name") == file_name(source)]
            exact = [file for file in named if file.get("path", "/") + file.get("name", "") == path]
            return from_base64((exact or named)[0].text or "") if named else self.find(source)

        return to_markdown(_text(field), field.get("format", self.style), self.bank, find)

    def add(self, category: str) -> None:
        question = self.question
        spec = self.spec(question.get("type", "").lower())
        stem = self.markdown(self.stem)
        if name := (question.findtext("image") or "").strip():
            data = from_base64(question.findtext("image_base64") or "")
            stem += "\n\n" + self.bank.image(name, "", lambda source: data or self.find(source))
        hints = (self.markdown(hint) for hint in question.findall("hint"))
        self.bank.add(
            stem,
            spec,
            explanation=self.markdown(question.find("generalfeedback")),
            verdicts={label: self.markdown(question.find(tag)) for tag, label in _VERDICTS.items()},
            notes=[self.markdown(question.find("graderinfo")), *(f"Hint: {hint}" for hint in hints if hint)],
            tags=[*category_tags(category), *map(_text, question.findall("tags/tag"))],
        )

    def spec(self, kind: str) -> Spec:
        question = self.question
        answers = question.findall("answer")
        match kind:
            case "multichoice" | "multichoiceset" | "oumultiresponse":
                options = [self.answer(answer, self.markdown(answer)) for answer in answers]
                # Programs leave <single> out, and share the credit among the options to tick.
                shared = sum(option.credit > 0 for option in options) > 1 > max(o.credit for o in options)
                said = (question.findtext("single") or "").strip().lower()
                single = said not in ("false", "0") if said else not shared
                if kind == "multichoiceset":
                    options = [replace(option, credit=option.credit > 0) for option in options]
                return specs.choice(options, multiple=kind != "multichoice" or not single)
            case "truefalse":
                return self.true_or_false(answers)
            case "shortanswer":
                cased = (question.findtext("usecase") or "").strip().lower() in ("1", "true")
                return specs.text([self.answer(one, to_text(_text(one))) for one in answers], cased=cased)
            case "numerical":
                units = [(unit.findtext("unit_name") or "").strip() for unit in question.iter("unit")]
                if len(units) > 1:
                    self.bank.warn(f"Answers are taken in {units[0]} only, not in {', '.join(units[1:])}.")
                return specs.number([self.band(answer) for answer in answers], unit=units[0] if units else "")
            case "matching" | "match" | "ddmatch":
                rows = question.findall("subquestion")
                return specs.match(
                    [(self.markdown(row), self.right_side(row.find("answer"))) for row in rows]
                )
            case "ordering":
                return specs.order([self.markdown(answer) for answer in sorted(answers, key=_credit)])
            case "gapselect" | "ddwtos":
                return self.one_gap()
            case "essay":
                return specs.text([])
            case "description":
                return specs.slide()
        raise Skip(f"Moodle's “{kind[:40]}” questions have no match here." if kind else "It has no type.")

    def answer(self, answer: Element, text: str) -> Answer:
        return Answer(text, _credit(answer), self.markdown(answer.find("feedback")))

    def right_side(self, answer: Element | None) -> str:
        if answer is not None and "format" in answer.attrib:
            return self.markdown(answer)
        return from_plain(to_text(_text(answer)))

    def true_or_false(self, answers: list[Element]) -> Spec:
        if len(answers) == 1 and _credit(answers[0]) > 0 and (only := truth(_text(answers[0]))) is not None:
            return specs.true_or_false(only, self.markdown(answers[0].find("feedback")))
        if len(answers) != 2 or sum(_credit(answer) > 0 for answer in answers) != 1:
            raise Skip("A true/false question needs two answers, one of them right.")
        wrong, right = sorted(answers, key=_credit)
        key = truth(to_text(_text(right)))
        if key is None:
            # Old files have the words in the site's language.
            return specs.choice([self.answer(one, self.markdown(one)) for one in answers], multiple=False)
        if_right, if_wrong = (self.markdown(answer.find("feedback")) for answer in (right, wrong))
        return specs.true_or_false(key, if_right, if_wrong)

    def band(self, answer: Element) -> Band:
        text, feedback = to_text(_text(answer)), self.markdown(answer.find("feedback"))
        if text == "*" and _credit(answer) <= 0:
            return Band.otherwise(feedback)
        tolerance = required_number((answer.findtext("tolerance") or "").strip() or "0", "tolerance")
        return Band(required_number(text), abs(tolerance), _credit(answer), feedback)

    def one_gap(self) -> Spec:
        """Words to put in gaps are a choice, if there is only one gap."""
        text = None if self.stem is None else self.stem.find("text")
        gaps = re.findall(r"\[\[(\d{1,3})\]\]", content(text))
        words = [*self.question.findall("selectoption"), *self.question.findall("dragbox")]
        if text is None or len(gaps) != 1 or not 1 <= int(gaps[0]) <= len(words):
            raise Skip("It has several gaps or none, and an item takes one answer. Make each a question.")
        text.text = (text.text or "").replace(f"[[{gaps[0]}]]", "_____")
        key = words[int(gaps[0]) - 1]
        offered = [word for word in words if word.findtext("group") == key.findtext("group")]
        return specs.choice([Answer(self.markdown(word), word is key) for word in offered], multiple=False)


def _credit(answer: Element) -> float:
    fraction = (answer.get("fraction") or answer.findtext("fraction") or "").strip(" %\n")
    return required_number(fraction.replace(",", ".") or "0", "fraction") / 100
