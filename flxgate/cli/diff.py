"""`flxgate diff`"""

import filecmp
import os
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED, wants_colour
from flxgate.cli.indexing import open_indexer
from flxgate.cli.page_file import PageFile
from flxgate.cli.path_arguments import expanded_to_one
from flxgate.comparison.assets import Sides, asset_change, compare_assets
from flxgate.comparison.model import AssetChange, Contents
from flxgate.comparison.revisions import open_range
from flxgate.comparison.versions import Version
from flxgate.errors import Failure, FatalError
from flxgate.shipping.growth import with_growth
from flxgate.snapshot.locate import open_surroundings, real_place, require_repository


class Options(NamedTuple):
    """The command line of `diff`."""

    folder: Path
    revisions: list[str]
    paths: list[str]
    staged: bool
    files: list[str] | None
    format: str
    html: str | None
    fetch_lfs: bool


def run(options: Options) -> int:
    page = PageFile(options.folder, options.html) if options.html else None
    assets, title = _of_files(options.files, options) if options.files else _of_revisions(options)
    sys.stdout.write(_report(assets, options.format))
    if page:
        from flxgate.reports.review.pages import diff_page

        page.write(diff_page(assets, title))
    return FAILED if any(asset.failure for asset in assets) else PASSED


def _of_revisions(options: Options) -> tuple[list[AssetChange], str]:
    git = require_repository(options.folder, "Use `flxgate diff --files OLD NEW`")
    old, new, paths, title = open_range(git, options.folder, options.revisions, options.paths, is_staged=options.staged)
    indexer = open_indexer(new)
    sides = Sides(Version(old, indexer), Version(new, indexer), is_drawn=bool(options.html))
    assets = compare_assets(sides, paths, fetch_lfs=options.fetch_lfs)
    assets = with_growth(assets, sides, fetch_lfs=options.fetch_lfs)
    indexer.cache.save()
    return assets, title


def _of_files(names: list[str], options: Options) -> tuple[list[AssetChange], str]:
    if options.revisions or options.paths or options.staged or options.fetch_lfs:
        raise FatalError("--files takes two files, and no revision, path, --staged or --fetch-lfs")
    names = [expanded_to_one(options.folder, name) for name in names]
    before, after = (_read(name, options.folder) for name in names)
    if before is None and after is None:
        raise FatalError("--files needs at least one file")
    old_file, new_file = (options.folder / name for name in names)
    is_same = before is not None and after is not None and filecmp.cmp(old_file, new_file, shallow=False)
    path = names[0] if after is None else names[1]
    asset = asset_change(None, Path(path).as_posix(), before, after, bool(options.html), for_review=True)
    return [] if is_same and not asset.failure else [asset], " to ".join(names)


def _read(name: str, folder: Path) -> Contents | Failure | None:
    if name.lower() in (os.devnull, "/dev/null"):  # What `git difftool` gives for a file that was added or deleted.
        return None
    file = real_place(folder / name)
    if not file.is_file():
        raise FatalError(f"{name}: there is no such file")
    tree = open_surroundings(file, folder)
    return Version(tree, open_indexer(tree)).read_file(file, name)


def _report(assets: list[AssetChange], form: str) -> str:
    if form == "json":
        from flxgate.reports.diff_json import diff_json

        return diff_json(assets)
    if form == "markdown":
        from flxgate.reports.diff_markdown import diff_markdown

        return diff_markdown(assets)
    from flxgate.reports.diff_text import diff_text

    return diff_text(assets, colour=wants_colour())
