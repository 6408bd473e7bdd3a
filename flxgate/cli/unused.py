"""`flxgate unused`"""

from pathlib import Path
from typing import NamedTuple

from flxgate.cli.queries import answer, open_workspace
from flxgate.names.resolver import Resolver
from flxgate.reports.unused import unused_json, unused_text
from flxgate.uses.unused import find_unused


class Options(NamedTuple):
    """The command line of `unused`."""

    folder: Path
    paths: list[str]
    format: str


def run(options: Options) -> int:
    with open_workspace(options.folder) as workspace:
        wanted = {path for typed in options.paths for path in workspace.assets(typed)}
        found = find_unused(list(map(Resolver, workspace.indexes)))
    if options.paths:
        found = found._replace(sizes={path: size for path, size in found.sizes.items() if path in wanted})
    return answer(
        unused_json(found) if options.format == "json" else unused_text(found), found.failures, options.format
    )
