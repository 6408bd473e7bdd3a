"""A change, in the words that its author would use. Every form of report shares them."""

from collections import Counter
from collections.abc import Callable, Iterator

from flxgate.comparison.model import Action, Aspect, AssetChange, Change, Status
from flxgate.exports.diffs import first_difference
from flxgate.phrases import counted, plural_of, printable, size_in_words
from flxgate.project.paths import file_stem

SIGNS = {Action.ADDED: "+", Action.REMOVED: "-", Action.CHANGED: "~"}

Quote = Callable[[str], str]
"""Makes users' text safe for one form of report."""

_LONGEST_VALUE = 400
_LONGEST_DETAILS = 2400
_LEAD_IN = 40
_MADE_OF_VALUES = ("asset", "defaults", "settings", "class")
_NOUNS = {
    "added-component": "component template",
    "inherited-component": "inherited component",
    "local": "local variable",
    "get": "Get node",
    "expression": "node",
}
_MOST_CHANGES = 200
_MOST_CHANGES_OF_NEW_DATA = 20
_RANKS = [Status.UNREAD, Status.DELETED, Status.MODIFIED, Status.RENAMED, Status.ADDED, Status.RESAVED]


def clipped(text: str, longest: int = _LONGEST_VALUE) -> str:
    return f"{text[:longest]}..." if len(text) > longest else text


def clipped_pair(old: str, new: str) -> tuple[str, str]:
    """Two long values can start alike, and must not be cut before they differ."""
    same = first_difference(old, new)
    if same > _LONGEST_VALUE - _LEAD_IN and max(len(old), len(new)) > _LONGEST_VALUE:
        old, new = (f"...{text[same - _LEAD_IN :]}" for text in (old, new))
    return clipped(old), clipped(new)


def sentence(change: Change, quote: Quote) -> str:
    """Without its action, which a sign shows."""
    shown = change.shown
    change = change._replace(name=shown.name, field=shown.field, old=shown.old, new=shown.new)
    name = quote(clipped(change.name or ""))
    # A kind is flxgate's own word.
    subject = f"{noun_of(change.kind)} {name}" if change.name else noun_of(change.kind)
    if change.name and change.kind in ("class", "defaults", "settings", "data") and change.kind in change.name.lower():
        subject = name
    if change.action is not Action.CHANGED:
        details = change.new or change.old or ""
        # A node's wires come last, and are needed to make it again.
        details = details if change.is_of_node else clipped(details, _LONGEST_DETAILS)
        return f"{subject}: {quote(details)}" if details else subject
    field = quote(clipped(change.field or ""))
    old, new = map(quote, clipped_pair(change.old or "", change.new or ""))
    if change.aspect is Aspect.NAME and change.field == "name":
        return f"{subject}: renamed from {old}"
    if change.aspect is Aspect.EFFECT:
        return f"{subject}: {change.field}"
    if change.which:
        new += f", {quote(clipped(change.which))}"
    if change.distance:
        return f"{subject} moved {_length(change.distance)}, from {old} to {new}"
    if change.aspect is Aspect.PIN:
        return f"{subject}: has a new pin {field}, {new}" if change.new else f"{subject}: lost its pin {field}, {old}"
    pin = f"{field} " if change.field else ""  # A plain exec pin has no name.
    if change.aspect in (Aspect.TARGET, Aspect.SOURCE) and change.old == change.new:
        return f"{subject}: {pin}is wired to another node of the same name, {new}"
    if change.aspect is Aspect.TARGET:
        now = f"now goes to {new}" if change.new else "now goes nowhere"
        return f"{subject}: {pin}{now}" + (f" (was {old})" if change.old else "")
    if change.aspect is Aspect.SOURCE:
        return f"{subject}: {pin}now comes from {new}" + (f" (was {old})" if change.old else "")
    if {change.old, change.new} == {change.field, None}:  # A flag, such as `pure`.
        return f"{subject}: is {'now' if change.new else 'no longer'} marked {field}"
    if change.old is None:
        return f"{subject}: {field} is now {new}"
    return f"{subject}: {field} was {old}" + (", and is no longer set" if change.new is None else f", is {new}")


def noun_of(kind: str) -> str:
    return _NOUNS.get(kind, kind)


