"""Figures in a running lecture: made ahead, moved by controls, explored, and failing safely."""

import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import itemgetter

import pytest

from regression_lab.exchange import Control, Outcome
from server.live.display import likely_moves
from tests.running import Server, bearer, eventually, ok

PLUGIN = '''"""Fragile.

It fails on request.
"""

import os
import time

from regression_lab import datasets
from regression_lab.experiment import Choice, Parameters, Result, scatter

CLAIM = "It ran."


class Params(Parameters):
    fault = Choice("Fault", "none", ("none", "raise", "hang", "die", "untrue"))


def make_data(p, seed):
    return datasets.sine(seed, 0.1)


def run(p, data, seed):
    {"raise": lambda: 1 / 0, "hang": lambda: time.sleep(600), "die": lambda: os._exit(1)}.get(p.fault, int)()
    return Result(panels=[scatter(data, "Data")], caption="It ran.", holds=p.fault != "untrue", metrics={})
'''


def quiz(*settings):
    item = "\n## Predict\n\n- [x] This\n- [ ] That\n\n```settings\n{}\n```\n"
    return "# Figures\n" + "".join(map(item.format, settings))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    data = tmp_path_factory.mktemp("lab") / "data"
    (data / "experiments").mkdir(parents=True)
    (data / "experiments" / "fragile.py").write_text(PLUGIN, encoding="utf-8")
    running = Server(data, env={"SHOWHANDS_EXPERIMENT_SECONDS": "8"})
    yield running
    running.stop()
    assert "Traceback" not in running.output, running.output


def revealed(server, settings="experiment: gmr_noise"):
    lecture = server.lecture(quiz(settings, "experiment: gmr_gap"))
    lecture.do("open", item=0)
    lecture.do("reveal")
    return lecture


def figure(socket, where=lambda figure: True):
    return socket.until("state", where=lambda state: "figure" in state and where(state["figure"]))["figure"]


def test_before_the_reveal_only_the_data_can_be_fetched(lab):
    lecture = lab.lecture(quiz("experiment: gmr_noise\nparams: {k: 7}", "experiment: gmr_gap"))
    phone = lecture.phone()
    lecture.do("open", item=0)
    lecture.do("results")
    data = phone.state("results")["data"]
    drawn = lab.http.get(data["wide"]).text
    assert "<svg" in drawn
    assert "gmr" not in (json.dumps(phone.seen) + drawn).lower().replace(lecture.code, "")
    items = f"/api/lectures/{lecture.id}/items"
    for path in ("0/figure.svg", "0/figure", "1/data.svg", "1/figure.svg"):
        assert lab.http.get(f"{items}/{path}", headers=bearer(phone.token)).status_code == 404
    lecture.do("reveal")
    shown = figure(phone)
    assert "<svg" in lab.http.get(shown["url"]).text
    lecture.do("back")
    assert lab.http.get(shown["url"]).status_code == 404


def test_the_latest_setting_of_a_control_wins_on_every_screen(lab):
    lecture = revealed(lab)
    phone, projector = lecture.phone(), lecture.screen("projector")
    first = figure(projector)
    assert (first["changed"], first["holds"]) == (False, True)
    for k in (2, 3, 4, 7, 10, 1):
        lecture.do("tune", params={"k": k})
    for socket in (projector, phone):
        last = figure(socket, lambda figure: figure["params"]["k"] == 1)
        assert (last["changed"], last["holds"]) == (True, False)
        assert last["caption"] != first["caption"]
    query = "SELECT caption FROM figures JOIN rounds ON id = round_id WHERE session_id = ?"
    eventually(lambda: any("settings were changed" in kept for (kept,) in lab.sql(query, lecture.id)))
    lecture.do("tune")
    assert figure(projector, lambda figure: not figure["changed"]) == first


def test_an_impossible_setting_is_explained_beside_the_last_figure(lab):
    lecture = revealed(lab)
    projector = lecture.screen("projector")
    before = figure(projector)
    lecture.do("tune", params={"k": 5000})
    state = projector.until("state", where=lambda state: "figure_error" in state)
    assert "30" in state["figure_error"]
    assert state["figure"] == before


