import pytest

from server.analytics.claims import register
from server.analytics.digest import digest
from server.analytics.gradebook import gradebook
from server.analytics.roster import Student
from server.session.state import Pacing
from tests.analytics.classes import MONDAY, WEEK, choice, lecture

ROSTER = [Student("Ada L", "1", "ada", "ada@uni.example", "A", "501"), Student("Bo M", "2", canvas_id="502")]


def book(records, measure="correctness", decisions=None, layout="moodle", roster=ROSTER, **how):
    digests = [digest(record) for record in records]
    return gradebook(register(digests, roster, decisions or {}).accounts, digests, layout, measure, **how)


def points(*args, **how):
    return [row[-1] for row in book(*args, **how).rows]


def test_canvas_layout_reuses_the_rosters_identities():
    table = book([lecture([choice()] * 2, [(0, [0]), (1, [1])], names=["ada"])], layout="canvas")
    assert table.header == [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "Showhands correctness",
    ]
    assert table.rows == [
        ["Points Possible", None, None, None, None, 2],
        ["Ada L", "501", "1", "ada", "A", 1],
        ["Bo M", "502", "2", "", "", 0],
    ]


def test_guests_and_anonymous_sessions_are_left_out():
    named = lecture([choice()], [(0, [1, 0])], names=["Ada L", "A Visitor"])
    anonymous = lecture([choice()], [(0, [0, 0])], start=MONDAY + WEEK)
    assert points([named, anonymous]) == [0, 0]
    assert points([named, anonymous], "participation") == [1, 0]


def test_the_last_vote_before_the_reveal_counts():
    votes = [(0, [1, 1]), (0, [0, None]), (0, [1, 0], {"scored": False})]
    assert points([lecture([choice()], votes, names=["1", "2"])]) == [1, 0]


@pytest.mark.parametrize(
    ("reveal", "ended_at", "expected"), [("answer", 1, 1), ("end", None, 1), ("end", 1, 2)]
)
def test_self_paced_correctness_needs_reveals_to_wait_and_the_session_to_end(reveal, ended_at, expected):
    live = lecture([choice()], [(0, [0])], names=["1"])
    home = lecture(
        [choice()],
        [(0, [0])],
        names=["1"],
        start=MONDAY + WEEK,
        pacing=Pacing(reveal=reveal),
        ended_at=ended_at,
    )
    assert points([live, home])[0] == expected
    assert points([live, home], "participation")[0] == 2


def test_points_stay_within_what_moodle_takes():
    record = lecture(
        [choice()] * 125, [(item, [0, item % 5]) for item in range(0, 125) if item % 5 < 4], names="12"
    )
    longer = lecture([choice()] * 25, [(item, [0, 1]) for item in range(25)], names="12", start=MONDAY + 60)
    assert points([record, longer]) == [100, 20]
    assert points([record, longer], out_of=10) == [10, 2]
    assert book([record, longer], by="sessions").header[-1] == "Showhands correctness 2026-09-07 no. 2"


def test_two_phones_claiming_one_student_wait_for_the_lecturer():
    records = [lecture([choice()] * 2, [(0, [1, 0]), (1, [0, 0])], names=["Ada L", "1"], joined={1: 5})]
    account = register([digest(records[0])], ROSTER, {}).accounts[0]
    first, second = (claim.id for claim in account.claims)

    assert (account.disputed, account.overlap) == (True, 1)
    assert points(records)[0] is None
    assert points(records, decisions={first: None})[0] == 2
    assert points(records, decisions={second: "2"}) == [1, 2]
    assert points(records, decisions={first: "1", second: "1"})[0] == 1, "hedging must not pay"


def test_a_later_claim_does_not_undo_a_settled_one():
    records = [lecture([choice()], [(0, [0, 1])], names=["1", "1"])]
    account = register([digest(records[0])], ROSTER, {"p0000:1": "1"}).accounts[0]
    assert account.disputed
    assert points(records, decisions={"p0000:1": "1"})[0] == 1


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["Ada L", "Ada L", "Bo M"], [2, 1]),
        (["Aad L", "Ada L", "Bo M"], [2, 1]),
        (["Ada L", "1", "ada"], [3, 0]),
    ],
    ids=["lent", "corrected", "respelled"],
)
def test_a_phone_that_changes_its_name_leaves_each_session_with_its_student(given, expected):
    weeks = [
        lecture([choice()], [(0, [0])], names=[name], start=MONDAY + n * WEEK) for n, name in enumerate(given)
    ]
    assert points(weeks) == expected


def test_without_a_roster_each_name_is_a_student():
    weeks = [
        lecture([choice()], [(0, [0, 1])], names=["Zoë M", "Al"]),
        lecture([choice()], [(0, [0])], names=["m, zoe"], start=MONDAY + WEEK),
    ]
    assert [(row[0], row[-1]) for row in book(weeks, roster=[]).rows] == [("Al", 0), ("Zoë M", 2)]


def test_without_a_roster_a_typed_number_or_address_goes_where_canvas_looks_for_it():
    record = lecture([choice()], [(0, [0, 0])], names=["a1234", "zoe@uni.example"])
    assert [row[2:4] for row in book([record], roster=[], layout="canvas").rows[1:]] == [
        ["a1234", ""],
        ["", "zoe@uni.example"],
    ]
