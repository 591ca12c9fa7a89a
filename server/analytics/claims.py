"""Which phones count for which student. Only named sessions are looked at."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .digest import Attendee, Digest
from .roster import Directory, Student, likeness

Decisions = Mapping[str, str | None]
"""By claim id, the key of the student for whom the lecturer counts it, or None to count it for nobody."""


@dataclass
class Claim:
    """One phone under one name."""

    id: str
    participant: str
    typed: str
    attended: dict[str, Attendee] = field(default_factory=dict)
    """By session id."""
    decided: bool = False

    @property
    def answered(self) -> int:
        return sum(attendee.answered for attendee in self.attended.values())


@dataclass(frozen=True)
class Account:
    student: Student
    claims: list[Claim]

    @property
    def phones(self) -> set[str]:
        """One phone has two claims if it gave first a name and later a number."""
        return {claim.participant for claim in self.claims}

    @property
    def disputed(self) -> bool:
        return len(self.phones) > 1 and not self.settled

    @property
    def settled(self) -> bool:
        return bool(self.claims) and all(claim.decided for claim in self.claims)

    @property
    def overlap(self) -> int:
        """In how many sessions several of its phones answered. With none, it looks like a new phone."""
        phones: dict[str, int] = defaultdict(int)
        for claim in self.claims:
            for session, attendee in claim.attended.items():
                phones[session] += attendee.answered > 0
        return sum(count > 1 for count in phones.values())

    @property
    def counted(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.decided or len(self.phones) == 1]

    @property
    def withheld(self) -> bool:
        """Whether there is no telling yet whose answers are the student's."""
        return bool(self.claims) and not self.counted

    @cached_property
    def attended(self) -> dict[str, Attendee]:
        """By session. Of several phones, the one that answered most: the best would reward hedging."""
        attended: dict[str, Attendee] = {}
        for claim in self.counted:
            for session, attendee in claim.attended.items():
                if session not in attended or attendee.answered > attended[session].answered:
                    attended[session] = attendee
        return attended


@dataclass(frozen=True)
class Register:
    accounts: list[Account]
    """Everyone on the roster or, without one, every name that was given."""
    unmatched: list[Claim]
    """They fit nobody on the roster, or more than one."""
    refused: list[Claim]


def register(digests: Sequence[Digest], roster: Sequence[Student], decisions: Decisions) -> Register:
    directory = Directory(roster)
    claims = _claims(digests)
    if roster:
        claims = _without_slips(
            claims, lambda claim: claim.id in decisions or bool(directory.find(claim.typed))
        )
    students = {student.key: student for student in roster}
    if not roster:
        for claim in reversed(claims):
            students[likeness(claim.typed)] = _self_declared(claim.typed)
        students = dict(sorted(students.items()))
    accounts = {key: Account(student, []) for key, student in students.items()}
    by_own_key = {account.student.key: account for account in accounts.values()}
    unmatched, refused = [], []
    for claim in claims:
        decision = decisions.get(claim.id, "")
        if decision is None:
            refused.append(claim)
        elif decision in by_own_key:
            claim.decided = True
            by_own_key[decision].claims.append(claim)
        elif len(fits := directory.find(claim.typed) if roster else {likeness(claim.typed)}) == 1:
            accounts[next(iter(fits))].claims.append(claim)
        else:
            unmatched.append(claim)
    return Register([a for a in accounts.values() if roster or a.claims], unmatched, refused)


def _self_declared(typed: str) -> Student:
    """With what was typed in the column that an LMS would look for it in."""
    one_word = " " not in typed
    if one_word and "@" in typed:
        return Student(name=typed, email=typed)
    return Student(name=typed, number=typed if one_word and any(map(str.isdigit, typed)) else "")


def _claims(digests: Sequence[Digest]) -> list[Claim]:
    claims: dict[str, Claim] = {}
    alike: dict[str, str] = {}
    for digest in sorted(digests, key=lambda digest: digest.started_at):
        for attendee in digest.attendees if digest.named else ():
            if not (typed := attendee.name):
                continue
            if typed not in alike:
                alike[typed] = likeness(typed)
            if (id := f"{attendee.id}:{alike[typed]}") not in claims:
                claims[id] = Claim(id, attendee.id, typed)
            claims[id].attended[digest.id] = attendee
    return list(claims.values())


def _without_slips(claims: list[Claim], stands: Callable[[Claim], bool]) -> list[Claim]:
    """A name that fits nobody was a slip if its phone has given another since, and counts with that."""
    following: dict[str, Claim] = {}
    kept = []
    for claim in reversed(claims):
        if claim.participant in following and not stands(claim):
            following[claim.participant].attended |= claim.attended
        else:
            following[claim.participant] = claim
            kept.append(claim)
    return kept[::-1]
