"""What a check covered, and what it left out."""

from collections import Counter
from collections.abc import Callable, Iterator

from flxgate.checks.case import Case
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import DrawnRoom, Finding, Report
from flxgate.checks.registry import RULES
from flxgate.errors import Failure, LfsMissingError, ReadError, UnsupportedError
from flxgate.phrases import first_few
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE, OFF, Config
from flxgate.project.paths import file_stem
from flxgate.rooms.grid import room_from_json
from flxgate.snapshot.git import add_command

_CAUSES = {
    ReadError.rule: "unreadable",
    UnsupportedError.rule: "cooked or too old",
    LfsMissingError.rule: "not fetched",
}

_MOST_PATTERNS, _MOST_WAYS = 5, 20

_Covers = Callable[..., bool]


def report_on(case: Case, findings: list[Finding]) -> Report:
    scope = None if case.scope is None else case.scope.union(*(finding.files for finding in findings))

    def covers(*paths: str) -> bool:
        return scope is None or not scope.isdisjoint(paths)

    report = Report(findings, {}, [], None if scope is None else [], [], _not_read(case), case.lists_everything)
    for evidence in case.evidence:
        report.rooms.extend(room for room in _drawn_rooms(evidence) if covers(room.path, room.source))
        for kind, paths in _checked_files(evidence, scope).items():
            report.checked.setdefault(kind, []).extend(paths)
        report.notes.extend(_ownerless_geometry(evidence, covers))
        if report.touched is not None:
            report.touched.extend(_touched_names(evidence))
    for path, is_ignored in case.unadded_settings:
        cause = "git ignores it" if is_ignored else "it is not in the commit"
        report.notes.append(f"{path} was not read, as {cause}. Run `{add_command(path, is_ignored=is_ignored)}`.")
    gaps = tuple(report.notes)
    report.notes.extend(_loosened(case))
    policies = (policy[:2] for item in case.evidence for policy in item.index.project.config.settings.policies)
    return report._replace(gaps=gaps, policies=tuple(policies))


def _loosened(case: Case) -> Iterator[str]:
    pairs = {
        item.index.project.config.folder: (item.base.project.config.settings, item.index.project.config.settings)
        for item in case.evidence
        if item.base
    }
    for folder, (then, now) in pairs.items():
        if then != now:
            from flxgate.policies.loosening import loosenings

            if ways := list(loosenings(then, now, {name: rule.severity for name, rule in RULES.items()})):
                yield f"This change loosens {folder}{CONFIG_FILE}, which judges it: it {first_few(ways, _MOST_WAYS)}."
    if any(BASELINE_FILE in base.changes.touched - base.changes.deleted for base in case.bases[:1]):
        yield f"This change edits {BASELINE_FILE}, which says what findings are accepted."


def rules_that_are_off(case: Case) -> Iterator[str]:
    """A note for each config that turns a rule off."""
    configs = {item.index.project.config.folder: item.index.project.config for item in case.evidence}
    for folder, config in configs.items():
        rules = (*RULES, *(policy.id for policy in config.settings.policies))
        if off := [f"{rule} {where}".strip() for rule in rules if (where := _where_off(rule, config)) is not None]:
            yield f"Rules that {folder}{CONFIG_FILE} turns off: {'; '.join(off)}."


def _where_off(rule: str, config: Config) -> str | None:
    """Empty for every path, and None for no path."""
    is_off = dict(config.settings.severities).get(rule) == OFF
    overrides = [item for item in config.settings.overrides if rule in item.rules]
    exceptions = [path for item in overrides if (item.rules[rule] == OFF) != is_off for path in item.paths]
    if exceptions:
        return f"{'except for' if is_off else 'for'} {first_few(exceptions, _MOST_PATTERNS)}"
    return "" if is_off else None


def _not_read(case: Case) -> list[tuple[str, int]]:
    """Whatever the config or the baseline says of them."""
    failures: dict[str, Failure] = {}
    for evidence in case.evidence:
        failures |= evidence.index.failures | evidence.inventory.failures | evidence.index.unread_on_demand
        failures |= {failure.path: failure for failure in evidence.geometry.failures.values()}
    counts = Counter(_CAUSES[failure.rule] for failure in failures.values()) + Counter(
        {"in no project": len(case.strays)}
    )
    return sorted(counts.items())


def _checked_files(evidence: Evidence, scope: set[str] | None) -> dict[str, list[str]]:
    inventory, unread = evidence.inventory, evidence.index.unread
    kinds = {
        "packages": [path for path in inventory.project.packages if path not in unread],
        "dumps": [path for path in inventory.project.dumps if path not in unread],
        "blueprints": list(inventory.blueprints.names),
        "geometry": [path for path, measured in evidence.geometry.measured.items() if measured.verdicts],
        "rooms": [entry.source if entry.asset else entry.path for entry in inventory.rooms.entries],
    }
    exports = [export for export in inventory.exports if export.exists]
    if scope is not None:
        failures = evidence.index.unread_on_demand
        code_and_config = [path for path in inventory.project.code_and_config if path not in failures]
        kinds["C++ files"] = [path for path in code_and_config if not path.lower().endswith(".ini")]
        kinds["ini files"] = [path for path in code_and_config if path.lower().endswith(".ini")]
        kinds = {kind: [path for path in paths if path in scope] for kind, paths in kinds.items()}
        exports = [export for export in exports if export.path in scope or export.source in scope]
    return kinds | {"exports": [export.path for export in exports]}


def _drawn_rooms(evidence: Evidence) -> list[DrawnRoom]:
    rooms = evidence.inventory.rooms
    files: dict[str, list[str]] = {path: [] for path in rooms.data}
    footprints: dict[str, list[list[float]]] = {path: [] for path in rooms.data}
    for file, measured in evidence.geometry.measured.items():
        for path, verdict in measured.verdicts.items():
            files[path].append(file)
            footprints[path] += verdict.footprint
    sources = {entry.path: entry.source for entry in rooms.entries}
    return [
        DrawnRoom(path, sources[path], room_from_json(data), files[path], footprints[path])
        for path, data in rooms.data.items()
    ]


def _touched_names(evidence: Evidence) -> list[str]:
    touched, inventory = evidence.changes.touched, evidence.inventory
    names = set()
    for folder in inventory.folders:
        paths = [
            *filter(folder.holds, touched),
            *(export.path for export in folder.exports if export.source in touched),
        ]
        names |= {f"{folder.label} {folder.name_at(path)}" for path in paths}
        if not folder.is_committed:
            names |= {f"{folder.label} {folder.names[source]}" for source in touched & folder.names.keys()}
    exported = {path for folder in inventory.folders for path in (*folder.names, *folder.recorded)}
    known = {*evidence.index.surveys, *evidence.index.failures, *(evidence.base.surveys if evidence.base else ())}
    names |= {f"Asset {file_stem(path)}" for path in (touched & known) - exported}
    rooms = inventory.rooms
    return sorted(
        names | {f"{rooms.label} {rooms.name_at(item.path)}" for item in rooms.entries if item.path in touched}
    )


def _ownerless_geometry(evidence: Evidence, covers: _Covers) -> Iterator[str]:
    measured = evidence.geometry.measured
    layers = {layer for item in measured.values() if item.verdicts for layer in item.layers}
    if ownerless := [path for path in measured if path not in layers and covers(path)]:
        yield f"Not measured, as no room has its name or refers to it: {first_few(ownerless, 1)}."
