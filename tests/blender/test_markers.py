"""The add-on's markers, in real headless Blender."""

import json
import os
from pathlib import Path

import pytest

from tests.support.project import Project, run_process
from tests.support.studio import studio_door, studio_room, xyz

pytestmark = pytest.mark.xdist_group("blender")


@pytest.fixture(scope="module")
def seen(program, tmp_path_factory):
    blender = program("blender")
    folder = Project(tmp_path_factory.mktemp("blender"))
    assert folder.flxgate("blender-addon", "-o", "addon.zip").status == 0
    boxes = [{"min": xyz(0, 0, 0), "max": xyz(3, 1, 1)}, {"min": xyz(0, 1, 0), "max": xyz(1, 3, 1)}]
    doors = [
        studio_door(0, 2, 0, "East", size=xyz(20, 200, 300), offset=0.25, type="Gate"),
        studio_door(2, 0, 0, "West"),
    ]
    folder.write("Hall.json", studio_room(room_name="Hall").encode("utf-16"))
    folder.write("Moved.json", studio_room(room_name="Hall", doors=[studio_door(-1, 1, 2, "South")]))
    folder.write("Bend.json", studio_room(room_name="Bend", boxes=boxes, doors=doors))
    folder.write("Broken.json", "{")
    folder.write("Wrong.json", studio_room(doors=[studio_door(0, 0, 0, "Up")]))
    script = Path(__file__).with_name("markers_script.py")
    settings = {
        name: str(folder / "user") for name in ("BLENDER_USER_RESOURCES", "BLENDER_USER_SCRIPTS", "BLENDER_USER_CONFIG")
    }
    # A distribution's Blender looks for its Python's library beside the first `python3` on the path.
    environment = os.environ | settings | {"PATH": os.defpath}
    run = run_process(
        [blender, "-b", "--python-exit-code", "1", "--python", script, "--", folder.root], folder.root, env=environment
    )
    assert run.status == 0, run.text
    return json.loads(folder.read("seen.json"))


def test_a_room_is_a_collection_of_markers_and_an_empty_geo(seen):
    room = seen["first"]["Hall"]
    assert list(room) == ["_Markers", "Geo"]
    assert room["Geo"] == {"is_rendered": True, "objects": {}}
    assert not room["_Markers"]["is_rendered"]
    markers = room["_Markers"]["objects"]
    assert list(markers) == ["_Bounds_Hall", "_Grid_Hall", "Door_North_0", "_DoorBox_Door_North_0"]

    bounds, grid, arrow, opening = markers.values()
    assert (bounds["position"], bounds["display"], bounds["edges_and_faces"]) == ([15, 0, 6], "WIRE", [12, 0])
    assert bounds["box"] == grid["box"] == [[-15, -15, 0], [45, 15, 12]]
    assert grid["edges_and_faces"] == [(7 + 4) * 4 + 18, 0]
    assert (arrow["position"], arrow["points_to"], arrow["display"]) == ([45, 0, 0], [1, 0, 0], "SINGLE_ARROW")
    assert arrow["properties"] == {
        "door_direction": "North", "door_cell_x": 4, "door_cell_y": 0, "door_cell_z": 0, "door_type": "Default",
    }  # fmt: skip
    assert opening["box"] == [[44.8, -3.2, 0], [45.2, 3.2, 4]]


def test_east_is_minus_y_in_a_room_that_is_not_symmetric(seen):
    markers = seen["second"]["Bend"]["_Markers.001"]["objects"]
    assert markers["_Bounds_Bend"]["box"] == [[-5, -5, 0], [25, 5, 4]]
    assert markers["_Bounds_Bend.001"]["box"] == [[-5, -25, 0], [5, -5, 4]]
    assert (markers["Door_East_0"]["position"], markers["Door_East_0"]["points_to"]) == ([0, -25, 1], [0, -1, 0])
    assert markers["Door_East_0"]["properties"]["door_type"] == "Gate"
    assert markers["_DoorBox_Door_East_0"]["box"] == [[-1, -25.1, 1], [1, -24.9, 4]]
    assert (markers["Door_West_1"]["position"], markers["Door_West_1"]["points_to"]) == ([20, 5, 0], [0, 1, 0])


def test_importing_again_refreshes_the_markers_and_leaves_geo_alone(seen):
    room = seen["second"]["Hall"]
    assert list(room["_Markers"]["objects"]) == ["_Bounds_Hall", "_Grid_Hall", "Door_South_0", "_DoorBox_Door_South_0"]
    assert room["_Markers"]["objects"]["Door_South_0"]["position"] == [-15, -10, 8]
    assert room["Geo"] == seen["modelled"]["Hall"]["Geo"]
    assert seen["mesh_count"] == 3 + 5 + 1


def test_bad_json_gives_a_message_and_changes_nothing(seen):
    assert seen["after_refusals"] == seen["modelled"]
    for refusal, words in zip(
        seen["refusals"], ["is not room JSON", "'Up' is not North", "cannot be opened"], strict=True
    ):
        assert words in refusal
        assert "Traceback" not in refusal


def test_an_export_that_cannot_be_made_says_why(seen):
    assert ("Geo collection of Bend is empty" if seen["has_usd"] else "built without USD") in seen["export"]
