"""Slips of the hand and of the network: no screen may claim what is not so, or take a step too many."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import (
    Line,
    button,
    console_of,
    forgive_the_network,
    phone_of,
    standing,
)

SUM = "# Sums\n\n## Two and two?\n\n```settings\nkind: number\nanswer: 4\n```\n"


def send(page, text):
    page.get_by_label("Your answer").fill(text)
    button(page, "Send").click()


def test_a_draft_outlives_a_rewording_and_is_never_called_saved(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=2)
    page = phone_of(browse, lecture)
    line = Line(page)
    field, saved = page.get_by_label("Your answer"), page.get_by_text("Saved. You can still change it.")
    field.fill("Li")
    lecture.do("reword", item=2, content={"title": "Where to?", "spec": {"kind": "text"}})
    expect(page.get_by_role("heading", level=1)).to_have_text("Where to?")
    page.keyboard.type("ma")
    expect(field).to_have_value("Lima")
    page.keyboard.press("Enter")
    expect(saved).to_be_visible()
    field.fill("Quito")
    expect(saved).to_be_hidden()

    line.cut()
    page.keyboard.press("Enter")
    lecture.do("close")
    line.mend()
    expect(standing(page)).to_contain_text("Too late")
    lecture.do("back")
    expect(field).to_have_value("Quito")
    expect(page.get_by_text("Your change is not sent yet.")).to_be_visible()
    forgive_the_network(page)


def test_a_self_paced_quiz_owns_up_to_what_is_not_saved_and_checks_what_is_on_screen(server, browse):
    page = phone_of(browse, server.lecture(SUM, paced={"reveal": "answer"}))
    button(page, "Start").click()
    send(page, "3")
    expect(page.locator(".standing")).to_contain_text("Saved")
    page.get_by_label("Your answer").fill("four")
    button(page, "Finish").click()
    expect(page.get_by_text("Your last answer to item 1 is not saved")).to_be_visible()
    page.get_by_role("button", name="Two and two?").click()
    send(page, "5")
    expect(page.locator(".standing")).to_contain_text("Saved")
    page.get_by_label("Your answer").fill("4")
    button(page, "Check my answer").click()
    expect(page.locator(".standing")).to_contain_text("You were right")


def test_a_phone_that_drops_cookies_is_told_so_and_joins_only_once(server, browse):
    lecture = server.lecture()
    page = browse(server, "/", PHONE)
    page.route("**/api/join", lambda route: route.fulfill(json={"token": lecture.join()}))
    page.goto(f"/j/{lecture.code}")
    expect(page.get_by_role("heading")).to_have_text("Cookies are blocked")
    page.wait_for_event("websocket")
    assert lecture.report()["participants"] == 1


def test_a_double_click_a_held_key_or_a_press_on_a_stale_console_takes_one_step(server, browse):
    lecture = server.lecture()
    console = console_of(browse, lecture)
    line, primary, sent = Line(console), console.locator("#primary"), []
    console.on("request", lambda request: request.url.endswith("/commands") and sent.append(request))
    primary.click()
    expect(primary).to_have_text("Close voting")
    primary.dispatch_event("click", {"detail": 2})
    console.keyboard.down("Enter")
    expect(primary).to_have_text("Show votes")
    console.keyboard.down("Enter")
    console.keyboard.up("Enter")
    assert len(sent) == 2

    line.cut()
    with console.expect_response("**/commands") as reply:
        primary.click()
    reply.value.finished()
    primary.click()
    line.dead = False
    # Nothing tells the console that its socket is dead: it finds out because its step never shows.
    expect(primary).to_have_text("Reveal")
    assert len(sent) == 3


def test_a_wide_formula_scrolls_by_itself_and_a_partly_right_order_is_explained(server, browse):
    wide = r"$\frac{" + "+".join(f"x_{{{n}}}" for n in range(30)) + "}{2}$"
    lecture = server.lecture(
        f"# Q\n\n## Sort {wide}\n\nBy {wide}.\n\n```settings\nkind: order\nsteps: ['{wide}', b, c]\n```\n\n"
        f"### Explanation\n\n- As {wide}\n\n## Pick\n\n- [x] {wide}\n- [ ] b\n"
    )
    lecture.do("open", item=0)
    page = phone_of(browse, lecture, (320, 640))
    button(page, "Send").click()
    expect(standing(page)).to_contain_text("Saved")
    lecture.do("key", item=0, value=[1, 2, 0])
    lecture.do("reveal")
    expect(page.get_by_text("How the class answered")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(standing(page)).to_have_text("Partly right: 50%")
    expect(page.get_by_text("the fewer steps must move")).to_be_visible()
    lecture.do("open", item=1)
    lecture.do("results")
    expect(page.locator(".bars")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
