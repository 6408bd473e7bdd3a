"""The work that other branches have on the assets which a change edits."""

from collections.abc import Collection

from flxgate.index.indexer import Indexer
from flxgate.merges.records import WorkElsewhere
from flxgate.project.config import OFF
from flxgate.project.layout import project_of
from flxgate.project.paths import assets_among
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import commits_being_joined, is_rebasing


def work_on_edits(
    snapshot: Snapshot, indexer: Indexer, projects: list[Project], touched: Collection[str]
) -> list[WorkElsewhere]:
    """Other branches are not even searched for an asset whose warning the config would hide."""
    git = snapshot.git
    paths = [path for path in assets_among(touched) if projects and _is_wanted(path, project_of(path, projects))]
    # In a merge or a rebase the conflicts are here already.
    if git is None or not paths or commits_being_joined(git) or is_rebasing(git):
        return []
    from flxgate.merges.elsewhere import find_work_elsewhere

    return find_work_elsewhere(git, snapshot, indexer, set(paths))


def _is_wanted(path: str, project: Project) -> bool:
    return not project.excludes(path) and project.config.severity("changed-elsewhere", path) != OFF
