import base64

import pytest

from server.quiz.model import QuizError
from server.quiz.render import block, plain


@pytest.mark.parametrize(
    ("source", "options", "right"),
    [
        ("Q {\n=x = 3\n~x = 4\n~x == 5\n}", ["x = 3", "x = 4", "x == 5"], [0]),
        ("Q {~x=3 =x=4}", ["x=3", "x=4"], [1]),
        ("Q {=x = 3 ~x = 4}", ["x = 3", "x = 4"], [0]),
        ("Q {~a=b~c}", ["a", "b", "c"], [1]),
        ("Q { ~ a = b ~ c }", ["a", "b", "c"], [1]),
        ("Q {\n~a =b\n~c ~d\n}", ["a", "b", "c", "d"], [1]),
        ("Q {\n~Y ~ N(0, 1)\n=about ~5 ms\n}", ["Y ~ N(0, 1)", "about ~5 ms"], [1]),
        ("Q {\n~a # no, as y = 2\n=b\n}", ["a", "b"], [1]),
        ("Q {\n=a#Yes~%0%b\n~c\n}", ["a", "b", "c"], [0]),
        ("Q {=$5 ~$10 ~$15}", ["$5", "$10", "$15"], [0]),
        ("Q {~$a =$b ~$c}", ["$a", "$b", "$c"], [1]),
        ("Q {~5$ =10$ ~15$}", ["5$", "10$", "15$"], [1]),
        ("Q {=C# ~C ~C++}", ["C#", "C", "C++"], [0]),
        ("Q {=List<String> ~<div> ~a < b}", ["List<String>", "<div>", "a < b"], [0]),
        ('[html]Q {=<b class="x">it&#39;s</b> ~no}', ["it's", "no"], [0]),
        ("Q {\n\n=a\n\n~b\n\n}", ["a", "b"], [0]),
        ("Q\n\n{=a ~b}", ["a", "b"], [0]),
        ("Q {~%33,33333%a ~%66.66667%b ~%-100%c}", ["a", "b", "c"], [0, 1]),
        ("Q {=a =b ~c}", ["a", "b", "c"], [0, 1]),
        ("Q {true}", ["True", "False"], [0]),
        ("What does if (a) { b(); } do? {~x =y}", ["x", "y"], [1]),
        ("What is {} in Python? {=dict ~set}", ["dict", "set"], [0]),
        ("Q {=a -> b ~b -> a}", ["a -> b", "b -> a"], [0]),
    ],
)
def test_options_as_people_type_them(imported, source, options, right):
    (item,) = imported(source).quiz.items
    assert (list(map(plain, item.spec.options)), item.spec.right) == (options, right)


@pytest.mark.parametrize(
    ("typed", "markdown"),
    [
        (r"$a \neq \nu$", r"$a \neq \nu$"),
        (r"\(\frac{1}{2} = x\)", r"$\frac{1}{2} = x$"),
        (r"\(\frac\{1\}\{2\} \= x\)", r"$\frac{1}{2} = x$"),
        (r"\\(\\frac\{1\}\{2\} \\neq \\\{x\\\}\\)", r"$\frac{1}{2} \neq \{x\}$"),
        (r"$$\\frac\{1\}\{2\}$$ here", r"$\frac{1}{2}$ here"),
        (r"$A = \{1, 2\}$", r"$A = \{1, 2\}$"),
        (r"$\{x\}$", r"$\{x\}$"),
        (r"$x^\{2\}$", r"$x^{2}$"),
        (r"$ x^{2} $", r"$x^{2}$"),
        (r"$A^{T}$", r"$A^{T}$"),
        (r"\(\begin{matrix}a\\b\end{matrix}\)", r"$\begin{matrix}a\\b\end{matrix}$"),
    ],
)
def test_formulas_escaped_or_not(imported, typed, markdown):
    (item,) = imported(f"Is {typed} so? {{=Is {typed} ~no}}").quiz.items
    assert (item.title, item.spec.options[0]) == (f"Is {markdown} so?", f"Is {markdown}")


def test_blank_lines_may_be_left_out(imported):
    reading = imported(
        "$CATEGORY: $course$/top/Week 1\n::a::One {T}\n::b::Two {\n=x\n~y\n}\nThree {F}\nFour {}"
    )
    assert [item.title for item in reading.quiz.items] == ["One", "Two", "Three", "Four"]
    assert reading.places == ("line 2", "line 3", "line 7", "line 8")
    assert {item.tags for item in reading.quiz.items} == {("Week 1",)}


def test_code_keeps_its_braces_comments_and_blank_lines(imported):
    code = "```c\nint a[] = {1, 2};\n\n// twice\nif (a) { b(); }\n```"
    (item,) = imported(f"// [tag:c]\n::t::[markdown]What prints?\n{code}\n{{\n=`a = 1`\n~b\n}}").quiz.items
    assert (item.title, item.prompt, item.tags) == ("What prints?", code, ("c",))
    assert item.spec.options == ("`a = 1`", "b")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ("Q {=a ~b", "never closed"),
        ("Q =a ~b}", "no {"),
        ("A {=a} and {=b}.", "several gaps"),
        ("Q {1:MC:=a~b}", "cloze"),
        ("Q {#many}", "not a number"),
        ("Q {#1,000}", "could be 1000 or 1.000"),
        ("Q {=a -> 1 =b}", "no ->"),
        ("Q {~only}", "fewer than two"),
        ("Q {=%0%a}", "earns credit"),
        ("Q\n=a\n~b", "not between"),
    ],
)
def test_one_broken_question_is_named_and_the_rest_import(imported, broken, cause):
    reading = imported(f"One {{T}}\n\n{broken}\n\nThree {{F}}\n")
    assert [item.title for item in reading.quiz.items] == ["One", "Three"]
    (remark,) = reading.skipped
    assert remark.where == "line 3"
    assert cause in remark.reason


def test_a_file_with_only_a_broken_question_is_a_located_error(imported):
    with pytest.raises(QuizError, match=r"bank\.txt, line 2: A \{ is never closed"):
        imported("\nQ {=a ~b")


def test_doubts_are_warnings(imported):
    reading = imported("Q {~a ~b}\n\nQ {\n=x = 1\n~y\n}\n\nQ {Vrai}")
    assert [remark.where for remark in reading.warnings] == ["line 1", "line 3", "line 8"]


def test_embedded_images_are_kept_and_remote_ones_never_fetched(imported, png):
    source = base64.b64encode(png()).decode()
    reading = imported(
        f'[html]<img src="data:image/png;base64,{source}"><img src="//x.invalid/a.png">Q {{T}}'
    )
    assert list(reading.contents.values()) == [png()]
    assert block(reading.quiz.items[0].prompt, reading.quiz.files).count("<img") == 1
    assert "nothing is fetched" in reading.warnings[0].reason


def test_a_zip_may_hold_the_images_beside_the_bank(imported, zipped, png):
    reading = imported(zipped({"bank.txt": r'Q <img src\="@@PLUGINFILE@@/im/a.png"> {T}', "im/a.png": png()}))
    assert list(reading.quiz.files) == ["a.png"]


def test_a_tag_may_be_the_answer_to_type(imported):
    assert imported("Which tag breaks a line? {=<br> =br}").quiz.items[0].spec.accept == ("<br>", "br")


def test_a_model_answer_behind_tildes_is_not_cut_into_options(imported):
    reading = imported("Explain. {~~~Since n = 1, it holds.}\n\nQ {T}")
    assert (len(reading.quiz.items), ["~~" in remark.reason for remark in reading.skipped]) == (1, [True])
