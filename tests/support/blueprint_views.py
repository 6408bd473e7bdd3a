"""Exports a Blueprint without a project on disk."""

import io

from flxgate.blueprints.export import export_blueprint
from flxgate.blueprints.stored import read_blueprint
from flxgate.index.library import read_asset
from flxgate.unreal.library import EmptyLibrary
from tests.support.dump_writer import to_dump
from tests.support.package_writer import to_package


def export_of_bytes(data, file="BP.uasset"):
    blueprint = read_blueprint(read_asset(io.BytesIO(data), file))
    return blueprint and export_blueprint(blueprint, EmptyLibrary())


def export_of(asset, form="package"):
    return export_of_bytes(to_dump(asset).encode(), "BP.t3d") if form == "dump" else export_of_bytes(to_package(asset))


def text_of(export):
    return export.members.text + "".join(written.text for _, written in export.graphs)
