"""Keeps what reading a source gave, for as long as all that it rests on stays the same."""

from functools import cached_property
from typing import NamedTuple

from flxgate.errors import UnsupportedError
from flxgate.index.catalogue import Catalogue
from flxgate.index.records import Outcome, Source
from flxgate.rooms.settings import RoomSettings
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache, Memo
from flxgate.snapshot.ledger import text_digest


class _Entry(NamedTuple):
    outcome: Outcome
    stamps: list[str]
    """Of the file that each lookup found."""
    settings: str


class SourceCache:
    """The cache, as one project in one snapshot sees it."""

    def __init__(self, cache: Cache, snapshot: Snapshot, catalogue: Catalogue, settings: RoomSettings) -> None:
        self._memo = Memo(cache, "sources", _Entry)
        self._snapshot = snapshot
        self._catalogue = catalogue
        self._settings = settings

    def get(self, source: Source) -> Outcome | None:
        entries = self._memo.versions(source.files[0], self._key(source))
        return next((entry.outcome for entry in entries if self._holds(entry)), None)

    def put(self, source: Source, outcome: Outcome) -> None:
        found = [lookup.found for lookup in outcome.lookups]
        files = filter(None, (*source.files, source.original, *found))
        is_settled = all(self._snapshot.stamp(path) and self._snapshot.is_unchanged(path) for path in files)
        if is_settled and all(failure.rule == UnsupportedError.rule for failure in outcome.failures):
            entry = _Entry(outcome, list(map(self._stamp, found)), self._settings_used_by(outcome))
            self._memo.put(source.files[0], self._key(source), entry)

    def _holds(self, entry: _Entry) -> bool:
        return entry.settings == self._settings_used_by(entry.outcome) and all(
            self._catalogue.resolve(reference, referrer) == found and self._stamp(found) == stamp
            for (reference, referrer, found), stamp in zip(entry.outcome.lookups, entry.stamps, strict=True)
        )

    def _key(self, source: Source) -> str:
        files = (f"{path} {self._stamp(path)}" for path in (*source.files, source.original) if path)
        return "\n".join([self._catalogue.project.folder, source.path, str(source.is_group_exported), *files])

    def _stamp(self, path: str | None) -> str:
        """A damaged file holds up those that need it unless it is excluded, so that is part of its state."""
        if path is None:
            return ""
        return self._snapshot.stamp(path) + (" unjudged" if path in self._catalogue.unjudged else "")

    def _settings_used_by(self, outcome: Outcome) -> str:
        return self._settings_digest if outcome.has_used_settings else ""

    @cached_property
    def _settings_digest(self) -> str:
        sizes, classes, failure = self._settings
        numbers = [float(number) for number in (*sizes.unit, *sizes.door_size, sizes.door_offset)]
        return text_digest(ascii((numbers, sorted(classes.items()), failure)))
