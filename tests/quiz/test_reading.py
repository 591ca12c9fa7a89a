import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from server.quiz import limits
from server.quiz.model import QuizError
from server.quiz.reading import read

QUIZ = """# Régression

## Where does overfitting set in?

You train $K$ Gaussians.

- [ ] $K=10$
- [x] $K=20$
- [?] I do not know

```settings
experiment: gmr_overfitting
params: {k: 20, n_train: 66}
```

### Explanation

Too few points – déjà vu.

### Notes

Slowly.

## Any questions?
"""


def items(source, **options):
    return read("quiz.md", source.encode(), **options).quiz.items


def png():
    out = io.BytesIO()
    Image.new("RGB", (3, 3)).save(out, "PNG")
    return out.getvalue()


def test_a_quiz_file_gives_its_items():
    choice, text = items(QUIZ)
    assert (choice.title, choice.prompt) == ("Where does overfitting set in?", "You train $K$ Gaussians.")
    assert choice.spec.options == ("$K=10$", "$K=20$", "I do not know")
    assert (choice.spec.correct, choice.spec.abstain) == ((1,), (2,))
    assert (choice.experiment, choice.params) == ("gmr_overfitting", {"k": 20, "n_train": 66})
    assert (choice.explanation, choice.notes) == ("Too few points – déjà vu.", "Slowly.")
    assert (text.spec.name, text.spec.graded) == ("text", False)


@pytest.mark.parametrize(
    "saved",
    [
        QUIZ.replace("\n", "\r\n").encode("utf-8-sig"),
        QUIZ.replace("\n", "\r").encode(),
        QUIZ.encode("utf-16"),
        QUIZ.encode("cp1252"),
        QUIZ.replace("\n\n", "\n").encode(),
        QUIZ.replace("\n", "  \n").encode(),
        QUIZ.replace("- [x]", "* [X]").replace("- [ ]", "1. []").encode(),
        QUIZ.replace("## ", "##\xa0").replace(": ", ":\xa0").encode(),
        QUIZ.replace("### Explanation", "### explanations:").replace("experiment:", "Experiment:").encode(),
        QUIZ.replace("## Any", "---\n\n## Any").encode(),
    ],
)
def test_files_as_people_save_and_type_them_give_the_same_quiz(saved):
    assert read("quiz.md", saved).quiz == read("quiz.md", QUIZ.encode()).quiz


@pytest.mark.parametrize(
    ("item", "line", "hint"),
    [
        ("```settings\n\ntimmer: 30\n```", 5, 'Did you mean "timer"?'),
        ("```settings\nkind: numbr\n```", 4, 'Did you mean "number"?'),
        ("```settings\ntimer: soon\n```", 4, "whole number"),
        ("```settings\ntimer: 1\ntimer: 2\n```", 5, "set twice"),
        ("```settings\ntimer:30\n```", 4, "space after the colon"),
        ("```settings\nparams: {k: 1\n```", 4, "not YAML"),
        ("```settings\nparams: {k: .nan, j: [1]}\n```", 4, '"j"'),
        ("```settings\nanswer: 3\n```", 4, "kind: number"),
        ("```settings\nkind: order\n```", 2, '"steps"'),
        ("```settings\ntags: &a [*a]\n```", 4, "nested"),
        ('```settings\nnotes: "\\ud83d"\n```', 4, "character itself"),
        ("```setting\ntimer: 30\n```", 3, "settings"),
        ("```python\nx = 1\n\n## Next", 3, "never closed"),
        ("```yaml\nkind: number\nanswer: 42\n```", 3, "Students would see"),
        ("- [x] a\n- [ ] b\n\n**Answer:** a", 6, "Students would see"),
        ("### Answer\n4", 3, "Students would see"),
        ("- [x] alone", 3, "at least 2"),
        ("-[x] a\n-[ ] b", 3, "Write an option as"),
        ("- [✓] a\n- [ ] b\n- [ ] c", 3, "Write an option as"),
        ("- [x] a\n  - [ ] b\n- [ ] c", 4, "no indent"),
        ("- [x] a\n- [ ] b\n- c", 5, "no box"),
        ("- [x] a\n- [ ] b\n\nNext?\n\n- [ ] c", 8, "second list"),
        ("- [x] a\n- [ ] b\n##Next", 5, "space after"),
        ("- [x] a\n- [ ] b\n\n### Answer\nA", 6, "Students would see"),
        ("### Explanation\n- [x] a\n- [ ] b", 4, "Move the options"),
        ("# Next", 3, "one #"),
    ],
)
def test_a_mistake_is_reported_with_its_file_line_and_a_hint(item, line, hint):
    with pytest.raises(QuizError) as caught:
        items(f"# T\n## Q\n{item}\n")
    assert str(caught.value).startswith(f"quiz.md, line {line}: ")
    assert hint in caught.value.remarks[0].reason


