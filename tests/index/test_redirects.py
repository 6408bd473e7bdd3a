"""`[CoreRedirects]` are followed, as the editor follows them."""

import pytest

from flxgate.unreal.redirect_lines import read_redirects
from flxgate.unreal.redirects import Redirects
from tests.support.assets import texture
from tests.support.project import ROOMS
from tests.support.verdicts import errors_everywhere

ENGINE_INI = "Config/DefaultEngine.ini"


def package(old, new, more=""):
    return f'+PackageRedirects=(OldName="{old}",NewName="{new}"{more})'


@pytest.mark.parametrize(
    ("lines", "result"),
    [
        ([package("/game/old/bp", "/Game/New/BP")], "/Game/New/BP.BP_C"),
        ([package("/Game/Old", "/Game/New")], "/Game/Old/BP.BP_C"),
        ([package("/Old/", "/New/", ",MatchSubstring=true")], "/Game/New/BP.BP_C"),
        ([package("/Game/O...", "/Game/B", ", MatchWildcard=True")], "/Game/Bld/BP.BP_C"),
        ([package("/Game/O...", "/Game/B", ", MatchWildcard = True")], "/Game/Old/BP.BP_C"),
        ([package("/Old...", "/New", ",MatchWildcard=true")], "/Game/Old/BP.BP_C"),
        ([package("/Game/Old/BP", "/Game/B/BP"), package("/Game/B/BP", "/Game/C/BP")], "/Game/B/BP.BP_C"),
        ([package("/Game/Old/BP", "/Game/B/BP"), package("/Game/Old/BP", "/Game/C/BP")], "/Game/B/BP.BP_C"),
        ([package("/Old/", "/A/", ",MatchSubstring=true"), package("/Game/Old/BP", "/Game/B/BP")], "/Game/B/BP.BP_C"),
        (['+ClassRedirects=(OldName="BP_C",NewName="/Script/Game.Hero")'], "/Script/Game.Hero"),
        (['+ClassRedirects=(OldName="/Game/Other/BP.BP_C",NewName="Hero")'], "/Game/Old/BP.BP_C"),
        (['+ClassRedirects=(OldName="BP_C",NewName="Hero",InstanceOnly=true)'], "/Game/Old/BP.BP_C"),
        (['+PackageRedirects=(OldName="/Game/Old/BP",Removed=true)'], ""),
        ([";" + package("/Game/Old/BP", "/Game/New/BP")], "/Game/Old/BP.BP_C"),
        (["[Other]", package("/Game/Old/BP", "/Game/New/BP")], "/Game/Old/BP.BP_C"),
        (
            ["[/Script/Engine.Engine]", '+ActiveClassRedirects=(OldClassName="BP_C",NewClassName="B_C")'],
            "/Game/Old/BP.B_C",
        ),
    ],
)
def test_what_a_class_becomes(lines, result):
    assert Redirects(read_redirects("\n".join(["[CoreRedirects]", *lines]))).path("/Game/Old/BP.BP_C") == result


@pytest.mark.parametrize(
    ("target", "errors"), [("New", []), ("Typo", [("missing-reference", "Content/Typo/Rock.uasset")])]
)
def test_a_redirect_must_lead_to_the_moved_package(repository, target, errors):
    repository.add(texture("/Game/Old/Rock"))
    repository.add(texture("/Game/Cliff", "/Game/Old/Rock"))
    repository.commit_all()
    repository.git("mv", "Content/Old", "Content/New")
    repository.write(ENGINE_INI, "[CoreRedirects]\r\n" + package("/Game/Old/Rock", f"/Game/{target}/Rock"))
    assert [error for error in errors_everywhere(repository) if error[0] == "missing-reference"] == errors


def test_since_judges_a_change_to_the_config_alone(repository):
    repository.add(texture("/Game/New/Rock"))
    repository.add(texture("/Game/Cliff", "/Game/Old/Rock"))
    repository.write(ENGINE_INI, "[CoreRedirects]\n" + package("/Game/Old/Rock", "/Game/New/Rock"))
    repository.commit_all()
    repository.write(ENGINE_INI, "")
    assert errors_everywhere(repository) == [("missing-reference", "Content/Old/Rock.uasset")]


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        (
            "Blueprints/Dungeon/BP_MyRoomData.uasset",
            "Data/BP_MyRoomData.uasset",
            package("/Game/Blueprints/Dungeon/BP_MyRoomData", "/Game/Data/BP_MyRoomData"),
        ),
        ("Data/Rooms", "Data/Chambers", package("/Data/Rooms/", "/Data/Chambers/", ",MatchSubstring=true")),
        ("Maps/Rooms", "Maps/Chambers", package("/Game/Maps/Rooms/...", "/Game/Maps/Chambers/", ",MatchWildcard=true")),
    ],
)
def test_moving_a_real_projects_rooms_or_their_class(real_project, old, new, line):
    real_project.git("init")
    real_project.export_and_commit()
    before = {name: real_project.room(name.removesuffix(".json"))["doors"] for name in real_project.files(ROOMS)}
    real_project.git("mv", f"Content/{old}", f"Content/{new}")
    real_project.write(ENGINE_INI, f"[CoreRedirects]\n{line}\n")
    assert errors_everywhere(real_project) == []
    assert {
        name: real_project.room(name.removesuffix(".json"))["doors"] for name in real_project.files(ROOMS)
    } == before
