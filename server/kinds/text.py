"""A few words or sentences, open or checked against accepted answers. An answer is a string."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, ClassVar, Self

from pydantic import StringConstraints

from .fields import ONE_OR_MORE, Credit, Feedback, Part, about
from .grouping import grouped
from .kind import Examples, Json, Kind, Render, Unreadable
from .spelling import fits, folded
from .words import cloud

LONGEST = 500
MOST_LISTED_BYTES = 40_000
"""Of students' texts in the lecturer's summary."""
MOST_SHOWN = 8
"""Groups in the hall's summary."""

# Control characters, halves of surrogate pairs, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_VISIBLE = re.compile("[^ \u00ad\u200b-\u200f\u2060\ufeff]")

_MUSINGS = (
    ("It overfits", "The model overfits", "overfitting", "Overfitting!", "it will overfit"),
    ("It does not overfit", "The model doesn't overfit"),
    ("We need more data", "More data", "need more training data"),
    ("Cross-validation", "Use cross validation", "cross-validation"),
    ("The kernel width", "kernel width", "How to choose the kernel width"),
    ("Not sure", "No idea yet"),
)

Wording = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class OtherText(Part):
    answer: Annotated[Wording, about("Answer", "What a student might type.")]
    credit: Credit = 1
    feedback: Feedback = ""


class Text(Kind):
    name: ClassVar[str] = "text"
    label: ClassVar[str] = "Text"
    slow_summary: ClassVar[bool] = True

    accept: Annotated[
        tuple[Wording, ...],
        about(
            "Accepted answers",
            "Case, accents and spacing are forgiven. With none, it is an open question.",
            max_length=200,
        ),
        ONE_OR_MORE,
    ] = ()
    also: Annotated[
        tuple[OtherText, ...],
        about("Other answers", "Further answers, each with its own credit and feedback.", max_length=200),
        ONE_OR_MORE,
    ] = ()
    case_sensitive: Annotated[bool, about("Case matters", "Tells Co from CO.")] = False
    wildcards: Annotated[
        bool, about("Wildcards", r"A * in an answer stands for anything, and \* for a star.")
    ] = False

    @property
    def credits(self) -> list[tuple[str, float]]:
        return [
            *((text, 1.0) for text in self.accept),
            *((other.answer, other.credit) for other in self.also),
        ]

    def public(self, render: Render) -> dict[str, Json]:
        return {"longest": LONGEST}

    def key(self, render: Render) -> dict[str, Json] | None:
        if not self.graded:
            return None
        listed = (*(OtherText(answer=text) for text in self.accept), *self.also)
        return {
            "case_sensitive": self.case_sensitive,
            "wildcards": self.wildcards,
            "accepted": [
                {
                    "answer": other.answer,
                    "credit": other.credit,
                    "feedback": other.feedback and render(other.feedback),
                }
                for other in listed
            ],
        }

    def parse(self, value: Json) -> Json:
        if not isinstance(value, str):
            raise Unreadable("Type your answer.")
        if len(value) > LONGEST:
            raise Unreadable(f"Keep your answer to {LONGEST} characters.")
        text = " ".join(_UNPRINTABLE.sub(" ", value).split())
        if not _VISIBLE.search(text):
            raise Unreadable("Type your answer.")
        return text

    @property
    def graded(self) -> bool:
        return any(credit for _, credit in self.credits)

    def grade(self, value: Json) -> float | None:
        """The first answer that fits decides, so that a closing `*` can catch the rest."""
        if not self.graded:
            return None
        typed = folded(value, self.case_sensitive)
        for answer, credit in self.credits:
            wanted = folded(answer, self.case_sensitive)
            if fits(typed, wanted) if self.wildcards else typed == wanted:
                return float(credit)
        return 0.0

    def summarise(self, values: Sequence[Json]) -> dict[str, Json]:
        """Groups, each with its typical `text` and its `others`. `unlisted` texts found no room."""
        counts = Counter(values)
        groups = grouped(counts)
        listed = _with_room(groups)
        return {
            "total": len(values),
            "groups": [
                {
                    "text": group[0],
                    "size": sum(counts[text] for text in group),
                    "others": [[text, counts[text]] for text in group[1:] if text in listed],
                }
                for group in groups
                if group[0] in listed
            ],
            "unlisted": len(counts) - len(listed),
            "cloud": cloud(counts),
        }

    def censor(
        self, summary: dict[str, Json], values: Sequence[Json], allowed: Callable[[str], bool]
    ) -> dict[str, Json]:
        shown = [group for group in summary["groups"] if allowed(group["text"])]
        counts = Counter(values)
        passed = {text: count for text, count in counts.items() if allowed(text)}
        if passed:
            # "PARIS" adds to the size of an allowed "Paris", though its own spelling never shows.
            spokesmen = {folded(text): text for text in passed}
            for text in counts.keys() - passed.keys():
                if spokesman := spokesmen.get(folded(text)):
                    passed[spokesman] += counts[text]
        return {
            "total": summary["total"],
            "groups": [{"text": group["text"], "size": group["size"]} for group in shown[:MOST_SHOWN]],
            "cloud": cloud(passed),
        }

    def accepting(self, value: Json, *, also: bool = False) -> Self:
        text = self.parse(value)
        if self.wildcards:
            text = text.replace("*", r"\*")
        if also:
            return self.model_copy(update={"accept": tuple(dict.fromkeys((*self.accept[:199], text)))})
        return self.model_copy(update={"accept": (text,), "also": ()})

    def simulate(self, random: Random, *, right: bool) -> Json:
        if right and self.graded:
            best = max(self.credits, key=lambda pair: pair[1])[0]
            text = (re.sub(r"\\(\*)|\*", r"\1", best) if self.wildcards else best)[:LONGEST] or "anything"
            return text if self.case_sensitive else random.choice([text, text, text.lower()])
        return random.choice(random.choices(_MUSINGS, [8, 3, 5, 3, 2, 1])[0])

    @classmethod
    def examples(cls) -> Examples:
        return Examples(
            cls(accept=("Régression locale", "LWR")),
            right=["regression  LOCALE", " lwr. "],
            wrong=["regression", "回归"],
            malformed=["", " \n", "\u200b", "x" * (LONGEST + 1), 3, ["LWR"]],
        )


def _with_room(groups: Sequence[Sequence[str]]) -> set[str]:
    """The texts that fit the summary: first those that could be projected, then the rest."""
    listed = set()
    room = MOST_LISTED_BYTES
    for rank, text in enumerate(
        [*(group[0] for group in groups), *(text for group in groups for text in group[1:])]
    ):
        room -= len(text.encode()) + (34 if rank < len(groups) else 8)
        if room < 0:
            break
        listed.add(text)
    return listed
