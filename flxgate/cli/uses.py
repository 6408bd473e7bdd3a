"""`flxgate uses`"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.queries import open_workspace
from flxgate.errors import FatalError
from flxgate.project.paths import has_wildcard, with_slashes
from flxgate.reports.uses import blind_spots, uses_json, uses_text
from flxgate.uses.search import search


class Options(NamedTuple):
    """The command line of `uses`."""

    folder: Path
    name: str
    format: str


def run(options: Options) -> int:
    if not options.name.strip():
        raise FatalError("give the name of an asset, a class, a member, a tag or a row")
    name = options.name
    with open_workspace(options.folder) as workspace:
        found = search(name, workspace.path(name), workspace.indexes)
    if not found.files and has_wildcard(name):
        raise FatalError(
            f"no asset or header matches {name}. A pattern is only for those: name a member or a tag in full"
        )
    is_path = with_slashes(name).find("/") > 0 or os.path.exists(options.folder / name)
    if is_path and not (found.is_declared or found.uses):
        raise FatalError(f"{name} is no asset and no header, and holds none, so its uses cannot be told")
    if options.format == "json":
        sys.stdout.write(uses_json(found))
        sys.stderr.write(blind_spots(found))
    else:
        sys.stdout.write(uses_text(found) + blind_spots(found))
    return FAILED if found.failures else PASSED
