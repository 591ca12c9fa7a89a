"""What the lecturer should know, in sentences. Each rule looks at numbers and speaks or stays silent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..kinds import Json, Kind
from ..session.state import Question
from .items import CommonAnswer, ItemReport, Revote, answer_name, can_accept
from .pace import SPELL_MINUTES, Spell
from .statistics import ENOUGH_FOR_SHARE, sign_test

MOST = 5
FEWEST = 3
_GOOD_NEWS = 10
"""Findings of no more weight than this are only used to make up the number."""
_REPEAT_DISCOUNT = 0.85


@dataclass(frozen=True)
class Fix:
    label: str
    command: dict[str, Json]


@dataclass(frozen=True)
class Finding:
    flag: str
    headline: str
    text: str
    weight: float
    item: int | None = None
    fixes: list[Fix] = field(default_factory=list)


def foremost(findings: Sequence[Finding]) -> list[Finding]:
    """The few to open with: one per item, and not five of a sort while another sort waits."""
    chosen: list[Finding] = []
    said: Counter[str] = Counter()
    left = list(findings)
    while left and len(chosen) < MOST:
        best = max(left, key=lambda finding: finding.weight * _REPEAT_DISCOUNT ** said[finding.flag])
        if best.weight <= _GOOD_NEWS and len(chosen) >= FEWEST:
            break
        chosen.append(best)
        said[best.flag] += 1
        left = [
            other for other in left if other is not best and (best.item is None or other.item != best.item)
        ]
    return chosen


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    rounded = round(100 * share)
    return f"{min(max(rounded, 1), 99) if 0 < share < 1 else rounded}%"


def _of(part: int, whole: int) -> str:
    return f"{part} of {whole} ({percent(part / whole)})"


def item_findings(item: ItemReport, spec: Kind) -> list[Finding]:
    if item.dropped or item.right is None or item.answers < ENOUGH_FOR_SHARE:
        return []
    if item.suspicion:
        # All else that could be said of the item rests on its key.
        return [_suspect_key(item, spec)]
    discussion = next((r for r in item.revotes if r.scored and r.paired >= ENOUGH_FOR_SHARE), None)
    mended = discussion is not None and discussion.right_after >= 0.7 * discussion.paired
    troubles = list(_troubles(item, item.right, spec, 0.5 if mended else 1))
    if discussion:
        return [*troubles, _discussion(item, discussion)]
    if not troubles and item.right >= 0.7 * item.answers:
        text = f"{_of(item.right, item.answers)} were right."
        return [
            Finding("understood", "Well understood", text, _GOOD_NEWS * item.right / item.answers, item.index)
        ]
    return troubles


def _key_fixes(item: ItemReport, spec: Kind, label: str, value: Json, *, replace: bool) -> list[Fix]:
    name = label if item.counts else answer_name(spec, label, value)
    return [
        Fix(
            f"Accept {name} too" if also else f"Make {name} the key",
            {"type": "key", "item": item.index, "value": value, "also": also},
        )
        for also in ((False, True) if replace else (True,))
        if can_accept(spec, value, also=also)
    ]


def _suspect_key(item: ItemReport, spec: Kind) -> Finding:
    assert item.suspicion
    rival = item.suspicion
    text = (
        f"The stronger students gave an answer that is marked wrong: {_of(rival.students, item.answers)} "
        f"answered {answer_name(spec, rival.label, rival.value)}. They scored {percent(rival.rival_mean)} "
        f"on the other questions, and everyone else {percent(rival.others_mean)}."
    )
    fixes = _key_fixes(item, spec, rival.label, rival.value, replace=True)
    fixes.append(Fix("Drop the question", {"type": "drop", "item": item.index, "dropped": True}))
    return Finding("suspect_key", "The key looks mistaken", text, 200 + rival.rival_r, item.index, fixes)


def _lure(item: ItemReport, right: int) -> CommonAnswer | None:
    """A wrong answer that drew more of the class than guessing or mere difficulty would give it."""
    lure = next((answer for answer in item.common if answer.wrong), None)
    if lure is None:
        return None
    rest = item.answers - lure.count
    runner_up = max((a.count for a in item.common if a.wrong and a is not lure), default=0)
    # With only one way to be wrong, a near tie is what guessing gives.
    rivals = max(0.8 * right, 1.4 * runner_up) if runner_up else right + 1
    stands_out = lure.count >= max(0.3 * item.answers, rivals)
    return lure if lure.count > rest or stands_out else None


def _troubles(item: ItemReport, right: int, spec: Kind, urgency: float) -> Iterator[Finding]:
    n = item.answers
    were_right = f"{_of(right, n)} were right" if right else "nobody was right"
    sure = item.confidence
    sure_and_wrong = sure.answers[-1] - sure.right[-1] if sure else 0
    confident = sure is not None and sure_and_wrong >= max(5, 0.15 * sum(sure.answers), sure.answers[-1] / 4)
    if lure := _lure(item, right):
        most = 2 * lure.count > n
        text = f"{_of(lure.count, n)} answered {lure.name}, and {were_right}."
        if confident:
            text += f" {sure_and_wrong} students were wrong and certain of it."
        # A wrong option is wrong by the lecturer's design. A typed answer may be one they did not foresee.
        fixes = [] if item.counts else _key_fixes(item, spec, lure.label, lure.value, replace=False)
        # An easy question or a small class gives too little evidence for suspicion, even if the key is wrong.
        leans = item.strong and item.weak and lure.strong / item.strong > lure.weak / item.weak + 0.2
        if most and (right <= 0.1 * n or leans):
            text += " Check the key before you teach it again."
            fixes = _key_fixes(item, spec, lure.label, lure.value, replace=True)
        weight = urgency * (30 + 75 * lure.count / n + 15 * confident)
        headline = "Most of the class shares a mistake" if most else "Many share a mistake"
        yield Finding("misconception", headline, text, weight, item.index, fixes)
    elif item.abstentions >= 0.25 * n:
        text = f"{_of(item.abstentions, n)} said that they did not know, and {were_right}."
        yield Finding(
            "abstentions", "Many did not know", text, urgency * (35 + 40 * item.abstentions / n), item.index
        )
    elif (item.mean_score or 0) < 0.5:
        text = f"{were_right.capitalize()}."
        if commonest := next((a for a in item.common if a.wrong and a.count >= 0.15 * n), None):
            text += f" The commonest mistake was {commonest.name}, made by {commonest.count}."
        yield Finding("hard", "Most got it wrong", text, urgency * (55 - 50 * right / n), item.index)
    if sure and confident:
        rated = sum(sure.answers)
        text = f"Of those who said they were certain, {_of(sure_and_wrong, sure.answers[-1])} were wrong."
        weight = urgency * (55 + 50 * sure_and_wrong / rated)
        yield Finding("confident_error", "Wrong with confidence", text, weight, item.index)


def _discussion(item: ItemReport, vote: Revote) -> Finding:
    before, after = vote.right_before / vote.paired, vote.right_after / vote.paired
    up, down = vote.wrong_to_right, vote.right_to_wrong
    text = (
        f"Among the {vote.paired} who voted twice, the share right went from {percent(before)} to "
        f"{percent(after)}: {up} switched to the right answer and {down} away from it."
    )
    if sign_test(up, down) < 0.05:
        if after >= 0.5:
            # What the discussion has mended needs no teaching again, so it yields to anything that does.
            weight = (15 if after >= 0.7 else 45) + 15 * (after - before)
            return Finding("discussion_helped", "The discussion helped", text, weight, item.index)
        return Finding("discussion_helped", "The discussion helped, but not enough", text, 60, item.index)
    if sign_test(down, up) < 0.05:
        text += " That is unusual, so check the key too."
        return Finding("discussion_failed", "The discussion misled", text, 110, item.index)
    if after >= 0.7:
        return Finding("understood", "Well understood in the end", text, _GOOD_NEWS * after, item.index)
    if after - before >= 0.1:
        text += " So few switches could be chance."
        return Finding("discussion_unclear", "The discussion may have helped", text, 35, item.index)
    return Finding("discussion_failed", "The discussion did not help", text, 100 - 40 * after, item.index)


def pace_findings(spells: Sequence[Spell], participants: int) -> Iterator[Finding]:
    worst = max(spells, key=lambda spell: spell.signals, default=None)
    # One student alone can send three in five minutes.
    if worst and worst.signals >= max(4, 0.1 * participants):
        after = "" if worst.after_item is None else f", around question {worst.after_item + 1}"
        text = (
            f"In the {SPELL_MINUTES} minutes from minute {worst.minute}{after}, a class of {participants} "
            f"sent “lost” {worst.lost} times and “too fast” {worst.fast} times."
        )
        weight = 40 + 60 * min(worst.signals / max(participants, 1), 1)
        yield Finding("pace", "The class fell behind", text, weight)


def question_findings(unanswered: Sequence[Question]) -> Iterator[Finding]:
    if unanswered:
        top, count = unanswered[0], len(unanswered)
        headline = "A student's question is unanswered" if count == 1 else f"{count} questions are unanswered"
        votes = f", with {top.votes} upvote{'s' * (top.votes != 1)}" if top.votes else ""
        text = f"{'It is' if count == 1 else 'The foremost'}{votes}: “{top.text}”"
        yield Finding("questions", headline, text, 30 + min(top.votes, 30))


def participation_findings(items: Sequence[ItemReport]) -> Iterator[Finding]:
    """`items` are in the order of asking. Like is compared with like: fewer will type than tap."""
    alike = [item for item in items if item.kind == items[-1].kind]
    if len(alike) < 4:
        return
    peak, last = max(alike, key=lambda item: item.answers), alike[-1]
    if peak.answers >= 2 * ENOUGH_FOR_SHARE and max(last.answers, alike[-2].answers) < 0.7 * peak.answers:
        text = (
            f"{peak.answers} students answered question {peak.index + 1}, "
            f"and {last.answers} answered question {last.index + 1}."
        )
        yield Finding(
            "participation", "Participation fell", text, 30 + 40 * (1 - last.answers / peak.answers)
        )
