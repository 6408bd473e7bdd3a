"""Puts bytes through a reader and all that follows it. ReadError is the only failure allowed.

These go beneath the catch-all that turns an unforeseen failure into a finding.
"""

import contextlib
import io

from flxgate.analysis.assets import read_asset
from flxgate.blueprints.comparison import differences
from flxgate.blueprints.export import export_blueprint
from flxgate.blueprints.model import read_blueprint
from flxgate.blueprints.symbols import read_symbols
from flxgate.errors import ReadError
from flxgate.rooms import settings
from flxgate.rooms.document import write_document
from flxgate.rooms.export import export_room
from flxgate.rooms.recognition import is_room
from flxgate.snapshot.base import read_text
from flxgate.unreal.inheritance import lineage_of
from flxgate.unreal.library import EmptyLibrary
from flxgate.unreal.outline import outline


def _export(data, path):
    library = EmptyLibrary()
    with contextlib.suppress(ReadError):
        asset = read_asset(io.BytesIO(data), path)
        if blueprint := read_blueprint(asset):
            export = export_blueprint(blueprint, path, library)
            for text in export.files.values():
                assert b"\r" not in text.encode()
            read_symbols(blueprint, export)
            differences(blueprint, blueprint)
        elif is_room(lineage := lineage_of(asset, library), {}):
            write_document(export_room("Room", path, lineage, settings.default_sizes(), library).data).encode()
        outline(asset, library)


def package(data):
    _export(data, "Asset.uasset")


def t3d(data):
    _export(data, "Asset.t3d")


def ini(data):
    text = read_text(io.BytesIO(data), len(data), "replace")
    settings.room_classes(settings.class_parents_in_ini(text) | settings.class_parents_in_header(text), [])
    with contextlib.suppress(ReadError):
        settings.read_sizes(text)


TARGETS = {"package": package, "t3d": t3d, "ini": ini}
