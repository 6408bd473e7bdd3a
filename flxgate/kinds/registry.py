"""Every kind of asset. The first that can read an asset has it."""

from collections.abc import Iterator

from flxgate.kinds import (
    animation,
    audio,
    behavior_tree,
    blackboard,
    blueprint,
    cascade,
    curve,
    enhanced_input,
    environment_query,
    general,
    instance,
    level,
    material,
    material_instance,
    metasound,
    niagara,
    room,
    string_table,
    table,
    user_enum,
    user_struct,
)
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View

KINDS = (
    blueprint.KIND,
    level.KIND,
    table.KIND,
    string_table.KIND,
    curve.KIND,
    user_struct.KIND,
    user_enum.KIND,
    enhanced_input.KIND,
    behavior_tree.KIND,
    blackboard.KIND,
    environment_query.KIND,
    material.KIND,
    material_instance.KIND,
    animation.KIND,
    audio.KIND,
    metasound.KIND,
    room.KIND,
    instance.KIND,
    niagara.KIND,
    cascade.KIND,
    general.KIND,
)


def recognise(glance: Glance) -> tuple[Kind, Match]:
    """The kind that a file would be exported as in any project, if any."""
    matches = ((kind, kind.recognise(glance)) for kind in KINDS if kind.folder and not kind.group)
    return next(((kind, match) for kind, match in matches if match is not Match.NO), (general.KIND, Match.NO))


def group_of(glance: Glance) -> str:
    """The group that a project must export for this file to be exported, if there is one."""
    return next((kind.group for kind in KINDS if kind.group and kind.recognise(glance) is not Match.NO), "")


def read_view(subject: Subject) -> tuple[Kind, View]:
    return next(read_views(subject))


def read_views(subject: Subject) -> Iterator[tuple[Kind, View]]:
    """One view, or two for an asset that holds a Blueprint without being one, as a map holds its script."""
    asset = subject.asset
    for kind in KINDS:
        if view := kind.read(subject):
            yield kind, view
            if kind is not blueprint.KIND or asset.is_selection or asset.main is None or asset.main in asset.blueprints:
                return
