"""Every kind of the bundled tour, from a phone to the projector, the console and the report."""

import csv
import re

import pytest
from playwright.sync_api import expect

from server.kinds import KINDS
from tests.browser.screens import (
    CUT_OFF,
    button,
    console_of,
    forgive_the_network,
    option,
    phone_of,
    projector_of,
    standing,
    violations,
)
from tests.running import eventually

STEPS = ["Set a test set aside", "Compare models", "Refit the best", "Measure the test error"]


def send(phone):
    button(phone.locator(".asking"), "Send").click()


def write(phone, text):
    phone.get_by_label("Your answer").fill(text)
    send(phone)


def surface(phone):
    area = phone.locator(".asking .plane-area")
    expect(area).to_have_css("position", "relative")
    return area


def pick_primes(phone):
    option(phone, re.compile("^A 2$")).click()
    option(phone, "53").click()
    send(phone)


def type_a_number(phone):
    write(phone, "19,600")
    expect(standing(phone)).to_contain_text("Type 19600 or 19.600")
    write(phone, "39/2 m")
    expect(phone.locator(".echo")).to_have_text("Your answer: 19.5 m")


def order_with_arrows(phone):
    rows = phone.locator(".ordering li")
    expect(rows).to_have_count(len(STEPS))
    for place, step in enumerate(STEPS):
        while step not in rows.nth(place).inner_text():
            option(phone, step).get_by_role("button", name="up").press("Enter")
    send(phone)


def match_one_pair(phone):
    phone.locator(".offer .pick:visible", has_text=re.compile(r"^. cos")).click()


def tap_the_image(phone):
    expect(phone.locator(".asking img")).to_have_js_property("complete", True)
    box = surface(phone).bounding_box()
    surface(phone).tap(position={"x": 0.45 * box["width"], "y": 0.5 * box["height"]})


def point_by_keyboard(phone):
    for key in [*["ArrowRight"] * 6, *["ArrowDown"] * 2, "Enter"]:
        surface(phone).press(key)


def draw_a_step(phone):
    box = surface(phone).bounding_box()
    for stretch in ([(0.25, 0.2), (0.4, 0.2)], [(0.4, 0.2), (0.5, 0.2), (0.5, 0.8), (0.75, 0.8)]):
        expect(standing(phone)).to_be_empty()
        for index, (x, y) in enumerate(stretch):
            phone.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"])
            if not index:
                phone.mouse.down()
        phone.mouse.up()


# How a student answers each item after the slide, what the charts then say, and the score.
TOUR = [
    (lambda phone: option(phone, "!").click(), "100%", 1),
    (pick_primes, "100%", 1),
    (type_a_number, "19.6 ± 0.5 m", 1),
    (lambda phone: write(phone, "SCHRODINGER"), "Schrödinger", 1),
    (lambda phone: write(phone, "<b>It overfits</b>"), "<b>It overfits</b>", None),
    (lambda phone: option(phone, "Strongly agree").click(), "Mean 5.0", None),
    (order_with_arrows, "The right order", 1),
    (match_one_pair, "100%", pytest.approx(1 / 3, abs=0.01)),
    (tap_the_image, "Right region", 1),
    (point_by_keyboard, "Right region", 1),
    (draw_a_step, "The model", 1),
]


def test_every_kind_goes_from_a_phone_to_the_screens_and_the_report(own_server, browse):
    server = own_server()
    lecture = server.lecture(quiz="tour")
    phone, projector, console = (screen(browse, lecture) for screen in (phone_of, projector_of, console_of))
    lecture.do("open", item=0)
    expect(projector.locator("article")).to_contain_text("Welcome")
    seen = {"slide"}
    for index, (answer, charted, score) in enumerate(TOUR, start=1):
        lecture.do("open", item=index)
        expect(phone.locator(".eyebrow")).to_contain_text(f"Question {index + 1}")
        answer(phone)
        expect(standing(phone)).to_contain_text("Saved")
        if index == len(TOUR):
            server.restart()
            phone.reload()
            expect(phone.locator(".asking .plane-drawn")).to_have_attribute("d", re.compile("L"))
        lecture.do("results" if score is None else "reveal")
        if charted.startswith("<"):
            expect(projector.locator(".chart")).to_contain_text("when the lecturer shows them")
            lecture.do("moderate", text=charted, shown=True)
        for page in (phone, projector, console):
            expect(page.locator(".chart").first).to_contain_text(charted)
        eventually(lambda: not projector.evaluate(CUT_OFF), seconds=10)
        assert projector.locator("main").evaluate("main => parseFloat(main.style.fontSize)") >= 20
        seen.add(projector.locator("article").get_attribute("data-kind"))
    forgive_the_network(phone, projector, console)

    assert seen == set(KINDS)
    assert [item["answers"] for item in lecture.report()["items"][1:]] == [1] * len(TOUR)
    table = server.api.get(f"{lecture.path}/answers.csv").content.decode("utf-8-sig")
    scores = [float(row["score"]) if row["score"] else None for row in csv.DictReader(table.splitlines())]
    assert scores == [score for _, _, score in TOUR]


def test_steps_can_be_dragged_and_a_curve_drawn_by_keyboard(server, browse):
    lecture = server.lecture(quiz="tour")
    phone = phone_of(browse, lecture)
    lecture.do("open", item=7)
    letters = phone.locator(".ordering .letter")
    letters.first.drag_to(letters.last, target_position={"x": 10, "y": 38})
    expect(letters).to_have_text(list("BCDA"))
    assert violations(phone) == []

    lecture.do("open", item=11)
    for key in [*["ArrowRight"] * 8, "Enter"]:
        surface(phone).press(key)
    expect(standing(phone)).to_contain_text("Saved")
    surface(phone).press("ArrowUp")
    expect(standing(phone)).to_be_hidden()
    button(phone, "Send").click()
    expect(phone.get_by_text("Saved.")).to_be_visible()
    assert violations(phone) == []
