"""`flxgate uses`"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.indexing import open_indexer
from flxgate.errors import Failure, FatalError
from flxgate.evidence.query import Query
from flxgate.evidence.uses import Use, UseFinder
from flxgate.exports.inventory import Inventory
from flxgate.reports.uses import blind_spots, uses_json, uses_text
from flxgate.snapshot.locate import open_working_tree
from flxgate.unreal.symbols import How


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
    found: set[Use] = set()
    failures: dict[str, Failure] = {}
    built_paths: list[tuple[str, int]] = []
    queries = []
    try:
        for index in indexer.index(tree):
            queries.append(Query(options.name, file, index))
            finder = UseFinder(Inventory(index), queries[-1])
            found.update(finder.uses())
            built_paths += finder.built_paths()
            failures |= index.failures | index.unread_on_demand
        is_declared = any(use.how in (How.TAG, How.ROW) for use in found) or any(item.is_declared for item in queries)
    finally:
        indexer.cache.save(tree.paths)

    uses = sorted(found, key=lambda use: (use.source, use.path, use.line or 0, use.how, use.target))
    is_json = options.format == "json"
    sys.stdout.write(uses_json(uses) if is_json else uses_text(options.name, uses))
    (sys.stderr if is_json else sys.stdout).write(
        blind_spots(list(failures.values()), built_paths, is_declared=is_declared)
    )
    return FAILED if failures else PASSED
