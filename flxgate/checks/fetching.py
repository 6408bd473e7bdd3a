"""Downloads the LFS content that judging a change needs, for `--fetch-lfs`."""

from collections.abc import Iterator
from contextlib import suppress

from flxgate.change.bases import Base
from flxgate.change.needs import possible_redirectors, with_what_they_need
from flxgate.checks.evidence import Evidence
from flxgate.errors import FatalError
from flxgate.snapshot.base import Snapshot


class Fetcher:
    """It asks for each version of a file once, so a file that the remote lacks ends the asking."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._asked_for: set[tuple[str, str]] = set()

    def fetch(self, evidence: list[Evidence], base: Base, forks: list[Base]) -> bool:
        """Says whether it asked for anything. The changed files come first, as they tell if others are needed."""
        touched = base.changes.touched
        direct = {path for item in evidence for path in item.needs.direct | possible_redirectors(item.index, touched)}
        has_fetched = self._fetch_from(self._snapshot, "", direct)

        geometry = {path for item in evidence for path in item.geometry.measured if path in base.changes.earlier}
        earlier = [(base, geometry.union(_needed_of(base, touched)))]
        # Of a fork, only what has gone since matters. All that changed since may be a great deal.
        earlier += ((fork, set(_needed_of(fork, fork.changes.deleted))) for fork in forks)
        for version, paths in earlier:
            # Without its earlier version a file's faults count as new, which is the safe side to err on.
            with suppress(FatalError):
                has_fetched |= self._fetch_from(version.snapshot, version.changes.base, paths)

        wider = {path for item in evidence for path in item.needs.wider}
        return has_fetched or self._fetch_from(self._snapshot, "", wider)

    def _fetch_from(self, snapshot: Snapshot, commit: str, paths: set[str]) -> bool:
        fresh = sorted(path for path in paths if (commit, path) not in self._asked_for)
        self._asked_for.update((commit, path) for path in fresh)
        snapshot.fetch_lfs(fresh)
        return bool(fresh)


def _needed_of(base: Base, changed: set[str]) -> Iterator[str]:
    for resolver in base.resolvers:
        yield from (path for path, failure in resolver.index.store.failures.items() if failure.pointer)
        yield from with_what_they_need(changed, resolver) & resolver.index.absent
