"""A team's own rule, as the config gives it."""

from pathlib import Path
from typing import NamedTuple

PRESETS = ("naming", "hygiene")

SIZES = ("bytes", "loads")
FACTS = (
    *SIZES,
    *"nodes empty-ticks width height triangles nanite-triangles vertices lods materials bones".split(),
    *"sample-rate channels seconds emitters".split(),
)
"""Those that a policy can limit."""


class Policy(NamedTuple):
    """It selects assets by their paths and classes, and makes demands of them."""

    id: str
    why: str
    line: int | None = None
    """In the config. None for a preset's."""
    paths: tuple[str, ...] = ()
    exceptions: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    forbidden_nodes: tuple[str, ...] = ()
    forbidden_references: tuple[str, ...] = ()
    limits: tuple[tuple[str, float], ...] = ()
    required: tuple[str, ...] = ()


def preset_text(name: str) -> str:
    return (Path(__file__).with_name("presets") / f"{name}.yaml").read_text(encoding="utf-8")
