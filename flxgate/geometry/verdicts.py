"""What measuring a room's geometry finds, as plain data. Lengths are centimetres."""

from typing import NamedTuple


class Overhang(NamedTuple):
    """An object that reaches outside the room's bounds: how far (`over`), and on which side."""

    object: str
    over: float
    side: str


class Blockage(NamedTuple):
    """A doorway that geometry stands in. `door` is its position in the room's list, and `opening` its full size."""

    door: int
    objects: list[str]
    opening: tuple[float, float]
    clear: tuple[float, float]
    """The width and height of the largest rectangle that is left."""


class Verdict(NamedTuple):
    """All that measuring one USD file against one room found.

    If a wrong scale or orientation explains the overhangs and blockages, it is given and they are left empty.
    """

    markers: list[str]
    scale: float | None
    """How many times too big the geometry is, or None if its scale is right."""
    orientation: str
    overhangs: list[Overhang]
    blockages: list[Blockage]
    footprint: list[list[float]]

    @property
    def has_faults(self) -> bool:
        return bool(self.markers or self.scale or self.orientation or self.overhangs or self.blockages)


class Measured(NamedTuple):
    """One USD file, measured against each room that it belongs to."""

    stamp: str
    """The room's name, as the add-on wrote it into the file."""
    layers: list[str]
    verdicts: dict[str, Verdict]
    """By the path of the room's JSON. Empty for a file that belongs to no room."""
