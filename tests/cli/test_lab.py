import json

import pytest
from typer.testing import CliRunner

from server.cli import app


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, ["lab", *arguments, "--data", str(tmp_path)])


def test_run_prints_json_and_saves_the_figure(lab, tmp_path):
    result = lab("run", "gmr_overfitting", "--set", "k=20", "--json", "-o", "figure.svg")
    printed = json.loads(result.stdout)
    assert list(printed) == ["params", "metrics", "claim"]
    assert printed["params"] == {"k": 20, "n_train": 66}
    assert printed["claim"]["holds"] is True
    assert b"<svg" in (tmp_path / "figure.svg").read_bytes()


def test_run_fits_a_csv_file(lab, tmp_path):
    (tmp_path / "mine.csv").write_text("x;y\n1;2,5\n2;4,5\n3;6,5\n", encoding="utf-8")
    result = lab("run", "fit", "--csv", "mine.csv", "--set", "model=linear")
    assert "The RMSE on the 3 points is 0;" in result.stdout
    assert "The claim holds" in result.stdout


def test_list_shows_bounds_and_keeps_a_noisy_broken_plugin_out_of_its_json(lab, tmp_path):
    (tmp_path / "experiments").mkdir()
    (tmp_path / "experiments" / "mine.py").write_text("print('hello')\n1 / 0\n", encoding="utf-8")
    result = lab("list", "--json")
    assert "svr_noise" in [entry["name"] for entry in json.loads(result.stdout)]
    assert "mine.py, line 2" in result.stderr
    assert "Gaussians K: 1 to 100" in lab("list").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["svr_nose"], "Did you mean “svr_noise”?"),
        (["gmr_overfitting", "--set", "k=100"], "there are only 66"),
        (["linear", "--set", "noise"], "NAME=VALUE"),
        (["linear", "-o", "figure.png"], ".svg"),
        (["linear", "-o", "nowhere/figure.svg"], "Cannot open"),
        (["fit", "--csv", "absent.csv"], "Cannot open absent.csv"),
    ],
)
def test_a_mistake_is_explained(lab, arguments, words):
    result = lab("run", *arguments)
    assert result.exit_code == 1
    assert words in result.stderr
