"""Gathers the references that lead to no package, by the package that is missing."""

from dataclasses import dataclass, field

from flxgate.change.on_disk import Unadded
from flxgate.checks.evidence import Evidence
from flxgate.names.audit import Break, Resolved
from flxgate.names.references import References
from flxgate.names.resolution import Resolution, State
from flxgate.unreal.symbols import How, Reference, Sort


@dataclass
class MissingPackage:
    """A package that is named, but is not among the project's files."""

    now: Resolution
    unadded: Unadded | None
    earlier_file: str = ""
    """The file that an earlier version had under that name."""
    breaks: list[Break] = field(default_factory=list)
    """The references to it that count. Projects are full of soft ones that lead nowhere."""
    rooms: set[str] = field(default_factory=set)
    """Those whose level it is."""

    @property
    def is_only_a_level(self) -> bool:
        """If so, `room-level` reports it."""
        return self.rooms.issuperset(item.source for item in self.breaks)


def missing_packages(evidence: Evidence) -> list[MissingPackage]:
    audit = evidence.audit
    missing: dict[str, MissingPackage] = {}

    def package(now: Resolution) -> MissingPackage:
        key = (now.location or now.name).lower()
        return missing.setdefault(key, MissingPackage(now, evidence.unadded.get(key) if not now.gaps else None))

    for item in audit.breaks:
        if item.reference.sort is Sort.PACKAGE:
            found = package(item.now)
            found.breaks.append(item)
            found.earlier_file = found.earlier_file or _earlier_file(item)
    counted = {item[:2] for found in missing.values() for item in found.breaks}
    for end in audit.loose_ends:
        if (
            end.now.state is State.MISSING
            and package(end.now).unadded
            and end[:2] not in counted
            and _is_new(end, evidence)
        ):
            package(end.now).breaks.append(Break(*end))
    if not missing:
        return []
    for entry in evidence.inventory.rooms.entries:
        if entry.asset and entry.asset.level.level.startswith("/"):
            level = audit.resolver.resolve(Reference(Sort.PACKAGE, How.SOFT, entry.asset.level.level), entry.source)
            if found_level := missing.get((level.location or level.name).lower()):
                found_level.rooms.add(entry.source)
    return list(missing.values())


def _earlier_file(item: Break) -> str:
    """Empty if the reference now leads to another name, as it does when a redirect is added or taken away."""
    if item.before is None or item.earlier is None:
        return ""
    then = item.earlier.resolve_then(item.reference._replace(name=item.now.name), item.source)
    return "" if then.redirect else next(iter(then.redirectors), then.file)


def _is_new(end: Resolved, evidence: Evidence) -> bool:
    """Whether the change adds the reference."""
    if end.source not in evidence.changes.touched:
        return False
    if (change := evidence.change) is None:
        return True
    before, name = change.before.index, end.reference.name
    if survey := before.surveys.get(end.source):
        return name not in survey.imports + survey.soft_imports
    return not any(row.reference.name == name for row in References(before).in_strings([end.source]))
