"""The answer of `flxgate deps`, for people and for scripts."""

import json

from flxgate.phrases import counted, printable_text, size_in_words
from flxgate.project.paths import file_stem
from flxgate.uses.deps import Deps

_MOST_BRANCHES, _MOST_PACKAGES = 8, 15


def deps_json(deps: Deps) -> str:
    weight = deps.weight
    packages = [{"path": path, "bytes": size, "via": weight.before[path]} for path, size in heaviest_first(deps)]
    return json.dumps({"asset": weight.asset, "bytes": weight.total, "packages": packages}, indent=2) + "\n"


def heaviest_first(deps: Deps) -> list[tuple[str, int]]:
    """Without the asset itself."""
    return sorted(
        (item for item in deps.weight.sizes.items() if item[0] != deps.weight.asset),
        key=lambda item: (-item[1], item[0]),
    )


def summary(deps: Deps) -> str:
    weight = deps.weight
    loads = "may load" if deps.is_soft else "loads"
    own, others = size_in_words(weight.sizes[weight.asset]), counted(len(weight.sizes) - 1, "other packages")
    return f"{file_stem(weight.asset)} {loads} {size_in_words(weight.total)}: {own} of its own, and {others}."


def notes(deps: Deps) -> list[str]:
    lines = ["Sizes are those on disk, not in memory. The engine's own content is not counted."]
    if deps.actors_left_out:
        lines.append(f"Add --soft for the {counted(deps.actors_left_out, 'files')} in which its actors are kept apart.")
    return lines


def held_by(deps: Deps, path: str) -> str:
    return ", ".join(f"its {words}" for words in deps.holders.get(path, ()))


def deps_text(deps: Deps) -> str:
    lines, packages = [summary(deps)], heaviest_first(deps)
    if deps.branches:
        lines += ["", f"{'Cutting saves':>13}  {'It brings':>9}  Reference"]
    for path, brings, saves in deps.branches[:_MOST_BRANCHES]:
        lines.append(f"{size_in_words(saves):>13}  {size_in_words(brings):>9}  {path}")
        if holders := held_by(deps, path):
            lines.append(f"{'':28}through {holders}")
    if (more := len(deps.branches) - _MOST_BRANCHES) > 0:
        lines.append(f"{'':26}and {counted(more, 'more references')}")
    if packages:
        lines += ["", "The heaviest packages:"]
    for path, size in packages[:_MOST_PACKAGES]:
        lines.append(f"{size_in_words(size):>13}  {path}, through {file_stem(deps.weight.before[path])}")
    if (more := len(packages) - _MOST_PACKAGES) > 0:
        lines.append(f"{'':15}and {more} more, which --format json lists")
    return printable_text((*lines, "", *notes(deps)))
