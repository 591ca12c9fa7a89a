"""The report on all the sessions of a course."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from .digest import Digest, Result
from .statistics import share, wilson


@dataclass(frozen=True)
class Meeting:
    id: str
    title: str
    started_at: float
    named: bool
    self_paced: bool
    ended: bool
    participants: int
    returning: int | None
    """None in the first anonymous and the first named session: the two are never linked."""
    questions: int
    mean_score: float | None
    scored: int


@dataclass(frozen=True)
class Week:
    monday: date
    sessions: int
    attendance: int
    """Participants in the week's best-attended session."""
    mean_score: float | None
    scored: int


@dataclass(frozen=True)
class Tag:
    name: str
    questions: int
    answers: int
    correct_share: float


@dataclass(frozen=True)
class Asking:
    session: str
    started_at: float
    item: int
    answers: int
    right: int
    correct_share: float
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Repeat:
    title: str
    askings: list[Asking]


@dataclass(frozen=True)
class CourseReport:
    sessions: list[Meeting]
    weeks: list[Week]
    tags: list[Tag]
    """The weakest first."""
    repeats: list[Repeat]


def course_report(digests: Sequence[Digest]) -> CourseReport:
    digests = sorted(digests, key=lambda digest: digest.started_at)
    return CourseReport(_meetings(digests), _weeks(digests), _tags(digests), _repeats(digests))


def _meetings(digests: Sequence[Digest]) -> list[Meeting]:
    seen: dict[bool, set[str]] = {False: set(), True: set()}
    meetings = []
    for digest in digests:
        earlier, here = seen[digest.named], {attendee.id for attendee in digest.attendees}
        meetings.append(
            Meeting(
                id=digest.id,
                title=digest.title,
                started_at=digest.started_at,
                named=digest.named,
                self_paced=digest.self_paced,
                ended=digest.ended,
                participants=len(here),
                returning=len(here & earlier) if earlier else None,
                questions=digest.questions,
                mean_score=share(digest.score_sum, digest.scored),
                scored=digest.scored,
            )
        )
        earlier |= here
    return meetings


def _weeks(digests: Sequence[Digest]) -> list[Week]:
    by_week: dict[date, list[Digest]] = defaultdict(list)
    for digest in digests:
        day = datetime.fromtimestamp(digest.started_at).date()
        by_week[day - timedelta(days=day.weekday())].append(digest)
    weeks = []
    for monday, held in by_week.items():
        scored = sum(digest.scored for digest in held)
        mean_score = share(sum(digest.score_sum for digest in held), scored)
        weeks.append(Week(monday, len(held), max(len(d.attendees) for d in held), mean_score, scored))
    return weeks


def _tags(digests: Sequence[Digest]) -> list[Tag]:
    by_tag: dict[str, list[Result]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for digest in digests:
        for result in digest.results:
            for name in {spelling.setdefault(tag.casefold(), tag) for tag in result.tags}:
                by_tag[name].append(result)
    tags = []
    for name, results in by_tag.items():
        answers = sum(result.answers for result in results)
        tags.append(Tag(name, len(results), answers, sum(result.right for result in results) / answers))
    return sorted(tags, key=lambda tag: (tag.correct_share, tag.name))


def _repeats(digests: Sequence[Digest]) -> list[Repeat]:
    repeats: dict[bytes, Repeat] = {}
    for digest in digests:
        for result in digest.results:
            if result.identity is None:
                continue
            n, right = result.answers, result.right
            asking = Asking(digest.id, digest.started_at, result.item, n, right, right / n, wilson(right, n))
            repeats.setdefault(result.identity, Repeat(result.title, [])).askings.append(asking)
    return [repeat for repeat in repeats.values() if len(repeat.askings) > 1]
