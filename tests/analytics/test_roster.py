import csv

import pytest

from server.analytics.roster import Directory, RosterError, Student, read_roster

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (88),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Müller, Zoë",501,0012345,zmueller,ML A,9,90
"Ng, Al",502,0012346,ang,ML A,,
"Ng, Al",503,0012347,ang2,ML B,,
"Student, Test",599,,5f3a9c,ML A,,
"""


def roster(text):
    return read_roster(enumerate(csv.reader(text.splitlines()), 1))


def test_a_canvas_export_keeps_its_identity_columns_and_loses_its_extra_rows():
    students = roster(CANVAS)
    assert students[0] == Student("Müller, Zoë", "0012345", "zmueller", "", "ML A", "501")
    assert len(students) == 3


@pytest.mark.parametrize("start", ["Student,ID,Section\nAl Ng", "LastName,FirstName,ID,Section\nNg,Al"])
def test_a_canvas_id_is_known_without_the_sis_columns(start):
    assert roster(f"{start},502,A") == [Student("Al Ng", section="A", canvas_id="502")]


def test_a_dash_for_a_missing_number_loses_no_student():
    assert roster("Name,Number\nZoë,-\nAl,–\n---,---") == [Student("Zoë"), Student("Al")]


@pytest.mark.parametrize(
    "text",
    [
        "First name,Last name,ID number,Institution,Email address\nZoë,Müller,7,,z@uni.example",
        "Nachname,Vorname,Matrikelnummer,E-Mail-Adresse\nMüller,Zoë,7,z@uni.example",
        "Name,Vorname,Matrikelnummer,E-Mail\nMüller,Zoë,7,z@uni.example",
        "Class list\nName\n\n STUDENT_NUMBER ,name,E-mail\n7,Zoë  Müller,z@uni.example\n,,",
        "Student,ID,Email\nZoë Müller,7,z@uni.example\nStudent,ID,Email\nZoë Müller,7,z@uni.example",
    ],
)
def test_other_lists_read_alike_and_never_give_a_canvas_id(text):
    assert roster(text) == [Student("Zoë Müller", "7", email="z@uni.example")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "No header"),
        ("Zoë Müller,7", "No header"),
        ("Name,Number", "no students"),
        ("Name,Number\nZoë,7\nAl,7", 'Rows 2 and 3 both have "7"'),
        ("Name\nAl Ng\nAl Ng", "a number or an email"),
        ("Name,Number\nZoë,2.02601E+11", "has rounded"),
        ("Name\n" + "x" * 201, "more than 200"),
    ],
)
def test_an_unusable_list_names_the_cause(text, cause):
    with pytest.raises(RosterError, match=cause):
        roster(text)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("zoe muller", {"0012345"}),
        ("12 345", {"0012345"}),
        ("ZMueller", {"0012345"}),
        ("Al Ng", {"0012346", "0012347"}),
        ("Al Ng (12347)", {"0012347"}),
        ("Zoë Müller 12346", {"0012345", "0012346"}),
        ("Zoe Miller", set()),
        ("501", set()),
        ("0", set()),
    ],
)
def test_finding_a_student_forgives_spelling_but_never_guesses(typed, found):
    assert Directory(roster(CANVAS)).find(typed) == found
