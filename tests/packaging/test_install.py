"""Installed as a user would, into a new environment far from the checkout."""

import shutil
import sys
import venv

import pytest

from tests.support.cli import results_in
from tests.support.project import ROOT, commit_all, copy_project, succeed

pytestmark = pytest.mark.install


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_the_quickstart(tmp_path, source):
    project = copy_project(tmp_path / "project")
    if source == "wheel":
        succeed(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, project)
        [requirement] = tmp_path.glob("format_eval-*.whl")
    else:
        commit_all(project)
        requirement = f"git+{project.as_uri()}"
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    succeed(programs / "pip", "install", "--no-compile", requirement)
    project.rename(tmp_path / "gone")

    suite = shutil.copytree(ROOT / "examples/quickstart", tmp_path / "suite")
    succeed(programs / "format-eval", "run", "--out", "out", cwd=suite)
    results = results_in(suite / "out")
    assert results["conclusion"] == "passed"
    assert results["overall"]["format_misses"] > 0
    assert (suite / "out/report.html").stat().st_size
