"""Any commit, and each side of a conflict, can be read as a set of files."""

import pytest

from flxgate.snapshot.changes import changes_since
from flxgate.snapshot.earlier_files import EarlierFiles
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Index, Stage
from flxgate.snapshot.stored import Commit
from flxgate.snapshot.worktree import WorkingTree


def contents(snapshot):
    return {path: snapshot.read_text(path) for path in snapshot.paths if path.endswith(".umap")}


def commit(repository, **files):
    for name, text in files.items():
        repository.write(f"{name}.umap", text) if text else (repository / f"{name}.umap").unlink()
    repository.commit_all()


def test_each_stage_of_a_conflict_under_lfs(lfs_repository):
    commit(lfs_repository, both="base", gone="base", calm="base")
    lfs_repository.git("branch", "theirs")
    commit(lfs_repository, both="ours", gone="")
    lfs_repository.git("checkout", "theirs")
    commit(lfs_repository, both="theirs", gone="theirs")
    lfs_repository.git("checkout", "main")
    assert lfs_repository.try_git("merge", "theirs").status == 1

    git = Git(lfs_repository.root)
    assert contents(Index(git, Stage.BASE)) == {"both.umap": "base", "gone.umap": "base", "calm.umap": "base"}
    assert (
        contents(Index(git, Stage.OURS)) == {"both.umap": "ours", "calm.umap": "base"} == contents(Commit(git, "main"))
    )
    assert contents(Index(git, Stage.THEIRS)) == contents(Commit(git, "theirs"))


def test_an_empty_file_is_staged_and_an_intended_one_is_not(repository):
    repository.write("old.umap", "")
    repository.commit_all()
    repository.git("add", repository.write("new.umap", ""))
    repository.git("add", "-N", repository.write("intended.umap", "draft"))

    git = Git(repository.root)
    index = Index(git)
    assert contents(index) == {"old.umap": "", "new.umap": ""}
    assert changes_since(index, git, git.head).touched == {"new.umap"}


@pytest.mark.parametrize("is_on_disk", [True, False])
def test_a_base_seen_through_a_later_snapshot_is_that_commit(repository, is_on_disk):
    commit(repository, edited="old", deleted="old", same="old", unlisted="old")
    repository.write("edited.umap", "new")
    repository.git("add", "edited.umap", repository.write("added.umap", "new"))
    repository.git("rm", "deleted.umap")
    repository.git("rm", "--cached", "unlisted.umap")
    repository.write("untracked.umap", "new")

    git = Git(repository.root)
    later = WorkingTree(git.root, git) if is_on_disk else Index(git)
    assert contents(EarlierFiles(later, git, changes_since(later, git, git.head))) == contents(Commit(git, "HEAD"))


def test_a_working_tree_that_is_given_no_paths_lists_none_and_still_opens_a_file(repository):
    commit(repository, map="saved")
    disk = WorkingTree(repository.root, Git(repository.root), paths=[])
    assert (list(disk.paths), disk.read_text("map.umap")) == ([], "saved")
