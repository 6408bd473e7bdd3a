"""JSON, import, walls from the markers, Export Room, and the gate. It needs `bpy`, so it is run by name:

FLXGATE_BPY_PYTHON=python-with-bpy pytest tests/blender/round_trip.py
"""

import os
import shlex
import sys
from pathlib import Path

import pytest
from pxr import Usd, UsdGeom

from tests.support.project import ROOMS, run_process
from tests.support.usd import HALL


@pytest.mark.parametrize("installer", ["legacy", "extension"])
def test_the_whole_trip(project, tmp_path, installer):
    python = os.environ.get("FLXGATE_BPY_PYTHON") or pytest.skip("FLXGATE_BPY_PYTHON names no Python with bpy")
    project.write(f"{ROOMS}/Hall.json", HALL)
    project.flxgate("blender-addon", "-o", tmp_path / "addon.zip")
    (tmp_path / "blender").mkdir()
    environment = os.environ | {
        "BLENDER_USER_RESOURCES": str(tmp_path / "blender"),
        "FLXGATE_NATIVE_PYTHON": sys.executable,
    }
    script = Path(__file__).with_name("round_trip_script.py")

    run = run_process(
        [*shlex.split(python), script, project.root, tmp_path / "addon.zip", installer], tmp_path, env=environment
    )

    assert "Finished in Blender" in run.out, run.text
    assert "The marker _Bounds_Hall would be exported" in run.out
    exported = project.files("Content/UsdAssets/Rooms")
    assert sorted(exported) == ["AsBefore42/Hall.usd", "Combat/Hall.usd", "WalledUp/Hall.usd"]
    for path in exported:
        stage = Usd.Stage.Open(str(project / "Content/UsdAssets/Rooms" / path))
        assert sorted(prim.GetTypeName() for prim in stage.Traverse()) == ["Mesh", "Xform", "Xform"]
        [mesh] = [UsdGeom.Mesh(prim) for prim in stage.Traverse() if prim.GetTypeName() == "Mesh"]
        assert set(mesh.GetFaceVertexCountsAttr().Get()) == {3}

    walled_up = project / "Content/UsdAssets/Rooms/WalledUp/Hall.usd"
    walled_up = walled_up.rename(walled_up.with_stem("KnownByItsStamp"))
    [finding] = project.findings()
    assert finding["rule"] == "doorway-blocked"
    assert "Door_East_1 of Hall, at (1, 1, 0) East, is blocked by Outer Wall" in finding["message"]
    walled_up.unlink()
    assert project.flxgate("check", "--all").out == "Checked 2 USD files, 1 room: no problems.\n"
