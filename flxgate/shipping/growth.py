"""Tells when a change makes a Blueprint load much more."""

from flxgate.comparison.model import AssetChange, Growth, Status
from flxgate.index import readers
from flxgate.index.indexer import Indexer
from flxgate.index.single_file import AssetOpener
from flxgate.index.store import Store
from flxgate.limits import MEGABYTE
from flxgate.shipping.loads import Loads
from flxgate.shipping.weight import Weight, branches, weigh
from flxgate.snapshot.base import Snapshot

# It is told if it loads twice as much, or this much more. Less than a megabyte more is never told.
_MUCH_MORE = 20 * MEGABYTE
# A larger package is nearly always art, which brings little besides itself.
_LARGEST_FETCHED = 4 * MEGABYTE


def with_growth(
    assets: list[AssetChange], old: Snapshot, new: Snapshot, indexer: Indexer, fetch_lfs: bool
) -> list[AssetChange]:
    then, now = _Side(old, indexer, fetch_lfs), _Side(new, indexer, fetch_lfs)

    def growth(asset: AssetChange) -> Growth | None:
        path, old_path = asset.path, asset.old_path or asset.path
        if asset.status not in (Status.MODIFIED, Status.RENAMED) or not (asset.class_name or "").endswith("Blueprint"):
            return None
        if not (fresh := now.imports(path) - then.imports(old_path)):
            return None
        before, after = then.weigh(old_path).total, now.weigh(path)
        if after.total - before < max(MEGABYTE, min(before, _MUCH_MORE)):
            return None
        loads = now.loads(path)
        named = {loads.catalogue.resolve(package, path): package for package in fresh}
        heaviest = max(branches(after, loads.hard), key=lambda item: (item.path in named, item.brings))
        holders = (loads.store.read_one(readers.HOLDERS, path) or {}).get(named.get(heaviest.path, ""), [])
        is_partial = any(loads.survey(item) is None for item in after.sizes)
        return Growth(before, after.total, heaviest.path, holders[0] if holders else "", is_partial)

    return [asset._replace(growth=growth(asset)) for asset in assets]


class _Side:
    """One version, of which only the packages that are asked about are read."""

    def __init__(self, snapshot: Snapshot, indexer: Indexer, fetch_lfs: bool) -> None:
        self._snapshot = snapshot
        self._indexer = indexer
        self._fetch_lfs = fetch_lfs
        self._store = Store(snapshot, indexer.cache)
        self._opener: AssetOpener | None = None

    def imports(self, path: str) -> set[str]:
        survey = self._store.read_one(readers.SURVEY, path)
        return set(survey.imports) - set(survey.editor_imports) if survey else set()

    def loads(self, path: str) -> Loads:
        self._opener = self._opener or AssetOpener(self._snapshot, self._indexer, is_history=True)
        return Loads(self._opener.catalogue_of(path), self._store, {})

    def weigh(self, path: str) -> Weight:
        asked: set[str] = set()
        while True:
            loads = self.loads(path)
            weight = weigh(path, loads, loads.hard)
            absent = {item for item, size in weight.sizes.items() if size < _LARGEST_FETCHED and not loads.survey(item)}
            if not self._fetch_lfs or absent <= asked:
                return weight
            self._snapshot.fetch_lfs(sorted(absent - asked))
            asked |= absent
            self._store.take_failures(readers.SURVEY)
