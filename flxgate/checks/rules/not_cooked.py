"""Content that the packaged game needs, and that the cook will not give it."""

from collections.abc import Iterable, Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.causes import with_cause
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place
from flxgate.checks.rule import Rule
from flxgate.names.earlier import Earlier
from flxgate.names.references import Row
from flxgate.phrases import first_few
from flxgate.project.config import ERROR, WARNING
from flxgate.unreal.cook_settings import CookSettings
from flxgate.unreal.symbols import How, Sort
from flxgate.walks import chain_to, reached_from

# Before this version a package does not say which of its references only the editor follows.
_FIRST_WITH_MARKS = 426
_MOST_USERS = 5


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from _starts(evidence)
    if evidence.cook.leaves_anything_out:
        yield from _never_cooked(evidence)
    if _lists_its_roots(evidence):
        yield from _maps_opened_by_name(evidence)


def effect(change: Earlier) -> Effect:
    then, now = (_terms(side.index.cook_settings.values()) for side in (change.before, change.now))
    return Effect(Reach.EVERYTHING, "changes what is cooked") if then != now and any(now) else Effect()


def wants(evidence: Evidence) -> set[str]:
    """Whether a package ships rests on the whole graph, so all of it is wanted once a change puts that in question."""
    cook, index, touched = evidence.cook, evidence.index, evidence.changes.touched
    starts = (row for row in evidence.audit.references.starts if row.source in touched)
    wanted = {file for row in starts if (file := index.catalogue.resolve(row.reference.name, row.source))}
    if cook.leaves_anything_out:
        earlier = evidence.base.surveys if evidence.base else {}
        surveys = ((path, earlier.get(path), index.surveys[path]) for path in touched & index.surveys.keys())
        changed = (path for path, then, now in surveys if then is None or then.packages != now.packages)
        reached = reached_from(changed, cook.loads.in_game)
        wanted.update(reached)
        if any(cook.may_be_never_cooked(path) for path, before in reached.items() if before):
            return set(cook.packages)
    if _lists_its_roots(evidence):
        listed = {cook.map_named(entry.path, file) for file, item in cook.settings.items() for entry in item.maps}
        opened = {
            cook.map_named(row.reference.name, row.source) for row in _openings(evidence) if row.source in touched
        }
        if opened - listed - {""}:
            return set(cook.packages)
    return wanted


def _terms(settings: Iterable[CookSettings]) -> list[object]:
    """Without their lines, the settings that can keep a package out of the cook."""
    return [
        (
            [entry.path for entry in (*item.maps, *item.all_maps, *item.always, *item.never)],
            [scan[:-1] for scan in item.scans],
            {"bcookall", "bcookmapsonly", "bonlycookproductionassets"}.intersection(item.flags),
        )
        for item in settings
        if item.maps or item.all_maps or item.always or item.never or item.scans
    ]


def _starts(evidence: Evidence) -> Iterator[Finding]:
    cook, index = evidence.cook, evidence.index
    for file, settings in cook.settings.items():
        if index.project.excludes(file):
            continue
        for key, path, line in settings.starts:
            found = index.catalogue.resolve(path, file)
            if found and index.is_redirector(found):
                target = index.surveys[found].parent
                message = f"{key} names {found}, which is only a redirector, so the cook fails. Write {target} here."
                yield Finding(file, message, line, found, key.lower())
            elif found and (reason := cook.never_cooked(found)):
                message = (
                    f"{key} names {found}, which {reason} keeps out of the packaged game. Move it, or name another."
                )
                yield Finding(file, message, line, found, key.lower())


def _never_cooked(evidence: Evidence) -> Iterator[Finding]:
    cook, index = evidence.cook, evidence.index
    for target in sorted(path for path in cook.packages if cook.may_be_never_cooked(path)):
        reason = cook.never_cooked(target)
        hard = (path for path in evidence.audit.references.users_of(target) if target in cook.loads.hard(path))
        users = sorted(path for path in hard if not cook.never_cooked(path) and path in cook.shipped)
        if not (reason and users) or _has_only_macros(target, evidence):
            continue
        root = cook.roots.get(chain_to(users[0], cook.shipped)[0]) or cook.takes_everything
        state = f"It is never cooked, because of {reason}, and content that ships needs it."
        mend = "Move it to a folder that is cooked, or take the references out."
        places = tuple(Place(user, None, f"needs {target}") for user in users)
        is_certain = any(not 0 < index.surveys[user].engine < _FIRST_WITH_MARKS for user in users)
        yield Finding(
            target,
            f"{state} Needed by {first_few(users, _MOST_USERS)}, which ships through {root}. {mend}",
            source=users[0],
            subject=target.lower(),
            users=tuple(users),
            cause=Cause(str(reason), f"Content that ships needs what {reason} keeps out of the cook. {mend}", places),
            severity="" if is_certain else WARNING,
        )


def _has_only_macros(path: str, evidence: Evidence) -> bool:
    """A macro is copied into its user, though the library is often marked as one that the game needs."""
    members = [member for item in evidence.audit.declarations.in_file(path) for member in item.type.members]
    return bool(members) and all(member.sort is Sort.MACRO for member in members)


def _lists_its_roots(evidence: Evidence) -> bool:
    return any(item.maps or item.all_maps or item.always or item.scans for item in evidence.cook.settings.values())


def _openings(evidence: Evidence) -> list[Row]:
    """C++ is searched only if it, or the settings, have changed, or if everything is listed."""
    references, touched = evidence.audit.references, evidence.changes.touched
    is_wide = evidence.wants_every_file or not touched.isdisjoint(evidence.cook.settings)
    rows = (
        *references.all_at_hand,
        *references.in_strings(None if is_wide else touched | set(evidence.audit.only or ())),
    )
    return [row for row in rows if row.reference.how is How.OPEN]


def _maps_opened_by_name(evidence: Evidence) -> Iterator[Finding]:
    cook = evidence.cook
    for source, reference in _openings(evidence):
        file = cook.map_named(reference.name, source)
        if not file or file in cook.chosen or cook.takes_everything or file in cook.shipped:
            continue
        if source in evidence.index.surveys and source not in cook.shipped:
            continue
        state = (
            f"{file} is not cooked, as the settings list what is and nothing there refers to it. Add it to MapsToCook."
        )
        for site in reference.sites:
            finding = with_cause(evidence, source, site, f'opens "{reference.name}" by name', file, state)
            yield finding._replace(severity=WARNING)


RULE = Rule(
    "not-cooked",
    ERROR,
    why="An asset that ships needs content that is never cooked, or a default map or class names a redirector. It is a "
    "warning for a map that is opened by name and not cooked.",
    mend="Move the content, or take the reference out. In the config, name the asset itself, or list the map.",
    check=check,
    effect=effect,
    wants=wants,
    is_blamed=True,
)
