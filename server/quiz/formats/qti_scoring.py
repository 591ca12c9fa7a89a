"""What a QTI 1.2 item's response processing says about its answers."""

import re
from dataclasses import dataclass

from .answers import number
from .xmltree import Element


@dataclass(frozen=True)
class Rule:
    """One `respcondition`."""

    tests: list[Element]
    """Its comparisons, apart from those under `not`."""
    score: float
    feedback: list[str]
    """The idents of the feedback that it shows."""
    negated: bool

    def values(self, response: str | None = None) -> list[str]:
        """What it tests for equality, in one response or in any."""
        return [
            (test.text or "").strip()
            for test in self.tests
            if test.tag in ("varequal", "varsubset") and response in (None, test.get("respident"))
        ]


def rules(item: Element) -> list[Rule]:
    conditions = list(item.iter("respcondition"))
    scores = [_score(condition) for condition in conditions]
    if not any(score > 0 for score in scores):
        # Blackboard and Sakai name the right condition, and give it no number.
        scores = [float(_called_correct(condition)) for condition in conditions]
    found = []
    for condition, score in zip(conditions, scores, strict=True):
        tests: list[Element] = []
        for group in condition.findall("conditionvar"):
            _gather(group, tests)
        shown = [feedback.get("linkrefid", "") for feedback in condition.findall("displayfeedback")]
        negated = next(condition.iter("not"), None) is not None
        found.append(Rule(tests, score, shown, negated))
    return found


def _gather(group: Element, tests: list[Element]) -> None:
    for child in group:
        if child.tag in ("and", "or"):
            _gather(child, tests)
        elif str(child.tag).startswith("var"):
            tests.append(child)


def _score(condition: Element) -> float:
    for change in condition.findall("setvar"):
        # D2L counts wrong answers too, in a variable of their own.
        if not re.search("(?i)incorrect|wrong|feedback", change.get("varname", "")):
            value = number((change.text or "").replace(",", ".")) or 0
            return -value if change.get("action", "").lower() == "subtract" else value
    return 0


def _called_correct(condition: Element) -> bool:
    titled = condition.get("title", "").lower() in ("correct", "correct response")
    return titled or condition.find("displayfeedback[@linkrefid='correct_fb']") is not None
