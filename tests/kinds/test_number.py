import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.kinds import Unreadable
from server.kinds.number import Number

READINGS = {
    "1,5": 1.5, "1.5": 1.5, ".5": 0.5, "5.": 5, "0,125": 0.125, "1234,567": 1234.567, "1.000": 1,
    "1e3": 1000, "1,5E-3": 0.0015, "2 × 10^3": 2000, "2·10⁻³": 0.002, "10³": 1000,
    "3/4": 0.75, "-3 / 4": -0.75, "1 1/2": 1.5, "1½": 1.5, "½": 0.5,
    "0": 0, "-0": 0, "−2": -2, "+2": 2, "１２": 12, "٣٫٥": 3.5, "9.8 m/s²": 9.8,
    "1.234,5": 1234.5, "1,234.5": 1234.5, "1 234,5": 1234.5, "1'000": 1000, "1,000,000": 1000000,
    "1.000.000": 1000000, "12,34,567": 1234567,
}  # fmt: skip


@pytest.mark.parametrize(("typed", "meant"), READINGS.items())
def test_a_number_is_read_as_it_was_meant(typed, meant):
    assert repr(Number(unit="m/s²").parse(typed)) == repr(meant)


@pytest.mark.parametrize(
    "typed",
    ["NaN", "inf", "1e999", "1e-999", "1/0", "1 2", "1,2,3", "1.2.3", "2²", "5 km", "1_000", "3-4", "-", "."],
)
def test_what_is_no_number_is_refused(typed):
    with pytest.raises(Unreadable):
        Number(unit="m").parse(typed)


def test_a_comma_before_three_digits_is_not_guessed():
    with pytest.raises(Unreadable, match=r"Type 3142 or 3\.142"):
        Number().parse("3,142")


def test_zero_is_a_key_like_any_other():
    assert [Number(answer=0).grade(value) for value in (0, 1)] == [1, 0]
    assert [Number(range=(-1, 0)).grade(value) for value in (-1, 0, 0.1)] == [1, 1, 0]


def test_the_best_fitting_answer_gives_the_credit():
    spec = Number(also=[{"answer": 1822, "tolerance": 2, "credit": 0.5}, {"answer": 1822}])
    assert [spec.grade(value) for value in (1822, 1824, 1825)] == [1, 0.5, 0]


def test_outliers_do_not_stretch_the_histogram():
    values = [10 + index / 10 for index in range(50)]
    calm, wild = Number().summarise(values), Number().summarise([*values, 1e99, -1e6])
    assert (wild["edges"], wild["bins"], wild["below"], wild["above"]) == (calm["edges"], calm["bins"], 1, 1)


def test_an_answer_on_an_edge_is_in_the_bin_that_starts_there():
    summary = Number().summarise([index / 10 for index in range(16)])
    assert summary["edges"][3] == 0.3
    assert summary["bins"] == [1] * 16


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.lists(st.floats(-1e100, 1e100).filter(lambda x: not 0 < abs(x) < 1e-100), min_size=1, max_size=30))
def test_every_answer_is_counted_once_in_a_few_bins(values):
    summary = Number().summarise(list(map(Number().parse, values)))
    assert sum(summary["bins"]) + summary["below"] + summary["above"] == len(values)
    assert 1 <= len(summary["bins"]) <= 22
    assert summary["edges"] == sorted(set(summary["edges"]))


def test_a_common_mistake_is_not_taken_for_an_outlier():
    summary = Number().summarise([19.5, 19.6, 19.7] * 8 + [39.2] * 6)
    assert summary["above"] == 0
