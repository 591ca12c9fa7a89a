import io
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from server.kinds import KINDS
from server.quiz.model import Item, Quiz
from server.quiz.reading import read
from server.quiz.source import parse
from server.quiz.writing import bundle, write

STRUCTURE = [
    *["\n", "\n\n", "\r", " ", "    ", "\t", "\xa0", "\0", "\x85", "\u2028", "\ufeff"],
    *["# ", "## ", "### Explanation", "### Notes", "###", " #", "- [x] ", "- [ ] ", "- ", "1. ", "> "],
    *["```", "```settings\n", "~~~", "$$", "$", "<!--", "-->", "---", "===", "| a |\n|-|", "[a]: b"],
    *["\\", "'", '"', ": ", "true", "null", "1e3", "a", "word", "é", "😀", "(", "["],
]
texts = st.lists(st.sampled_from(STRUCTURE), max_size=6).map("".join) | st.text(max_size=12)


@st.composite
def choices(draw):
    options = draw(st.lists(texts, min_size=2, max_size=4))
    return {
        "kind": "choice",
        "options": options,
        "correct": draw(st.lists(st.integers(1, len(options) - 1), max_size=3)),
        "abstain": draw(st.sampled_from([[], [0]])),
        "multiple": draw(st.sampled_from([None, True, False])),
        "feedback": draw(st.just([]) | st.lists(texts, min_size=len(options), max_size=len(options))),
    }


values = st.booleans() | st.integers(-9, 9) | st.floats(allow_nan=False, allow_infinity=False) | texts
items = st.builds(
    Item,
    title=texts,
    prompt=texts,
    spec=choices() | st.sampled_from([kind.examples().spec for kind in KINDS.values()]),
    explanation=texts,
    notes=texts,
    tags=st.lists(texts, max_size=2).map(tuple),
    timer=st.none() | st.integers(1, 600),
    confidence=st.booleans(),
    experiment=st.none() | texts,
    params=st.dictionaries(texts, values, max_size=2),
    seed=st.integers(0, 3),
)


@settings(max_examples=100)
@given(st.builds(Quiz, title=texts, intro=texts, items=st.lists(items, max_size=3).map(tuple)))
def test_writing_and_reading_back_gives_the_same_quiz(quiz):
    assert parse("any.md", write(quiz)).quiz == quiz


@pytest.mark.parametrize("kind", KINDS.values())
def test_every_kind_survives_a_download_and_an_upload(kind):
    quiz = Quiz(title="Kinds", items=(Item(title="Größe?", spec=kind.examples().spec),))
    assert read("kinds.md", write(quiz).encode()).quiz == quiz


def test_ordinary_items_are_written_as_people_write_them():
    source = (
        "# Week 1\n\n## Where?\n\nTrain $K$ Gaussians.\n\n- a list\n- in the prompt\n\n"
        "- [ ] $K=10$\n- [x] Code:\n\n  ```python\n  x = 1\n  ```\n- [?] I do not know\n\n"
        "```settings\nexperiment: gmr_overfitting\nparams: {k: 20, n_train: 66}\n```\n\n"
        "### Explanation\n\nBecause.\n\n### Notes\n\nSlowly.\n\n## Any questions?\n"
    )
    assert write(parse("week.md", source).quiz) == source


def test_a_zip_carries_images_and_tables():
    png = io.BytesIO()
    Image.new("RGB", (2, 2)).save(png, "PNG")
    files = {"pictures/a dot.png": png.getvalue(), "heights.csv": b"x,y\n1,2\n2,3\n3,5\n4,4\n5,9\n"}
    item = Item(
        title="Q",
        prompt="![dot](<pictures/a dot.png>)",
        spec={"kind": "slide"},
        experiment="fit",
        data="heights.csv",
    )
    quiz = Quiz(title="T", items=(item,), files={name: sha256(files[name]).hexdigest() for name in files})
    contents = {sha256(data).hexdigest(): data for data in files.values()}
    reading = read("t.zip", bundle(quiz, contents))
    assert (reading.quiz, reading.contents, reading.warnings) == (quiz, contents, ())
