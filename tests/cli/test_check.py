import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from server.cli import app

COIN = """
from regression_lab.experiments.fit import *
from regression_lab.experiments import fit
from dataclasses import replace

def run(p, data, seed):
    return replace(fit.run(p, data, seed), holds=seed % 2 == 0)
"""


@pytest.fixture
def check(tmp_path):
    (tmp_path / "experiments").mkdir()
    (tmp_path / "experiments/coin.py").write_text(
        '"""A coin.\n\nIt holds with even seeds."""' + COIN, encoding="utf-8"
    )

    def check(source, *options):
        (tmp_path / "quiz.md").write_text(source, encoding="utf-8")
        return CliRunner().invoke(
            app, ["check", str(tmp_path / "quiz.md"), "--data", str(tmp_path), *options]
        )

    return check


def test_json_lists_the_items(check):
    result = check("# T\n## Q\nWhy?\n- [ ] $a$\n- [x] b\n## Open", "--json")
    printed = json.loads(result.stdout)
    wanted = {"kind": "choice", "title": "Q", "prompt": "Why?", "options": ["$a$", "b"], "correct": [1]}
    assert (result.exit_code, printed["title"], printed["skipped"]) == (0, "T", [])
    assert printed["items"][0].items() >= (wanted | {"experiment": None, "claim": None}).items()
    assert printed["items"][1]["kind"] == "text"


def test_claims_are_counted_over_seeds_with_progress_on_stderr(check):
    result = check("## Q\n```settings\nexperiment: coin\n```", "--json", "--seeds", "0-4")
    assert (result.exit_code, json.loads(result.stdout)["items"][0]["claim"]) == (0, {"held": 3, "of": 5})
    assert "100%" in result.stderr


@pytest.mark.parametrize(
    ("settings", "line", "why"),
    [
        ("experiment: coin\nseed: 1", 2, "does not hold"),
        ("timer: 5\nexperiment: fitt", 4, "Did you mean “fit”?"),
        ("experiment: fit\nparams:\n  modle: knn", 5, "Did you mean “model”?"),
        ("experiment: fit\ndata: gone.csv", 4, "missing"),
        ("timmer: 5", 3, '"timer"'),
    ],
)
def test_an_error_exits_with_1_and_names_its_line(check, settings, line, why):
    result = check(f"## Q\n```settings\n{settings}\n```")
    assert result.exit_code == 1
    assert f"quiz.md, line {line}: " in result.stderr
    assert why in result.stderr


def test_a_quiz_without_experiments_does_not_load_scikit_learn(tmp_path):
    (tmp_path / "quiz.md").write_text("## Q $x$\n- [x] a\n- [ ] b", encoding="utf-8")
    script = (
        "import sys; from server.cli import app; app(['check', sys.argv[1]], standalone_mode=False); "
        "print({'sklearn', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, tmp_path / "quiz.md"]
    printed = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, check=True).stdout
    assert printed.split()[-1] == b"set()"
