"""Puts bytes through a reader and all that follows it. ReadError is the only failure allowed.

These go beneath the catch-all that turns an unforeseen failure into a finding.
"""

import contextlib
import io

from flxgate.checks.registry import INSPECTIONS
from flxgate.errors import ReadError
from flxgate.index.library import read_asset
from flxgate.kinds.kind import Subject
from flxgate.kinds.registry import read_views
from flxgate.rooms import settings
from flxgate.snapshot.base import read_text
from flxgate.unreal.contents import read_contents
from flxgate.unreal.cpp.headers import read_header
from flxgate.unreal.cpp.literals import read_literals
from flxgate.unreal.ini_mentions import read_ini_mentions
from flxgate.unreal.library import EmptyLibrary
from flxgate.unreal.outline import outline
from flxgate.unreal.redirect_lines import read_redirects
from flxgate.unreal.redirects import Redirects
from tests.support.no_project import NoProject


def _export(data, path):
    with contextlib.suppress(ReadError):
        asset = read_asset(io.BytesIO(data), path)
        for _, view in read_views(Subject(asset, "Asset", path, NoProject())):
            for text in (*view.files().values(), view.text(for_diff=False)):
                assert b"\r" not in text.encode()
            view.facts()
            list(view.differences(view))
            for written in view.graphs():
                for _, inspect in INSPECTIONS:
                    list(inspect(written.graph))
        read_contents(asset)
        outline(asset, EmptyLibrary())


def package(data):
    _export(data, "Asset.uasset")


def t3d(data):
    _export(data, "Asset.t3d")


def ini(data):
    text = read_text(io.BytesIO(data), len(data), "replace")
    settings.room_classes(settings.class_parents_in_ini(text), [])
    read_ini_mentions(text)
    Redirects(read_redirects(text)).path("/Game/Asset.Asset_C")
    with contextlib.suppress(ReadError):
        settings.read_sizes(text)


def cpp(data):
    text = read_text(io.BytesIO(data), len(data), "replace")
    with contextlib.suppress(ReadError):
        read_literals(text)
        read_header(text)


TARGETS = {"package": package, "t3d": t3d, "ini": ini, "cpp": cpp}
