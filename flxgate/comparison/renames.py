"""Finds the assets that were moved or renamed.

Git's own guess will not do: a package holds its name, and any two LFS pointers are much alike.
"""

from collections.abc import Callable, Hashable

from flxgate.comparison.model import Contents
from flxgate.comparison.versions import Version
from flxgate.grouping import grouped
from flxgate.project.paths import file_stem
from flxgate.text.items import item_lines

_LEAST_LIKENESS = 0.6
_MOST_PAIRS = 250_000


def find_renames(old: Version, new: Version, in_old: set[str], in_new: set[str]) -> dict[str, str]:
    """The old path, by the new one."""
    added, deleted = in_new - in_old, in_old - in_new
    renames: dict[str, str] = {}
    if not added:
        return renames
    for path in sorted(in_old & in_new):
        if (destination := new.destination(path)) in added and not old.destination(path):
            renames.setdefault(destination, path)

    def pair_by(key: Callable[[Version, str], Hashable]) -> None:
        """Only where no other file has that key."""
        gone, come = _by_key(old, deleted - set(renames.values()), key), _by_key(new, added - renames.keys(), key)
        renames.update(
            {come[name][0]: gone[name][0] for name in come if len(come[name]) == len(gone.get(name, ())) == 1}
        )

    if deleted:
        pair_by(lambda version, path: version.identity(path))
        pair_by(lambda version, path: (file_stem(path).lower(), version.class_of(path)))
        renames |= _by_likeness(old, new, sorted(deleted - set(renames.values())), sorted(added - renames.keys()))
    return renames


def _by_key(version: Version, paths: set[str], key: Callable[[Version, str], Hashable]) -> dict[Hashable, list[str]]:
    return grouped((key(version, path), path) for path in paths)


def _by_likeness(old: Version, new: Version, deleted: list[str], added: list[str]) -> dict[str, str]:
    if not 0 < len(deleted) * len(added) <= _MOST_PAIRS:
        return {}
    classes = {old.class_of(path) for path in deleted} & {new.class_of(path) for path in added}
    gone, come = (
        {path: _traits(version, path) for path in paths if version.class_of(path) in classes}
        for version, paths in ((old, deleted), (new, added))
    )
    scores = [
        (-len(first & second) / len(first | second), sorted((old_path, path)), old_path, path)
        for old_path, first in gone.items()
        for path, second in come.items()
        if first and second and old.class_of(old_path) == new.class_of(path)
    ]
    renames: dict[str, str] = {}
    for _, _, old_path, path in sorted(score for score in scores if -score[0] >= _LEAST_LIKENESS):
        if path not in renames and old_path not in renames.values():
            renames[path] = old_path
    return renames


def _traits(version: Version, path: str) -> set[str]:
    """What a rename leaves as it is. A graph is known by its nodes, and art by its data."""
    contents = version.read(path)
    if not isinstance(contents, Contents):
        return set()
    if guids := {node.guid for graph in contents.graphs for node in graph.nodes if contents.node_kind == "node"}:
        return guids
    data = [item for item in contents.items if item.kind == "data"]
    lines = {line.replace(file_stem(path), "") for line in item_lines(data or contents.items)}
    return lines | {node.guid for graph in contents.graphs for node in graph.nodes}
