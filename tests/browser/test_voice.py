from playwright.sync_api import expect

from tests.browser.screens import (
    CUT_OFF,
    button,
    console_of,
    forgive_the_network,
    phone_of,
    projector_of,
    violations,
)
from tests.running import ok
from tests.web.students import Student, rule

QUESTION = "Why does <b>K</b> matter?"


def test_a_question_goes_from_a_phone_through_the_console_to_the_projector(server, browse):
    lecture = server.lecture()
    phone, console, projector = (open(browse, lecture) for open in (phone_of, console_of, projector_of))
    phone.get_by_role("button", name="Ask a question").click()
    button(phone, "Too fast").click()
    phone.get_by_label("Your question").fill(QUESTION)
    button(phone, "Ask").click()
    expect(phone.locator(".questions li")).to_have_text(f"{QUESTION}Sent to your lecturer onlyWithdraw")
    expect(console.locator(".gauges b")).to_have_text(["1", "0"])

    button(console, "Questions").click()
    expect(projector.get_by_role("heading", name="Your questions")).to_be_visible()
    expect(button(console, "New 1")).to_be_visible()
    assert "matter?" not in console.content() + projector.content()
    button(console, "Uncover").click()
    button(console, "Let through").click()
    phone.get_by_role("button", name="Upvote, 0 so far").click()
    expect(projector.locator(".questions li")).to_have_text(f"{QUESTION}▲ 1")

    button(console, "Open 1").click()
    assert [violations(page) for page in (phone, console, projector)] == [[], [], []]
    assert projector.evaluate(CUT_OFF) == []
    console.locator(".questions").get_by_role("button", name="Answered").click()
    expect(projector.locator(".questions li")).to_have_count(0)


def test_a_session_without_a_quiz_keeps_its_questions_through_a_restart(own_server, browse):
    server = own_server()
    lecture = server.lecture(quiz=None)
    other = Student(lecture)
    rule(lecture, other.ask("Is chapter 4 in the exam?"), "show")
    ok(other.call("POST", "pace", pace="lost"))
    phone = phone_of(browse, lecture, color_scheme="dark")
    phone.get_by_label("Your question").fill(QUESTION)
    button(phone, "Ask").click()
    with phone.expect_response("**/upvote"):
        phone.get_by_role("button", name="Upvote, 0 so far").click()

    server.restart()
    phone.reload()
    expect(phone.get_by_role("button", name="Upvote, 1 so far", pressed=True)).to_be_visible()
    expect(phone.get_by_text(QUESTION)).to_be_visible()
    console = console_of(browse, lecture, color_scheme="dark")
    button(console, "Read them").click()
    expect(console.locator(".questions .wording")).to_have_text(QUESTION)
    expect(console.locator(".gauges b")).to_have_text(["0", "1"])
    assert violations(phone) == violations(console) == []
    button(phone, f"Withdraw: {QUESTION}").click()
    expect(phone.get_by_label("Your question")).to_have_value(QUESTION)
    expect(phone.locator(".questions .wording")).to_have_text("Is chapter 4 in the exam?")
    expect(console.locator(".questions .wording")).to_have_count(0)
    forgive_the_network(phone)
