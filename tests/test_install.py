"""flxgate as users get it: built, and installed away from the checkout."""

import os
import sys
import zipfile

import pytest

from tests.support.project import CHECKOUT, Project, copy_writable, run_process


@pytest.fixture(params=["wheel", "git"])
def installed(request, published, tmp_path):
    requirement = f"git+{published.root.as_uri()}"
    if request.param == "wheel":
        built = run_process([sys.executable, "-m", "build", "--wheel", "-o", tmp_path / "dist"], published.root)
        assert built.status == 0, built.text
        [requirement] = (tmp_path / "dist").iterdir()
        assert [name for name in zipfile.ZipFile(requirement).namelist() if "schema.json" in name] == [
            "flxgate/rooms/room.schema.json"
        ]
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    # The tests' own pip fills the new environment, which saves installing another pip there first.
    for command in (["venv", "--without-pip", "venv"], ["pip", "--python", "venv", "install", "-q", requirement]):
        run = run_process([sys.executable, "-m", *command], tmp_path)
        assert run.status == 0, run.text
    return scripts / "flxgate"


def test_an_installed_flxgate_exports_checks_compares_and_searches(installed, tmp_path):
    project = Project(tmp_path / "game")
    for folder in ("Config", "Content", "Source"):
        copy_writable(CHECKOUT / "examples" / folder, project / folder)
    assert run_process([installed, "export"], project.root).status == 0
    assert run_process([installed, "check", "--all"], project.root).status == 0
    for folder in ("Saved", "Intermediate"):
        assert project.files(folder) == Project(CHECKOUT / "examples").files(folder)
    project.git("init")
    project.git("add", ".")
    project.edit("Content/Rooms/DA_GreatHall.t3d", "X=4", "X=3")
    assert "door" in run_process([installed, "diff", "--html", "changes.html"], project.root).out
    assert "<svg" in project.read("changes.html")
    assert "Found" in run_process([installed, "uses", "BP_Torch"], project.root).out
    assert run_process([installed, "init", "--git-hook", "--github", "team/flxgate@v1"], project.root).status == 0
    assert "uses: team/flxgate@v1" in project.read(".github/workflows/flxgate.yml")
