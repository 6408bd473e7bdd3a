"""`flxgate uses`"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.indexing import open_indexer
from flxgate.cli.path_arguments import expanded_to_one
from flxgate.errors import FatalError
from flxgate.project.paths import DUMP_SUFFIXES, PACKAGE_SUFFIXES, has_wildcard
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
    is_pattern = has_wildcard(options.name) and options.name.lower().endswith(PACKAGE_SUFFIXES + DUMP_SUFFIXES)
    name = expanded_to_one(options.folder, options.name) if is_pattern else options.name
    file = os.path.normpath(options.folder / name).replace("\\", "/").removeprefix(f"{tree.root.as_posix()}/")
    indexer = open_indexer(tree)
    try:
        found = search(name, file, indexer.index(tree))
    finally:
        indexer.cache.save(tree.paths)
    if options.format == "json":
        sys.stdout.write(uses_json(found))
        sys.stderr.write(blind_spots(found))
    else:
        sys.stdout.write(uses_text(found) + blind_spots(found))
    return FAILED if found.failures else PASSED
