"""The built wheel, run from another directory."""

import shutil
import subprocess
import sys
import zipfile

from tests.running import CHECKOUT

PACKAGED = ("server", "regression_lab", "static", "templates", "quizzes")


def test_the_wheel_holds_every_file_and_runs_the_bundled_lecture(own_server, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in PACKAGED:
        shutil.copytree(CHECKOUT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    wanted = {
        path.relative_to(source).as_posix() for name in PACKAGED for path in (source / name).rglob("*.*")
    }
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert wanted <= {name.removeprefix("showhands/") for name in wheel.namelist()}
        wheel.extractall(installed)

    # -P leaves the checkout, which is the working directory, off the path.
    start = (
        f"import showhands.server.cli as cli; assert cli.__file__.startswith({str(installed)!r}); cli.main()"
    )
    server = own_server(command=[sys.executable, "-P", "-c", start], env={"PYTHONPATH": str(installed)})
    lecture = server.lecture(quiz="nonlinear-regression", code="appliedml2020")
    phone = lecture.phone()
    lecture.do("open", item=0)
    lecture.do("reveal")
    url = phone.until("state", where=lambda state: "figure" in state)["figure"]["url"]
    assert "<svg" in server.http.get(url).text
    assert server.http.get("/j/appliedml2020").status_code == 200
