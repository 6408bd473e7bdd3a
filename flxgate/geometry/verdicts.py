"""What measuring a room's geometry finds, as plain data. Lengths are centimetres."""

from typing import NamedTuple

from flxgate.rooms.grid import Room

Point = tuple[float, float, float]
Polygon = list[tuple[float, float]]
Rectangle = tuple[float, float, float, float]
"""Its low corner, then its high one."""


class Outline(NamedTuple):
    """An object's shape, as one convex polygon for each part of it."""

    name: str
    from_above: list[Polygon]
    """In x and y."""
    from_south: list[Polygon]
    """In z and y."""


class Overhang(NamedTuple):
    """An object that reaches outside the room's bounds: how far (`over`), and on which side."""

    object: str
    over: float
    side: str
    sizes: dict[str, int]
    """For each side that it passes: how far, and how large the part out there is along the other axes."""
    span: tuple[Point, Point] | None = None
    """From the bounds to its furthest point. Only the worst few have this and an outline."""
    outline: Outline | None = None


class Blockage(NamedTuple):
    """A doorway that geometry stands in. `door` is its position in the room's list, and `opening` its full size."""

    door: int
    objects: dict[str, dict[str, int]]
    """By name, the width and the height that each spans in the opening."""
    opening: tuple[float, float]
    clear: tuple[float, float]
    """The width and height of the largest rectangle that is left."""
    clear_corner: tuple[float, float]
    """Where that starts, from the opening's low end and from its sill."""
    covered: list[Rectangle]
    """What is in the way, measured from the same corner."""
    outlines: list[Outline]


class Misplaced(NamedTuple):
    """Where geometry lies that has the wrong scale or orientation."""

    outline: Outline
    walls: list[Rectangle]
    """A cut through its lowest floor, in x and y."""
    openings: list[tuple[int, Point]]
    """For geometry that is mirrored or turned, each door's position in the room's list, and where its opening went."""


class Verdict(NamedTuple):
    """All that measuring one USD file against one room found.

    If a wrong scale or orientation explains the overhangs and blockages, it is given, and they and the footprint are
    left empty.
    """

    markers: dict[str, Point]
    scale: float | None
    """How many times too big the geometry is, or None if its scale is right."""
    orientation: str
    overhangs: list[Overhang]
    blockages: list[Blockage]
    footprint: list[list[float]]
    misplaced: Misplaced | None = None

    @property
    def has_faults(self) -> bool:
        return bool(self.markers or self.scale or self.orientation or self.overhangs or self.blockages)


class Misfit(NamedTuple):
    """How geometry fails its room, to be drawn on a plan. Its verdict holds only what one finding is about."""

    room: Room
    verdict: Verdict


class Measured(NamedTuple):
    """One USD file, measured against each room that it belongs to."""

    stamp: str
    """The room's name, as the add-on wrote it into the file."""
    layers: list[str]
    verdicts: dict[str, Verdict]
    """By the path of the room's JSON. Empty for a file that belongs to no room."""
