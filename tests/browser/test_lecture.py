import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import CUT_OFF, button, console_of, figure, projector_of, standing
from tests.running import eventually

LEAST_TYPE = 16
"""Pixels at 1280x720, below which the back row cannot read."""


def test_the_bundled_lecture_runs_from_joining_to_the_report(server, browse):
    lecture = server.lecture(quiz="nonlinear-regression", code="appliedml2020")
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    expect(projector.locator(".session-id")).to_have_text("appliedml2020")
    phones = [browse(server, "/", PHONE) for _ in range(3)]
    for phone in phones:
        phone.get_by_role("textbox").fill("appliedml2020")
        phone.keyboard.press("Enter")
    expect(projector.locator("#joined")).to_have_text("3 joined")
    primary = console.locator("#primary")
    items = lecture.screen("console").until("outline")["items"]

    def press(label):
        expect(primary).to_have_text(re.compile(label))
        primary.dispatch_event("click")

    def check_projector(phase):
        expect(projector.locator("article")).to_have_attribute("data-phase", phase)
        eventually(lambda: projector.evaluate(CUT_OFF) == [], 10)
        assert projector.locator("main").evaluate("main => parseFloat(main.style.fontSize)") >= LEAST_TYPE

    for number, item in enumerate(items, 1):
        press("Open first|Next")
        expect(projector.locator("#place")).to_have_text(re.compile(f" {number}$"))
        check_projector("open")
        if item["kind"] != "slide":
            for index, phone in enumerate(phones):
                expect(phone.locator(".eyebrow")).to_have_text(f"Question {number}")
                if item["kind"] == "choice":
                    phone.locator(".asking .pick").nth(index % 2).click()
                else:
                    phone.locator(".asking").get_by_role("textbox").fill(f"Answer {index}")
                if (send := button(phone, "Send")).is_visible():
                    send.click()
                expect(standing(phone)).to_contain_text("Saved")
            expect(projector.locator("#answered")).to_have_text("3 of 3 answered")
            press("Close voting")
            press("Show votes")
            check_projector("results")
        press("Reveal")
        for page in (projector, *phones):
            expect(figure(page)).to_have_attribute("src", re.compile(f"/items/{number - 1}/figure.svg"))
        check_projector("revealed")
        expect(projector.locator(".caveat")).to_be_empty()
        assert phones[0].evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    press("End session")
    expect(projector.get_by_role("heading")).to_have_text("Thank you")
    answers = [entry["answers"] for entry in lecture.report()["items"]]
    assert answers == [0 if item["kind"] == "slide" else 3 for item in items]
    button(console, "Back").click()
    press("End session")
    console.get_by_role("link", name="Open the report").click()
    expect(console).to_have_url(re.compile("/report$"))
