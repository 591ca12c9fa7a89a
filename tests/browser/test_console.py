import re

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import (
    answer,
    button,
    console_of,
    forgive_the_network,
    option,
    phone_of,
    projector_of,
    standing,
    vote,
)
from tests.running import ok


def primary(console):
    return console.locator("#primary")


def test_a_clickers_keys_step_forward_and_back_on_the_console_and_the_projector(server, browse):
    lecture = server.lecture()
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    button(console, "Uncover").click()
    for page, key, label in (
        (console, "Space", "Close voting"),
        (console, "PageDown", "Show votes"),
        (projector, "ArrowRight", "Reveal"),
        (projector, "PageUp", "Show votes"),
        (console, "ArrowLeft", "Close voting"),
    ):
        with page.expect_response("**/commands") as reply:
            page.keyboard.press(key)
        reply.value.finished()
        expect(primary(console)).to_have_text(label)
    expect(button(console, "Cover")).to_be_visible()


def test_a_delayed_press_changes_nothing(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    lecture.do("results")
    console = console_of(browse, lecture)
    held = []
    console.route("**/commands", lambda route: held.append(route))
    button(console, "Reveal").click()
    lecture.do("open", item=1)
    expect(primary(console)).to_have_text("Close voting")
    held[0].continue_()
    expect(console.locator("#toasts")).to_contain_text("moved on")
    expect(primary(console)).to_have_text("Close voting")
    forgive_the_network(console)


def test_a_console_opened_again_is_where_it_was_and_any_item_can_be_opened(server, browse):
    lecture = server.lecture()
    console = console_of(browse, lecture)
    console.get_by_role("button", name="Which of these are capitals?").click()
    button(console, "Close voting").click()
    expect(primary(console)).to_have_text("Show votes")
    console.goto("/sessions")
    console.locator("tr", has_text=lecture.code).get_by_role("link", name="Console").click()
    expect(primary(console)).to_have_text("Show votes")
    expect(console.locator("#item h2")).to_have_text("Which of these are capitals?")


def test_running_totals_the_key_and_notes_stay_hidden_until_shown(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    pages = console, projector, _ = [each(browse, lecture) for each in (console_of, projector_of, phone_of)]
    vote(lecture, [1], [0])
    expect(projector.locator("#answered")).to_have_text("2 of 3 answered")
    lecture.do("close")
    expect(primary(console)).to_have_text("Show votes")
    for page in pages:
        assert not re.search("largest city|compromise|50%|discuss", page.content())
    button(console, "Uncover").click()
    for words in ("largest city", "compromise", "50% right", "discuss"):
        expect(console.locator("#secrets")).to_contain_text(words)
    button(console, "Cover").click()
    expect(console.locator("#secrets")).not_to_contain_text(re.compile("largest city|50%|discuss"))


def test_a_second_vote_shows_both_rounds_and_who_moved_where(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    students = vote(lecture, [1], [0], [0], [2])
    button(console, "Close voting").click()
    button(console, "Vote again").click()
    expect(projector.locator("#place")).to_have_text("Question 1 · Vote 2")
    expect(projector.locator(".tally")).to_be_hidden()
    for student, value in zip(students, ([1], [1], [1], [2]), strict=True):
        student.state("open", number=2)
        student.answer(value)
    button(console, "Close voting").click()
    button(console, "Reveal now").click()
    expect(projector.locator(".moves")).to_contain_text("A → B ×2")
    expect(projector.locator(".totals")).to_contain_text("75% right, from 25%")


def test_a_question_on_the_spot_takes_two_clicks_and_gets_its_key_afterwards(server, browse):
    lecture = server.lecture()
    console, phone = console_of(browse, lecture), phone_of(browse, lecture)
    button(console, "Ask on the spot").click()
    button(console, "Yes / No").click()
    answer(phone, "Yes")
    button(console, "Close voting").click()
    button(console, "Uncover").click()
    button(console, "Set the key").click()
    console.get_by_role("dialog").locator(".pick", has_text="Yes").click()
    button(console, "Make this the key").click()
    button(console, "Reveal now").click()
    expect(standing(phone)).to_contain_text("You were right")
    expect(primary(console)).to_have_text("Next question")
    button(console, "Ask on the spot").click()
    button(console, "A–C").click()
    expect(phone.locator(".asking .pick")).to_have_text(["A", "B", "C"])
    button(console, "Ask on the spot").click()
    button(console, "Number").click()
    expect(console.locator("#item h2")).to_have_text("Give a number")
    button(console, "Set the key").click()
    field = console.get_by_role("dialog").get_by_label("Your answer")
    field.fill("5")
    field.press("Enter")
    field.fill("6")
    with console.expect_request("**/commands") as sent:
        button(console, "Make this the key").click()
    assert sent.value.post_data_json["value"] == "6"


def test_a_timer_can_be_extended_and_removed_and_closes_the_vote(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    button(console, "30 s timer").click()
    button(console, "+30 s").click()
    expect(projector.get_by_role("timer")).to_have_text(re.compile(r"0:[45]\d left"))
    button(console, "No timer").click()
    expect(projector.get_by_role("timer")).to_be_hidden()
    lecture.do("timer", seconds=0.3)
    expect(primary(console)).to_have_text("Show votes")
    expect(projector.locator("#answered")).to_contain_text("Voting closed")


def test_a_students_text_is_projected_only_while_the_lecturer_shows_it(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=2)
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    vote(lecture, "<b>Lisbon</b>")
    lecture.do("results")
    expect(projector.locator(".totals")).to_contain_text("1 answer")
    assert "Lisbon" not in projector.content() + console.content()
    button(console, "Uncover").click()
    toggle = console.locator("#secrets .results button").first
    toggle.click()
    expect(projector.locator(".tally")).to_contain_text("<b>Lisbon</b>")
    toggle.click()
    expect(projector.locator(".tally")).not_to_contain_text(re.compile("lisbon", re.IGNORECASE))


def test_the_leaderboard_is_switched_on_projected_and_shown_to_each_phone(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    console, projector, phone = (each(browse, lecture) for each in (console_of, projector_of, phone_of))
    button(console, "Options").click()
    console.get_by_role("checkbox", name="Leaderboard With").check()
    console.keyboard.press("Escape")
    answer(phone, "Canberra")
    expect(phone.locator("#rank")).to_have_text(re.compile(r"You are \w+ \w+ \d+$"))
    nickname = phone.locator("#rank").inner_text().removeprefix("You are ")
    lecture.do("reveal")
    expect(phone.locator("#rank")).to_contain_text("rank 1")
    button(console, "Next question").click()
    expect(primary(console)).to_have_text("Close voting")
    button(console, "Leaderboard").click()
    expect(projector.locator("#leaderboard li")).to_contain_text(nickname)
    button(console, "How to join").click()
    expect(projector.get_by_role("img", name="QR code")).to_be_visible()
    button(console, "How to join").click()
    expect(option(projector, "Ottawa")).to_be_visible()

    vote(lecture, *[[0, 2]] * 12)
    lecture.do("reveal")
    button(console, "Leaderboard").click()
    expect(projector.locator("#leaderboard")).to_contain_text("and 3 more in place 1")

    console.set_viewport_size({"width": 1280, "height": 400})
    console.evaluate("scrollTo(0, 500)")
    lecture.do("open", item=2)
    expect(console.locator("#title")).to_be_in_viewport()


def test_a_participant_is_removed_with_their_answers(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    console, phone = console_of(browse, lecture), phone_of(browse, lecture)
    answer(phone, "Perth")
    button(console, "People").click()
    console.get_by_role("button", name=re.compile("Remove .+")).click()
    button(console, "Remove").click()
    expect(phone.get_by_role("heading")).to_have_text("You were removed")
    assert lecture.report()["items"][0]["answers"] == 0


def test_the_join_link_is_copied_without_the_clipboard_api(server, browse):
    lecture = server.lecture()
    console = console_of(browse, lecture)
    assert console.evaluate("navigator.clipboard") is None
    button(console, "Copy").click()
    expect(button(console, "Copied")).to_be_visible()
    button(console, "Ask on the spot").click()
    console.get_by_role("dialog").get_by_role("textbox").press("ControlOrMeta+V")
    expect(console.get_by_role("dialog").get_by_role("textbox")).to_have_value(
        re.compile(f"/j/{lecture.code}$")
    )


def test_a_session_is_started_under_an_id_whose_last_session_still_runs(server, browse):
    old = server.lecture(code="statistics1")
    stale = console_of(browse, old)
    page = browse(server, "/sessions", signed_in=True)
    button(page, "Start a Q&A").click()
    page.get_by_label("Session id").fill("not an id!")
    button(page, "Start").click()
    expect(page.get_by_role("alert")).not_to_be_empty()
    page.get_by_label("Session id").fill("Statistics1")
    button(page, "Start").click()
    button(page, "End it and start this one").click()
    expect(page.get_by_role("heading", name="Collecting questions")).to_be_visible()
    expect(stale.get_by_role("heading", name="This session is over")).to_be_visible()
    forgive_the_network(page)


def start_dialog(server, browse):
    page = browse(server, "/sessions", signed_in=True)
    module = page.locator("script[src$='pages/sessions.js']").evaluate(
        "script => new URL('../dashboard/start.js', script.src).href"
    )
    quiz = server.upload("# Homework\n\n## Ready?\n\n- [x] Yes\n- [ ] No\n")
    page.evaluate("async ([module, quiz]) => (await import(module)).startSession(quiz)", [module, quiz])
    return page


def test_a_self_paced_session_shows_its_deadline_and_ends_only_when_confirmed(server, browse):
    page = start_dialog(server, browse)
    page.get_by_role("radio", name="Self-paced").check()
    page.get_by_label("Deadline").fill("2099-05-17T12:00")
    button(page, "Start").click()
    expect(page.locator("#interlude")).to_contain_text("Open until May 17, 2099")
    expect(page.locator(".progress tbody tr")).to_contain_text("Ready?")
    button(page, "+1 day").click()
    expect(page.locator("#interlude")).to_contain_text("May 18, 2099")
    page.keyboard.press("PageDown")
    button(page, "End session").click()
    page.get_by_role("dialog").get_by_role("button", name="End session").click()
    expect(page.get_by_role("link", name="Open the report")).to_be_visible()


def test_a_rehearsal_fills_a_marked_session_with_simulated_students(server, browse):
    page = start_dialog(server, browse)
    page.get_by_role("radio", name="Rehearse").check()
    button(page, "Start").click()
    expect(page.locator("#practice")).to_be_visible()
    expect(page.locator("#present")).to_contain_text("40 joined")
    button(page, "Open first question").click()
    expect(page.locator("#answered")).to_have_text(re.compile(r"[1-9]\d? of 40"))
    ok(server.api.post(f"/api{page.evaluate('location.pathname')}/commands", json={"type": "end"}))


def test_a_paired_phone_steers_and_a_halls_computer_only_watches(server, browse):
    lecture = server.lecture()
    console = console_of(browse, lecture)
    links = []
    for opener, maker in (("Pair phone", "Show the code"), ("Share", "Make a projector link")):
        button(console, opener).click()
        button(console, maker).click()
        links.append(console.get_by_label("Link", exact=True).input_value())
        console.keyboard.press("Escape")
    paired, hall = browse(server, links[0], PHONE), browse(server, links[1])
    expect(hall.get_by_role("img", name="QR code")).to_be_visible()
    hall.keyboard.press("Space")
    expect(primary(paired)).to_be_in_viewport()
    button(paired, "Open first question").tap()
    expect(option(hall, "Canberra")).to_be_visible()
    assert paired.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
