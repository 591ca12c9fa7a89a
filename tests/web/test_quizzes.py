import copy

import pytest

from tests.quiz.pictures import png
from tests.running import QUIZ, ok


def stored(server, id):
    return ok(server.api.get(f"/api/quizzes/{id}"))


def retitled(quiz, index, title):
    changed = copy.deepcopy(quiz)
    changed["items"][index]["title"] = title
    return changed


def with_image(server, colour):
    """A quiz's id, and the address of its one image."""
    id = server.upload(QUIZ)
    image = ok(server.api.post("/api/editor/images", files={"file": ("image.png", png(colour))}))
    quiz = retitled(stored(server, id)["quiz"], 0, f"![]({image['name']})")
    quiz["files"] = {image["name"]: image["hash"], "unused.png": image["hash"]}
    ok(server.api.put(f"/api/quizzes/{id}", json={"revision": 0, "quiz": quiz}))
    return id, f"/media/{image['hash']}"


def test_an_import_names_its_one_broken_question_and_keeps_the_rest(server):
    bank = "One? {=a ~b}\n\nTwo {1:MULTICHOICE:=a~b} and {1:MULTICHOICE:=c~d}\n\nThree? {T}\n"
    result = ok(server.api.post("/api/quizzes", files={"file": ("bank.txt", bank)}))
    assert (result["format"], result["found"], result["imported"]) == ("GIFT", 3, 2)
    assert "line 3" in result["skipped"][0]["where"]
    assert len(stored(server, result["id"])["quiz"]["items"]) == 2


def test_a_quiz_with_mistakes_is_refused_with_their_lines(server):
    reply = server.api.post("/api/quizzes", files={"file": ("week.md", "## Q\n```settings\ntimmer: 1\n```")})
    assert (reply.status_code, reply.json()["remarks"][0]["where"]) == (422, "line 3")
    assert reply.json()["detail"].startswith("week.md, line 3: ")


def test_an_unknown_experiment_is_named_with_its_line_at_upload(server):
    result = ok(
        server.api.post("/api/quizzes", files={"file": ("a.md", "## Q\n```settings\nexperiment: fitt\n```")})
    )
    assert result["warnings"] == [
        {"where": "line 3", "reason": "There is no experiment “fitt”. Did you mean “fit”?"}
    ]


def test_a_download_uploads_as_the_same_quiz_with_its_images(server):
    id, _ = with_image(server, "red")
    download = server.api.get(f"/api/quizzes/{id}/download")
    assert download.headers["content-disposition"].endswith("capitals.zip")
    again = stored(server, server.upload(download.content, "capitals.zip"))["quiz"]
    assert again == stored(server, id)["quiz"]
    assert len(again["files"]) == 1
    assert ok(server.api.get(f"/api/quizzes/{id}/losses?format=gift"))[0]["where"] == "item 1"


def test_a_stale_save_is_refused_or_merged_but_never_overwrites(server):
    id = server.upload(QUIZ)
    path, base = f"/api/quizzes/{id}", stored(server, id)["quiz"]
    ok(server.api.put(path, json={"revision": 0, "quiz": retitled(base, 0, "First")}))
    stale = {"revision": 0, "quiz": retitled(base, 2, "Third")}
    assert server.api.put(path, json=stale).status_code == 409
    ok(server.api.put(path, json=stale | {"base": base}))
    assert stored(server, id)["quiz"] == retitled(retitled(base, 0, "First"), 2, "Third")


def test_a_save_whose_reply_was_lost_is_not_taken_for_another_tabs(server):
    id = server.upload(QUIZ)
    path, base = f"/api/quizzes/{id}", stored(server, id)["quiz"]
    lost, later = retitled(base, 0, "Fir"), retitled(base, 0, "First")
    ok(server.api.put(path, json={"revision": 0, "quiz": lost}))
    ok(server.api.put(path, json={"revision": 0, "quiz": later, "base": base, "unanswered": lost}))
    assert stored(server, id)["quiz"] == later


@pytest.mark.parametrize("item", [{}, {"title": "", "spec": 1}, {"title": "", "spec": {"kind": "choice"}}])
def test_a_malformed_item_is_named_and_nothing_is_saved(server, item):
    id = server.upload(QUIZ)
    reply = server.api.put(f"/api/quizzes/{id}", json={"revision": 0, "quiz": {"title": "", "items": [item]}})
    assert (reply.status_code, reply.json()["unfinished"], stored(server, id)["revision"]) == (422, [0], 0)


