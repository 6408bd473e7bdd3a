"""Damaged files give ReadError and nothing else. `python -m fuzz` searches far longer."""

import io
import math
import random
import re
import struct

import pytest

from flxgate.index.library import read_asset
from flxgate.index.survey_reader import survey_stream
from flxgate.kinds.kind import Subject
from flxgate.kinds.registry import KINDS, read_views
from fuzz import asset_seeds
from fuzz.seeds import seeds
from fuzz.targets import TARGETS
from tests.support.no_project import NoProject
from tests.support.objects import Enum, Map, Name, Raw, Struct, vector
from tests.support.package_writer import to_package

EDGES = [0, 1, -1, 2, -2, 255, 2**31 - 1, -(2**31), 65536]
TOKENS = [b"(", b")", b'"', b"=", b",", b"\n", b"None", b"1e999", b"-1", b"()", b"(A=1)", b"(1)", b"True", b"\\", b"'"]
WRONG_VALUES = [
    *(None, True, -1, 2**31 - 1, math.nan, math.inf, 1e308, "", "<b>\r{0}", Name("None"), Enum("E", "")),
    *([], [1], [None], Struct("S"), [Struct("S")], Map([(1, 2)]), Raw("Odd", [b"x"]), vector(math.nan, math.inf, 0)),
]
ROUNDS = {"t3d": 400}  # A dump takes the longest to read.


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 4])):
        at = chance.randrange(max(1, len(data) - 4))
        match chance.randrange(6):
            case 0:
                data[at : at + 1] = bytes([chance.randrange(256)])
            case 1:
                data[at : at + 4] = struct.pack("<i", chance.choice(EDGES))
            case 2:
                data[at : at + 1] = bytes([chance.randrange(60)])
            case 3:
                del data[at : at + chance.randrange(1, 40)]
            case 4:
                data[at:at] = chance.choice(TOKENS)
            case 5 if values := list(re.finditer(rb'(?<==)("[^"]*"|\([^()]*\)|\w+)', data)):
                start, end = chance.choice(values).span()
                data = data[:start] + chance.choice(TOKENS) + data[end:]
    return bytes(data)


@pytest.mark.parametrize("target", TARGETS)
def test_mutated_files_are_read_or_refused(target):
    chance, sound = random.Random(1), seeds(target)
    for _ in range(ROUNDS.get(target, 1000)):
        TARGETS[target](mutated(chance.choice(sound), chance))


def test_the_seeds_are_sound_and_of_every_kind():
    kinds = set()
    for data in seeds("package"):
        survey_stream(io.BytesIO(data), "Asset.uasset")
        subject = Subject(read_asset(io.BytesIO(data), "Asset.uasset"), "Asset", "Asset.uasset", NoProject())
        kinds.update(kind for kind, view in read_views(subject) if view.text(for_diff=False))
    assert kinds == set(KINDS)


def holders(value):
    """Each dictionary of properties in a value."""
    if isinstance(value, Struct):
        value = value.members
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for part in value if type(value) is list else ():
        yield from holders(part)


def with_wrong_values(asset, chance):
    """Changed bytes mostly end at a failed check of a size. These files are well formed, so they reach the views."""
    objects = [item for top in asset.objects for item in top.walk()]
    places = [(holder, name) for item in objects for holder in holders(item.properties) for name in holder]
    for holder, name in chance.choices(places, k=chance.choice([1, 2, 4])) if places else ():
        old, other = holder[name], chance.choice(objects)
        choices = [*WRONG_VALUES, other, other, [other, other], old * 2 if type(old) is list else [old]]
        holder[name] = chance.choice(choices) if name != "DisplayNameMap" else old  # The writer needs that one.
    return asset


def test_values_of_the_wrong_type_and_references_that_loop_are_read_or_refused():
    chance = random.Random(1)
    for _ in range(10):
        for asset in asset_seeds.assets():
            TARGETS["package"](to_package(with_wrong_values(asset, chance), chance.choice(["4.27", "5.5"])))
