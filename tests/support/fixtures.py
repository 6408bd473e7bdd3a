"""Lets many tests share the work of setting a repository up."""

import shutil

import pytest


def start_lfs(repository):
    if not shutil.which("git-lfs"):
        pytest.skip("git-lfs is not installed")
    repository.use_lfs()


def copy_repository(original, project):
    assert not (project / ".git").exists(), "the copy would undo what was set up here"
    shutil.copytree(original.root, project.root, dirs_exist_ok=True)
    project.git("update-index", "-q", "--refresh")  # Or git would take each copied file for a changed one.
    return project


def built_once(build):
    """Makes a fixture of a function that fills a new repository. Each test gets its own copy, as its `project`."""

    @pytest.fixture(name=build.__name__)
    def copy(original, project):
        return copy_repository(original(build), project)

    return copy
