import pytest

from server.quiz.model import QuizError
from server.quiz.render import plain

ASKED = "Which sorts `xs`?"
LETTERS = "A) `xs.order()`\nB) `xs.sort()`"


@pytest.mark.parametrize("name", ["bank.md", "Pasted questions.txt"])
@pytest.mark.parametrize(
    "layout",
    [
        "## Question {n}\n\n{q}\n\n{options}\n\n**Correct Answer:** B\n\nIn place.\n\n---\n",
        "### {n}. **{q}**\n* A. `xs.order()`\n* B. `xs.sort()`\n* ✅ **Answer: B** — In place.\n",
        "**Q{n}.** {q}\n{options}\n\n<details>\n<summary>Show</summary>\n\n**B**\n\nIn place.\n</details>\n",
        "###### {n}. {q}\n{options}\n<details><summary><b>Answer</b></summary>\n<p>\n\n"
        "#### Answer: B\n\nIn place.\n\n</p>\n</details>\n",
        "## {q}\n\n{options}\n\n### Answer\n\nB\n\n### Explanation\n\nIn place.\n",
        "#### Q{n}. {q}\n\n- [ ] `xs.order()`\n- [x] `xs.sort()`\n\nIn place.\n",
        "## {q}\n- [ ] `xs.order()`\n- [x] `xs.sort()`\n\n"
        "<details><summary>Why</summary>\nIn place.</details>\n",
        "#### {q}\n#### A) `xs.order()`\n#### B) `xs.sort()`\n"
        "##### Answer: B\n##### Explanation: In place.\n",
        "{n}. **Question:** {q}\n   a) `xs.order()`\n   b) `xs.sort()`\n\n   **Ans: (b).** In place.\n",
    ],
)
def test_markdown_layouts_read_alike(imported, layout, name):
    text = "\n".join(layout.format(n=n, q=ASKED, options=LETTERS) for n in (1, 2, 3))
    reading = imported(f"# Lists\n\n{text}", name)
    assert (reading.quiz.title, reading.skipped, reading.warnings) == ("Lists", (), ())
    assert [
        (item.title, item.prompt, item.spec.options, item.spec.right, item.explanation)
        for item in reading.quiz.items
    ] == [(ASKED, "", ("`xs.order()`", "`xs.sort()`"), [1], "In place.")] * 3


@pytest.mark.parametrize(
    "key",
    [
        "## Answer key\n\n1-B · 2-A",
        "## Answer Key\n\n| # | Answer | Why |\n|---|---|---|\n| 1 | B | So. |\n| 2 | A | So. |",
        "## Answer Key (staff only)\n\n### Part 1\n\n1. **B** — so.\n2. **Answer: a** - so.",
        "## Solutions\n\n### Q1\n**Answer: B**\n\n### Q2\n**Answer: A**",
    ],
)
def test_keys_at_the_end_reach_their_questions(imported, key):
    asked = "".join(f"## Question {n}\n\n{ASKED}\n\n{LETTERS}\n\n" for n in (1, 2))
    reading = imported(asked + key, "bank.md")
    assert ([item.spec.right for item in reading.quiz.items], reading.skipped) == ([[1], [0]], ())


def test_spaces_from_a_web_page_change_nothing(imported):
    text = f"### Q1. {ASKED}\n{LETTERS}\n\n<details>\n<summary>Answer</summary>\nB\n\nSo.\nTry.\n</details>\n"
    assert imported(text.replace(" ", "\xa0").replace("\n", " \n")).quiz == imported(text).quiz


def test_code_is_never_taken_for_options_or_a_key(imported):
    code = "```yaml\na: 1\nb: 2\n\nanswer: A\n```"
    text = f"**Q1.** What is `b`?\n{code}\n\n**A.**\n```\n1\n```\n\n**B.**\n```\n2\n```\n\n**Answer:** B"
    (item,) = imported(text).quiz.items
    assert (item.prompt, item.spec.options, item.spec.right) == (code, ("```\n1\n```", "```\n2\n```"), [1])


def test_an_explanation_may_go_through_the_options_and_stops_at_a_passage(imported):
    why = "- A) does not exist.\n- B) does."
    question = f"{ASKED}\n{LETTERS}\n\n**Answer: B**\n\n"
    reading = imported(f"**Q1.** {question}{why}\n\nUse this for questions 2 and 3.\n\n**Q2.** {question}")
    assert [plain(item.explanation) for item in reading.quiz.items] == [plain(why), ""]
    assert ["Use this" in remark.reason for remark in reading.skipped] == [True]


def test_a_numbered_open_question_is_not_part_of_the_explanation_above_it(imported):
    first = f"1. {ASKED}\n{LETTERS}\nAnswer: B\nExplanation: So.\n\n"
    reading = imported(f"{first}2. Describe a heap.\n\n## Trees\n\n{first}")
    assert [item.explanation for item in reading.quiz.items] == ["So.", "So."]
    assert ["Describe a heap" in remark.reason for remark in reading.skipped] == [True]


def test_a_model_answer_is_an_explanation_and_not_words_to_type(imported):
    model = "Because each pass puts one more element where it belongs."
    reading = imported(f"**Q1.** Why?\n\n**Answer:** {model}\n\n**Q2.** {ASKED}\n{LETTERS}\nAnswer: B")
    assert (reading.quiz.items[0].spec.graded, reading.quiz.items[0].explanation) == (False, model)


def test_formulas_and_zipped_images_come_across(imported, zipped, png):
    text = "## Question 1\n\nIs \\[x^2\\] in \\[1\\] ![a plot](plot.png)?\n\nA) $ x_1 $\nB) no\n\nAnswer: A"
    reading = imported(zipped({"bank.md": text, "plot.png": png()}), "bank.zip")
    (item,) = reading.quiz.items
    assert (item.prompt, item.spec.options[0]) == ("Is $$x^2$$ in \\[1\\] ![a plot](plot.png)?", "$x_1$")
    assert list(reading.quiz.files) == ["plot.png"]


def test_text2qti_feedback_is_never_shown_as_an_option(imported):
    with pytest.raises(QuizError, match="text2qti"):
        imported("1. Q?\na) x\n... Not this one.\n*b) y\n")


@pytest.mark.parametrize(
    "item",
    [
        "## Which?\n\n" + "- [ ] Code:\n\n  ```\n  x\n  ```\n" * 4 + "\n### Notes\n\nSlowly.\n\n",
        "## Solve both.\n\na) $x+1=2$\nb) $x+2=2$\n\n### Explanation\n\nAnswer: a) 1, b) 0\n\n",
    ],
)
def test_a_quiz_file_is_not_taken_for_someone_elses_markdown(imported, item):
    assert imported(item * 3, "quiz.md").format == "quiz"
