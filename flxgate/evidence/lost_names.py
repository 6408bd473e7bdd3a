"""The gameplay tags and table rows that a change takes away, and the files that still name them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from flxgate.evidence.code_change import likeness
from flxgate.index.project_index import ProjectIndex
from flxgate.limits import NESTING
from flxgate.unreal.symbols import How, Site

_TABLE_CLASSES = ("/Script/Engine.DataTable", "/Script/Engine.CurveTable")
_COMPOSITE_CLASSES = ("/Script/Engine.CompositeDataTable", "/Script/Engine.CompositeCurveTable")
_ALIKE = 0.6
# The ability system adds this one itself.
_ENGINE_TAGS = frozenset({"gameplaycue"})


class NameUse(NamedTuple):
    """A file that names a tag or a row."""

    source: str
    name: str
    table: str = ""
    """For a row, the table's path as the file has it."""
    sites: tuple[Site, ...] = ()
    line: int | None = None


class _Tags(NamedTuple):
    """What some files say of tags, in lower case. A tag defines its parents too."""

    defined: dict[str, str]
    """With each one's spelling."""
    possible: set[str]
    redirects: dict[str, str]

    def has(self, tag: str, *, surely: bool) -> bool:
        for _ in range(NESTING):
            tag = self.redirects.get(tag, tag)
        return tag in self.defined or (not surely and tag in self.possible)


class LostNames:
    """Compares the changed files first, and reads the others only if those have lost something."""

    def __init__(self, index: ProjectIndex, base: ProjectIndex, touched: set[str]) -> None:
        self._index = index
        self._base = base
        self._touched = touched

    @cached_property
    def tags(self) -> dict[str, str]:
        """By each tag that is lost, in lower case, the one that it seems to have been renamed as, or nothing."""
        if not self._touched.isdisjoint(self._index.snapshot.submodules):
            return {}  # They may have moved into that submodule.
        before, now = (_tags_in(self._touched, index) for index in (self._base, self._index))
        if before.defined.keys() <= now.defined.keys() and before.redirects == now.redirects:
            return {}
        before, now = (_tags_in(index.snapshot.paths, index) for index in (self._base, self._index))
        known = (tag for tag in (*before.defined, *before.redirects) if before.has(tag, surely=True))
        lost = sorted({tag for tag in known if not now.has(tag, surely=False)} - _ENGINE_TAGS)
        came = [tag for tag in now.defined if tag not in before.defined]
        return {tag: now.defined.get(_renamed_tag(tag, lost, came), "") for tag in lost}

    @cached_property
    def rows(self) -> dict[str, set[str]]:
        """By each changed table's file, the rows that it has lost, in lower case."""
        return {path: rows for path in self._touched if (rows := self._lost_rows(path, path))}

    def tag_uses(self) -> Iterator[NameUse]:
        return (use for use in (uses_of_tags(self._index) if self.tags else ()) if use.name.lower() in self.tags)

    @cached_property
    def row_uses(self) -> list[tuple[NameUse, str]]:
        """Each with its table's file. The change may also have moved the table."""
        return list(self._row_uses())

    def _row_uses(self) -> Iterator[tuple[NameUse, str]]:
        surveys = (self._base.surveys[path] for path in self._touched if path in self._base.surveys)
        if not any(survey.class_path in _TABLE_CLASSES + _COMPOSITE_CLASSES for survey in surveys):
            return
        tables: dict[tuple[str | None, str | None], list[NameUse]] = {}
        for use in uses_of_rows(self._index):
            old, new = (index.catalogue.follow(use.table, use.source) for index in (self._base, self._index))
            tables.setdefault((old, new), []).append(use)
        for (old, new), uses in tables.items():
            if new and (lost := self._lost_rows(old, new)):
                yield from ((use, new) for use in uses if use.name.lower() in lost)

    def _lost_rows(self, old: str | None, new: str) -> set[str]:
        before, now = _parts_of(old, self._base), _parts_of(new, self._index)
        if not (before and now) or self._touched.isdisjoint({old, *before}):
            return set()
        earlier, rows = _rows_in(before, self._base), _rows_in(now, self._index)
        return earlier - rows if earlier and rows is not None else set()


