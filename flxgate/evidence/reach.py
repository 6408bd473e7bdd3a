"""How far a change can reach, into files that are not here to be asked."""

from collections.abc import Iterator
from enum import IntEnum

from flxgate.evidence.code_change import CodeChange
from flxgate.evidence.lost_names import LostNames
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part, Survey
from flxgate.phrases import first_few
from flxgate.project.paths import PACKAGE_SUFFIXES
from flxgate.unreal.paths import is_engine_class
from flxgate.unreal.symbols import ClassSymbols


class Reach(IntEnum):
    """Which unchanged files a change could break."""

    NOTHING = 0
    ROOMS = 1
    """Rooms, whose JSON and findings rest on settings, door types, levels and each other."""
    SOURCES = 2
    """Those that have exports, which may be written from what it alters."""
    EVERYTHING = 3
    """Any asset, as it takes something away."""


def reach_of(index: ProjectIndex, base: ProjectIndex, touched: set[str]) -> tuple[Reach, str]:
    """Also says what the change does that reaches that far."""
    effects = (
        *_of_settings(index, base),
        *_of_names(index, base, touched),
        *(effect for path in sorted(touched) for effect in _of_file(path, index, base)),
    )
    return max(effects, key=lambda effect: effect[0], default=(Reach.NOTHING, ""))


def _of_settings(index: ProjectIndex, base: ProjectIndex) -> Iterator[tuple[Reach, str]]:
    now, before = index.project, base.project
    if now.plugins != before.plugins:
        yield Reach.EVERYTHING, "adds or removes a plugin"
    if now.config.settings.exclude != before.config.settings.exclude or now.export_folders != before.export_folders:
        yield Reach.EVERYTHING, "changes what the config covers"
    if set(now.config.settings.also_exported) - set(before.config.settings.also_exported):
        yield Reach.EVERYTHING, "adds to what is exported"
    if index.groups.modules.keys() - base.groups.modules.keys():
        yield Reach.EVERYTHING, "adds a C++ module, whose classes' instances are exported"
    if _redirects(index) != _redirects(base):
        yield Reach.EVERYTHING, "changes the redirects"
    rooms, earlier = index.settings.rooms, base.settings.rooms
    if rooms.room_classes != earlier.room_classes:
        yield Reach.EVERYTHING, "changes which classes are rooms"
    if rooms.sizes != earlier.sizes:
        yield Reach.ROOMS, "changes the rooms' sizes"


def _of_names(index: ProjectIndex, base: ProjectIndex, touched: set[str]) -> Iterator[tuple[Reach, str]]:
    code, lost = CodeChange(index, base, touched), LostNames(index, base, touched)
    if code.lost_names:
        yield Reach.EVERYTHING, f"takes {first_few(code.lost_names, 2)} out of the C++"
    if code.has_other_modules:
        yield Reach.EVERYTHING, "adds or removes a C++ module"
    if code.asks_more_of_widgets:
        yield Reach.SOURCES, "binds another widget in C++"
    if lost.tags:
        yield Reach.EVERYTHING, f"removes the gameplay tag {first_few(list(lost.tags), 1)}"
    if lost.rows:
        yield Reach.EVERYTHING, f"removes a row of {min(lost.rows)}"
    now, before = index.project.engine, base.project.engine
    if now and (before is None or now < before):
        yield Reach.EVERYTHING, "sets or lowers the engine's version"


def _redirects(index: ProjectIndex) -> list[object]:
    return [redirect._replace(line=0, file="") for redirect in index.settings.redirects.all]


def _of_file(path: str, index: ProjectIndex, base: ProjectIndex) -> Iterator[tuple[Reach, str]]:
    now, before = index.surveys.get(path), base.surveys.get(path)
    has_existed = before is not None or path in base.failures or path in base.catalogue.unjudged
    if path not in index.snapshot.paths:
        if has_existed:
            yield Reach.EVERYTHING if path.lower().endswith(PACKAGE_SUFFIXES) else Reach.SOURCES, f"deletes {path}"
    elif path in index.catalogue.unjudged:
        yield Reach.SOURCES, f"changes {path}"
    elif now is None or path in index.unread:
        return  # It is no asset, or it has a finding of its own.
    elif not has_existed:
        if not _is_art(now, path, index):
            yield _readers_of(now), f"adds {path}"
    elif before is None or path in base.unread:
        if not _is_art(now, path, index):
            yield Reach.EVERYTHING, f"replaces {path}, whose earlier version was not read"
    elif (now.class_path, now.parent) != (before.class_path, before.parent):
        yield Reach.EVERYTHING, f"changes the class of {path}"
    elif not _is_art(now, path, index):
        yield from _of_edit(path, index, base)


def _of_edit(path: str, index: ProjectIndex, base: ProjectIndex) -> Iterator[tuple[Reach, str]]:
    now, before = (version.readings.get(path) for version in (index, base))
    if now and before and _offered(before.facts.symbols) - _offered(now.facts.symbols):
        yield Reach.EVERYTHING, f"removes or alters a member of {path}"
    elif not (now and before and now.facts.public_digest and now.facts.public_digest == before.facts.public_digest):
        yield _readers_of(index.surveys[path]), f"changes {path}"


def _readers_of(survey: Survey) -> Reach:
    """Any export may be written from a class, an enum, a struct or a folder. Only rooms read other assets."""
    return Reach.SOURCES if survey.parent or survey.part is not Part.ASSET else Reach.ROOMS


def _offered(symbols: ClassSymbols | None) -> set[object]:
    if symbols is None:
        return set()
    members = [member for member in symbols.members if not member.scope]
    return {
        *symbols.parents,
        *(member._replace(line=None, parameters=()) for member in members),
        *((member.name, parameter) for member in members for parameter in member.parameters),
    }


def _is_art(survey: Survey, path: str, index: ProjectIndex) -> bool:
    """Whether no other file's exports can depend on what is in it."""
    is_plain = survey.part is Part.ASSET and not survey.sure_folder and not path.lower().endswith(".umap")
    return is_plain and is_engine_class(survey.class_path)
