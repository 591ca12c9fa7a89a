import os
import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import button, forgive_the_network, violations
from tests.lecturers import link_to, secret_of
from tests.running import PASSWORD, bearer, ok, showhands

OTHER = "nine sleepy herons"


def choose(page, password):
    page.get_by_label("New password").fill(password)
    page.keyboard.press("Enter")


def test_from_the_first_start_to_a_forgotten_password(own_server, browse):
    server = own_server()
    page = browse(server, "/sessions")
    expect(page.get_by_role("heading")).to_have_text("Open your sign-in link")
    assert server.http.post("/api/signin", json={"password": ""}).status_code == 401

    first_link = re.search(r"/signin#\w+", server.output)[0]
    page.goto(first_link)
    expect(page.get_by_label("New password")).to_be_focused()
    assert violations(page) == []
    choose(page, PASSWORD)
    expect(page).to_have_url(re.compile("/quizzes$"))

    page.get_by_role("link", name="Account").click()
    button(page, "Sign out").click()
    expect(page).to_have_url(re.compile("/signin$"))
    page.goto(first_link)
    expect(page.get_by_role("alert")).to_contain_text("has been used")

    page.goto("/sessions")
    expect(page.get_by_role("textbox", name="Password")).to_be_focused()
    expect(page.get_by_role("textbox", name="Name")).to_have_count(0)
    page.keyboard.type(f"{OTHER}\n")
    expect(page.get_by_role("alert")).to_have_text("Wrong password.")
    assert violations(page) == []
    page.get_by_role("textbox", name="Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("/sessions$"))

    assert os.name == "nt" or (server.data / "running.json").stat().st_mode & 0o077 == 0
    replaced = showhands("password", "--data", server.data).stdout
    ok(server.http.post("/api/signin/link", json={"secret": secret_of(replaced)}))
    # A killed server leaves its file behind, and the command must manage without it.
    server.kill()
    recovery = showhands("password", "--data", server.data).stdout
    server.start()
    assert "/signin\n" in server.output and "sh_" not in server.output
    assert server.http.post("/api/signin/link", json={"secret": secret_of(replaced)}).status_code == 410
    elsewhere = browse(server, f"/signin#{secret_of(recovery).strip()}")
    choose(elsewhere, OTHER)
    expect(elsewhere).to_have_url(re.compile("/quizzes$"))
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Sign in")
    forgive_the_network(page)


def test_the_owner_invites_an_assistant_and_later_disables_her(server, browse):
    lecture = server.lecture()
    page = browse(server, "/account", signed_in=True)
    button(page, "Invite").click()
    page.keyboard.type("<b>Ada</b>\n")
    link = page.get_by_role("textbox", name="Link for <b>ada</b>").input_value()
    assert violations(page) == []
    page.keyboard.press("Escape")
    button(page, f"Add an assistant: {lecture.code}").click()
    page.keyboard.type("<b>ada</b>\n")
    expect(page.locator(".assistant", has_text="<b>ada</b>")).to_be_visible()
    assert violations(page) == []

    ada = browse(server, f"/signin#{secret_of(link)}", PHONE, color_scheme="dark")
    choose(ada, PASSWORD)
    expect(ada.get_by_role("cell", name=lecture.code)).to_be_visible()
    ada.goto("/account")
    expect(ada.locator("#courses")).to_contain_text("You assist owner")
    expect(ada.locator("#signins")).to_contain_text("Chrome on")
    expect(ada.locator("#lecturers")).to_have_count(0)
    button(ada, "New token").click()
    ada.keyboard.type("Grades\n")
    token = ada.get_by_role("textbox", name="Your token").input_value()
    assert ok(server.http.get("/api/account", headers=bearer(token)))["name"] == "<b>ada</b>"
    ada.keyboard.press("Escape")
    button(ada, "Revoke: Grades").click()
    button(ada, "Revoke").click()
    expect(ada.locator("#tokens")).to_contain_text("None yet")
    assert violations(ada) == []
    assert ada.evaluate("document.documentElement.scrollWidth") <= PHONE[0]

    page.reload()
    button(page, f"Hand over: {lecture.code} to <b>ada</b>").click()
    button(page, "Hand over").click()
    expect(button(page, f"Leave: {lecture.code}")).to_be_visible()
    button(page, "Disable: <b>ada</b>").click()
    button(page, "Disable").click()
    button(page, "Hand over: <b>ada</b>").click()
    page.keyboard.type("owner\n")
    expect(button(page, f"Add an assistant: {lecture.code}")).to_be_visible()
    expect(button(page, "Enable: <b>ada</b>")).to_be_visible()
    ada.reload()
    expect(ada.get_by_role("heading")).to_have_text("Sign in")


def test_links_open_a_paired_console_and_a_halls_projector(server, browse):
    lecture = server.lecture()
    hall = browse(server, f"/signin#{link_to('projector', server.api, lecture)}")
    phone = browse(server, f"/signin#{link_to('console', server.api, lecture)}", PHONE)
    expect(hall.locator("body[data-scene]")).to_be_visible()
    expect(phone.locator("#primary")).to_contain_text(re.compile("Open|Start"))
    phone.locator("#primary").click()
    expect(hall.locator("main")).to_contain_text("capital of Australia")
    assert "sh_" not in hall.url + phone.url
