"""Remembers the Blueprints that had no finding, so that the hook judges only the nodes that a commit can affect."""

import hashlib
from collections.abc import Container

from msgspec import msgpack

from flxgate.index.project_index import ProjectIndex
from flxgate.snapshot.cache import Cache, Memo


class SoundBlueprints:
    """A verdict holds while the Blueprint is the same, and so is all that the project declares."""

    def __init__(self, index: ProjectIndex, cache: Cache, *, is_contained: bool) -> None:
        """Unless the change `is_contained`, it takes away or alters a name, and every node is judged anew."""
        self._index = index
        self._memo = Memo(cache, "sound-blueprints", bool)
        self._blueprints = [path for path, item in index.readings.items() if item.facts.wiring and is_contained]
        self._declared = _digest_of_declarations(index) if self._blueprints else ""
        self.known = self._memo.get_all(self._blueprints, self._key).keys()

    def remember(self, faulty: Container[str]) -> None:
        # A file that could not be read is reported only if some node leads to it.
        if not self._index.unread_on_demand:
            for path in self._blueprints:
                if path not in faulty and path not in self.known:
                    self._memo.put(path, self._key(path), True)

    def _key(self, path: str) -> str:
        return f"{self._index.snapshot.stamp(path)} {self._declared}"


def _digest_of_declarations(index: ProjectIndex) -> str:
    project, stamp = index.project, index.snapshot.stamp
    files = (*project.code_and_config, *project.build_rules, *project.plugins, *project.unjudged)
    parts = (
        ascii((project.config.settings, project.described, sorted(index.unread), index.snapshot.submodules)),
        *project.packages,
        *files,
        *map(stamp, files),
        *(stamp(path) for path, item in index.readings.items() if not item.facts.wiring),
    )
    types = msgpack.encode([item.symbols.types for item in index.readings.values()])
    return hashlib.sha256("\n".join(parts).encode(errors="replace") + types).hexdigest()[:20]
