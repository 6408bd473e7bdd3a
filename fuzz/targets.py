"""Puts bytes through a reader and all that follows it. ReadError is the only failure allowed.

These go beneath the catch-all that turns an unforeseen failure into a finding.
"""

import contextlib
import io
from functools import cache

from flxgate.checks.registry import INSPECTIONS
from flxgate.comparison.assets import asset_change
from flxgate.comparison.versions import contents_of
from flxgate.errors import ReadError
from flxgate.index import readers
from flxgate.index.library import read_asset
from flxgate.index.survey_reader import survey_stream
from flxgate.kinds.kind import Subject
from flxgate.kinds.registry import read_views
from flxgate.reports.diff_json import diff_json
from flxgate.reports.diff_markdown import diff_markdown
from flxgate.reports.diff_text import diff_text
from flxgate.reports.review.pages import diff_page
from flxgate.rooms import ini_settings, settings
from flxgate.snapshot.base import read_text
from flxgate.unreal.contents import read_table, read_values
from flxgate.unreal.cpp.headers import read_header
from flxgate.unreal.cpp.literals import read_literals
from flxgate.unreal.ini_symbols import read_ini_symbols
from flxgate.unreal.library import EmptyLibrary
from flxgate.unreal.outline import outline
from flxgate.unreal.redirect_lines import read_redirects
from flxgate.unreal.redirects import Redirects
from fuzz.seeds import seeds
from tests.support.no_project import NoProject


def _subject(data, path):
    return Subject(read_asset(io.BytesIO(data), path), "Asset", path, NoProject())


def _export(subject):
    for _, view in read_views(subject):
        for text in (*view.files().values(), view.text(for_diff=False)):
            assert b"\r" not in text.encode()
        view.facts()
        view.symbols(is_whole=True)
        list(view.differences(view))
        for written in view.graphs():
            for _, inspect in INSPECTIONS:
                list(inspect(written.graph))
    read_values(subject.asset)
    with contextlib.suppress(ReadError):  # Most assets have no rows.
        read_table(subject.asset)
    outline(subject.asset, EmptyLibrary())


@cache
def _seeds_by_class(target, path):
    """A fuzzer does not say which seed it changed, but the asset's class nearly always does."""
    return {each.class_name: each for each in (contents_of(_subject(data, path)) for data in seeds(target))}


def _compare(data, target, path):
    contents, again = (contents_of(_subject(data, path)) for _ in range(2))
    assert not asset_change(None, path, contents, again, False).changes, "it differs from itself"
    assets = [asset_change(None, path, _seeds_by_class(target, path).get(contents.class_name), contents, True)]
    for report in (diff_text, diff_markdown, diff_json):
        report(assets).encode()
    diff_page(assets, "Title").encode()


def _asset(data, target, path):
    """Each stage is tried whatever the others said, as `check`, `show` and `diff` do not all use the same ones."""
    with contextlib.suppress(ReadError):
        survey_stream(io.BytesIO(data), path)
    with contextlib.suppress(ReadError):
        _export(_subject(data, path))
    with contextlib.suppress(ReadError):
        _compare(data, target, path)


def package(data):
    _asset(data, "package", "Asset.uasset")


def t3d(data):
    _asset(data, "t3d", "Asset.t3d")


def ini(data):
    text = read_text(io.BytesIO(data), len(data), "replace")

    read_ini_symbols(text, "Config/DefaultGameplayTags.ini")
    redirects = Redirects(read_redirects(text))
    settings.room_classes(redirects.renamed_classes(), ini_settings.default_room_classes(text))
    redirects.path("/Game/Asset.Asset_C")
    redirects.home_of_contents("/Game/Asset")
    with contextlib.suppress(ReadError):
        ini_settings.read_sizes(text)


def cpp(data):
    text = read_text(io.BytesIO(data), len(data), "replace")
    with contextlib.suppress(ReadError):
        read_literals(text)
        read_header(text)


def uproject(data):
    with contextlib.suppress(ReadError):
        descriptor = readers.DESCRIPTOR.read(io.BytesIO(data), "Game.uproject")
        "".join(descriptor.plugin_directories + descriptor.installed_plugins)


TARGETS = {"package": package, "t3d": t3d, "ini": ini, "cpp": cpp, "uproject": uproject}
