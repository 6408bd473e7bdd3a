"""Every kind of asset. The first that can read an asset has it."""

from flxgate.kinds import blueprint, general, room
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View

KINDS = (
    blueprint.KIND,
    room.KIND,
    general.KIND,
)


def recognise(glance: Glance) -> tuple[Kind, Match]:
    """The kind that a file would be exported as, if any."""
    matches = ((kind, kind.recognise(glance)) for kind in KINDS if kind.folder)
    return next(((kind, match) for kind, match in matches if match is not Match.NO), (general.KIND, Match.NO))


def read_view(subject: Subject) -> tuple[Kind, View]:
    return next((kind, view) for kind in KINDS if (view := kind.read(subject)))
