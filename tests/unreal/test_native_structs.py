"""Structs with a layout of their own."""

import io
import struct

import pytest

from flxgate.unreal.model import EnumValue, Opaque
from flxgate.unreal.package.reader import read_package
from tests.support.assets import data_asset
from tests.support.objects import Import, Map, Name, Native, Raw, Single, Struct
from tests.support.package_writer import i32, to_package


def stored(value, engine="5.5"):
    data = to_package(data_asset("/Game/Data", "/Script/Game.Data", Value=value), engine)
    return read_package(io.BytesIO(data), "Data").main.properties["Value"]


def channel(padding, engine):
    key = struct.pack("<5fB3sBB2s", 0.5, 1, 2, 0, 0, 0, padding, 2, 1, padding[:2])
    data = b"\4\4" + i32(4, 1, 30000, 28, 1) + key + struct.pack("<f", 1) + i32(1, 60000, 1)
    return Raw("MovieSceneFloatChannel", [data + i32(0) * engine.startswith("5")])


KEY = {"Frame": 30000, "Value": 0.5, "InterpMode": EnumValue("", "Cubic"), "TangentMode": EnumValue("", "User")}
CHANNEL = {"Keys": [KEY | {"ArriveTangent": 1, "LeaveTangent": 2}], "DefaultValue": 1}


@pytest.mark.parametrize("engine", ["4.27", "5.5"])
@pytest.mark.parametrize("padding", [b"\0\0\0", b"xyz"])
def test_a_channel_gives_its_keys_whatever_its_padding_holds(engine, padding):
    assert stored(channel(padding, engine), engine) == CHANNEL


def test_a_channel_of_tagged_properties_reads_like_a_later_one():
    key = Raw("MovieSceneFloatValue", [struct.pack("<fBBffBff", 0.5, 2, 1, 1, 2, 0, 0, 0)])
    times = [Native("FrameNumber", "i", {"Value": 30000})]
    old = Struct("MovieSceneFloatChannel", Times=times, Values=[key], DefaultValue=Single(1), bHasDefaultValue=True)
    assert stored(old, "4.20") == CHANNEL


@pytest.mark.parametrize(("bounds", "wanted"), [((1, 0, 1, 59), {"Start": 0, "End": 60}), ((2, 7, 0, 60), {"End": 60})])
def test_a_frame_range_leaves_out_an_open_end(bounds, wanted):
    assert stored(Raw("MovieSceneFrameRange", [struct.pack("<BiBi", *bounds)])) == wanted


@pytest.mark.parametrize("engine", ["5.0", "5.5"])
def test_a_niagara_variable_has_a_value_of_its_type(engine):
    base = [Name("User.Rate"), Struct("", ClassStructOrEnum=Import("/Script/Niagara.NiagaraFloat"))]
    assert stored(Raw("NiagaraVariable", [*base, i32(4), Single(2.5)]), engine)["Value"] == 2.5
    [(key, _)] = stored(Map([(Raw("NiagaraVariableBase", base), 1)]), engine).added
    assert (key["Name"], key["Type"].name) == ("User.Rate", "NiagaraFloat")


def test_a_bone_track_has_its_keys():
    data = i32(12, 1) + struct.pack("<3f", 1, 2, 3) + i32(16, 0, 12, 0)
    wanted = {"PosKeys": [{"X": 1, "Y": 2, "Z": 3}], "RotKeys": [], "ScaleKeys": []}
    assert stored(Raw("RawAnimSequenceTrack", [data])) == wanted


def test_an_unknown_layout_keeps_its_size():
    value = stored(Raw("PCGPoint", [b"12345"]))
    assert isinstance(value, Opaque)
    assert (value.type_name, value.size) == ("PCGPoint", 5)
