from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import answer, button, option, phone_of, violations
from tests.running import ok
from tests.web.students import FIGURES


def test_a_student_gives_a_name_and_works_through_a_self_paced_quiz(server, browse):
    lecture = server.lecture(paced={"reveal": "answer"}, named=True)
    phone = phone_of(browse, lecture)
    phone.get_by_label("Your full name").fill("Ada Quil")
    assert violations(phone) == []
    button(phone, "Continue").click()
    phone.locator("footer").get_by_role("button").click()
    phone.get_by_label("Your full name").fill("Ada Quill")
    button(phone, "Save").click()
    expect(phone.locator("#privacy")).to_contain_text("Ada Quill")

    button(phone, "Start").click()
    expect(button(phone, "Check my answer")).to_be_disabled()
    option(phone, "Canberra").click()
    assert "compromise" not in phone.content()
    button(phone, "Check my answer").click()
    expect(phone.locator(".standing")).to_contain_text("You were right")
    phone.reload()
    expect(phone.get_by_text("A planned compromise.")).to_be_visible()
    assert violations(phone) == []

    button(phone, "Next").click()
    expect(phone.get_by_role("heading", name="Which of these are capitals?")).to_be_focused()
    button(phone, "← All items").click()
    expect(phone.get_by_text("1 of 3 answered")).to_be_visible()
    assert violations(phone) == []
    lecture.do("end")
    expect(phone.get_by_text("You got 1 of 1 marked answer right.")).to_be_visible()
    assert [one["name"] for one in ok(server.api.get(f"{lecture.path}/participants"))] == ["Ada Quill"]


def try_again(page):
    page.get_by_role("button", name="Try again, key hidden").click()
    page.get_by_role("button", name="Which curve overfits?").click()
    option(page, "The wiggly one").click()
    expect(page.get_by_text("It follows the noise.")).to_have_count(0)
    button(page, "Check my answer").click()
    expect(page.get_by_text("It follows the noise.")).to_be_visible()
    expect(page.locator(".figure img")).to_be_visible()
    assert violations(page) == []


def test_a_lecture_lives_on_as_a_recap_a_link_a_course_page_and_a_file(server, browse, tmp_path):
    lecture = server.lecture(FIGURES)
    lecture.do("open", item=0)
    phone = phone_of(browse, lecture)
    answer(phone, "The smooth one")
    lecture.do("reveal")
    lecture.do("end")
    button(phone, "Get my private link").click()
    link = phone.get_by_label("Your recap link").input_value()
    assert violations(phone) == []

    laptop = browse(server, link)
    laptop.get_by_role("button", name="Which curve overfits? Wrong").click()
    expect(laptop.locator(".standing")).to_contain_text("Not this time")
    expect(laptop.locator(".figure img")).to_be_visible()
    expect(laptop.get_by_role("slider").first).to_be_visible()

    following = server.lecture(code=lecture.code)
    absentee = browse(server, f"/j/{following.code}", PHONE)
    absentee.get_by_role("link", name="Past lectures").click()
    with absentee.expect_download() as download:
        absentee.get_by_role("link", name="Download all").click()
    try_again(absentee)
    expect(absentee.locator(".standing")).to_contain_text("You were right")

    phone.get_by_role("link", name="Past lectures").click()
    phone.get_by_text("Delete my anonymous data").click()
    button(phone, "Delete for good").click()
    expect(phone.get_by_text("Your anonymous data is deleted.")).to_be_visible()
    assert lecture.report()["participants"] == 0

    download.value.save_as(tmp_path / "revision.html")
    laptop.context.set_offline(True)
    laptop.goto((tmp_path / "revision.html").as_uri())
    try_again(laptop)
    expect(laptop.locator(".standing")).to_contain_text("You were right")


def test_turning_the_page_of_a_self_paced_quiz_sends_what_was_picked_or_typed(server, browse):
    lecture = server.lecture(paced={"reveal": "end"})
    phone = phone_of(browse, lecture)
    phone.get_by_role("button", name="Which of these are capitals?").click()
    option(phone, "Ottawa").click()
    button(phone, "Next").click()
    phone.get_by_label("Your answer").fill("Lima")
    button(phone, "Finish").click()
    expect(phone.get_by_text("2 of 3 answered")).to_be_visible()
