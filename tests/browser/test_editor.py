import base64
import re

from playwright.sync_api import expect

from server.kinds import KINDS
from tests.browser.conftest import PHONE, PROJECTOR
from tests.quiz.pictures import deck, png
from tests.running import QUIZ, ok

PASTE = """(box, data) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "image.png"));
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
PASTE_TEXT = """(box, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def question(page):
    return page.get_by_label("Question", exact=True)


def saved(page):
    expect(page.locator("#status")).to_have_text("Saved")


def items(server, id):
    return ok(server.api.get(f"/api/quizzes/{id}"))["quiz"]["items"]


def titles(server, id):
    return [item["title"] for item in items(server, id)]


def editing(server, browse, source=QUIZ):
    id = server.upload(source)
    page = browse(server, f"/quizzes/{id}", signed_in=True)
    saved(page)
    return id, page


def choose_file(page, button, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button, exact=True).last.click()
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def forgive(page, *words):
    """Chromium logs every refused request as an error."""
    page.errors[:] = [error for error in page.errors if not any(word in error for word in words)]


def test_a_quiz_with_an_image_a_formula_and_an_experiment_is_built_in_forms_and_run_live(server, browse):
    page = browse(server, "/quizzes", signed_in=True)
    press(page, "New quiz")
    page.get_by_label("Quiz title").fill("My first quiz")
    press(page, "Multiple choice")
    page.keyboard.type("Which model fits ")
    press(page, "Formula")
    page.keyboard.type(r"\sin x")
    page.get_by_label("Details").press_sequentially("Look\nclosely")
    page.get_by_label("Details").evaluate(PASTE, base64.b64encode(png()).decode())
    expect(page.get_by_label("Details")).to_have_value(re.compile(r"images/"))
    page.get_by_label("Option A", exact=True).fill("A line")
    page.keyboard.press("Enter")
    page.keyboard.type("Nearest neighbours")
    page.get_by_label("B is right").check()
    page.get_by_text("Experiment", exact=True).click()
    page.get_by_label("Experiment to run").select_option("fit")
    choose_file(
        page,
        "Upload a CSV…",
        "mine.csv",
        b"x;y\n" + b"".join(b"%d;%d,5\n" % (x, x * x) for x in range(20)),
    )
    expect(page.locator(".bench-figure img")).to_have_attribute("alt", re.compile("20 "))
    page.locator(".controls select").first.select_option("knn")
    expect(page.locator(".screen math")).to_be_visible()
    expect(page.locator(".screen")).to_contain_text("Nearest neighbours")

    press(page, "Start")
    page.get_by_label("Session id").fill("firstquiz")
    page.get_by_role("dialog").get_by_role("button", name="Start", exact=True).click()
    page.wait_for_url("**/sessions/*")
    commands = f"/api/sessions/{page.url.rpartition('/')[2]}/commands"
    phone = browse(server, "/j/firstquiz", PHONE)
    ok(server.api.post(commands, json={"type": "open", "item": 0}))
    expect(phone.locator("h1 math")).to_be_visible()
    expect(phone.locator("p:has(br)", has_text="Look")).to_be_visible()
    expect(phone.locator("img[src^='media/']")).to_have_js_property("naturalWidth", 240)
    phone.get_by_text("Nearest neighbours").click()
    expect(phone.get_by_text("Saved")).to_be_visible()
    ok(server.api.post(commands, json={"type": "reveal"}))
    expect(phone.locator("img[src*='figure.svg']")).to_have_attribute(
        "alt", re.compile("20 .*(KNN|neighbours)")
    )
    assert ok(server.api.get(commands.replace("commands", "report")))["items"][0]["correct_share"] == 1
    forgive(page, "409", "422")


def test_every_kind_passes_through_its_form_unchanged(server, browse):
    id = server.upload(QUIZ)
    given = [
        {"title": name, "spec": {"kind": name, **kind.examples().spec.model_dump(mode="json")}}
        for name, kind in KINDS.items()
    ]
    ok(server.api.put(f"/api/quizzes/{id}", json={"revision": 0, "quiz": {"title": "Kinds", "items": given}}))
    page = browse(server, f"/quizzes/{id}", signed_in=True)
    for index, name in enumerate(KINDS):
        page.locator("#items button").nth(index).click()
        page.locator("[name=title]").fill(f"{name}!")
        expect(page.locator(".screen h3")).to_have_text(f"{name}!")
    saved(page)
    assert [item["spec"] for item in items(server, id)] == [item["spec"] for item in given]


def test_typing_and_pasting_as_in_a_word_processor(server, browse):
    id, page = editing(server, browse, "## Is $x$ $5 or $10?\n- [x] a\n- [ ] b")
    expect(page.locator(".headline")).to_have_text("Is x $5 or $10?")
    page.get_by_label("Option B", exact=True).press("Enter")
    page.keyboard.type("c d")
    page.get_by_label("Details").evaluate(PASTE_TEXT, "I. One\r\nII. Two, which\r\nwraps")
    expect(page.locator(".screen p:has(br)")).to_have_text("I. One II. Two, which wraps")
    saved(page)
    (item,) = items(server, id)
    assert (item["spec"]["options"], item["spec"]["correct"]) == (["a", "b", "c d"], [0])
    assert item["prompt"] == "I. One  \nII. Two, which\nwraps"


def test_items_are_moved_duplicated_and_deleted_with_undo(server, browse):
    id, page = editing(server, browse, "## a\n## b\n## c")
    press(page, "Move item down")
    press(page, "Duplicate item")
    page.locator("#items li").last.drag_to(page.locator("#items li").first)
    expect(page.locator(".headline")).to_have_text(list("cbaa"))
    press(page, "Delete item")
    expect(page.locator(".headline")).to_have_text(list("baa"))
    page.keyboard.press("Control+z")
    saved(page)
    assert titles(server, id) == list("cbaa")


def test_unfinished_work_survives_a_reload_and_holds_up_nothing_else(server, browse):
    id, page = editing(server, browse, "## a")
    question(page).fill("changed")
    press(page, "Add an item")
    press(page, "Put in order")
    page.keyboard.type("half done")
    expect(page.locator("#status")).to_contain_text("item 2 is unfinished")
    assert titles(server, id) == ["changed"]
    page.get_by_label("Steps 1").fill("first")
    page.reload()
    page.locator("#items button").last.click()
    page.get_by_label("Steps 2").fill("second")
    saved(page)
    assert (titles(server, id), items(server, id)[1]["spec"]["steps"]) == (
        ["changed", "half done"],
        ["first", "second"],
    )
    forgive(page, "409", "422")


def test_work_survives_an_expired_sign_in_and_a_second_tab(server, browse):
    id, page = editing(server, browse, "## a\n## b")
    cookies = page.context.cookies()
    page.context.clear_cookies()
    question(page).fill("typed while signed out")
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()

    other = browse(server, f"/quizzes/{id}?item=2", signed_in=True)
    question(other).fill("from another tab")
    saved(other)
    page.context.add_cookies(cookies)
    page.keyboard.press("Control+s")
    saved(page)
    expect(page.locator(".headline")).to_have_text(["typed while signed out", "from another tab"])
    assert titles(server, id) == ["typed while signed out", "from another tab"]
    forgive(page, "401", "409")


def test_the_source_tab_marks_a_mistake_on_its_line_and_edits_the_same_quiz(server, browse):
    id, page = editing(server, browse, "# T\n## a")
    question(page).fill("from the form")
    press(page, "Source")
    box = page.get_by_label("Quiz file")
    expect(box).to_have_value("# T\n\n## from the form\n")
    box.fill("# T\n## Q\n```settings\ntimmer: 30\n```")
    expect(page.locator(".mirror .wrong")).to_have_text("timmer: 30")
    page.reload()
    expect(page.locator("#source .remarks")).to_contain_text('Line 4: There is no setting "timmer"')
    box.fill(box.input_value().replace("timmer", "timer"))
    press(page, "Forms")
    expect(question(page)).to_have_value("Q")
    saved(page)
    assert items(server, id)[0]["timer"] == 30
    forgive(page, "409", "422")


def test_questions_go_between_the_pages_of_a_pdf_and_stay_when_it_is_replaced(server, browse):
    id, page = editing(server, browse, "# Deck")
    press(page, "Add an item")
    choose_file(page, "Slides from a PDF…", "deck.pdf", deck("Kernels", "Trees"))
    expect(page.locator(".headline")).to_have_count(2)
    press(page, "Add an item")
    press(page, "Text")
    page.keyboard.type("Why?")
    press(page, "Add an item")
    choose_file(page, "Slides from a PDF…", "deck.pdf", deck("Recap", "Kernels", "Trees"))
    expect(page.locator(".headline")).to_have_text(["Recap 1/3", "Kernels 2/3", "Why?", "Trees 3/3"])
    saved(page)

    lecture = server.lecture(quiz=id)
    lecture.do("open", item=0)
    slide = browse(server, f"/sessions/{lecture.id}/projector", PROJECTOR, signed_in=True).get_by_alt_text(
        "Recap"
    )
    expect(slide).to_have_js_property("naturalWidth", 1920)
    assert slide.bounding_box()["height"] > 0.85 * PROJECTOR[1]


def test_pasted_questions_are_counted_and_can_be_shuffled(server, browse):
    page = browse(server, "/quizzes", signed_in=True)
    press(page, "Paste questions")
    page.get_by_label("Questions", exact=True).fill(
        "".join(f"Question {n}?\nA. right *\nB. no\nC. nor\n\n" for n in "pqrstu")
    )
    press(page, "Import")
    expect(page.locator(".figures")).to_have_text("6 found 6 imported 0 skipped")
    press(page, "Shuffle the options")
    expect(page.get_by_text("The options are shuffled")).to_be_visible()
    id = page.get_by_role("link", name="Open the quiz").get_attribute("href").partition("/")[2]
    specs = [item["spec"] for item in items(server, id)]
    assert {spec["options"][spec["correct"][0]] for spec in specs} == {"right"}
    assert len({spec["correct"][0] for spec in specs}) > 1


def test_the_gallery_runs_an_experiment_and_gives_its_settings(server, browse):
    page = browse(server, "/experiments#gmr_overfitting", signed_in=True)
    figure = page.locator(".bench-figure img")
    first = figure.get_attribute("src")
    press(page, "New data")
    expect(page.locator("#settings")).to_have_text("```settings\nexperiment: gmr_overfitting\nseed: 1\n```")
    expect(figure).not_to_have_attribute("src", first)
