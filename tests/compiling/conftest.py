import shutil

import pytest

from tests.support.project import Project
from tests.support.turret import add_turret


@pytest.fixture(scope="package")
def fortress(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("fortress"))
    project.git("init", "--template=")
    project.write("Game.uproject", "{}")
    add_turret(project)
    project.export_and_commit()
    assert project.findings() == []
    return project


@pytest.fixture
def game(fortress, tmp_path):
    """A committed project that compiles, saved by Unreal 5.4."""
    return Project(shutil.copytree(fortress.root, tmp_path / "game"))
