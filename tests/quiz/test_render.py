import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.quiz.render import block, inline, plain

HASH = "ab" * 32


def test_formulas_with_markdown_characters_render_as_maths():
    html = inline(r"$a_1 * b_2 * \begin{pmatrix} 1 \\ 2 \end{pmatrix}$ and \(x^2\)", {})
    assert (html.count("<msub>"), html.count("<mtr>"), html.count("<math>")) == (2, 2, 2)
    assert "<em>" not in html


@pytest.mark.parametrize("text", ["$5 or $10", "1. January", "> 5", "List<String>", "<b> is bold", "a & b"])
def test_an_option_stays_as_typed(text):
    assert plain(text) == text
    assert "<" not in inline(text, {})


def test_no_style_attribute_is_left_and_each_rule_has_its_class():
    html = block(
        "|a|\n|-:|\n|1|\n\n$$\\begin{align}a&=\\color{red}b\\end{align}$$\n\n"
        "$\\begin{array}{l|r}a&b\\\\\\hline c&d\\!\\end{array}\\begin{cases}a&b\\end{cases}$",
        {},
    )
    css = (Path(__file__).parents[2] / "static/css/prose.css").read_text(encoding="utf-8")
    classes = {name for names in re.findall('class="([^"]*)"', html) for name in names.split()}
    assert " style=" not in html
    assert 'mathcolor="#FF0000"' in html
    assert {name for name in classes if f".{name} " not in css and "justify" not in name} == set()


def test_code_is_highlighted_and_bad_latex_shows_as_code():
    assert '<span class="c-k">def</span>' in block("```python\ndef f(): ...\n```", {})
    assert inline(r"$\nope{<x>}$", {}) == r'<code class="bad-latex">\nope{&lt;x&gt;}</code>'


@pytest.mark.parametrize(
    "latex", ["{" * 20_000, r"\hat" * 5000, "x^" * 5000, r"\def\a{{{{{{{{{\a}}}}}}}}}\a"], ids=range(4)
)
def test_a_formula_nested_without_end_shows_as_code(latex):
    assert inline(f"${latex}$", {}).startswith('<code class="bad-latex">')


def test_only_the_quizs_own_images_load():
    html = block('![a "b"](<my file.png>) ![far](https://example.invalid/a.png)', {"my file.png": HASH})
    assert re.findall("<img[^>]*>", html) == [f'<img src="media/{HASH}" alt="a &quot;b&quot;">']


def test_a_comment_never_reaches_a_phone():
    assert "key" not in block("Which? <!-- key: B -->\n\n<!--\nkey\n\nkey\n-->", {})


def test_plain_text_reads_in_a_list():
    assert (
        plain("**Is** $\\alpha=1$ or $x^2$\nin H<sub>2</sub>O ![a plot](a.png)")
        == "Is α=1 or x^2 in H2O a plot"
    )


PIECES = [
    "<script>",
    "<math>",
    "</math>",
    "<mi onclick=x>",
    "<img src=x>",
    "[a](javascript:x)",
    "$",
    r"\text{",
    "}",
    "\n",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join))
def test_any_text_gives_html_that_runs_and_fetches_nothing(text):
    for html in (block(text, {}), inline(text, {})):
        assert not re.search('<script|<[^>]* (onclick|src)=|href="javascript', html)


def test_stars_that_multiply_stay():
    assert plain("2*3*4, a*b*c, 2**3**4, (x)*(y)*2") == "2*3*4, a*b*c, 2**3**4, (x)*(y)*2"
    assert inline("the *n*th, 2*3", {}) == "the <em>n</em>th, 2*3"


def test_a_formula_stays_on_one_line_with_its_brackets_and_punctuation():
    html = re.sub("<math>.*?</math>", "M", inline("If ($a$), $b$ or $c$-means, then $d$.", {}))
    assert re.findall('<span class="unbroken">(.*?)</span>', html) == ["(M),", "M-means,", "M."]


def test_text_that_is_mostly_arabic_or_hebrew_reads_from_the_right():
    assert inline("SVR هو نموذج $\\mathrm{regression}$", {}).startswith('<span dir="rtl">')
    html = block("שלום עולם\n\n- אחת\n\n|א|\n|-|\n|ב|\n\n```\nprint(hello_world)\n```", {})
    assert re.findall(r'<(\w+)[^>]* dir="rtl"', html) == ["p", "ul", "div"]
    assert "dir=" not in inline("What does שלום mean?", {})


def test_a_long_inline_formula_can_wrap_after_its_outermost_signs():
    html = inline(r"$y = \frac{a + b}{c + d} - e^{f + g} + \sqrt{h + i + j}$, $a + b$", {})
    pieces = [re.sub("<[^>]*>", "", piece) for piece in re.findall("<math>.*?</math>", html)]
    assert pieces == ["y=", "a+bc+d−", "ef+g+", "h+i+j", "a+b"]
    assert inline("אם $" + " + ".join("abcdefghijklm") + "$ אז", {}).count("<math>") == 1
