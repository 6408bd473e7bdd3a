"""Tells when a change makes a Blueprint load much more."""

from flxgate.comparison.assets import Sides
from flxgate.comparison.model import AssetChange, Growth, Status
from flxgate.comparison.versions import Version
from flxgate.limits import MEGABYTE
from flxgate.shipping.loads import Loads
from flxgate.shipping.weight import Weight, branches, weigh

# It is told if it loads twice as much, or this much more. Less than a megabyte more is never told.
_MUCH_MORE = 20 * MEGABYTE
# A larger package is nearly always art, which brings little besides itself.
_LARGEST_FETCHED = 4 * MEGABYTE


def with_growth(assets: list[AssetChange], sides: Sides, *, fetch_lfs: bool) -> list[AssetChange]:
    return [asset._replace(growth=_growth(asset, sides.old, sides.new, fetch_lfs)) for asset in assets]


def _growth(asset: AssetChange, then: Version, now: Version, fetch_lfs: bool) -> Growth | None:
    path, old_path = asset.path, asset.old_path or asset.path
    if asset.status not in (Status.MODIFIED, Status.RENAMED) or not (asset.class_name or "").endswith("Blueprint"):
        return None
    if not (fresh := _imports(now, path) - _imports(then, old_path)):
        return None
    before, after = _weigh(then, old_path, fetch_lfs).total, _weigh(now, path, fetch_lfs)
    if after.total - before < max(MEGABYTE, min(before, _MUCH_MORE)):
        return None
    loads = _loads(now, path)
    named = {loads.catalogue.resolve(package, path) for package in fresh}
    heaviest = max(branches(after, loads.hard), key=lambda item: (item.path in named, item.brings))
    holder = loads.holders(path).get(heaviest.path, [""])[0]
    is_partial = any(loads.survey(item) is None for item in after.sizes)
    return Growth(before, after.total, heaviest.path, holder, is_partial)


def _imports(version: Version, path: str) -> set[str]:
    survey = version.survey(path)
    return set(survey.imports) - set(survey.editor_imports) if survey else set()


def _loads(version: Version, path: str) -> Loads:
    """It reads only the packages that it reaches."""
    return Loads(version.catalogue_of(path), version.store, {})


def _weigh(version: Version, path: str, fetch_lfs: bool) -> Weight:
    """What has just been fetched may load more, so this goes round until nothing new arrives."""
    loads = _loads(version, path)
    while True:
        weight = weigh(path, loads, loads.hard)
        absent = (item for item, size in weight.sizes.items() if size < _LARGEST_FETCHED and not loads.survey(item))
        if not (fetch_lfs and version.fetch(absent)):
            return weight
