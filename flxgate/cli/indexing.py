"""Sets the index up for a command."""

from flxgate.checks.registry import INSPECTIONS, RULES
from flxgate.index.indexer import Indexer
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import open_cache


def open_indexer(snapshot: Snapshot, *, has_cache: bool = True) -> Indexer:
    return Indexer(open_cache(snapshot, is_enabled=has_cache), tuple(RULES), INSPECTIONS)
