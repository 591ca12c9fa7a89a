import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from typer.testing import CliRunner

from server.cli import app
from tests.running import showhands


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_backup_taken_in_mid_vote_restores_the_lecture(own_server, tmp_path):
    server = own_server()
    (server.data / "experiments").mkdir(exist_ok=True)
    (server.data / "experiments" / "points.csv").write_text("x,y\n1,2\n", encoding="utf-8")
    lecture = server.lecture()
    lecture.do("open", item=0)
    settled, restless = lecture.phone(), lecture.phone()
    for phone in (settled, restless):
        phone.state("open")
        assert phone.answer([1])["type"] == "saved"

    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(showhands, "backup", tmp_path / "kept", "--data", server.data)
        while not backing_up.done():
            assert restless.answer([restless.n % 3])["type"] in ("saved", "refused")
            time.sleep(0.02)
    backup = Path(backing_up.result().stdout.strip())
    assert list((tmp_path / "kept").iterdir()) == [backup]
    assert os.name == "nt" or backup.stat().st_mode & 0o077 == 0
    assert "already using" in run("restore", backup, "--data", server.data).stderr
    server.kill()

    assert "already holds a database" in run("restore", backup, "--data", server.data).stderr
    server.data.rename(tmp_path / "lost")
    assert run("restore", backup, "--data", server.data).exit_code == 0
    server.start()
    assert (server.data / "experiments" / "points.csv").read_text(encoding="utf-8") == "x,y\n1,2\n"
    again = lecture.phone(settled.token)
    assert again.state("open")["round"] == settled.round
    assert again.until("me")["answer"] == [1]
    assert server.sql("SELECT count(*) FROM answers") == [(2,)]


def test_bad_requests_get_a_reason_and_destroy_nothing(shared_server, tmp_path):
    server = shared_server("sqlite")
    assert "There is no database" in run("backup", tmp_path, "--data", tmp_path / "nowhere").stderr
    backup = tmp_path / "one.zip"
    assert run("backup", backup, "--data", server.data).exit_code == 0
    whole = backup.read_bytes()
    assert "already exists" in run("backup", backup, "--data", server.data).stderr
    assert backup.read_bytes() == whole

    for damaged in (b"", whole[: len(whole) // 2], whole[:200] + bytes(300) + whole[500:]):
        backup.write_bytes(damaged)
        assert "is damaged" in run("restore", backup, "--data", tmp_path / "new").stderr
        assert {path.name for path in (tmp_path / "new").iterdir()} <= {"lock"}
