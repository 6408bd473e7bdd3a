"""Finds the line of an export at which a use shows."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from flxgate.errors import ReadError
from flxgate.exports.inventory import Inventory
from flxgate.grouping import grouped
from flxgate.names.signatures import OF_A_VALUE
from flxgate.project.export_names import DETAILS, MEMBERS
from flxgate.unreal.paths import object_name
from flxgate.unreal.symbols import FLOW_PINS, TARGET, How, Reference, Site, Sort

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
    pins: tuple[str, ...] = ()
    """Those of a call's or an event's parameters that are linked."""


def _linked_pins(reference: Reference) -> tuple[str, ...]:
    use = reference.node
    pins = use.pins if use and use.form not in OF_A_VALUE else ()
    linked = (pin for pin in pins if pin.is_linked)
    return tuple(dict.fromkeys(pin.name for pin in linked if pin.name not in (TARGET, *FLOW_PINS)))


class Places:
    """Turns what is known of a use into one `Use` for each line that shows it."""

    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory

    def of(self, source: str, reference: Reference, target: str) -> list[Use]:
        how = reference.how
        if reference.sites:
            pins = _linked_pins(reference)
            return [Use(source, *self._place(source, site), how, target, pins) for site in reference.sites]
        word = reference.name if reference.sort in (Sort.TAG, Sort.CUE, Sort.ROW) else object_name(reference.name)
        if how in (How.STORE, How.STORE_IN, How.STORE_OF):
            return self._at_value(source, word, how, target)
        return self.at_word(source, word, how, target)

    def at_word(self, source: str, word: str, how: str, target: str) -> list[Use]:
        """At each line of the source's exports that has the word, or else at the source."""
        # A tag must not be the start of a longer one.
        end = r"(?![\w.])" if "." in word else r"(?:_C|_\d++)?(?!\w)"
        pattern = re.compile(rf"(?<!\w){re.escape(word)}{end}", re.IGNORECASE)
        uses = [
            Use(
                source,
                path,
                number,
                How.IMPORT if how == How.DERIVE and not text.startswith("parent ") else how,
                target,
            )
            for path in self._exports.get(source, ())
            for number, text in self._lines(path)
            if pattern.search(text) and not text.startswith(("source ", "goto "))
        ]
        return uses or [Use(source, source, None, how, target)]

    def _at_value(self, source: str, word: str, how: str, target: str) -> list[Use]:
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

    def _place(self, source: str, site: Site) -> tuple[str, int | None]:
        if not site.file:
            return source, site.line
        path = self._inventory.path_of(source, site.file)
        return (path, site.line) if path in self._exports.get(source, ()) else (source, None)

    def _lines(self, path: str) -> Iterable[tuple[int, str]]:
        with suppress(ReadError):
            return enumerate(self._inventory.index.snapshot.read_text(path, errors="replace").split("\n"), 1)
        return ()

    @cached_property
    def _exports(self) -> dict[str, list[str]]:
        shown = (item for item in self._inventory.exports if item.exists and not item.file.startswith(f"{DETAILS}/"))
        return grouped((export.source, export.path) for export in shown)
