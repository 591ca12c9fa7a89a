from random import Random

import orjson
import pytest

from server.kinds.text import Text


def groups(*texts):
    summary = Text().summarise(texts)
    return [{group["text"], *(text for text, _ in group["others"])} for group in summary["groups"]]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("Schrödinger", "SCHRODINGER."),
        ("New York", "newyork"),
        ("Straße", "STRASSE"),
        ("Łódź", "lodz"),
        ("İstanbul", "istanbul"),
        ("Οδυσσέας", "ΟΔΥΣΣΕΑΣ"),
        ("ёлка", "Елка"),
        ("كِتَاب", "كتاب"),
        ("ガウス", "ｶﾞｳｽ"),
        ("l'eau", "l’eau"),
        ("x^2", "x²"),
    ],
)
def test_case_accents_and_spacing_are_forgiven(key, typed):
    assert Text(accept=key).grade(typed) == 1


@pytest.mark.parametrize(
    ("key", "typed"),
    [("がく", "かく"), ("कुल", "कल"), ("a≠b", "a=b"), ("C++", "C"), ("12", "1 2"), ("n!", "n")],
)
def test_marks_that_change_the_meaning_are_not(key, typed):
    assert Text(accept=key).grade(typed) == 0


def test_case_credit_and_wildcards_of_imported_answers():
    assert [Text(accept="Co", case_sensitive=True).grade(text) for text in ("Co", "CO")] == [1, 0]
    also = [{"answer": r"a\*", "credit": 0.5}, {"answer": "*", "credit": 0.1}]
    spec = Text(accept="fr*og*", also=also, wildcards=True)
    assert [spec.grade(text) for text in ("Frogs", "A*", "ab")] == [1, 0.5, 0.1]


def test_half_a_character_or_a_null_never_reaches_the_database():
    assert Text().parse("a\x00b\ud83d \u202ec") == "a b c"


@pytest.mark.parametrize(
    "texts",
    [
        ("It overfits", "overfitting", "The model overfits", "overfiting"),
        ("It does not overfit", "it doesn't overfit"),
        ("cross-validation", "Use cross validation"),
        ("We need more data", "more data"),
        ("модель переобучается", "Модель переобучилась"),
        ("模型过拟合", "模型过拟合了", "过拟合"),
    ],
)
def test_answers_that_say_the_same_form_one_group(texts):
    assert groups(*texts, "kernel width") == [set(texts), {"kernel width"}]


@pytest.mark.parametrize(
    "texts",
    [
        ("the model overfits", "the model does not overfit", "the model underfits"),
        ("the test error increases", "the test error decreases"),
        ("high bias and low variance", "low bias and high variance"),
        ("the fitted curve is stable", "the fitted curve is unstable"),
        ("about 10 mixture components", "about 20 mixture components"),
        ("das Modell passt gut", "das Modell passt nicht gut"),
        ("模型会过拟合", "模型不会过拟合"),
    ],
)
def test_opposite_answers_stay_apart(texts):
    assert len(groups(*texts)) == len(texts)


def test_the_cloud_counts_students_in_any_script():
    cloud = Text().summarise(["the Kernel kernel", "kernel!", "हिन्दी भाषा", "データの分散", "🙂", "?"])[
        "cloud"
    ]
    assert dict(cloud) == {"kernel": 2, "हिन्दी": 1, "भाषा": 1, "データ": 1, "分散": 1, "🙂": 1}


def test_the_hall_gets_only_texts_that_are_allowed():
    values = ["It overfits badly"] * 3 + ["IT OVERFITS BADLY", "it overfits badly, idiot", "rude"]
    summary = Text().summarise(values)
    assert Text().censor(summary, values, lambda text: False) == {"total": 6, "groups": [], "cloud": []}
    assert Text().censor(summary, values, "It overfits badly".__eq__) == {
        "total": 6,
        "groups": [{"text": "It overfits badly", "size": 5}],
        "cloud": [["overfits", 4], ["badly", 4]],
    }


def test_summaries_of_the_longest_texts_stay_small():
    random = Random(0)
    values = ["".join(chr(0x1F400 + random.randrange(60)) for _ in range(500)) for _ in range(100)]
    summary = Text().summarise(values)
    assert summary["unlisted"] > 0
    assert len(orjson.dumps(summary)) < 50_000
    assert len(orjson.dumps(Text().censor(summary, values, bool))) < 24_000
