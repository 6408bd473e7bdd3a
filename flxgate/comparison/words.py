"""A change, in the words that its author would use. Every form of report shares them."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, takewhile

from flxgate.comparison.model import Action, Aspect, AssetChange, Change, Status
from flxgate.phrases import counted, printable, size_in_words
from flxgate.project.paths import file_stem

SIGNS = {Action.ADDED: "+", Action.REMOVED: "-", Action.CHANGED: "~"}

Quote = Callable[[str], str]
"""Makes users' text safe for one form of report."""

_LONGEST_VALUE = 400
_LEAD_IN = 40
_MADE_OF_VALUES = ("asset", "defaults")
_RANKS = [Status.UNREAD, Status.DELETED, Status.MODIFIED, Status.RENAMED, Status.ADDED, Status.RESAVED]


def clipped(text: str) -> str:
    return f"{text[:_LONGEST_VALUE]}..." if len(text) > _LONGEST_VALUE else text


def clipped_pair(old: str, new: str) -> tuple[str, str]:
    """Two long values can start alike, and must not be cut before they differ."""
    same = sum(takewhile(bool, map(operator.eq, old, new)))
    if same > _LONGEST_VALUE - _LEAD_IN and max(len(old), len(new)) > _LONGEST_VALUE:
        old, new = (f"...{text[same - _LEAD_IN :]}" for text in (old, new))
    return clipped(old), clipped(new)


def sentence(change: Change, quote: Quote) -> str:
    """Without its action, which a sign shows."""
    name = quote(clipped(change.name or ""))
    # A kind is flxgate's own word.
    subject = f"{change.kind} {name}" if change.name else change.kind
    if change.name and change.kind in ("class", "defaults", "data") and change.kind in change.name.lower():
        subject = name
    if change.action is not Action.CHANGED:
        details = change.new or change.old or ""
        # A node's wires come last, and are needed to make it again.
        return f"{subject}: {quote(details if change.is_of_node else clipped(details))}" if details else subject
    field = quote(clipped(change.field or ""))
    old, new = map(quote, clipped_pair(change.old or "", change.new or ""))
    if change.which:
        new += f", {quote(clipped(change.which))}"
    if change.distance:
        return f"{subject} moved {_length(change.distance)}, from {old} to {new}"
    if change.aspect is Aspect.PIN:
        return f"{subject}: has a new pin {field}, {new}" if change.new else f"{subject}: lost its pin {field}, {old}"
    if change.aspect in (Aspect.TARGET, Aspect.SOURCE) and change.old == change.new:
        return f"{subject}: {field} is wired to another node of the same name, {new}"
    if change.aspect is Aspect.TARGET:
        now = f"now goes to {new}" if change.new else "now goes nowhere"
        return f"{subject}: {field} {now}" + (f" (was {old})" if change.old else "")
    if change.aspect is Aspect.SOURCE:
        return f"{subject}: {field} now comes from {new} (was {old})"
    if {change.old, change.new} == {change.field, None}:  # A flag, such as `pure`.
        return f"{subject}: is {'now' if change.new else 'no longer'} marked {field}"
    if change.old is None:
        return f"{subject}: {field} is now {new}"
    return f"{subject}: {field} was {old}" + (", and is no longer set" if change.new is None else f", is {new}")


def by_place(changes: list[Change]) -> list[tuple[str, list[Change]]]:
    """Under the graph, or the part of the asset, that they are in."""
    places = {where: rank for rank, where in enumerate(dict.fromkeys([None, *(change.where for change in changes)]))}
    ordered = sorted(changes, key=lambda change: places[change.where])
    return [(where or "", list(group)) for where, group in groupby(ordered, key=lambda change: change.where)]


