"""How far a change can reach, into files that are not here to be asked."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Part, Survey
from flxgate.names.earlier import Earlier
from flxgate.phrases import first_few
from flxgate.project.paths import is_map, is_package
from flxgate.unreal.paths import is_engine_class, object_name
from flxgate.unreal.symbols import TYPES


class Reach(IntEnum):
    """Which unchanged files a change could break."""

    NOTHING = 0
    ROOMS = 1
    """Rooms, whose JSON and findings rest on settings, door types, levels and each other."""
    SOURCES = 2
    """Those that have exports, which may be written from what it alters."""
    EVERYTHING = 3
    """Any asset, as it takes something away."""


class Effect(NamedTuple):
    """Something that a change does."""

    reach: Reach = Reach.NOTHING
    cause: str = ""
    """In words that follow "This change"."""


def effects_of(earlier: Earlier) -> Iterator[Effect]:
    index, base = earlier.now.index, earlier.before.index
    yield from _on_settings(index, base)
    if earlier.has_other_redirects:
        yield Effect(Reach.EVERYTHING, "changes the redirects")
    if earlier.now.declarations.module_names != earlier.before.declarations.module_names:
        yield Effect(Reach.EVERYTHING, "adds or removes a C++ module")
    for path in sorted(set(earlier.before.declarations.unread_headers) - set(earlier.now.declarations.unread_headers)):
        yield Effect(Reach.EVERYTHING, f"replaces {path}, whose earlier version was not read")
    for path in sorted(earlier.touched):
        yield _on_file(path, index, base)
    # Any asset may store a value, but only a Blueprint has nodes.
    for reach, verb, rows in (
        (Reach.EVERYTHING, "takes away", earlier.lost),
        (Reach.EVERYTHING, "alters", earlier.retyped),
        (Reach.SOURCES, "alters", earlier.altered),
    ):
        if names := sorted({object_name(item.name) if item.sort in TYPES else item.name for _, item in rows}):
            yield Effect(reach, f"{verb} {first_few(names, 2)}")


def _on_settings(index: ProjectIndex, base: ProjectIndex) -> Iterator[Effect]:
    now, before = index.project, base.project
    if now.plugins != before.plugins:
        yield Effect(Reach.EVERYTHING, "adds or removes a plugin")
    if now.config.settings.exclude != before.config.settings.exclude or now.export_folders != before.export_folders:
        yield Effect(Reach.EVERYTHING, "changes what the config covers")
    if set(now.config.settings.also_exported) - set(before.config.settings.also_exported):
        yield Effect(Reach.EVERYTHING, "adds to what is exported")
    if index.groups.modules.keys() - base.groups.modules.keys():
        yield Effect(Reach.EVERYTHING, "adds a C++ module, whose classes' instances are exported")
    if index.room_settings.room_classes != base.room_settings.room_classes:
        yield Effect(Reach.EVERYTHING, "changes which classes are rooms")
    if index.room_settings.sizes != base.room_settings.sizes:
        yield Effect(Reach.ROOMS, "changes the rooms' sizes")


def _on_file(path: str, index: ProjectIndex, base: ProjectIndex) -> Effect:
    now, before = index.surveys.get(path), base.surveys.get(path)
    has_existed = before is not None or path in base.failures or path in base.catalogue.unjudged
    if path not in index.snapshot.paths:
        reach = Reach.EVERYTHING if is_package(path) else Reach.SOURCES
        return Effect(reach, f"deletes {path}") if has_existed else Effect()
    if path in index.catalogue.unjudged:
        return Effect(Reach.SOURCES, f"changes {path}")
    if now is None or path in index.unread:
        return Effect()  # It is no asset, or it has a finding of its own.
    if before and (now.class_path, now.parent) != (before.class_path, before.parent):
        return Effect(Reach.EVERYTHING, f"changes the class of {path}")
    if _is_art(now, path):
        return Effect()
    if has_existed and (before is None or path in base.unread):
        return Effect(Reach.EVERYTHING, f"replaces {path}, whose earlier version was not read")
    digests = {item.readings[path].facts.public_digest if path in item.readings else "" for item in (index, base)}
    if len(digests) == 1 and all(digests):
        return Effect()
    # Any export may be written from a class, an enum, a struct or a folder. Only rooms read other assets.
    reach = Reach.SOURCES if now.parent or now.part not in (Part.ASSET, Part.TABLE) else Reach.ROOMS
    return Effect(reach, f"{'changes' if has_existed else 'adds'} {path}")


def _is_art(survey: Survey, path: str) -> bool:
    """Whether no other file's exports can depend on what is in it."""
    is_plain = survey.part in (Part.ASSET, Part.TABLE) and not survey.sure_folder
    return is_plain and not is_map(path) and is_engine_class(survey.class_path)
