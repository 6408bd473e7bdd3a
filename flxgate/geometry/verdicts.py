"""What measuring a room's geometry finds, as plain data. Lengths are centimetres."""

from typing import TypedDict


class Overhang(TypedDict):
    object: str
    over: float
    side: str


class Blockage(TypedDict):
    door: int
    objects: list[str]
    opening: tuple[float, float]
    clear: tuple[float, float]
    """The width and height of the largest rectangle that is left."""


class Verdict(TypedDict):
    """A scale or an orientation stands in place of the overhangs and blockages that it explains."""

    markers: list[str]
    scale: float | None
    """How many times too big it is."""
    orientation: str
    overhangs: list[Overhang]
    blockages: list[Blockage]
    footprint: list[list[float]]
