"""Tells how a change loosens the config that judges it."""

from collections.abc import Iterator

from flxgate.project.config import ERROR, OFF, WARNING, Settings
from flxgate.project.policy import Policy

_STRICTNESS = {OFF: 0, WARNING: 1, ERROR: 2}


def loosenings(then: Settings, now: Settings, usual: dict[str, str]) -> Iterator[str]:
    """Each in a few words. `usual` has the severity of each rule that is no policy."""
    today = {policy.id: policy for policy in now.policies}
    dropped = sorted(set(then.presets) - set(now.presets))
    yield from (f"drops the preset {name}" for name in dropped)
    for policy in then.policies:
        if policy.id not in today and policy.line:
            yield f"drops {policy.id}"
        elif policy.id in today and _is_looser(policy, today[policy.id]):
            yield f"eases {policy.id}"
    before, after = dict(then.severities), dict(now.severities)
    known = {*usual, *(policy.id for policy in then.policies)}
    for rule in sorted((before.keys() | after.keys()) & known):
        old, new = (side.get(rule, usual.get(rule, ERROR)) for side in (before, after))
        if _STRICTNESS[new] < _STRICTNESS[old]:
            yield f"sets {rule} to {new}"
    yield from (f"excludes {pattern}" for pattern in now.exclude if pattern not in then.exclude)
    yield from _overrides(then, now, known)
    if now.geometry_margin > then.geometry_margin or not set(now.geometry_waivers) <= set(then.geometry_waivers):
        yield "allows rooms more geometry"


def _overrides(then: Settings, now: Settings, known: set[str]) -> Iterator[str]:
    before, after = (
        {
            (rule, path): severity
            for item in side.overrides
            for rule, severity in item.rules.items()
            for path in item.paths
        }
        for side in (then, now)
    )
    for rule, path in sorted(key for key in before.keys() | after.keys() if key[0] in known):
        # Where a side has no override, the worst is taken of it.
        old, new = before.get((rule, path), ERROR), after.get((rule, path), WARNING)
        if _STRICTNESS[new] < _STRICTNESS[old]:
            yield f"eases {rule} for {path}"


def _is_looser(then: Policy, now: Policy) -> bool:
    def selects_less(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
        return bool(new) and not (old and set(old) <= set(new))

    def allows_more(old: tuple[str, ...], new: tuple[str, ...]) -> bool:
        return bool(old) and not (new and set(new) <= set(old))

    limits = dict(now.limits)
    return (
        selects_less(then.paths, now.paths)
        or selects_less(then.classes, now.classes)
        or allows_more(then.names, now.names)
        or allows_more(then.places, now.places)
        or not set(now.exceptions) <= set(then.exceptions)
        or not set(then.forbidden_nodes) <= set(now.forbidden_nodes)
        or not set(then.forbidden_references) <= set(now.forbidden_references)
        or not set(then.required) <= set(now.required)
        or any(fact not in limits or limits[fact] > limit for fact, limit in then.limits)
    )
