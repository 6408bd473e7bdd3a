import itertools

import pytest

from tests.support.verdicts import places


@pytest.fixture
def game(lfs_repository, tmp_path):
    """`commit` makes a sound base. `verdict` commits what has changed since, as the hook and CI both judge it."""
    project, numbers = lfs_repository, itertools.count()

    def commit():
        project.export_and_commit()
        assert project.findings() == []

    def verdict():
        project.flxgate("export")
        project.git("add", "-A")
        project.found = [item for item in project.index_findings() if item["new"]]
        project.commit_all()
        clone = project.clone_pointers(tmp_path / f"clone{next(numbers)}")
        in_clone = [item for item in clone.findings("--since", "HEAD~", "--fetch-lfs") if item["new"]]
        in_hook, in_ci = (
            sorted((item["rule"], item["severity"]) for item in found) for found in (project.found, in_clone)
        )
        assert (in_ci, places(in_clone)) == (in_hook, places(project.found))
        project.fetched_in_ci = clone.fetched()
        project.message = " ".join(item["message"] for item in project.found)
        return in_hook

    project.commit, project.verdict = commit, verdict
    return project
