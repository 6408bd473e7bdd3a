"""`flxgate unused`"""

from pathlib import Path
from typing import NamedTuple

from flxgate.cli.queries import Workspace, answer, open_workspace
from flxgate.errors import FatalError
from flxgate.names.resolver import Resolver
from flxgate.reports.unused import unused_json, unused_text
from flxgate.uses.query import Query
from flxgate.uses.unused import find_unused


class Options(NamedTuple):
    """The command line of `unused`."""

    folder: Path
    paths: list[str]
    format: str


def run(options: Options) -> int:
    with open_workspace(options.folder) as workspace:
        resolvers = list(map(Resolver, workspace.indexes))
        wanted = {path for typed in options.paths for path in _packages(typed, workspace, resolvers)}
        found = find_unused(resolvers)
    if options.paths:
        found = found._replace(sizes={path: size for path, size in found.sizes.items() if path in wanted})
    return answer(
        unused_json(found) if options.format == "json" else unused_text(found), found.failures, options.format
    )


def _packages(typed: str, workspace: Workspace, resolvers: list[Resolver]) -> set[str]:
    if not (place := workspace.path(typed)):
        return {path for index in workspace.indexes for path in index.project.packages}
    if paths := {path for resolver in resolvers for path in Query(typed, place, resolver).files}:
        return paths
    raise FatalError(f"{typed} is no asset, and holds none")