def test_students_explore_in_steps_and_a_crowd_of_them_never_holds_up_the_lecturer(lab):
    lecture = revealed(lab)
    projector, path = lecture.screen("projector"), f"/api/lectures/{lecture.id}/items/0/figure"
    figure(projector)
    assert ok(lab.http.get(path, params={"params": '{"k": 2}'}))["params"]["k"] == 2
    assert lab.http.get(path, params={"params": '{"noise": 0.1234}'}).status_code == 422
    with ThreadPoolExecutor(60) as pool:
        asked = [pool.submit(lab.http.get, path, params={"seed": 100 + seed}) for seed in range(60)]
        lecture.do("tune", seed=7)
        figure(projector, lambda figure: figure["seed"] == 7)
        assert not all(request.done() for request in asked)
    assert {request.result().status_code for request in asked} == {200, 429}


@pytest.mark.parametrize(
    ("fault", "message"), [("raise", "fragile.py"), ("hang", "stopped after 8 seconds"), ("die", "died")]
)
def test_an_experiment_that_fails_costs_only_its_figure(lab, fault, message):
    lecture = lab.lecture(quiz(f"experiment: fragile\nparams: {{fault: {fault}}}", "experiment: gmr_gap"))
    phone, console = lecture.phone(), lecture.screen("console")
    lecture.do("open", item=0)
    phone.state("open")
    assert phone.answer([0])["type"] == "saved"
    assert message in console.until("console", where=itemgetter("figure_problem"))["figure_problem"]
    lecture.do("reveal")
    assert "figure" not in phone.state("revealed")
    lecture.do("open", item=1)
    lecture.do("reveal")
    assert figure(phone)["holds"]


def test_the_console_warns_before_a_reveal_that_would_contradict_its_key(lab):
    lecture = lab.lecture(quiz("experiment: fragile\nparams: {fault: untrue}"))
    lecture.do("open", item=0)
    view = lecture.screen("console").until("console", where=itemgetter("figure_problem"))
    assert "does not bear out its claim" in view["figure_problem"]


def test_the_class_can_be_the_data_set(lab):
    settings = "kind: point\nx: [0, 10]\ny: [0, 10]\ndata: class\nexperiment: fit\nparams: {model: linear}"
    lecture = lab.lecture(f"# Class\n\n## Place a point\n\n```settings\n{settings}\n```\n")
    lecture.do("open", item=0)
    for point in ([1, 2], [4, 5], [8, 9]):
        phone = lecture.phone()
        phone.state("open")
        assert phone.answer(point)["type"] == "saved"
    lecture.do("reveal")
    shown = figure(phone)
    assert "3 points" in shown["alt"]
    assert shown["given_data"]


def test_the_report_gets_its_figures_however_fast_the_lecturer_moves_on_and_when_self_paced(lab):
    hurried = revealed(lab, "experiment: gmr_noise\nseed: 77")
    paced = lab.lecture(quiz("experiment: gmr_gap"), paced={})
    query = "SELECT caption FROM figures JOIN rounds ON id = round_id WHERE session_id = ?"
    for lecture in (hurried, paced):
        lecture.do("end")
        assert eventually(partial(lab.sql, query, lecture.id))


def test_new_data_and_the_nearest_steps_are_made_ahead_as_a_browser_would_ask_for_them():
    controls = (
        Control("unit", "Unit", "choice", ("relu", "rbf"), "relu"),
        Control("noise", "Noise", "number", (0.1, 0.2), 0.1),
        Control("width", "Width", "number", (0.25, 0.5, 1.0, 2.0), 1.0),
    )
    params = {"unit": "rbf", "noise": 0.15, "width": 2.0}
    moves = list(likely_moves(Outcome(params, (0, 1), (0, 1), (), "", controls=controls), 7))
    assert json.dumps(moves[0]) == '[{"unit": "rbf", "width": 2}, 8]'
    assert json.dumps([params["width"] for params, seed in moves if seed == 7]) == "[2, 1, 0.5, 0.25]"
