"""Foreign text shows as its author saw it."""

from html import escape, unescape

import nh3
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from server.quiz.formats.bank import Bank
from server.quiz.formats.markup import from_html
from server.quiz.formats.prose import formulas, from_plain
from server.quiz.render import block

PIECES = [
    *"ab1 \n*_`[]()<>#-+=|~!&:.\\$",
    "**",
    "1. ",
    "- ",
    "---",
    "[x] ",
    "<b>",
    "</b>",
    "&lt;",
    "http://a.b",
    "```",
]
texts = (
    st.lists(st.sampled_from(PIECES), max_size=14).map("".join).filter(lambda text: not any(formulas(text)))
)


def shown(markdown):
    return "".join(unescape(nh3.clean(block(markdown, {}), tags=set())).split())


def converted(html):
    return from_html(html, Bank("bank"), lambda _: None)


@settings(max_examples=400)
@given(texts)
def test_plain_text_stays_text(text):
    assert shown(from_plain(text)) == "".join(text.split())


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(st.sampled_from(["p", "b", "i", "sub", "span", "code", "pre", "h2", "br", "ul"]), texts),
        max_size=3,
    )
)
def test_html_keeps_its_characters(parts):
    shapes = {"br": "<br>{}", "ul": "<ul><li>{}</li></ul>"}
    html = "".join(shapes.get(tag, f"<{tag}>{{}}</{tag}>").format(escape(text)) for tag, text in parts)
    if (
        not any(formulas(whole := "x".join(text for _, text in parts).replace("\n", " ")))
        and "$" not in whole
    ):
        assert shown(converted(html)) == "".join("".join(text for _, text in parts).split())


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        (r"<p>So \(a_1 &lt; b*c\) <b>holds</b></p>", r"So $a_1 < b*c$ **holds**"),
        (r"<p>\(a<b\) and <i>c</i></p>", r"$a<b$ and *c*"),
        (r"<p>\[ a \\<br>b \]</p><p>x</p>", "$$a \\\\ b$$\n\nx"),
        (r"2\(\pi\)", r"2\(\pi\)"),
        ("<b>From</b> $5 to $10", r"**From** \$5 to \$10"),
        ("H<sub>2</sub>O, 10<sup>-3</sup>", "H<sub>2</sub>O, 10<sup>-3</sup>"),
        ("<b>Note:</b>this", "<b>Note:</b>this"),
        ("<code>$x$ *y*</code>", "`$x$ *y*`"),
        ("<p>List<String> <b>x</b></p>", r"List\<String> **x**"),
        ('<img class="equation_image" src="/equation_images/x%255E2">', "$x^2$"),
        (
            "<math><semantics><mi>x</mi>"
            '<annotation encoding="application/x-tex">y</annotation></semantics></math>',
            "$y$",
        ),
        (
            "<math>\n<mfenced><mi>x</mi></mfenced></math>",
            "<math><mrow><mo>(</mo><mi>x</mi><mo>)</mo></mrow></math>",
        ),
        ("«math»«mi»§#960;«/mi»«/math»", "<math><mi>π</mi></math>"),
        ("<table><tr><td>a|b</td><td>\\(|x|\\)</td></tr></table>", "| a\\|b | $\\|x\\|$ |\n| --- | --- |"),
        ('<script>alert(1)</script><a href="javascript:x" onclick="x">go</a>', "go"),
    ],
)
def test_html_becomes_markdown(html, markdown):
    assert converted(html) == markdown
