"""Finds the root that a command works on."""

import os
from pathlib import Path

from flxgate.errors import FatalError
from flxgate.snapshot.git import Git, find_repository
from flxgate.snapshot.links import is_junction
from flxgate.snapshot.worktree import WorkingTree


def open_working_tree(start: Path) -> WorkingTree:
    """Of the repository around `start` or, without git, of the project around it."""
    return enclosing_tree(start) or WorkingTree(start, None)


def open_surroundings(file: Path, start: Path) -> WorkingTree:
    """The tree that one file is read in. With no project anywhere, no folder is worth searching."""
    content = next((folder for folder in file.parents if folder.name.lower() == "content"), None)
    return (
        enclosing_tree(file.parent)
        or (WorkingTree(content.parent, None) if content else enclosing_tree(start))
        or WorkingTree(file.parent, None, paths=[file.name])
    )


def enclosing_tree(start: Path) -> WorkingTree | None:
    if git := find_repository(start):
        return WorkingTree(git.root, git)
    project = _enclosing_project(start)
    return WorkingTree(project, None) if project else None


def _enclosing_project(start: Path) -> Path | None:
    return next((folder for folder in (start, *start.parents) if any(folder.glob("*.uproject"))), None)


def real_place(path: Path) -> Path:
    """With links resolved, but for a junction inside a repository or a project: what is behind that belongs to it."""
    whole = Path(os.path.abspath(path))
    for junction in filter(is_junction, (*reversed(whole.parents), whole)):
        above = junction.parent.resolve()
        if find_repository(above) or _enclosing_project(above):
            return above / whole.relative_to(junction.parent)
    return path.resolve()


def require_repository(start: Path, advice: str) -> Git:
    if git := find_repository(start):
        return git
    raise FatalError(f"this is not a git repository, or git is not installed. {advice}")
