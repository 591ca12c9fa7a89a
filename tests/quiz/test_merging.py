import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.quiz.merging import merged
from server.quiz.model import Item, Quiz


def quiz(titles):
    return Quiz(title="T", items=tuple(Item(title=title, spec={"kind": "text"}) for title in titles))


def merge(base, mine, theirs):
    return "".join(item.title for item in merged(quiz(base), quiz(mine), quiz(theirs)).items)


@pytest.mark.parametrize(
    ("mine", "theirs", "result"),
    [
        ("Abc", "abC", "AbC"),
        ("aBc", "Abc", "ABc"),
        ("Abc", "aBc", "ABc"),
        ("aBc", "aXc", "aXBc"),
        ("ac", "aBc", "aBc"),
        ("ac", "abcd", "acd"),
        ("cab", "aBc", "caB"),
        ("aBc", "cab", "caB"),
        ("aBc", "aBc", "aBc"),
        ("aabc", "abC", "aabC"),
    ],
)
def test_two_tabs_edits_are_both_kept(mine, theirs, result):
    assert merge("abc", mine, theirs) == result


titles = st.text("abcdef", max_size=6)


@given(titles, titles, titles)
def test_nothing_new_is_ever_lost(base, mine, theirs):
    assert set(merge(base, mine, theirs)) >= set(mine + theirs) - set(base)
    assert (merge(base, mine, base), merge(base, base, theirs)) == (mine, theirs)
