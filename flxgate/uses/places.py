"""Finds the line of an export at which a use shows."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from flxgate.errors import ReadError
from flxgate.exports.inventory import Inventory
from flxgate.project.export_names import DETAILS, MEMBERS
from flxgate.unreal.symbols import Site

DERIVES, REFERENCES = "derives from", "references"

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])")
_STRING_OR_PATH = re.compile(r'"[^"]*+"|/\S++|(?<== )\w++\.[\w.]++')


class Use(NamedTuple):
    """One place that uses something."""

    source: str
    """The asset, or the C++ or ini file."""
    path: str
    """Its export, where one shows the use."""
    line: int | None
    how: str
    target: str


class Places:
    """Turns what is known of a use into one `Use` for each line that shows it."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory

    def at_nodes(self, source: str, sites: Iterable[Site], how: str, target: str) -> Iterator[Use]:
        return (Use(source, self._inventory.path_of(source, site.file), site.line, how, target) for site in sites)

    def at_graph(self, source: str, name: str, how: str, target: str) -> list[Use]:
        """Nothing if the source has no graph of that name."""
        path = self._inventory.path_of(source, f"{name}.txt")
        return [Use(source, path, 1, how, target)] * (path != source)

    def at_word(self, source: str, word: str, how: str, target: str) -> list[Use]:
        """At each line of the source's exports that has the word, or else at the source."""
        # A graph writes the function PrintString as Print_String, and a tag is not the start of a longer one.
        spelt = "_?".join(map(re.escape, _WORD_START.split(word)))
        pattern = re.compile(rf"(?<!\w){spelt}(?:_C)?(?!\w{'|[.]' * ('.' in word)})", re.IGNORECASE)
        uses = [
            Use(source, path, number, REFERENCES if how == DERIVES and not text.startswith("parent ") else how, target)
            for path in self._exports.get(source, ())
            for number, text in self._lines(path)
            if pattern.search(text) and not text.startswith("source ")
        ]
        return uses or [Use(source, source, None, how, target)]

    def at_value(self, source: str, word: str, how: str, target: str) -> list[Use]:
        """Likewise for a stored property or entry, which is not in a graph, nor part of a string or a path."""
        pattern = re.compile(rf"(?<!\w){re.escape(word)}(?!\w)", re.IGNORECASE)
        uses = [
            Use(source, path, number, how, target)
            for path in self._exports.get(source, ())
            if path.endswith(MEMBERS) or not self._inventory.blueprints.holds(path)
            for number, text in self._lines(path)
            if pattern.search(_STRING_OR_PATH.sub("", text)) and not text.startswith("source ")
        ]
        return uses or [Use(source, source, None, how, target)]

    def _lines(self, path: str) -> Iterable[tuple[int, str]]:
        with suppress(ReadError):
            return enumerate(self._inventory.index.snapshot.read_text(path, errors="replace").split("\n"), 1)
        return ()

    @cached_property
    def _exports(self) -> dict[str, list[str]]:
        by_source: dict[str, list[str]] = {}
        for export in self._inventory.exports:
            if export.exists and not export.file.startswith(f"{DETAILS}/"):
                by_source.setdefault(export.source, []).append(export.path)
        return by_source
