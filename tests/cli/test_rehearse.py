import re

from typer.testing import CliRunner

from server.cli import app
from tests.running import QUIZ, ok, showhands


def test_rehearse_plays_a_whole_lecture_apart_from_every_course(server, tmp_path):
    (tmp_path / "quiz.md").write_text(QUIZ, encoding="utf-8")
    courses = ok(server.api.get("/api/courses"))
    arguments = ("--quiz", tmp_path / "quiz.md", "--students", 9, "--seconds", 0, "--extras")
    run = showhands("rehearse", "--data", server.data, *arguments)
    assert run.returncode == 0, run.stderr
    report = ok(server.api.get("/api" + re.search(r"/sessions/\w+/report", run.stdout)[0]))
    assert (report["participants"], [item["answers"] for item in report["items"]]) == (9, [9, 9, 9, 9])
    spot = report["items"][3]
    assert (spot["on_the_spot"], spot["graded"], sum(spot["confidence"]["answers"])) == (True, True, 9)
    assert (len(report["leaderboard"]), all(report[part] for part in ("answered", "unanswered"))) == (9, True)
    assert ok(server.api.get("/api/courses")) == courses


def test_rehearse_plays_a_self_paced_session(server):
    arguments = ("--quiz", server.upload(QUIZ), "--students", 4, "--seconds", 0.3, "--auto", "--paced")
    run = showhands("rehearse", "--data", server.data, *arguments)
    assert run.returncode == 0, run.stderr
    report = ok(server.api.get("/api" + re.search(r"/sessions/\w+/report", run.stdout)[0]))
    assert [(item["answers"], item["seconds"]) for item in report["items"]] == [(4, None)] * 3


def test_rehearse_joins_a_running_practice_session_but_no_real_one(server):
    practice, real = server.lecture(practice=True), server.lecture()
    assert showhands("rehearse", practice.code, "-n", 5, "--data", server.data).returncode == 0
    practice.screen("projector").until("counts", joined=5)
    refused = showhands("rehearse", real.code, "--data", server.data)
    assert (refused.returncode, "only practice sessions" in refused.stderr) == (1, True)


def test_a_mistaken_rehearsal_starts_no_session(server):
    before = server.sql("SELECT id FROM sessions")
    for mistake, words in ((["-n", "99999"], "students"), (["--quiz", "typo.md"], "no file typo.md")):
        assert words in CliRunner().invoke(app, ["rehearse", "--data", str(server.data), *mistake]).stderr
    assert server.sql("SELECT id FROM sessions") == before


def test_rehearse_says_when_no_server_runs(tmp_path):
    (tmp_path / "running.json").touch()  # As after a power cut.
    assert "Start `showhands` first" in showhands("rehearse", "--data", tmp_path).stderr
