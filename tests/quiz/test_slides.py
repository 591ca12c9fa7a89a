import io

import pytest
from PIL import Image

from server.quiz.model import Item, QuizError
from server.quiz.reading import read
from server.quiz.render import plain
from server.quiz.slides import is_page, with_pages
from server.quiz.writing import bundle
from tests.quiz.pictures import deck


def page(text, number):
    return Item(title="", prompt=f"![{text} {number}](slides/{number:016}.webp)", spec={"kind": "slide"})


def test_pages_become_slides_that_fill_a_projector_and_survive_a_download():
    reading = read("Week 3.pdf", deck("Kernels [1]", "Trees"))
    assert reading.quiz.title == "Week 3"
    assert [plain(item.prompt) for item in reading.quiz.items] == ["Kernels 1 1/2", "Trees 2/2"]
    assert all(map(is_page, reading.quiz.items))
    assert {Image.open(io.BytesIO(data)).size for data in reading.contents.values()} == {(1920, 1080)}
    assert read("week.zip", bundle(reading.quiz, reading.contents)).quiz == reading.quiz


def test_a_damaged_pdf_is_refused():
    with pytest.raises(QuizError, match="damaged"):
        read("week.pdf", b"%PDF-1.7 nothing")


@pytest.mark.parametrize(
    ("new", "follows"),
    [
        ("intro, kernel width, trees", "kernel width"),
        ("title, intro, recap, kernel width, trees", "kernel width"),
        ("intro, recap, the kernel width, more, trees", "the kernel width"),
        ("intro, trees", "intro"),
        ("one, two, three", "two"),
    ],
)
def test_a_question_stays_after_its_page_when_the_pdf_is_replaced(new, follows):
    question = Item(title="Q", spec={"kind": "text"})
    old = [
        page("intro", 1),
        page("kernel width", 2).model_copy(update={"notes": "Slowly"}),
        question,
        page("trees", 3),
    ]
    pages = [page(text, number) for number, text in enumerate(new.split(", "), 10)]
    result = with_pages(old, pages)
    before = result[result.index(question) - 1]
    assert [item.prompt for item in result if item != question] == [each.prompt for each in pages]
    assert before.prompt.startswith(f"![{follows} 1")
    assert before.notes == ("" if follows == "intro" else "Slowly")
