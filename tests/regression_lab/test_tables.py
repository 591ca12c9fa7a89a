import pytest

from regression_lab.exchange import LabError
from regression_lab.tables import decode, read_points, read_rows

POINTS = ((1.5, -2.0), (2.0, 1234.25), (3.0, 0.5))


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2\n2,1234.25\n3,.5",
        "x,y\r\n1.5,-2\r\n2,1234.25\r\n3,5e-1\r\n",
        "x,y\r1.5,-2\r2,1234.25\r3,0.5\r",
        "Größe;Höhe\n1,5;−2\n2;1.234,25\n3;0,5\n",
        "1,5;-2,0\n2,0;1234,25\n3,0;0,5\n",
        "sep=;\nx;y\n1,5;-2\n2;1 234,25\n3;0,5\n",
        'a,b\n"1.5", -2\n2,"1,234.25"\n3,0.5\n',
        "a\tb\n1.5\t-2\n\n2\t1234.25\n3\t0.5\n",
        "  1.5   -2\n  2     1234.25\n  3     0.5\n",
        "1,5 -2,0\n2,0 1234,25\n3,0 0,5\n",
        "Rainfall, in mm\n1.5 -2\n2 1234.25\n3 0.5\n",
        "Oslo 1.5 -2\nBern 2 1234.25\nRome 3 0.5\n",
        "Rainfall,,\nExported,2024,\n,,\n,a,b\n,1.5,-2\n,2,1234.25\n,3,0.5\n,,\nSource: the roof,,\n",
        "# made by hand\n,a,b\n0,1.5,-2\n1,2,1234.25\n2,3,0.5\n",
        "id,Y,X\n7,-2,1.5\n8,1234.25,2\n9,0.5,3\n",
        "town,a,b\nOslo,1.5,-2\ntown,a,b\nBern,2,1234.25\nRome,3,0.5\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_table_reads_the_same_however_it_was_saved(text, encoding):
    assert read_points(text.encode(encoding)) == POINTS


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "No line has two numbers"),
        (b"x\n1\n2\n", "No line has two numbers"),
        (b"month,rain\nJan 2020,3\nFeb 2020,4\n", "Line 2: “Jan 2020” is not a number.*2024-12-31"),
        (b"day;rain\n01.02.2020;3,5\n01.03.2020;4\n", "Line 2: “01.02.2020” is not a number"),
        (b"day,rain\n2020-02-28,3\n2020-02-30,4\n", "Line 3: “2020-02-30” is not a number"),
        (b"x,y\n1,2\n2,oops\n3,4\n", "Line 3: “oops” is not a number"),
        (b"x,y\n1o,2\n2,3\n3,4\n", "Line 2: “1o” is not a number"),
        (b"x,y\n1,2\n2,3\n3,\n", "Line 4 lacks"),
        (b"x,y\n1,2\n2,NaN\n", "Line 3"),
        (b"x,y\n1,2\n2,1e999\n", "Line 3: .* beyond"),
        (b"x;y\n1;1,234\n2;2,500\n", "Line 2: .* could be 1234 or 1.234"),
        (b"x;y\n1;1,5\n2;2,5\n3;2.5\n", "Line 4: .* another decimal mark"),
        (b"x,y\n1,5,2,5\n2,5,3,5\n", "Line 2 has more numbers"),
        (b"a,b,c\n1,2,3\n4,5,6\n", "3 columns of numbers"),
        (b"PK\x03\x04...", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        pytest.param(b"1,2\n" * 5001, "limit is 5,000", id="many points"),
        pytest.param(b"1,2\n" * 300_000, "over 1 MB", id="many bytes"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_with_the_cause(data, words):
    with pytest.raises(LabError, match=words):
        read_points(data)


@pytest.mark.parametrize(
    ("text", "encoding"), [("B. y ✓", "utf-8"), ("Q {~a=b~c}", "ascii"), ("Café à côté, 2 €", "cp1252")]
)
def test_short_texts_are_not_garbled(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_rows_keep_their_spreadsheet_numbers():
    assert read_rows(b'name;id\n\n"Ng; A" ; 7\n') == [["name", "id"], [], ["Ng; A", "7"]]


def test_iso_dates_are_read_as_years():
    points = read_points(b"day;people\n2020-01-01;3,5\n2020-07-02;20200101\n2021-07-02 12:00;4\n")
    assert points == ((2020, 3.5), (2020.5, 20200101), (2021.5, 4))
