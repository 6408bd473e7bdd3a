"""`flxgate uses`"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.indexing import open_indexer
from flxgate.errors import FatalError
from flxgate.reports.uses import blind_spots, uses_json, uses_text
from flxgate.snapshot.locate import open_working_tree
from flxgate.uses.search import search


class Options(NamedTuple):
    """The command line of `uses`."""

    folder: Path
    name: str
    format: str


def run(options: Options) -> int:
    if not options.name.strip():
        raise FatalError("give the name of an asset, a class, a member, a tag or a row")
    tree = open_working_tree(options.folder)
    file = os.path.normpath(options.folder / options.name).replace("\\", "/").removeprefix(f"{tree.root.as_posix()}/")
    indexer = open_indexer(tree)
    try:
        found = search(options.name, file, indexer.index(tree))
    finally:
        indexer.cache.save(tree.paths)
    if options.format == "json":
        sys.stdout.write(uses_json(found))
        sys.stderr.write(blind_spots(found))
    else:
        sys.stdout.write(uses_text(found) + blind_spots(found))
    return FAILED if found.failures else PASSED
