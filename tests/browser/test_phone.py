import gzip
import json
import re
import time

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.screens import (
    Line,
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


def counts(lecture, item=0):
    return lecture.report()["items"][item]["counts"]


def test_typing_the_id_joins_and_a_wrong_one_is_explained(server, browse):
    lecture = server.lecture()
    page = browse(server, "/", PHONE)
    button(page, "Join").click()
    expect(page.get_by_role("alert")).to_contain_text("Type the session id")
    page.get_by_role("textbox").fill("no-such-course")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Wait for it to open")).to_be_visible()
    page.get_by_role("textbox").fill(f"  {lecture.code.upper()} ")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading")).to_have_text("You are in")
    expect(page.locator("#privacy")).to_contain_text("Anonymous")
    forgive_the_network(page)


def test_a_phone_waits_for_an_id_that_does_not_exist_yet_and_moves_into_each_session(server, browse):
    page = browse(server, "/j/EarlyBirds", PHONE)
    expect(page.get_by_role("heading")).to_have_text("Nothing here yet")
    first = server.lecture(code="earlybirds")
    expect(page.get_by_role("heading")).to_have_text("You are in")
    first.do("end")
    expect(page.locator("#privacy")).to_be_empty()
    second = server.lecture(code="earlybirds")
    second.do("open", item=0)
    answer(page, "Perth")
    assert counts(second) == [0, 0, 1, 0]
    forgive_the_network(page)


def test_a_reload_in_any_phase_shows_the_same_screen_and_the_own_answer(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    answer(page, "Canberra")
    for step, words in (
        (None, "Saved"),
        ("close", "closed"),
        ("results", "saved"),
        ("reveal", "You were right"),
    ):
        if step:
            lecture.do(step)
        page.reload()
        expect(standing(page)).to_contain_text(words)
        expect(page.locator("#item [aria-pressed=true]")).to_contain_text("Canberra")
    expect(page.get_by_text("A planned compromise.")).to_be_visible()
    assert lecture.report()["participants"] == 1


def test_typing_the_id_again_in_a_second_tab_counts_once_and_the_last_tap_wins(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    first = phone_of(browse, lecture)
    answer(first, "Sydney")
    second = first.context.new_page()
    second.goto("/")
    second.get_by_role("textbox").fill(lecture.code)
    second.keyboard.press("Enter")
    expect(standing(second)).to_contain_text("Saved")
    answer(second, "Perth")
    expect(option(first, "Perth")).to_have_attribute("aria-pressed", "true")
    assert (lecture.report()["participants"], counts(lecture)) == (1, [0, 0, 1, 0])


def test_a_wrong_tap_can_be_changed_until_the_vote_closes(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    answer(page, "Sydney")
    answer(page, "Canberra")
    lecture.do("close")
    expect(standing(page)).to_contain_text("Voting has closed")
    option(page, "Perth").click(force=True)
    expect(standing(page)).to_contain_text("Voting has closed")
    assert counts(lecture) == [0, 1, 0, 0]


def test_several_right_options_are_a_real_multi_select(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=1)
    page = phone_of(browse, lecture)
    option(page, "Ottawa").click()
    option(page, "Abuja").click()
    button(page, "Send").click()
    expect(standing(page)).to_contain_text("Saved")
    assert counts(lecture, 1) == [1, 0, 1]
    lecture.do("reveal")
    expect(standing(page)).to_contain_text("You were right")


def test_the_phone_catches_up_when_the_network_returns(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    answer(page, "Canberra")
    page.context.set_offline(True)
    expect(page.locator("#link")).to_have_text("Reconnecting…")
    lecture.do("open", item=1)
    page.context.set_offline(False)
    expect(page.get_by_role("heading", level=1)).to_have_text("Which of these are capitals?")
    expect(page.locator("#link")).to_be_empty()
    forgive_the_network(page)


def test_a_phone_that_was_locked_catches_up_though_its_socket_never_closed(server, browse):
    lecture = server.lecture()
    page = phone_of(browse, lecture)
    line = Line(page)
    expect(page.get_by_role("heading")).to_have_text("You are in")
    line.cut()
    lecture.do("open", item=0)
    line.dead = False
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    answer(page, "Perth")
    assert lecture.report()["participants"] == 1


def test_saved_waits_for_the_server_and_an_unsent_answer_survives_a_reload(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    line = Line(page)
    expect(option(page, "Perth")).to_be_visible()
    line.cut()
    option(page, "Perth").click()
    expect(standing(page)).to_have_text("Sending…")
    assert counts(lecture) == [0, 0, 0, 0]
    line.dead = False
    page.reload()
    expect(standing(page)).to_contain_text("Saved")
    assert counts(lecture) == [0, 0, 1, 0]
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('unsent'))") == []
    forgive_the_network(page)


def test_a_late_answer_is_told_that_it_was_too_late(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    line = Line(page)
    answer(page, "Sydney")
    line.cut()
    option(page, "Canberra").click()
    lecture.do("close")
    line.dead = False
    # Nothing tells the phone that its socket is dead: it finds out because its answer gets no reply.
    expect(standing(page)).to_contain_text(re.compile("Too late.*earlier answer stands"))
    expect(option(page, "Sydney")).to_have_attribute("aria-pressed", "true")
    assert counts(lecture) == [1, 0, 0, 0]
    lecture.do("back")
    expect(standing(page)).to_have_text("Saved. You can still change it.")
    line.cut()
    option(page, "Canberra").click()
    lecture.do("reveal")
    line.mend()
    expect(standing(page)).to_contain_text(re.compile("Not this time.*Too late"))
    forgive_the_network(page)


def test_a_late_answer_is_reported_even_if_the_next_question_is_up(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    line = Line(page)
    expect(option(page, "Perth")).to_be_visible()
    line.cut()
    option(page, "Perth").click()
    lecture.do("open", item=1)
    line.mend()
    expect(option(page, "Ottawa")).to_be_visible()
    expect(page.locator("#late")).to_contain_text("Too late")
    forgive_the_network(page)


def test_all_three_screens_work_where_websockets_are_blocked(server, browse):
    lecture = server.lecture()
    pages = phone, console, projector = [
        each(browse, lecture) for each in (phone_of, console_of, projector_of)
    ]
    for page in pages:
        page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
        page.reload()
    button(console, "Open first question").click()
    answer(phone, "Canberra")
    expect(projector.locator("#answered")).to_have_text("1 of 1 answered")
    for label in ("Close voting", "Show votes", "Reveal"):
        button(console, label).click()
    expect(standing(phone)).to_contain_text("You were right")
    expect(projector.get_by_text("A planned compromise.")).to_be_visible()


def test_every_screen_resumes_after_the_server_is_killed_in_mid_question(own_server, browse):
    server = own_server()
    lecture = server.lecture()
    lecture.do("open", item=0)
    early, late = phone_of(browse, lecture), phone_of(browse, lecture)
    console, projector = console_of(browse, lecture), projector_of(browse, lecture)
    answer(early, "Canberra")
    expect(option(late, "Perth")).to_be_visible()
    server.kill()
    option(late, "Perth").click()
    expect(standing(late)).to_have_text("Sending…")
    expect(console.locator("#link")).to_contain_text("Reconnecting")
    server.start()
    expect(standing(late)).to_contain_text("Saved")
    expect(projector.locator("#answered")).to_have_text("2 of 2 answered")
    expect(console.locator("#link")).to_be_empty()
    button(console, "Close voting").click()
    expect(standing(early)).to_have_text("Saved. Voting has closed.")
    assert counts(lecture) == [0, 1, 1, 0]
    forgive_the_network(early, late, console, projector)


def test_a_part_that_failed_to_load_is_fetched_again(server, browse):
    lecture = server.lecture()
    page = phone_of(browse, lecture)
    page.route("**/inputs/text.js", lambda route: route.abort(), times=1)
    lecture.do("open", item=2)
    expect(page.locator(".asking").get_by_role("textbox")).to_be_visible()
    page.errors.clear()


def test_the_timer_is_right_on_a_phone_whose_clock_is_wrong(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    page = phone_of(browse, lecture)
    page.clock.set_system_time(time.time() - 7200)
    page.reload()
    lecture.do("timer", seconds=110)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"1:[2-5]\d left"))
    answer(page, "Perth")


def test_confidence_is_sent_with_the_answer_or_after_it(server, browse):
    lecture = server.lecture("# Q\n\n## Sure?\n\n- [x] Yes\n- [ ] No\n\n```settings\nconfidence: true\n```\n")
    lecture.do("open", item=0)
    before, after = phone_of(browse, lecture), phone_of(browse, lecture)
    button(before, "Certain").click()
    answer(before, "Yes")
    answer(after, "No")
    button(after, "Guessing").click()
    expect(standing(after)).to_contain_text("Saved")
    after.reload()
    expect(button(after, "Guessing")).to_have_attribute("aria-pressed", "true")
    lecture.do("results")
    expect(before.get_by_text("1 guessing · 0 fairly sure · 1 certain")).to_be_visible()


def test_earlier_items_can_be_read_and_a_banner_calls_back_to_a_new_vote(server, browse):
    lecture = server.lecture()
    lecture.do("open", item=0)
    vote(lecture, [1])
    lecture.do("reveal")
    lecture.do("open", item=1)
    lecture.do("close")
    page = phone_of(browse, lecture)
    button(page, "Earlier in this lecture").click()
    expect(page.locator(".contents li")).to_have_count(1)
    page.get_by_role("button", name="capital of Australia").click()
    expect(page.get_by_text("A planned compromise.")).to_be_visible()
    lecture.do("open", item=2)
    button(page, "A vote is open. Answer now").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Which city would you like to visit?")

    line = Line(page)
    page.get_by_label("Your answer").fill("Lima")
    line.cut()
    button(page, "Send").click()
    button(page, "Earlier in this lecture").click()
    lecture.do("close")
    line.mend()
    expect(page.locator("#late")).to_contain_text("Too late")
    forgive_the_network(page)


def test_a_locked_out_phone_gets_in_when_joining_is_unlocked(server, browse):
    lecture = server.lecture(options={"locked": True})
    page = browse(server, f"/j/{lecture.code}", PHONE)
    expect(page.get_by_text("locked this session")).to_be_visible()
    lecture.do("options", options={"locked": False})
    expect(page.get_by_role("heading")).to_have_text("You are in")
    forgive_the_network(page)


def test_an_item_too_long_for_a_message_arrives_whole(server, browse):
    rows = "\n".join(f"| {n} | $x_{{{n}}}^2$ |" for n in range(600))
    lecture = server.lecture(f"# Q\n\n## Long\n\n| n | x |\n|-|-|\n{rows}\n\n- [x] Yes\n- [ ] No\n")
    page, socket = phone_of(browse, lecture), lecture.phone()
    page.route("**/api/poll/*/state*", lambda route: route.abort(), times=1)
    lecture.do("open", item=0)
    assert "more" in socket.state("open"), json.dumps(socket.seen)[:200]
    expect(page.locator("tbody tr")).to_have_count(600)
    answer(page, "Yes")
    forgive_the_network(page)


def test_the_first_load_is_at_most_25_kb_compressed(server, browse):
    lecture = server.lecture()
    page = browse(server, "/healthz", PHONE)
    page.errors.clear()
    loaded = []
    page.on("response", lambda response: loaded.append(response))
    page.goto(f"/j/{lecture.code}", wait_until="networkidle")
    expect(page.get_by_role("heading", level=1)).to_have_text("You are in")
    assert sum(len(gzip.compress(response.body())) for response in loaded) <= 25_000
