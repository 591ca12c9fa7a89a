import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import (
    EXPERIMENT,
    answer,
    button,
    console_of,
    forgive_the_network,
    phone_of,
    projector_of,
    standing,
    violations,
)


@pytest.mark.parametrize(
    ("scheme", "phases"),
    [("light", ("lobby", "open", "closed", "results", "revealed", "ended")), ("dark", ("open", "revealed"))],
)
def test_axe_finds_nothing_on_any_screen_in_any_phase(server, browse, scheme, phases):
    lecture = server.lecture(EXPERIMENT, options={"leaderboard": True})
    phone = phone_of(browse, lecture, (320, 640), color_scheme=scheme)
    console, projector = (each(browse, lecture, color_scheme=scheme) for each in (console_of, projector_of))
    button(console, "Uncover").click()

    def check(phase):
        for page in (phone, console, projector) if phase in phases else ():
            assert violations(page) == [], (phase, page.url)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), (phase, page.url)

    check("lobby")
    lecture.do("open", item=0)
    lecture.do("timer", seconds=600)
    answer(phone, "wiggly")
    for step, phase in ((None, "open"), ("close", "closed"), ("results", "results"), ("reveal", "revealed")):
        if step:
            lecture.do(step)
        expect(phone.locator(f"article[data-phase={phase}]")).to_be_visible()
        for page in (console, projector):
            expect(page.locator(f"article[data-phase={phase}]")).to_be_visible()
        if phase == "revealed":
            expect(phone.get_by_role("slider").first).to_be_visible()
        check(phase)
    lecture.do("end")
    expect(console.get_by_role("link", name="Open the report")).to_be_visible()
    expect(phone.locator("#page h1")).to_be_visible()
    check("ended")


def test_axe_finds_nothing_in_the_dialogs_and_plain_pages(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    lecture.join()
    console = console_of(browse, lecture)
    button(console, "Uncover").click()
    for name in ("Share", "Pair phone", "People", "Options", "End", "Ask on the spot", "Change the key"):
        button(console, name).click()
        expect(console.get_by_role("dialog")).to_be_visible()
        assert violations(console) == [], name
        console.keyboard.press("Escape")
    console.goto("/sessions")
    expect(console.get_by_role("table")).to_be_visible()
    assert violations(console) == []
    button(console, "Start a Q&A").click()
    expect(console.get_by_role("dialog")).to_be_visible()
    assert violations(console) == []
    console.goto("/sessions/no-such-session")
    expect(console.get_by_role("heading")).to_have_text("Nothing here")
    assert violations(console) == violations(browse(server, "/", PHONE)) == []
    forgive_the_network(console)


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(60):
        if target.evaluate("element => element.contains(document.activeElement)"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"The Tab key never reached {target}.")


def test_a_lecture_can_be_given_and_taken_by_keyboard_alone(server, browse):
    lecture = server.lecture()
    console, phone = console_of(browse, lecture), browse(server, "/")
    expect(phone.get_by_role("textbox")).to_be_focused()
    phone.keyboard.type(f"{lecture.code}\n")
    expect(phone.get_by_role("heading")).to_have_text("You are in")
    console.keyboard.press("Space")
    expect(phone.get_by_role("heading", name="capital of Australia")).to_be_focused()
    tab_to(phone, phone.locator(".asking .pick").first)
    phone.keyboard.press("Space")
    expect(standing(phone)).to_contain_text("Saved")

    tab_to(console, button(console, "Uncover"))
    console.keyboard.press("Space")
    expect(console.locator("#secrets")).to_contain_text("largest city")
    expect(console.locator("#primary")).to_have_text("Close voting")
    tab_to(console, console.locator("#primary"))
    for label in ("Show votes", "Reveal", "Next question"):
        console.keyboard.press("Enter")
        expect(console.locator("#primary")).to_have_text(label)
    expect(standing(phone)).to_contain_text("Not this time")