def test_editing_leaves_a_session_alone_until_the_fix_is_carried_over_with_its_votes(server):
    id = server.upload(QUIZ.replace("Capitals", "Typos").replace("Canberra", "Canbera"))
    lecture = server.lecture(quiz=id)
    phone = lecture.phone()
    lecture.do("open", item=0)
    phone.state("open")
    phone.answer([1])
    quiz = stored(server, id)["quiz"]
    quiz["items"][0]["spec"]["options"][1] = "Canberra"
    quiz["items"].insert(0, {"title": "Welcome", "spec": {"kind": "slide"}})
    ok(server.api.put(f"/api/quizzes/{id}", json={"revision": 0, "quiz": quiz}))
    assert lecture.phone().state("open")["item"]["options"][1] == "Canbera"

    def edits():
        return [
            edit for edit in ok(server.api.get(f"/api/quizzes/{id}/live")) if edit["session"] == lecture.id
        ]

    (edit,) = edits()
    assert (edit["at"], edit["command"]["item"], edit["changes_key"]) == (1, 0, False)
    lecture.do(**edit["command"])
    assert lecture.phone().state("open")["item"]["options"][1] == "Canberra"
    assert (lecture.report()["items"][0]["counts"], edits()) == ([0, 1, 0, 0], [])


def test_deleting_a_quiz_takes_its_images_unless_a_session_shows_them(server):
    (alone, gone), (taught, kept) = with_image(server, "green"), with_image(server, "blue")
    server.lecture(quiz=taught)
    for id in (alone, taught):
        ok(server.api.delete(f"/api/quizzes/{id}"))
    statuses = [server.api.get(path).status_code for path in (f"/api/quizzes/{alone}", gone, kept)]
    assert statuses == [404, 404, 200]


def test_a_broken_claim_and_a_wrong_parameter_are_known_before_the_lecture(server):
    settings = ["k: 20", "k: 1", "kk: 20"]
    id = server.upload(
        "".join(
            f"## Q\n```settings\nexperiment: gmr_overfitting\nparams: {{{each}}}\n```\n" for each in settings
        )
    )
    broken, unknown = ok(server.api.get(f"/api/quizzes/{id}/concerns"))
    assert (broken["item"], unknown["item"]) == (1, 2)
    assert "does not hold" in broken["reason"]
    assert "“kk”" in unknown["reason"]


def test_a_folder_of_quizzes_is_followed_with_its_images(own_server, tmp_path):
    folder = tmp_path / "course"
    (folder / "week 1").mkdir(parents=True)
    (folder / "README.md").write_text("# About\n## Install", encoding="utf-8")
    file = folder / "week 1/quiz.md"
    server = own_server("--quizzes", folder)

    def listed():
        reply = ok(server.api.get("/api/quizzes"))
        return [quiz for quiz in reply["quizzes"] if quiz["origin"].startswith("follows")], reply["problems"]

    assert listed() == ([], [])
    file.write_text("# One\n## Q\n![](a.png)", encoding="utf-8")
    (quiz,), _ = listed()
    assert (quiz["title"], quiz["origin"]) == ("One", "follows week 1/quiz.md")

    (folder / "week 1/a.png").write_bytes(png())
    assert server.http.get(f"/media/{stored(server, quiz['id'])['quiz']['files']['a.png']}").content == png()

    file.write_text("# Two\n## Q\n- [x] alone", encoding="utf-8")
    assert "quiz.md, line 3" in listed()[1][0]
    assert server.api.post("/api/sessions", json={"quiz": quiz["id"]}).status_code == 422

    file.write_text("## Столица?", encoding="cp1251")
    assert "not UTF-8" in listed()[1][0]

    file.write_text(QUIZ, encoding="utf-8")
    assert server.lecture(quiz=quiz["id"]).phone().state("lobby")["title"] == "Capitals"
    file.unlink()
    assert listed() == ([], [])


def test_a_plug_in_that_hangs_or_kills_its_worker_as_it_loads_leaves_the_gallery_working(own_server):
    server = own_server()
    (server.data / "experiments").mkdir(exist_ok=True)
    (server.data / "experiments/fatal.py").write_text("import os; os._exit(1)", encoding="utf-8")
    (server.data / "experiments/stuck.py").write_text("import time; time.sleep(600)", encoding="utf-8")
    gallery = ok(server.api.get("/api/experiments"))
    assert "fit" in [experiment["name"] for experiment in gallery["experiments"]]
    assert list(gallery["problems"]) == ["fatal.py", "stuck.py"]
    assert "still loading" in gallery["problems"]["stuck.py"]
