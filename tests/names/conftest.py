import shutil

import pytest

from tests.support.cpp import add_module, armed_assets
from tests.support.project import Project


@pytest.fixture(scope="package")
def armoury(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("armoury"))
    project.git("init", "--template=")
    project.write("Game.uproject", "{}")
    add_module(project)
    for asset in armed_assets():
        project.add(asset)
    project.export_and_commit()
    return project


@pytest.fixture
def game(armoury, tmp_path):
    """A committed project with a C++ class, and assets that derive from it, call it and store its values."""
    return Project(shutil.copytree(armoury.root, tmp_path / "game"))