def by_place(changes: list[Change]) -> list[tuple[str, list[Change]]]:
    """Under the graph and the event, or the part of the asset, that they are in."""
    groups: dict[str, dict[str, list[Change]]] = {"": {}}
    for change in changes:
        where = f"{change.where}, inside {change.inside}" if change.inside else change.where or ""
        groups.setdefault(where, {}).setdefault(change.event, []).append(change)
    return [
        (f"{where} > {event}" if event else where, of_event)
        for where, events in groups.items()
        for event, of_event in events.items()
    ]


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
    return ", ".join([*phrases, "and more"] if len(ranked) > len(phrases) else phrases)


def outcome(asset: AssetChange, quote: Quote) -> str:
    """What happened to an asset, in a line."""
    if asset.failure:
        failure = asset.failure
        cause = f"{failure.cause}. Add --fetch-lfs" if failure.pointer and not failure.mend else failure.explanation
        if failure.path not in (asset.path, asset.old_path):
            cause = f"it needs {failure.path}: {cause}"
        return f"not read: {quote(cause)}"
    status = f"renamed from {quote(asset.old_path)}" if asset.old_path else str(asset.status)
    if asset.status is Status.RESAVED:
        status += ", with no change but noise or layout"
    engines = "saved by Unreal {}, and before by {}".format(*reversed(asset.engines)) if asset.engines else ""
    # Every asset has these parts, so it is no news that they come and go with it.
    changes = [item for item in asset.changes if item.kind not in _MADE_OF_VALUES or item.action is Action.CHANGED]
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


def has_logic(asset: AssetChange) -> bool:
    return any(change.kind in ("node", "class") for change in asset.changes)


def listed(asset: AssetChange, *, is_alone: bool) -> tuple[list[Change], int]:
    """The changes that get a line, and how many more there are. No asset may bury the others of a diff.

    The outcome is all that is told of a deleted asset, and of new art among other assets.
    """
    changes, most = asset.changes, _MOST_CHANGES
    if asset.status is Status.DELETED:
        return [], 0
    if is_alone:
        return changes, 0
    if asset.class_name == "ObjectRedirector" and asset.status is Status.MODIFIED:
        # What it held has moved, and is compared at its new path.
        kept = [change for change in changes if change.action is not Action.REMOVED]
        return kept, len(changes) - len(kept)
    if asset.status is Status.ADDED and not has_logic(asset):
        kinds = {change.kind for change in changes}
        if "data" in kinds and kinds.isdisjoint(("expression", "actor")):
            return [], 0
        most = _MOST_CHANGES_OF_NEW_DATA
    if len(changes) <= most:
        return changes, 0
    # Logic is kept before data, and data before bytes that are not decoded.
    ranked = sorted(range(len(changes)), key=lambda n: (not changes[n].is_of_node, changes[n].kind == "data"))
    return [changes[place] for place in sorted(ranked[:most])], len(changes) - most


def by_importance(assets: list[AssetChange]) -> list[AssetChange]:
    """What could not be read and what is gone, then edits, logic before data and large before small."""

    def rank(asset: AssetChange) -> tuple[object, ...]:
        status = Status.MODIFIED if asset.status is Status.RENAMED and len(asset.changes) > 1 else asset.status
        edits = sum(change.kind != "data" for change in asset.changes)
        return _RANKS.index(status), not has_logic(asset), -edits, asset.path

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
    return f"{count} {noun_of(kind) if count == 1 else plural_of(noun_of(kind))}"


def _length(centimetres: float) -> str:
    return f"{centimetres:.3g} cm" if centimetres < 100 else f"{centimetres / 100:,.1f} m".replace(".0 m", " m")


def change_lines(changes: list[Change], *, with_ids: bool = False) -> Iterator[tuple[Action | None, str]]:
    """Lines for a terminal, each with its action. A line that names a place has none."""
    for where, group in by_place(changes):
        if where:
            yield None, f"in {printable(where)}"
        for change in group:
            line = f"{'  ' if where else ''}{SIGNS[change.action]} {sentence(change, printable)}"
            yield change.action, f"{line} [{change.id}]" if with_ids and change.kind == "node" else line