def tally(changes: list[Change]) -> str:
    """Such as `3 nodes added, 1 row changed`."""
    changes = [
        change._replace(kind="value", id=None) if change.kind in _MADE_OF_VALUES and change.field else change
        for change in changes
    ]
    parts = {(change.kind, change.action, change.where, change.id or change.key) for change in changes}
    counts = Counter((kind, action) for kind, action, *_ in parts)
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    phrases = [f"{_plural(count, kind)} {action}" for (kind, action), count in ranked[:4]]
    return ", ".join(phrases + ["and more"] * (len(ranked) > len(phrases)))


def outcome(asset: AssetChange, quote: Quote) -> str:
    """What happened to an asset, in a line."""
    if asset.failure:
        failure = asset.failure
        cause = ". ".join(filter(None, [failure.cause, failure.mend or "Add --fetch-lfs" * bool(failure.pointer)]))
        if failure.path not in (asset.path, asset.old_path):
            cause = f"it needs {failure.path}: {cause}"
        return f"not read: {quote(cause)}"
    status = f"renamed from {quote(asset.old_path)}" if asset.old_path else str(asset.status)
    if asset.status is Status.RESAVED:
        status += ", with no change but noise or layout"
    engines = "saved by Unreal {}, and before by {}".format(*reversed(asset.engines)) if asset.engines else ""
    changes = [change for change in asset.changes if change.kind != "asset" or change.action is Action.CHANGED]
    return "; ".join(filter(None, [status, tally(changes), engines, _growth(asset, quote)]))


def _growth(asset: AssetChange, quote: Quote) -> str:
    if asset.growth is None:
        return ""
    old, new, through, holder, is_partial = asset.growth
    name = file_stem(through)
    way = (
        f"its {quote(holder)}"
        if name in holder
        else f"{quote(name)}, in its {quote(holder)}"
        if holder
        else quote(name)
    )
    return f"now loads {'at least ' if is_partial else ''}{size_in_words(new)}, was {size_in_words(old)}, through {way}"


def is_told_by_outcome(asset: AssetChange) -> bool:
    """All that a new or deleted asset holds would drown the edits."""
    return asset.status in (Status.ADDED, Status.DELETED)


def by_importance(assets: list[AssetChange]) -> list[AssetChange]:
    """What could not be read and what is gone, then edits, logic before data and large before small."""

    def rank(asset: AssetChange) -> tuple[object, ...]:
        status = Status.MODIFIED if asset.status is Status.RENAMED and len(asset.changes) > 1 else asset.status
        has_logic = any(change.kind == "node" for change in asset.changes)
        edits = sum(change.kind != "data" for change in asset.changes)
        return _RANKS.index(status), not has_logic, -edits, asset.path

    return sorted(assets, key=rank)


def totals(assets: list[AssetChange]) -> str:
    counts = Counter(asset.status for asset in assets)
    parts = [
        f"{counts[status]} {'not read' if status is Status.UNREAD else status}" for status in _RANKS if counts[status]
    ]
    return f"{counted(len(assets), 'assets')}: {', '.join(parts)}." if assets else "No asset differs."


def _plural(count: int, kind: str) -> str:
    if kind == "data":
        return counted(count, "pieces") + " of data"
    plural = f"{kind[:-1]}ies" if kind.endswith(("ry", "ty", "fy")) else f"{kind}s"
    return f"{count} {kind if count == 1 else plural}"


def _length(centimetres: float) -> str:
    return f"{centimetres:.3g} cm" if centimetres < 100 else f"{centimetres / 100:,.1f} m".replace(".0 m", " m")


def change_lines(changes: list[Change], *, with_ids: bool = False) -> Iterator[tuple[Action | None, str]]:
    """Lines for a terminal, each with its action. A line that names a place has none."""
    for where, group in by_place(changes):
        if where:
            yield None, f"in {printable(where)}"
        for change in group:
            line = f"{'  ' * bool(where)}{SIGNS[change.action]} {sentence(change, printable)}"
            yield change.action, f"{line} [{change.id}]" if with_ids and change.kind == "node" else line
