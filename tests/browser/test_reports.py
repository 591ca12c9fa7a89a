from random import Random

import numpy as np
from playwright.sync_api import expect

from server.kinds import KINDS
from server.quiz.model import Item
from tests.analytics.classes import choice, lecture, picks
from tests.analytics.stored import store
from tests.browser.screens import answer, button, phone_of, violations


def test_a_wrong_key_is_mended_in_one_click_and_any_key_can_be_entered(server, browse):
    columns = picks(np.random.default_rng(2), 150, 8, slope=(1.5, 2), silence=0)
    columns[3] = columns[0]
    items = [choice(2 if n == 3 else 0, title=f"Topic {n}") for n in range(8)]
    _, (id,) = store(server, "mending", lecture(items, list(enumerate(columns))))
    page = browse(server, f"/sessions/{id}/report", signed_in=True)

    def right(item):
        return server.api.get(f"/api/sessions/{id}/report").json()["items"][item]["right"]

    first = page.locator(".findings > li").first
    expect(first).to_contain_text("The key looks mistaken")
    first.get_by_role("link", name="Question 4: Topic 3").click()
    expect(page.locator("#item-4")).to_be_in_viewport()
    first.get_by_role("button", name="Make A the key").click()
    expect(page.get_by_text("Everything has been regraded.")).to_be_visible()
    expect(page.get_by_text("The key looks mistaken")).to_have_count(0)
    assert right(3) == columns[3].count(0)

    page.locator("#item-1").get_by_role("button", name="Change the key").click()
    page.get_by_role("dialog").get_by_text("Option 2").click()
    with page.expect_navigation():
        page.get_by_role("button", name="Accept it too").click()
    assert right(0) == columns[0].count(0) + columns[0].count(1)


def test_the_printable_file_draws_every_kinds_chart_without_a_network(server, browse, tmp_path):
    random = Random(0)
    items = [Item(title=name, spec=kind.examples().spec) for name, kind in KINDS.items() if kind.answerable]
    votes = [
        (index, [(item.spec.simulate(random, right=random.random() < 0.5), None) for _ in range(12)])
        for index, item in enumerate(items)
        for _ in range(2)
    ]
    _, (id,) = store(server, "printing", lecture(items, votes))
    page = browse(server, f"/sessions/{id}/report", signed_in=True)
    charts = page.locator(".chart-host:not(:empty)")
    expect(charts).to_have_count(len(votes))
    looks = "charts => charts.map(chart => [chart.textContent, chart.offsetHeight])"
    on_the_site = charts.evaluate_all(looks)

    with page.expect_download() as download:
        page.get_by_role("link", name="Printable HTML").click()
    download.value.save_as(tmp_path / "report.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())

    expect(charts).to_have_count(len(votes))
    assert charts.evaluate_all(looks) == on_the_site
    expect(page.get_by_role("button")).to_have_count(0)


def test_roster_dispute_gradebook_and_deletion_on_the_course_page(server, browse):
    names = ["Zoë Müller", "71", "Al Gn"]
    course, _ = store(server, "pointing", lecture([choice()], [(0, [0, 1, 0])], names=names))
    page = browse(server, f"/courses/{course}", signed_in=True)

    def click(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).last.click()

    roster = "Name;Student number\nZoë Müller;71\nAl Ng;72\n".encode()
    page.locator("#roster").set_input_files({"name": "class.csv", "mimeType": "text/csv", "buffer": roster})
    expect(page.get_by_text("1 student is claimed by more than one phone")).to_be_visible()
    click("Do not count")
    page.get_by_label("The student who typed Al Gn").fill("72")
    click("Count it")
    page.get_by_label("Points for").select_option("correctness")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download for Moodle").click()
    rows = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert rows[1:] == ["Zoë Müller,71,,,1.0", "Al Ng,72,,,1.0"]

    page.get_by_label("Their student number").check()
    page.get_by_text("2 students and their points").click()
    page.get_by_role("row", name="Al Ng (72)").get_by_role("button", name="Delete").click()
    click("Delete for good")
    expect(page.get_by_text("1 student and their points")).to_be_visible()
    expect(page.get_by_label("Their student number")).to_be_checked()

    page.get_by_role("button", name="Delete this course").click()
    click("Delete for good")
    assert page.url.endswith("/sessions")
    assert server.api.get(f"/courses/{course}").status_code == 404


def test_a_student_deletes_their_anonymous_answers_from_the_recap(server, browse):
    held = server.lecture()
    held.do("open", item=0)
    phone = phone_of(browse, held)
    answer(phone, "Perth")
    held.do("reveal")
    held.do("end")
    phone.get_by_text("Delete my anonymous data").click()
    assert violations(phone) == []
    button(phone, "Delete for good").click()
    expect(phone.get_by_text("Your anonymous data is deleted.")).to_be_visible()
    expect(phone.get_by_role("button", name="Your recap")).to_have_count(0)
    assert held.report()["participants"] == 0
