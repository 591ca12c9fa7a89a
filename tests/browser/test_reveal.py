import io
import re
import zipfile

from playwright.sync_api import expect

from tests.browser.screens import (
    CUT_OFF,
    EXPERIMENT,
    button,
    console_of,
    figure,
    option,
    phone_of,
    projector_of,
    standing,
    vote,
)
from tests.running import CHECKOUT, eventually

WATCH_FOR_FLICKER = """() => {
  window.blanks = 0;
  const look = () => {
    const image = document.querySelector("#item .figure img");
    if (!image?.checkVisibility() || !image.complete || !image.naturalWidth) window.blanks++;
  };
  new MutationObserver(look).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def revealed(server):
    lecture = server.lecture(EXPERIMENT)
    lecture.do("open", item=0)
    lecture.do("reveal")
    return lecture


def alt_of(page):
    expect(figure(page)).to_have_attribute("src", re.compile("figure.svg"))
    return figure(page).get_attribute("alt")


def test_dragging_a_slider_on_the_console_changes_the_projectors_and_a_phones_figure(server, browse):
    lecture = revealed(server)
    console, projector, phone = (each(browse, lecture) for each in (console_of, projector_of, phone_of))
    original = alt_of(projector)
    assert alt_of(phone) == original
    projector.evaluate(WATCH_FOR_FLICKER)

    slider = console.get_by_role("slider").first
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    console.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    console.mouse.down()
    console.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=12)
    console.mouse.up()
    expect(slider).to_have_value("0")
    expect(phone.get_by_role("slider").first).to_have_value("0")
    eventually(lambda: alt_of(console) == alt_of(projector) == alt_of(phone) != original)
    expect(projector.locator(".caveat")).to_contain_text("does not hold")
    assert projector.evaluate(CUT_OFF) == []

    button(console, "Reset").click()
    expect(figure(projector)).to_have_attribute("alt", original)
    expect(projector.locator(".caveat")).to_be_empty()
    button(console, "New data").click()
    expect(projector.locator(".caveat")).to_contain_text("Changed settings")
    assert projector.evaluate("blanks") == 0

    # The clicker still steers when a slider has the focus.
    slider.press("PageDown")
    expect(projector.get_by_role("heading")).to_have_text("Was that clear?")


def test_a_student_explores_without_moving_anyone_elses_figure(server, browse):
    lecture = revealed(server)
    phone, projector = phone_of(browse, lecture), projector_of(browse, lecture)
    original = alt_of(projector)
    phone.get_by_role("slider").first.press("Home")
    expect(phone.locator(".caveat")).to_contain_text("Changed settings")
    assert alt_of(phone) != original == alt_of(projector)
    button(phone, "Reset").click()
    expect(figure(phone)).to_have_attribute("alt", original)


def test_an_impossible_setting_is_explained_and_the_last_figure_stays_up(server, browse):
    lecture = revealed(server)
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    original = alt_of(projector)
    lecture.do("tune", params={"k": 50, "n_train": 20})
    expect(console.locator("#item .notice")).to_contain_text("points")
    assert alt_of(projector) == original
    button(console, "Reset").click()
    expect(console.locator("#item .notice")).to_be_empty()


def test_an_item_with_no_figure_and_no_answers_shows_on_every_screen(server, browse):
    lecture = server.lecture()
    console, projector, phone = (each(browse, lecture) for each in (console_of, projector_of, phone_of))
    for item in range(3):
        lecture.do("open", item=item)
        lecture.do("reveal")
        expect(projector.locator("#place")).to_have_text(f"Question {item + 1}")
        for page in (console, projector, phone):
            expect(page.locator("#item .totals")).to_have_text("No answers")
        expect(standing(phone)).to_have_text("You did not answer this one.")


def test_formulas_in_prompts_and_options_render_offline(server, browse):
    matrix = r"$$\begin{pmatrix} a_1 * b_1 \\ a_2 * b_2 \end{pmatrix}$$"
    lecture = server.lecture(
        f"# Q\n\n## What is $x_i * y_i$?\n\n{matrix}\n\n- [x] $a_1 * b_2$\n- [ ] $c^*_n$\n"
    )
    lecture.do("open", item=0)
    for page in (phone_of(browse, lecture), projector_of(browse, lecture)):
        expect(page.locator("#item mtr")).to_have_count(2)
        expect(option(page, "b").locator("msub")).to_have_count(2)
        page.wait_for_function("() => [...document.fonts].some((font) => font.status === 'loaded')")


def test_the_projector_fits_a_long_item_in_every_phase_at_both_sizes(server, browse):
    words = "A long sentence that goes on for quite a while. "
    code = (
        "```python\n" + "value = compute(first_argument, second_argument, third_argument) * 2\n" * 10 + "```"
    )
    options = "\n".join(f"- [{'x' if n == 3 else ' '}] {words * 2}" for n in range(10))
    lecture = server.lecture(
        f"# Q\n\n## {words * 3}\n\n{code}\n\n{options}\n\n### Explanation\n\n{words * 15}\n"
    )
    lecture.do("open", item=0)
    for size in ((1280, 720), (1920, 1080)):
        projector = projector_of(browse, lecture, size)
        for step, phase in (("revote", "open"), ("results", "results"), ("reveal", "revealed")):
            lecture.attempt(step)
            expect(projector.locator("article")).to_have_attribute("data-phase", phase)
            eventually(lambda page=projector: page.evaluate(CUT_OFF) == [], 10)


def test_a_formula_on_the_last_line_does_not_shrink_the_projector(server, browse):
    lecture = server.lecture(
        "# Q\n\n## Sum?\n\n- [x] Yes\n- [ ] No\n\n### Explanation\n\nIt is $\\sum_j p_j^k$.\n"
    )
    lecture.do("open", item=0)
    lecture.do("reveal")
    projector = projector_of(browse, lecture)
    expect(projector.locator(".lesson math")).to_be_visible()
    projector.wait_for_function("() => [...document.fonts].some((font) => font.status === 'loaded')")
    assert projector.locator("main").evaluate("main => parseFloat(main.style.fontSize)") > 30


def test_a_broken_claim_is_named_only_on_an_uncovered_console(server, browse):
    lecture = server.lecture(EXPERIMENT.replace("gmr_overfitting", "gmr_overfitting\nparams: {k: 2}"))
    lecture.do("open", item=0)
    console = console_of(browse, lecture)
    expect(console.locator("#problems")).to_contain_text("Uncover the console")
    assert "claim" not in console.content()
    button(console, "Uncover").click()
    expect(console.locator("#problems")).to_contain_text("claim")


def type_size(element):
    return element.evaluate("element => parseFloat(getComputedStyle(element).fontSize)")


def test_sketches_and_the_classs_points_leave_the_figure_and_the_explanation_readable(server, browse):
    lecture = server.lecture(quiz="predict-the-fit")
    projector = projector_of(browse, lecture)
    for item, answers in ((6, ([1, 2], [5, 7], [9, 2])), (1, ([0] * 33,))):
        lecture.do("open", item=item)
        vote(lecture, *answers)
        lecture.do("reveal")
        expect(figure(projector)).to_have_attribute("src", re.compile(f"items/{item}/figure.svg"))
        eventually(lambda: type_size(projector.locator(".lesson")) >= 24, 10)
        scale = "img => Math.min(img.width / img.naturalWidth, img.height / img.naturalHeight)"
        assert figure(projector).evaluate(scale) > 0.7
    lecture.do("tune", params={"k": 15})
    expect(projector.locator(".caveat")).to_contain_text("scores and explanation are for the original")
    expect(projector.locator(".plane-legend")).to_contain_text("The model as asked")
    assert projector.evaluate(CUT_OFF) == []


def test_long_code_stands_beside_its_options_and_send_stays_in_sight(server, browse):
    code = "```python\n" + "total = add(total, 1)\n" * 22 + "```"
    options = "\n".join(f"- [x] Option {n}" for n in range(10))
    lecture = server.lecture(f"# Q\n\n## Which?\n\n{code}\n\n{options}\n")
    lecture.do("open", item=0)
    projector, phone = projector_of(browse, lecture), phone_of(browse, lecture)
    eventually(lambda: type_size(projector.locator("pre")) >= 16 and not projector.evaluate(CUT_OFF), 10)
    option(phone, "Option 0").click()
    expect(button(phone, "Send")).to_be_in_viewport()


def test_pictures_as_options_and_long_formulas_fit_the_projector_and_a_narrow_phone(server, browse):
    formula = "$y = " + " + ".join(f"a_{n} N(x; m_{n})" for n in range(6)) + "$"
    picture = "![curves](curves.svg)"
    options = f"- [x] {formula}\n" + f"- [ ] {picture}\n" * 3
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(CHECKOUT / "quizzes" / "learning-curves.svg", "curves.svg")
        archive.writestr("quiz.md", f"# Q\n\n## Which?\n\n{options}\n### Explanation\n\n{picture}\n")
    lecture = server.lecture(quiz=server.upload(packed.getvalue(), "quiz.zip"))
    projector, phone = projector_of(browse, lecture), phone_of(browse, lecture, (320, 640))
    for step, fields in (("open", {"item": 0}), ("reveal", {})):
        lecture.do(step, **fields)
        for page in (projector, phone):
            expect(page.locator("article")).to_have_attribute("data-phase", re.compile(step))
            expect(page.locator("article img:visible").last).to_have_js_property("complete", True)
        eventually(lambda: type_size(projector.locator("main")) > 20 and not projector.evaluate(CUT_OFF), 10)
        assert phone.evaluate("document.documentElement.scrollWidth") == 320