def test_every_mistake_is_reported_at_once():
    with pytest.raises(QuizError) as caught:
        items("## A\n```settings\nfoo: 1\ntimer: x\n```\n## B\n- [x] one\n")
    assert [remark.where for remark in caught.value.remarks] == ["line 3", "line 4", "line 7"]


@pytest.mark.parametrize(("typed", "meant"), [("[1.50, 007, true, No]", "1.50 007 true No"), ("1e3", "1e3")])
def test_a_key_that_looks_like_a_number_stays_as_typed(typed, meant):
    (item,) = items(f"## Q\n```settings\naccept: {typed}\n```")
    assert item.spec.accept == tuple(meant.split())


def test_a_parameter_beyond_all_numbers_can_still_be_stored():
    quiz = read("quiz.md", b"## Q\n```settings\nparams: {k: 1e999}\n```").quiz
    assert type(quiz).model_validate_json(quiz.model_dump_json()) == quiz


def test_structure_inside_code_maths_and_comments_is_left_alone():
    prompt = (
        "```python\n## comment\n- [x] no\n```\n\n$$\n- [a]\n$$\n\n<!--\n## Not this year\n-->\n\n- a list"
    )
    (item,) = items(f"## Q\n\n{prompt}\n- [x] a\n- [ ] b\n")
    assert (item.prompt, item.spec.options) == (prompt, ("a", "b"))


def test_a_bad_formula_is_named_and_sinks_nothing():
    reading = read("quiz.md", b"## Q\n\nIs $\\fraq{1}{2}$ small?\n")
    (warning,) = reading.warnings
    assert (len(reading.quiz.items), warning.where) == (1, "line 3")
    assert "\\fraq" in warning.reason


def test_images_come_from_beside_the_file_and_never_from_outside(tmp_path):
    folder = tmp_path / "quiz"
    folder.mkdir()
    (folder / "in.png").write_bytes(png())
    (tmp_path / "out.png").write_bytes(png())
    names = [
        "in.png",
        "../out.png",
        (tmp_path / "out.png").as_posix(),
        "https://example.invalid/a.png",
        "gone.png",
    ]
    with suppress(OSError):
        (folder / "link.png").symlink_to(tmp_path / "out.png")
    source = "## Q\n" + " ".join(f"![]({name})" for name in [*names, "link.png"])
    reading = read("quiz.md", source.encode(), folder)
    assert (list(reading.quiz.files), list(reading.contents.values())) == (["in.png"], [png()])
    assert len(reading.warnings) == 5


def test_a_zipped_folder_is_read_with_its_images():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("week/README.md", "# About")
        archive.writestr("week/one.md", "## Q\n![](./img/a%20b.png)")
        archive.writestr("week/img/a b.png", png())
    assert list(read("week.zip", out.getvalue()).quiz.files) == ["./img/a b.png"]


@pytest.mark.parametrize(
    "source",
    ["## Q\n" * (limits.MAX_ITEMS + 1), "## Q\n" + "a" * (limits.MAX_TEXT + 1)],
    ids=["items", "text"],
)
def test_input_past_a_limit_is_refused_by_name(source):
    with pytest.raises(QuizError, match="at most"):
        items(source)


PIECES = [
    *QUIZ.splitlines(keepends=True),
    "kind: ",
    "number\n",
    "also: ",
    "[",
    "{",
    "? ",
    "*a",
    "!!int ",
    "$$",
    "\t",
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3), max_size=25).map(b"".join))
def test_any_bytes_give_a_quiz_or_a_located_error(data):
    try:
        assert read("quiz.md", b"## Q\n```settings\n" + data).quiz.items
    except QuizError as error:
        assert str(error).startswith("quiz.md")


@pytest.mark.parametrize(
    "typed",
    [
        "Week 3\n===\n\nQ?\n---\n\n- [x] a\n- [ ] b\n",
        "---\ntitle: 'Week 3'\n# draft\n---\n## Q?\n- [x] a\n- [ ] b\n",
    ],
)
def test_underlined_headings_and_front_matter_are_understood(typed):
    quiz = read("quiz.md", typed.encode()).quiz
    assert (quiz.title, [(item.title, item.spec.right) for item in quiz.items]) == ("Week 3", [("Q?", [0])])


@pytest.mark.parametrize(
    ("saved", "where", "cause"),
    [
        ("## Столица?".encode("cp1251"), "", "not UTF-8"),
        ("Question,A,B,Correct\nСтолица?,x,y,A".encode("cp1251"), "", "not UTF-8"),
        (b"## Q\n- [x] a\n- [ ] b\n\n> It is a.", "line 5", "above the options"),
        (b"## Q\nA) a\nB) b", "line 3", "open question"),
        (b"## $\\oops$\n$\\oops$\n- [x] $\\oops$\n- [ ] b", "line 1", "shown as code"),
    ],
)
def test_a_doubt_gives_one_warning(saved, where, cause):
    assert [(remark.where, cause in remark.reason) for remark in read("q", saved).warnings] == [(where, True)]
