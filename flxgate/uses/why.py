"""Whether an asset ships, and through what."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.names.references import References
from flxgate.names.resolver import Resolver
from flxgate.phrases import first_few
from flxgate.project.paths import file_stem, is_map
from flxgate.shipping.cook import Cook, Reason
from flxgate.unreal.symbols import How, Sort
from flxgate.uses.assets import failures_of
from flxgate.walks import chain_to, reached_from

_FEATURE_DATA = "/Script/GameFeatures.GameFeatureData"


class Shipment(NamedTuple):
    """The answer of `flxgate why`."""

    asset: str
    ships: str
    """`yes`, `no` or `unknown`."""
    root: str
    """What takes the first of the chain into the cook. Empty if nothing is known to."""
    reasons: list[str]
    """Why it does not ship, or why that cannot be told."""
    chain: list[str]
    holders: list[str]
    """For each step of the chain, what holds the reference."""
    start: str
    """The asset that the chain was asked from, if any."""
    failures: list[Failure]


def why(asset: str, start: str, resolver: Resolver) -> Shipment:
    cook, index = Cook(resolver), resolver.index
    ships, root, chain, reasons = "yes", "", [], []
    if asset in cook.shipped:
        chain = chain_to(asset, cook.needed) if asset in cook.needed else chain_to(asset, cook.shipped)
        root = str(cook.roots.get(chain[0]) or cook.takes_everything)
    elif barred := _barred(asset, cook):
        ships, reasons = "no", [barred]
    else:
        reasons = list(_doubts(asset, cook, resolver))
        ships = "unknown" if reasons else "no"
        reasons = reasons or ["No map or folder that the settings list refers to it."]
    if start:
        before = reached_from([start], cook.loads.in_game)
        chain = chain_to(asset, before) if asset in before else []
    passed = before if start and not chain else () if ships == "yes" else cook.shipped
    holders = [cook.loads.holders(user).get(path, [""])[0] for user, path in pairwise(chain)]
    return Shipment(asset, ships, root, reasons, chain, holders, start, failures_of({asset, *passed}, index))


def _barred(asset: str, cook: Cook) -> str:
    if reason := cook.never_cooked(asset):
        return f"It is never cooked, because of {reason}."
    if cook.plugins.is_off(asset):
        return "Its plugin is switched off, or may not hold content."
    return "It is for the editor alone." if cook.is_for_the_editor(asset) else ""


def _doubts(asset: str, cook: Cook, resolver: Resolver) -> Iterator[str]:
    index = resolver.index
    if unread := sorted(path for path in cook.shipped if cook.loads.survey(path) is None):
        yield f"{first_few(unread, 3)} may refer to it, and could not be read."
    for file, settings in cook.settings.items():
        yield from (f"{Reason(entry.key, file, entry.line)} may add to the cook." for entry in settings.hooks[:1])
    if hooks := [file for file, symbols in resolver.declarations.strings.items() if symbols.hooks_cook]:
        yield f"{first_few(hooks, 3)} may add to the cook."
    if features := [path for path, survey in index.surveys.items() if survey.class_path == _FEATURE_DATA]:
        yield f"The game feature of {first_few(features, 3)} may add to the cook."
    # The cook takes what a setting names if the setting's property is a soft path, which only its class can say.
    ini_files = (*index.project.ini_files, *index.project.deeper_ini_files)
    for file, reference in References(index).in_strings(
        [path for path in ini_files if "editor" not in file_stem(path).lower()]
    ):
        named = index.catalogue.resolve(reference.name, file) if reference[:2] == (Sort.PACKAGE, How.NAME) else None
        if (
            named
            and named not in cook.shipped
            and not is_map(named)
            and asset in reached_from([named], cook.loads.in_game)
        ):
            yield f"{Reason('The setting', file, reference.sites[0].line)} names {named}, and may have it cooked."
