import base64
import io

import pytest
from PIL import Image
from typer.testing import CliRunner

from server.cli import app
from server.quiz.reading import read


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments)


@pytest.fixture
def bank(tmp_path):
    image = io.BytesIO()
    Image.new("RGB", (4, 4)).save(image, "PNG")
    picture = f'<img src="data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}">'
    text = f"Café? {picture} {{=a ~b}}\n\nBroken {{=a\n\n" + "Q {=a ~b ~c}\n\n" * 5
    (tmp_path / "bank.txt").write_text(text, encoding="utf-8")
    return image.getvalue()


def quiz_at(path):
    return read(path.name, path.read_bytes(), path.parent)


def test_import_writes_the_quiz_with_its_images_and_counts_what_it_skipped(run, bank, tmp_path):
    result = run("import", "bank.txt", "-o", "out/quiz.md")
    assert result.exit_code == 0
    assert "GIFT: 7 found, 6 imported, 1 skipped." in result.stderr
    assert "bank.txt, line 3: skipped: A { is never closed" in result.stderr
    assert "--shuffle" in result.stderr
    assert list(quiz_at(tmp_path / "out/quiz.md").contents.values()) == [bank]


def test_import_prints_only_the_quiz_and_can_shuffle(run, bank):
    result = run("import", "bank.txt", "--shuffle")
    items = read("quiz.md", result.stdout_bytes).quiz.items
    assert items[0].title == "Café?"
    assert len({item.spec.correct for item in items}) == 3
    assert "nearly always" not in result.stderr


def test_import_destroys_no_file(run, bank, tmp_path):
    (tmp_path / "image.png").write_bytes(b"mine")
    (tmp_path / "quiz.md").write_bytes(b"# Edited")
    assert run("import", "bank.txt", "-o", "quiz.md").exit_code == 0
    assert [(tmp_path / name).read_bytes() for name in ("image.png", "quiz.md.bak")] == [b"mine", b"# Edited"]
    assert list(quiz_at(tmp_path / "quiz.md").contents.values()) == [bank]


@pytest.mark.parametrize("text", [None, "Dear all,", '<quiz><question type="cloze"/></quiz>'])
def test_import_fails_without_writing_when_there_is_no_question(run, tmp_path, text):
    if text:
        (tmp_path / "bank.txt").write_text(text, encoding="utf-8")
    result = run("import", "bank.txt", "-o", "quiz.md")
    assert (result.exit_code, result.stderr[:8], (tmp_path / "quiz.md").exists()) == (1, "bank.txt", False)


def test_export_says_what_it_cannot_carry_and_spares_its_source(run, tmp_path):
    (tmp_path / "q.md").write_text(
        "# T\n\n## Q\n\n- [x] a\n- [ ] b\n\n```settings\ntimer: 9\n```\n", encoding="utf-8"
    )
    result = run("export", "q.md", "--to", "gift")
    assert "q.md, item 1: not carried: Left out: its timer." in result.stderr
    assert quiz_at(tmp_path / "q.gift.txt").quiz.items[0].spec.right == [0]
    assert run("export", "q.md", "--to", "quiz").exit_code == 1