def uses_of_tags(index: ProjectIndex) -> Iterator[NameUse]:
    for source, use_sites in _named(index, How.TAG).items():
        yield from (NameUse(source, name, "", sites) for (_, name), sites in use_sites.items())
    for path, mentions in index.mentions.everywhere.items():
        if not index.project.excludes(path):
            yield from (NameUse(path, name, line=line) for name, line in mentions.requested_tags)


def uses_of_rows(index: ProjectIndex) -> Iterator[NameUse]:
    for source, use_sites in _named(index, How.ROW).items():
        yield from (NameUse(source, name, table, sites) for (table, name), sites in use_sites.items())


def _named(index: ProjectIndex, how: How) -> dict[str, dict[tuple[str, str], tuple[Site, ...]]]:
    """By source, each table and name, with the nodes that have it, if any do."""
    found: dict[str, dict[tuple[str, str], tuple[Site, ...]]] = {}
    for source, names in index.names.items():
        found[source] = dict.fromkeys(names.rows if how is How.ROW else (("", tag) for tag in names.tags), ())
    for source in index.classes.judged:
        for use in index.classes.symbols[source].code_uses:
            if use.how is how:
                found.setdefault(source, {})[use.owner, use.name] = tuple(use.sites)
    return found


def _tags_in(paths: Iterable[str], index: ProjectIndex) -> _Tags:
    mentions = index.mentions.of(paths).values()
    tables = index.contents.of(path for path in paths if _is_tag_table(path, index)).values()
    defined = [
        *(tag.text for item in mentions for tag in item.defined_tags),
        *(t for c in tables for t in c.defined_tags),
    ]
    return _Tags(
        _with_parents(defined),
        set(_with_parents(tag for item in mentions for tag in item.possible_tags)),
        {old.lower(): new.lower() for item in mentions for old, new in item.tag_redirects},
    )


def _with_parents(tags: Iterable[str]) -> dict[str, str]:
    found = {}
    for tag in tags:
        while tag and tag.lower() not in found:
            found[tag.lower()] = tag
            tag = tag.rpartition(".")[0]
    return found


def _renamed_tag(tag: str, lost: list[str], came: list[str]) -> str:
    best = max(came, key=lambda new: likeness(tag, new), default="")
    is_alike = likeness(tag, best) >= _ALIKE or len(lost) == len(came) == 1
    return best if is_alike and max(lost, key=lambda old: likeness(old, best)) == tag else ""


def _is_table(path: str, index: ProjectIndex) -> bool:
    return path in index.surveys and index.surveys[path].class_path in _TABLE_CLASSES


def _parts_of(table: str | None, index: ProjectIndex) -> list[str]:
    """The table itself or, for a composite one, the tables that it is made of. Empty if one of those is not here."""
    files = [table]
    for file in files:
        if file not in index.surveys:
            return []
        if index.surveys[file].class_path in _COMPOSITE_CLASSES:
            files += {index.catalogue.follow(package, file) for package in index.surveys[file].imports} - set(files)
    return [file for file in files if file and _is_table(file, index)]


def _rows_in(tables: list[str], index: ProjectIndex) -> set[str] | None:
    """None if they were not all read."""
    contents = index.contents.of(tables).values()
    return {row for item in contents for row in _folded(item.rows)} if len(contents) == len(tables) else None


def _is_tag_table(path: str, index: ProjectIndex) -> bool:
    return _is_table(path, index) and bool((names := index.surveys[path].names) and names.is_tag_table)


def _folded(rows: list[str] | None) -> set[str]:
    return {row.lower() for row in rows or ()}
