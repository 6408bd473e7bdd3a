"""The tags that the editor saves in a package's header, so that it need not load an asset to list it."""

from collections.abc import Callable, Iterator

from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS


def read_registry(record: Record, is_wanted: Callable[[str], bool]) -> Iterator[tuple[str, str, str]]:
    """The object, the key and the value of each tag that is wanted."""
    if record.versions.ue4 >= VER_UE4_ASSETREGISTRY_DEPENDENCYFLAGS:
        record.take(8)  # offset of the dependency data
    for _ in range(record.count(12)):
        name = record.string()
        record.skip_string()  # class
        for _ in range(record.count(8)):
            if is_wanted(key := record.string()):
                yield name, key, record.string()
            else:
                record.skip_string()
