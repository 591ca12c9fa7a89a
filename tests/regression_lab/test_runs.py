import re
from pathlib import Path

import pytest

from regression_lab import GaussianMixtureRegressor, runs
from regression_lab.exchange import LabError, Request

MANUAL = (Path(__file__).parents[2] / "docs" / "experiments.md").read_text(encoding="utf-8")
PLUGIN, LIBRARY_EXAMPLE = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


def install(folder, source=PLUGIN, name="polynomial"):
    (folder / f"{name}.py").write_text(source, encoding="utf-8")


def test_parameters_are_typed_and_defaults_filled_in():
    assert runs.resolve("gmr_overfitting", {"k": "12"}) == {"k": 12, "n_train": 66}
    assert runs.resolve("linear", {"bias": "No", "noise": 0}) == {"noise": 0.0, "bias": False}
    assert runs.resolve("network_size", {"activation": "ReLU", "neurons": 2.0})["activation"] == "relu"


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (Request("gmr_overfiting"), "Did you mean “gmr_overfitting”"),
        (Request("../runs"), "no experiment"),
        (Request("gmr_overfitting", {"K": 3}), "Did you mean “k”"),
        (Request("gmr_overfitting", {"k": 0}), "whole number from 1 to 100"),
        (Request("gmr_overfitting", {"k": 2.5}), "whole number"),
        (Request("gmr_overfitting", {"k": True}), "whole number"),
        (Request("svr_noise", {"epsilon": float("nan")}), "from 0.01 to 0.8"),
        (Request("fit", {"model": "svm"}), "Did you mean “svr”"),
        (Request("linear", {"bias": "maybe"}), "true or false"),
        (Request("linear", seed=-1), "seed"),
        (Request("linear", data=((1, 2),)), "makes its own data"),
        (Request("fit", data=((1, float("nan")),)), "must be a number"),
        (Request("fit", data=((1, 2),) * 5001), "limit is 5,000"),
    ],
)
def test_a_bad_request_says_what_to_change(request_, words):
    with pytest.raises(LabError, match=words):
        runs.run(request_)


def test_the_largest_seed_works_where_starts_are_derived_from_it():
    assert runs.run(Request("gmr_unique", seed=runs.LARGEST_SEED)).holds


def test_a_request_always_gives_the_same_bytes_and_another_seed_does_not():
    first, other, again = (runs.run(Request("gmr_gap", seed=seed, layout="wide")).svg for seed in (5, 6, 5))
    assert first == again != other


def test_a_slider_refits_only_what_it_changes(monkeypatch):
    runs.run(Request("gmr_overfitting", {"k": 21}))
    runs.run(Request("gmr_overfitting", {"k": 22}))
    fitted, fit = [], GaussianMixtureRegressor.fit
    monkeypatch.setattr(
        GaussianMixtureRegressor,
        "fit",
        lambda self, *data: fitted.append(self.n_components) or fit(self, *data),
    )
    for layout in ("wide", "tall"):
        runs.run(Request("gmr_overfitting", {"k": 23}, layout=layout))
    assert fitted == [23]


def test_the_manual_names_every_experiment_and_its_library_example_runs():
    assert [name for name in runs.names() if f"`{name}`" not in MANUAL] == []
    variables = {}
    exec(LIBRARY_EXAMPLE, variables)
    assert variables["mean"][0] == pytest.approx(1, abs=0.1)


def test_the_manuals_plugin_runs_and_an_edit_is_picked_up(tmp_path):
    install(tmp_path)
    before = runs.describe("polynomial", tmp_path)
    outcome = runs.run(Request("polynomial", layout="wide"), tmp_path)
    assert (before.title, outcome.holds, [c.name for c in outcome.controls]) == (
        "Polynomial degree",
        True,
        ["degree"],
    )
    assert b"Degree 3" in outcome.svg

    install(tmp_path, PLUGIN.replace('"Degree", 3', '"Degree", 1'))
    assert not runs.run(Request("polynomial"), tmp_path).holds
    assert runs.describe("polynomial", tmp_path).version != before.version


def test_a_plugin_may_use_numpy_steps_and_lists_or_columns_of_data(tmp_path):
    source = PLUGIN.replace("range(1, 16)", "np.arange(1, 16)")
    source = source.replace("[0.1, 0.2, 0.5]", "np.linspace(0.1, 0.5, 5)")
    data = "datasets.Data(np.arange(5)[:, None], [0, 1, 1, 0, -1], (0, 4), (-2, 2), np.sin)"
    install(tmp_path, re.sub(r"datasets\.sample.*", data, source))
    assert runs.describe("polynomial", tmp_path).controls[1].steps == (0.1, 0.2, 0.3, 0.4, 0.5)
    assert runs.run(Request("polynomial"), tmp_path).points[-1] == (4, -1)


def test_a_plugin_can_draw_with_matplotlib(tmp_path):
    panel = 'Panel("Mine", "", (0, 6), (0, 9), draw=lambda axes: axes.hist(data.x, color="#123456"))'
    source = re.sub(r"panels=.*", f"panels=[{panel}],", PLUGIN).replace(
        "import Number", "import Panel, Number"
    )
    install(tmp_path, source)
    assert b"#123456" in runs.run(Request("polynomial", layout="tall"), tmp_path).svg


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("x = np.linspace(*data.span, 200)", "x = 1 / 0", "polynomial.py, line 25: ZeroDivisionError"),
        ("import numpy as np", "import numpy as", "polynomial.py, line 6: SyntaxError"),
        ("import numpy as np", "raise SystemExit(3)", "polynomial.py, line 6: SystemExit"),
        ("CLAIM =", "claim =", "must define CLAIM"),
        ("return Result(", "dict(", "must return a Result"),
        ("panels=[", "panels=[None, ", r"line \d+: TypeError: panels must be a list"),
        ("prediction=curve", "prediction=curve(x)", r"line \d+: .* a function of x"),
        ("error < p.noise", "x < p.noise", r"line \d+: .* one True or False"),
        ('"rmse": error', '"rmse": x', r"line \d+: .* one number"),
        ('label="fit"', 'style="--"', r"line \d+: .* Choose from: solid, dashed"),
        ("return datasets", "datasets.Data([1], [], (0, 1), (0, 1)); datasets", "x has 1 values and y has 0"),
        ("return datasets", "datasets.Data([1], [1], (0, 0), (0, 1)); datasets", r"be \(low, high\)"),
        ("return datasets", "datasets", "must return a Data"),
    ],
)
def test_a_faulty_plugin_is_reported_with_its_place(tmp_path, old, new, words):
    install(tmp_path, PLUGIN.replace(old, new))
    with pytest.raises(LabError, match=words):
        runs.run(Request("polynomial"), tmp_path)


def test_one_plugin_is_never_loaded_for_another(tmp_path):
    install(tmp_path)
    install(tmp_path, "import pathlib\npathlib.Path(__file__).with_name('ran').touch()", "broken")
    install(tmp_path, name="linear")
    assert runs.run(Request("polynomial"), tmp_path).holds
    assert not (tmp_path / "ran").exists()

    entries, problems = runs.catalogue(tmp_path)
    assert [entry.name for entry in entries] == [*runs.names(), "polynomial"]
    assert sorted(problems) == ["broken.py", "linear.py"]
