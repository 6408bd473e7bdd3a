"""Compares every asset that differs between two versions of a repository."""

from collections.abc import Collection
from typing import NamedTuple

from flxgate.comparison.contents import compare_contents, review_contents
from flxgate.comparison.model import AssetChange, Contents, Status
from flxgate.comparison.renames import find_renames
from flxgate.comparison.versions import Version
from flxgate.errors import Failure
from flxgate.workers import run_all

_SECONDS_PER_ASSET = 0.02


class Sides(NamedTuple):
    """The two versions, and whether a page is to draw them."""

    old: Version
    new: Version
    is_drawn: bool = False


def compare_assets(sides: Sides, paths: Collection[str], *, fetch_lfs: bool = False) -> list[AssetChange]:
    """`paths` are the files that differ. Those that are no assets are passed over."""
    old, new, _ = sides
    in_old, in_new = ({path for path in paths if version.has_asset(path)} for version in (old, new))
    for version, assets in ((old, in_old), (new, in_new)):
        version.prepare(assets)
        if fetch_lfs:
            version.fetch(assets)
    renames = find_renames(old, new, in_old, in_new)
    pairs: list[tuple[str | None, str | None]] = [
        (renames.get(path) or (path if path in in_old else None), path) for path in in_new
    ]
    pairs += [(path, None) for path in in_old - in_new - set(renames.values())]
    pairs.sort(key=lambda pair: pair[1] or pair[0] or "")
    results = _compare_all(sides, pairs)
    # Labels and parent classes come from other files, and what those need is known only once they are here.
    while fetch_lfs and old.fetch(_wanted(results)) | new.fetch(_wanted(results)):
        again = [place for place, result in enumerate(results) if result.failure]
        for place, result in zip(again, _compare_all(sides, [pairs[place] for place in again]), strict=True):
            results[place] = result
    return results


def asset_change(
    old_path: str | None,
    path: str,
    before: Contents | Failure | None,
    after: Contents | Failure | None,
    is_drawn: bool,
    *,
    for_review: bool = False,
) -> AssetChange:
    """`old_path` is set if the asset was renamed. Without `for_review`, the changes are those that a merge sees."""
    if isinstance(before, Failure) or isinstance(after, Failure):
        failure = after if isinstance(after, Failure) else before if isinstance(before, Failure) else None
        class_name = next((side.class_name for side in (after, before) if isinstance(side, Contents)), None)
        return AssetChange(path, old_path, class_name, Status.UNREAD, [], failure=failure)
    changes, drawable = (review_contents if for_review else compare_contents)(before, after)
    engines = None
    if before and after:
        status = Status.RENAMED if old_path else Status.MODIFIED if changes else Status.RESAVED
        engines = (
            (before.engine, after.engine) if before.engine != after.engine and before.engine and after.engine else None
        )
    else:
        status = Status.ADDED if after else Status.DELETED
    class_name = next((side.class_name for side in (after, before) if side), None)
    return AssetChange(path, old_path, class_name, status, changes, engines, drawable=drawable if is_drawn else None)


def _compare_all(sides: Sides, pairs: list[tuple[str | None, str | None]]) -> list[AssetChange]:
    # A graph is a web of objects, which costs more to hand back from a worker than to read.
    return list(run_all(_compare, sides, pairs, 0 if sides.is_drawn else _SECONDS_PER_ASSET))


def _compare(sides: Sides, pair: tuple[str | None, str | None]) -> AssetChange:
    old_path, path = pair
    before = sides.old.read(old_path) if old_path else None
    after = sides.new.read(path) if path else None
    renamed_from = old_path if path and old_path != path else None
    return asset_change(renamed_from, path or old_path or "", before, after, sides.is_drawn, for_review=True)


def _wanted(results: list[AssetChange]) -> set[str]:
    return {result.failure.path for result in results if result.failure and result.failure.pointer}
