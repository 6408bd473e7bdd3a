"""What flxgate knows of the engine, whose headers are in no repository. The facts are in the files beside this one."""

from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from flxgate.unreal.paths import is_native, module_of


class EnginePlugin(NamedTuple):
    """A plugin that comes with the engine. The names in its lists are in lower case."""

    name: str
    modules: list[str]
    turns_on: list[str]
    is_off: bool
    """Whether it is certainly off until something turns it on."""


def is_engines(path: str) -> bool:
    """Whether a C++ path is in a module of the engine, or of a plugin that comes with it."""
    return module_of(path) in _table("modules")


@lru_cache(maxsize=4096)
def is_titled_by_engine(path: str) -> bool:
    """Whether exports take it for the engine's when they name a node."""
    return _is_marked("modules", module_of(path), "titled")


@lru_cache(maxsize=4096)
def may_be_projects(path: str) -> bool:
    """Whether it names C++ that a repository could have the source of."""
    return is_native(path) and not _is_marked("modules", module_of(path), "core")


def engine_ancestry(name: str) -> Iterator[str]:
    """An engine class and each one above it. Nothing if the class is not known."""
    classes = _table("classes")
    while name in classes:
        yield name
        name = classes[name][0].partition(" ")[0]


@cache
def engine_parents() -> dict[str, tuple[str, ...]]:
    """By each class, struct and enum, its parent and its interfaces, all in lower case."""
    return {name.lower(): tuple(row[0].lower().split()) for name, row in _table("classes").items()}


@cache
def engine_spellings() -> dict[str, str]:
    """By its name in lower case, each class, struct and enum."""
    return {name.lower(): name for name in _table("classes")}


@cache
def engine_conversions() -> dict[tuple[str, str], bool]:
    """By the two types in lower case, whether a link between them needs no conversion node."""
    rows = _rows("conversions")
    return {
        (first.lower(), other): "direct" in marks for first, others, *marks in rows for other in others.lower().split()
    }


@cache
def engine_plugins() -> dict[str, EnginePlugin]:
    """By name in lower case."""
    return {
        name.lower(): EnginePlugin(name, modules.lower().split(), turns_on.lower().split(), "off" in marks.split())
        for name, modules, turns_on, marks, *_ in ([*row, "", "", ""] for row in _rows("plugins"))
    }


def is_editors(module: str) -> bool:
    """Whether it is one of the engine's that only the editor loads."""
    return _is_marked("modules", module, "editor")


def is_plain_task(name: str) -> bool:
    return _is_marked("classes", name, "task")


def has_members(name: str) -> bool:
    return not _is_marked("classes", name, "bare")


def _is_marked(table: str, name: str, mark: str) -> bool:
    return name in _table(table) and mark in _table(table)[name][-1].split()


@cache
def _table(name: str) -> dict[str, list[str]]:
    """By the first column, the others. The last holds the marks."""
    return {first: others or [""] for first, *others in _rows(name)}


def _rows(name: str) -> Iterator[list[str]]:
    return read_rows(Path(__file__).with_name(f"{name}.tsv"))


def read_rows(file: Path) -> Iterator[list[str]]:
    """Of a file of facts, whose columns are parted by tabs."""
    lines = file.read_text(encoding="utf-8").splitlines()
    return (line.split("\t") for line in lines if not line.startswith("#"))
