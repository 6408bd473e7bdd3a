"""A reader's advice stays apart from the cause, also where another reader adds to the cause."""

import io

import pytest

from flxgate.errors import ReadError
from flxgate.unreal.package.cursor import reading
from flxgate.unreal.package.reader import read_package
from flxgate.unreal.t3d.reader import read_dump


def test_a_package_with_conflict_markers():
    with pytest.raises(ReadError) as raised:
        read_package(io.BytesIO(b"<<<<<<< HEAD\n"), "BP")
    assert raised.value.cause == "it holds merge conflict markers"
    assert raised.value.mend.startswith("Take one side")


def test_naming_the_record_keeps_the_mend():
    with pytest.raises(ReadError) as raised, reading("the summary"):
        raise ReadError("it is too new", mend="Upgrade")
    assert (raised.value.cause, raised.value.mend) == ("the summary: it is too new", "Upgrade")


def test_adding_a_dumps_line_keeps_the_mend():
    with pytest.raises(ReadError) as raised:
        read_dump("Begin Object Class=K2Node_Knot Name=A\nNodePosX=1\nEnd Object\n" * 2, "Graph")
    error = raised.value
    assert (error.cause, error.line, error.mend) == ("a second object is named A", 4, "Copy all the nodes in one go")
