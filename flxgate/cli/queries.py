"""What the commands that ask about the working tree share."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.indexing import open_indexer
from flxgate.errors import Failure, FatalError
from flxgate.index.indexer import Indexer
from flxgate.index.project_index import ProjectIndex
from flxgate.names.resolver import Resolver
from flxgate.project.paths import assets_among, is_asset, with_slashes
from flxgate.reports.uses import unread_lines
from flxgate.snapshot.locate import open_working_tree
from flxgate.snapshot.worktree import WorkingTree
from flxgate.uses.assets import find_asset
from flxgate.uses.query import Query
from flxgate.workers import leave_to_the_system


class Workspace(NamedTuple):
    """The projects of a working tree, as seen from the folder that a command is run in."""

    indexes: list[ProjectIndex]
    tree: WorkingTree
    indexer: Indexer
    folder: Path

    def path(self, typed: str) -> str:
        """From the repository's root, for which it is empty."""
        path = with_slashes(os.path.normpath(self.folder / with_slashes(typed)))
        return f"{path}/".removeprefix(f"{self.tree.root.as_posix()}/").removesuffix("/")

    def asset(self, typed: str) -> tuple[str, Resolver]:
        if not typed.strip():
            raise FatalError("give the name of an asset")
        return find_asset(typed, self.path(typed), self.indexes)

    def file(self, typed: str) -> str:
        """As `asset`, but a dump will do, and so will the path of a file that is not here."""
        path = self.path(typed)
        is_exact = is_asset(path) and (path in self.tree.paths or not self._files(typed))
        return path if is_exact else self.asset(typed)[0]

    def assets(self, typed: str, *, may_be_absent: bool = False) -> set[str]:
        """Those that a name, a pattern or a folder stands for."""
        if not (place := self.path(typed)):
            return {path for index in self.indexes for path in index.project.sources}
        if paths := self._files(typed) or (may_be_absent and assets_among({place})):
            return paths
        raise FatalError(f"{typed} is no asset, and holds none")

    def _files(self, typed: str) -> set[str]:
        return {path for index in self.indexes for path in Query(typed, self.path(typed), Resolver(index)).files}


@contextmanager
def open_workspace(folder: Path) -> Iterator[Workspace]:
    tree = open_working_tree(folder)
    indexer = open_indexer(tree)
    try:
        workspace = Workspace(indexer.index(tree), tree, indexer, folder)
        leave_to_the_system(workspace)
        yield workspace
    finally:
        indexer.cache.save(tree.paths)


def answer(text: str, failures: Sequence[Failure], form: str) -> int:
    """What could not be read follows the answer, and stays out of JSON."""
    sys.stdout.write(text)
    partial = (
        "".join(f"{line}\n" for line in (*unread_lines(failures), "So this answer is partial.")) if failures else ""
    )
    (sys.stderr if form == "json" else sys.stdout).write(partial)
    return FAILED if failures else PASSED
