"""What every kind promises. A new kind is held to this as soon as its file exists."""

import contextlib
from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.kinds import KINDS, Unreadable
from server.settings import ROOT

every_kind = pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
ANSWERABLE = {name: kind for name, kind in KINDS.items() if kind.answerable}
answerable = pytest.mark.parametrize("kind", ANSWERABLE.values(), ids=ANSWERABLE)
GRADED = {name: kind for name, kind in KINDS.items() if kind.examples().spec.graded}
graded = pytest.mark.parametrize("kind", GRADED.values(), ids=GRADED)

numbers = st.integers() | st.integers(-1, 4) | st.floats()
scalars = st.none() | st.booleans() | numbers | st.text() | st.text("0123456789.,/e-+ ^x²½٣")
any_json = st.lists(numbers, min_size=33, max_size=33) | st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=5,
)


def answers(spec, count):
    random = Random(0)
    return [spec.parse(spec.simulate(random, right=index % 2 == 0)) for index in range(count)]


def reply(spec, value):
    try:
        return spec.parse(value)
    except Unreadable as error:
        return f"refused: {error}"


@answerable
def test_right_answers_score_one_and_wrong_ones_less(kind):
    examples = kind.examples()
    spec = examples.spec
    assert {spec.grade(spec.parse(value)) for value in examples.right} == {1 if spec.graded else None}
    assert all(0 <= spec.grade(spec.parse(value)) < 1 for value in examples.wrong)
    assert (spec.key(str) is not None) == spec.graded


@every_kind
def test_malformed_and_huge_answers_are_refused_with_a_reason(kind):
    examples = kind.examples()
    for value in [*examples.malformed, None, float("nan"), "1" * 100_000, [0] * 100_000, [[0] * 1000] * 2]:
        with pytest.raises(Unreadable, match=r"\.$"):
            examples.spec.parse(value)


@answerable
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(value=any_json)
def test_any_json_is_refused_or_stored_small_and_stable(kind, value):
    spec = kind.examples().spec
    with contextlib.suppress(Unreadable):
        spec.accepting(value)
    try:
        stored = spec.parse(value)
    except Unreadable:
        return
    assert len(orjson.dumps(stored)) < 2100
    assert spec.parse(orjson.loads(orjson.dumps(stored))) == stored
    assert spec.grade(stored) is None or 0 <= spec.grade(stored) <= 1
    assert spec.describe(stored)
    assert spec.summarise([stored])["total"] == 1


@graded
def test_nothing_before_the_reveal_depends_on_the_key(kind):
    examples = kind.examples()
    spec = examples.spec
    other = spec.accepting(examples.wrong[0])
    values = answers(spec, 30)
    assert other.key(str) != spec.key(str)
    assert other.public(str) == spec.public(str)
    assert other.summarise(values) == spec.summarise(values)
    assert list(map(other.bucket, values)) == list(map(spec.bucket, values))
    for value in [*examples.right, *examples.wrong, *examples.malformed]:
        assert reply(other, value) == reply(spec, value)


@graded
def test_an_answer_made_the_key_is_right_after_a_restart(kind):
    examples = kind.examples()
    value = examples.spec.parse(examples.wrong[0])
    restored = kind.model_validate_json(examples.spec.accepting(value).model_dump_json())
    assert restored.grade(value) == 1
    assert restored.grade(restored.parse(examples.right[0])) < 1


@graded
def test_simulated_students_are_right_when_meant_to_be(kind):
    spec = kind.examples().spec
    scores = [spec.grade(value) for value in answers(spec, 200)]
    assert set(scores[::2]) == {1}
    assert scores[1::2].count(1) < 5


@answerable
def test_revising_nothing_changes_nothing(kind):
    spec = kind.examples().spec
    assert (spec.revised(spec).public(str), spec.revised(spec).key(str)) == (spec.public(str), spec.key(str))


@answerable
@pytest.mark.parametrize("count", [0, 1, 3000])
def test_a_summary_fits_the_view_of_a_phone(kind, count):
    spec = kind.examples().spec
    values = answers(spec, count)
    summary = spec.censor(spec.summarise(values), values, lambda text: True)
    assert summary["total"] == count
    assert len(orjson.dumps(summary)) < 22_000


@every_kind
def test_settings_are_described_for_the_editor_and_in_the_manual(kind):
    manual = (ROOT / "docs" / "kinds.md").read_text(encoding="utf-8")
    assert f"`{kind.name}`" in manual
    for name, field in kind.model_json_schema()["properties"].items():
        assert field["title"] and field["description"]
        assert field.get("internal") or f"`{name}`" in manual


@answerable
def test_it_has_an_input_and_a_chart(kind):
    assert all((ROOT / "static" / "js" / part / f"{kind.name}.js").is_file() for part in ("inputs", "charts"))
