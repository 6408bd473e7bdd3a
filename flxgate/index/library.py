"""Opens a project's files as assets, and notes which ones each source looked for."""

import io
from contextlib import ExitStack
from typing import BinaryIO

from flxgate import limits
from flxgate.errors import DependencyError, Failure, ReadError, UnsupportedError
from flxgate.index.catalogue import Catalogue
from flxgate.project.paths import file_stem, is_dump, is_package
from flxgate.rooms.settings import RoomSettings
from flxgate.snapshot.base import Snapshot, read_text, refuse_conflicts
from flxgate.unreal.model import Asset
from flxgate.unreal.package.reader import read_package
from flxgate.unreal.package.summary import TAG

# A source's objects are nearly all decoded, and in no order. One read of the disk costs less than one for each.
_LARGEST_READ_WHOLE = 8 * limits.MEGABYTE


def read_asset(stream: BinaryIO, path: str) -> Asset:
    stream.seek(0)
    # `show` also takes an autosave or a backup, whatever its suffix.
    if is_package(path) or (not is_dump(path) and stream.read(4) == TAG):
        asset = read_package(stream, file_stem(path))
    else:
        from flxgate.unreal.t3d.reader import read_dump

        asset = read_dump(refuse_conflicts(read_text(stream, limits.TEXT_FILE_BYTES)), file_stem(path))
    asset.file = path
    return asset


class ProjectLibrary(ExitStack):
    """The surroundings of one asset. It keeps its files open until it is closed, as packages are decoded on demand."""

    def __init__(self, snapshot: Snapshot, catalogue: Catalogue, room_settings: RoomSettings, referrer: str) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._catalogue = catalogue
        self._room_settings = room_settings
        self._referrer = referrer
        self._assets: dict[str, Asset] = {}
        self.lookups: dict[tuple[str, str], str | None] = {}
        self.has_used_settings = False
        self.failures: list[Failure] = []

    def room_settings(self) -> RoomSettings:
        self.has_used_settings = True
        return self._room_settings

    def report(self, failure: Failure) -> None:
        self.failures.append(failure)

    def load(self, path: str) -> Asset:
        if path not in self._assets:
            self._assets[path] = read_asset(self._open(path), path)
        return self._assets[path]

    def _open(self, path: str) -> BinaryIO:
        stream = self.enter_context(self._snapshot.open_stream(path))
        if stream.seek(0, io.SEEK_END) > _LARGEST_READ_WHOLE:
            return stream
        stream.seek(0)
        return self.enter_context(io.BytesIO(stream.read()))

    def load_dependency(self, path: str) -> Asset:
        """Decodes at once what other assets read, so that any damage is blamed on this file."""
        try:
            asset = self.load(path)
            struct_data = (item for item in asset.objects if item.class_name == "UserDefinedStructEditorData")
            for item in filter(None, (asset.main, *struct_data, *map(asset.class_defaults, asset.blueprints))):
                _ = item.properties
        except ReadError as error:
            raise DependencyError(error.of(path)) from None
        return asset

    def find(self, reference: str) -> Asset | None:
        referrer = self._referrer
        for _ in range(limits.NESTING):
            path = self.lookups[reference, referrer] = self._catalogue.resolve(reference, referrer)
            if path is None:
                return None
            try:
                asset = self.load_dependency(path)
            except DependencyError as error:
                is_given_up = path in self._catalogue.unjudged and not error.failure.pointer
                if error.failure.rule == UnsupportedError.rule or is_given_up:
                    return None  # It never will be readable, so nothing should wait for it.
                raise
            if asset.main is None or asset.main.class_name != "ObjectRedirector":
                return asset
            reference, referrer = asset.destination, path
        return None
