"""Opens a project's files as assets, and notes which ones each job looked for."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from typing import BinaryIO, cast

from flxgate import limits
from flxgate.analysis.catalogue import Catalogue
from flxgate.errors import DependencyError, FatalError, ReadError, UnsupportedError
from flxgate.project.layout import DUMP_SUFFIXES, PACKAGE_SUFFIXES, file_stem
from flxgate.snapshot.base import Snapshot, read_text, refuse_conflicts
from flxgate.unreal.model import Asset
from flxgate.unreal.package.reader import read_package
from flxgate.unreal.package.summary import TAG
from flxgate.unreal.t3d.reader import read_dump


def read_asset(stream: BinaryIO, path: str) -> Asset:
    stream.seek(0)
    # `show` also takes an autosave or a backup, whatever its suffix.
    if path.lower().endswith(PACKAGE_SUFFIXES) or (not path.lower().endswith(DUMP_SUFFIXES) and stream.read(4) == TAG):
        asset = read_package(stream, file_stem(path))
    else:
        asset = read_dump(refuse_conflicts(read_text(stream, limits.TEXT_FILE_BYTES)), file_stem(path))
    asset.file = path
    return asset


def content_digest(stream: BinaryIO) -> str:
    stream.seek(0)
    return hashlib.file_digest(cast(BufferedReader, stream), "sha256").hexdigest()[:32]


@contextmanager
def one_file() -> Iterator[None]:
    """Whatever goes wrong over one file costs that file alone, and is never a pass."""
    try:
        yield
    except (ReadError, DependencyError, FatalError):
        raise
    except OSError as error:
        raise ReadError(f"reading it failed: {error.strerror}") from None
    except Exception as error:
        raise ReadError(f"flxgate failed on it ({error!r}). If the editor opens it, please report this") from None


class ProjectLibrary(ExitStack):
    """Keeps its files open until it is closed, since packages are decoded on demand."""

    def __init__(self, snapshot: Snapshot, catalogue: Catalogue, referrer: str) -> None:
        super().__init__()
        self._snapshot = snapshot
        self._catalogue = catalogue
        self._referrer = referrer
        self._assets: dict[str, Asset] = {}
        self.lookups: dict[tuple[str, str], str | None] = {}

    def load(self, path: str) -> Asset:
        if path not in self._assets:
            self._assets[path] = read_asset(self.enter_context(self._snapshot.open_stream(path)), path)
        return self._assets[path]

    def load_dependency(self, path: str) -> Asset:
        """Decodes at once what other assets read, so that any damage is blamed on this file."""
        try:
            asset = self.load(path)
            struct_data = (item for item in asset.objects if item.class_name == "UserDefinedStructEditorData")
            for item in filter(None, (asset.main, *struct_data, *map(asset.class_defaults, asset.blueprints))):
                _ = item.properties
        except ReadError as error:
            raise DependencyError(path, error) from None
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
                if isinstance(error.cause, UnsupportedError):
                    return None  # It never will be readable, so nothing should wait for it.
                raise
            if asset.main is None or asset.main.class_name != "ObjectRedirector":
                return asset
            reference, referrer = asset.destination, path
        return None
