"""Two real nodes on one PostgreSQL and one bus. Each test ends with acknowledged = stored = shown."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.crowd import Crowd
from tests.running import Lecture, Server, bearer, eventually, ok, showhands
from tests.services import Bus, PostgreSQL
from tests.web.students import Student, rule

PHONES = 2000


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with PostgreSQL() as database, Bus() as bus:
        env = {"SHOWHANDS_DATABASE_URL": database.new_database(), "SHOWHANDS_BUS_URL": bus.url}
        folders = [tmp_path_factory.mktemp("node") / "data" for _ in range(2)]
        # Together, so that they also race to make the tables.
        with ThreadPoolExecutor() as pool:
            nodes = list(pool.map(lambda folder: Server(folder, env=env), folders))
        yield database, bus, nodes
        for node in nodes:
            node.stop()
            assert "Traceback" not in node.output, node.output


@pytest.fixture
def both(cluster):
    """One session, as each node serves it."""
    first, second = cluster[2]
    lecture = first.lecture()
    return lecture, Lecture(second, lecture.id, lecture.code)


def stored(lecture, round):
    return lecture.server.sql("SELECT count(*) FROM answers WHERE round_id = ?", round)[0][0]


def shown(lecture, round):
    with closing(lecture.screen("projector")) as projector:
        return projector.until("state", round=round, where=lambda state: "results" in state)["results"]["n"]


def test_any_node_serves_any_phone_and_any_console(both):
    first, second = both
    phone, console = second.phone(first.join()), first.screen("console")
    first.do("open", item=0)
    second.do("timer", seconds=600)
    phone.state("open")
    assert phone.answer([1])["type"] == "saved"
    console.until("counts", joined=1, answered=1)
    console.until("console", marks={"right": 1, "n": 1})
    assert first.phone(phone.token).until("me")["answer"] == [1]


def test_an_answer_may_reach_a_node_before_the_news_of_its_round(cluster, both):
    first, second = both
    phone = first.phone()
    late = second.phone(phone.token)
    late.state("lobby")
    cluster[1].stop()
    first.do("open", item=0)
    assert late.answer([1], round=phone.state("open")["round"])["type"] == "saved"
    first.do("close")
    late.state("closed")
    cluster[1].start()


def test_a_timer_that_both_nodes_keep_fires_once(both):
    phones = [lecture.phone() for lecture in both]
    version = both[0].do("open", item=0)["version"]
    both[1].do("timer", seconds=0.5)
    assert [phone.state("closed")["version"] for phone in phones] == [version + 1] * 2
    assert both[0].do("results", version=version + 1)


def test_a_figure_is_reachable_from_every_node(cluster):
    first, second = cluster[2]
    lecture = first.lecture("# Fit\n\n## Look\n\n```settings\nexperiment: fit\n```\n")
    lecture.do("open", item=0)
    lecture.do("reveal")
    phone = lecture.phone()
    url = phone.until("state", where=lambda state: "figure" in state)["figure"]["url"]
    figures = {node.http.get(url, headers=bearer(phone.token)).text for node in (first, second)}
    assert len(figures) == 1
    assert "<svg" in figures.pop()


def test_questions_upvotes_and_pace_are_one_whichever_node_takes_them(both):
    first, second = both
    ada, bo = Student(first), Student(second)
    ada_again, bo_again = Student(second, ada.token), Student(first, bo.token)

    def at_once(students, *call, **body):
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda student: ok(student.call(*call, **body)), students))

    def listed(student):
        return [(one["text"], one["votes"]) for one in student.get("questions")["questions"]]

    asked, repeated = at_once([ada, ada_again], "POST", "questions", text="Why not Sydney?")
    assert asked == repeated
    assert listed(bo) == []
    rule(second, asked["id"], "show")
    at_once([ada, ada_again, bo, bo_again], "PUT", f"questions/{asked['id']}/upvote")
    eventually(lambda: listed(ada) == listed(bo) == [("Why not Sydney?", 2)])

    ok(bo.call("POST", "pace", pace="fast"))
    for _ in range(10):
        at_once([ada, ada_again, bo, bo_again], "POST", "pace", pace="lost")
    for lecture in both:
        pace = ok(lecture.server.api.get(f"{lecture.path}/questions"))["pace"]
        assert (pace["fast"]["n"], pace["lost"]["n"]) == (0, 2)

    rule(first, asked["id"], "silence")
    assert ada_again.call("POST", "questions", text="And Perth?").status_code == 409
    eventually(lambda: listed(bo) == [])


def test_answers_that_race_a_close_on_the_other_node_are_counted_or_refused(both):
    first, second = both
    with closing(Crowd([(second.server.port, second.code)] * 300)) as crowd, ThreadPoolExecutor() as pool:
        crowd.arrive()
        for attempt in range(8):
            crowd.expect(b'"phase":"open".*"number":%d,' % (attempt + 1))
            first.do("revote") if attempt else first.do("open", item=0)
            crowd.run()
            round, frames = json.loads(crowd.phones[0].last)["round"], crowd.answers()
            crowd.expect(b'"type":"(saved|refused)"')
            for position, (phone, frame) in enumerate(zip(crowd.phones, frames, strict=True)):
                if position == attempt * 40:
                    closed = pool.submit(first.do, "results")
                phone.line.socket.send(frame)
            crowd.run()
            closed.result()
            saved = sum(b'"saved"' in phone.last for phone in crowd.phones)
            assert saved == stored(first, round) == shown(first, round) == shown(second, round)


def test_a_large_hall_survives_losing_a_node_the_bus_and_the_database(cluster, both):
    database, bus, nodes = cluster
    first, second = both

    def kill_a_node():
        nodes[1].kill()
        for phone in crowd.phones:
            phone.port = nodes[0].port

    def restart(service):
        return lambda: (service.stop(), service.start())

    with closing(Crowd([(nodes[i % 2].port, first.code) for i in range(PHONES)])) as crowd:
        crowd.arrive()
        for number, fault in enumerate((restart(bus), restart(database), kill_a_node), 1):
            crowd.expect(b'"phase":"open".*"number":%d,' % number)
            second.do("revote") if number > 1 else second.do("open", item=0)
            crowd.run()
            round = json.loads(crowd.phones[0].last)["round"]
            crowd.insist(crowd.answers(), meanwhile=fault)
            eventually(lambda: first.attempt("results").status_code == 200)
            assert PHONES == stored(first, round) == shown(first, round)
    nodes[1].start()
    assert shown(second, round) == PHONES


def test_a_sqlite_installation_is_copied_whole_and_goes_on_in_postgresql(cluster, own_server):
    old = own_server()
    lecture = old.lecture(code="moved")
    lecture.do("open", item=0)
    phone = lecture.phone()
    before = phone.state("open")
    phone.answer([1])
    report = lecture.report()
    env = {"SHOWHANDS_DATABASE_URL": cluster[0].new_database()}
    copy = ("copy", "--data", old.data)
    assert "Stop it first" in showhands(*copy, env=old.env | env).stderr
    old.stop()
    assert "1 answers" in showhands(*copy, env=old.env | env).stdout
    assert "already in use" in showhands(*copy, env=old.env | env).stderr

    new = Lecture(own_server(env=env), lecture.id, lecture.code)
    again = new.phone(phone.token)
    assert (again.state("open"), again.until("me")["answer"]) == (before, [1])
    assert ok(new.server.http.get(f"{new.path}/report", headers=bearer(old.token))) == report
