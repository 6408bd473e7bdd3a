"""An old fault hides neither a new one nor a worse one, from blame or from a baseline of either format."""

import json
import shutil

import pytest

from tests.support.assets import blueprint, call, chain, custom_event, level, link, output, room, texture
from tests.support.objects import Guid, Import, Pin, Type
from tests.support.project import ROOMS, Project, rules_of
from tests.support.studio import studio_door, studio_room, xyz
from tests.support.usd import GEOMETRY, HALL, block, hall_shell, layer, prims
from tests.support.verdicts import SCOPES

pytest.importorskip("pxr")

BASELINE = ".flxgate-baseline.json"
FILE = f"{GEOMETRY}/Hall.usda"
TRIM = block((0, -800, 0), (100, -400, 100))
PILLAR = block((2450, 200, 0), (2490, 260, 400))
STUMP = block((2450, 220, 0), (2490, 260, 99))
TOWER = block((4400, 0, 0), (4500, 100, 400))
MARKER = 'def Xform "_Bounds_Hall" {}\n'

# As release 0.2.0 wrote it for the project of `faulty`.
FORMAT_1 = """\
{
  "format": 1,
  "findings": [
    {"rule": "doorway-blocked", "path": "Content/UsdAssets/Rooms/Crypt/Hall.usda", "subject": "(2, 0, 0) North"},
    {"rule": "geometry-bounds", "path": "Content/UsdAssets/Rooms/Crypt/Hall.usda", "subject": ""},
    {"rule": "geometry-marker", "path": "Content/UsdAssets/Rooms/Crypt/Hall.usda", "subject": ""},
    {"rule": "grid-alignment", "path": "Intermediate/RoomExport/Crooked.json", "subject": "(0.5, 0.5, 0)"},
    {"rule": "missing-member", "path": "Content/BP.uasset", "subject": "BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB Gone"},
    {"rule": "missing-reference", "path": "", "subject": "/game/gone"},
    {"rule": "room-bounds", "path": "Intermediate/RoomExport/Crooked.json", "subject": "(0, 0, 0) (0, 2, 0)"},
    {"rule": "room-level", "path": "Content/DA.uasset", "subject": ""},
    {"rule": "room-schema", "path": "Intermediate/RoomExport/Unsound.json", "subject": "doors[0]"},
    {"rule": "unresolved-wildcard", "path": "Content/BP.uasset", "subject": "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"}
  ]
}
"""


def joined(first, second):
    points, counts, indices = second
    return first[0] + points, first[1] + counts, first[2] + [index + len(first[0]) for index in indices]


def geometry(project, path=FILE, markers=MARKER, **changes):
    meshes = hall_shell() | {"Trim": TRIM, "Sill": block((900, -600, 0), (950, -400, 9)), "Pillar": PILLAR} | changes
    project.write(path, layer(prims({name: mesh for name, mesh in meshes.items() if mesh}) + markers))


def graph(project, wildcards=("A", "B"), is_hooked=False):
    start = custom_event("Go", output("Value"))
    use = call("Use", *(Pin(name, Type("wildcard")) for name in wildcards), owner=Import("/Script/Engine.Actor"))
    for name in wildcards:
        link(start["Value"], use[name])
    broken = call("Gone", guid="12" * 16)
    use.properties["NodeGuid"], broken.properties["NodeGuid"] = Guid("A" * 32), Guid("B" * 32)
    chain(start, use, *([broken] if is_hooked else []))
    project.add(blueprint("/Game/BP", start, use, broken))


def unsound(project, *doors):
    project.write(f"{ROOMS}/Unsound.json", studio_room(room_name="Unsound", doors=list(doors)))


def crooked(project, cell=(0.5, 0.5, 0), corner=(0, 2, 0)):
    data = studio_room(
        room_name="Crooked", first_point=xyz(0, 0, 0), second_point=xyz(*corner), doors=[studio_door(*cell, "South")]
    )
    project.write(f"{ROOMS}/Crooked.json", data)


def dungeon(project, **hall):
    project.add(room("/Game/DA"))
    project.add(level("/Game/Maps/Hall", **hall))


def faulty(project):
    project.write(f"{ROOMS}/Hall.json", HALL)
    geometry(project)
    graph(project)
    unsound(project, NO_DIRECTION)
    crooked(project)
    dungeon(project)
    project.add(texture("/Game/Cliff", "/Game/Gone"))
    project.export()


def move(project, old, new):
    (project / new).parent.mkdir(parents=True, exist_ok=True)
    (project / old).rename(project / new)


NO_DIRECTION = {"position": xyz(4, 0, 0), "type": "Default"}
WORSE = {
    "a tower": ("geometry-bounds", lambda p: geometry(p, Tower=TOWER)),
    "a small second object": ("geometry-bounds", lambda p: geometry(p, Ledge=block((500, -560, 0), (510, 0, 9)))),
    "pushed further": ("geometry-bounds", lambda p: geometry(p, Trim=block((0, -2500, 0), (100, -400, 100)))),
    "grown along the wall": ("geometry-bounds", lambda p: geometry(p, Trim=block((0, -800, 0), (2000, -400, 100)))),
    "a second side": ("geometry-bounds", lambda p: geometry(p, Trim=joined(TRIM, block((0, 0, 0), (9, 9, 500))))),
    "a pillar to a wall": ("doorway-blocked", lambda p: geometry(p, Pillar=block((2450, -320, 0), (2490, 320, 400)))),
    "a pillar in the middle": ("doorway-blocked", lambda p: geometry(p, Pillar=block((2450, 0, 0), (2490, 60, 400)))),
    "a crate by the pillar": ("doorway-blocked", lambda p: geometry(p, Crate=block((2450, 270, 0), (2490, 310, 50)))),
    "a second marker": ("geometry-marker", lambda p: geometry(p, markers=MARKER + MARKER.replace("Bounds", "Grid"))),
    "another wildcard": ("unresolved-wildcard", lambda p: graph(p, ("A", "B", "C"))),
    "a dead node is hooked up": ("missing-member", lambda p: graph(p, is_hooked=True)),
    "another field is left out": ("room-schema", lambda p: unsound(p, {"direction": "North", "type": "Default"})),
    "off the grid on a third axis": ("grid-alignment", lambda p: crooked(p, cell=(0.5, 0.5, 0.5))),
    "flat on a third axis": ("room-bounds", lambda p: crooked(p, corner=(0, 0, 0))),
    "a level of the wrong class": ("room-level", lambda p: dungeon(p, parent="/Script/Engine.LevelScriptActor")),
    "one more user": ("missing-reference", lambda p: p.add(texture("/Game/Hill", "/Game/Gone"))),
}  # fmt: skip
NO_WORSE = {
    "unrelated edits": lambda p: (
        geometry(p, Table=block((0, 0, 0), (99, 99, 99)), Trim=block((0, -800, 0), (100, 300, 100))),
        unsound(p, studio_door(4, 1, 0, "North"), NO_DIRECTION),
    ),
    "exported again": lambda p: geometry(p, Trim=block((0, -800.6, 0), (100.4, -400, 100))),
    "objects renamed": lambda p: geometry(p, Trim=None, Moulding=TRIM, Pillar=None, Column=PILLAR),
    "files moved": lambda p: (
        move(p, FILE, FILE.replace("Crypt", "Tomb")),
        move(p, "Content/Cliff.uasset", "Content/Art/Cliff.uasset"),
    ),
    "partly mended": lambda p: (
        geometry(p, Sill=None, Trim=block((0, -700, 0), (100, -400, 100)), Pillar=STUMP),
        graph(p, ("B",)),
        crooked(p, cell=(0, 0.5, 0), corner=(3, 2, 0)),
    ),
}  # fmt: skip


def stage(project, baseline):
    """Exports and stages the working tree, with this text as its baseline."""
    project.export()
    project.write(BASELINE, baseline)
    project.git("add", "-A")


@pytest.fixture(scope="module")
def adopted(tmp_path_factory, isolated_git):
    """The project with each format of baseline committed, to be copied."""
    first, second = (Project(tmp_path_factory.mktemp("adopted")) for _ in range(2))
    first.write("Game.uproject", "{}")
    first.git("init")
    faulty(first)
    first.write(BASELINE, FORMAT_1)
    first.commit_all()
    assert first.index_findings() == []  # Each copy then starts with a warm cache.
    shutil.copytree(first.root, second.root, dirs_exist_ok=True)
    assert second.flxgate("check", "--all", "--update-baseline").status == 0
    return first, second.read(BASELINE)


@pytest.fixture
def game(adopted, project):
    shutil.copytree(adopted[0].root, project.root, dirs_exist_ok=True)
    return project


def verdicts(game, format_2):
    """The rules that blame calls new, and those that each format of baseline leaves."""
    stage(game, FORMAT_1)
    left_by_1 = game.index_findings()
    stage(game, format_2)
    left_by_2 = game.index_findings()
    game.git("rm", "-f", BASELINE)
    new = [finding for finding in game.index_findings() if finding["new"]]
    return [rules_of(findings) for findings in (new, left_by_1, left_by_2)]


@pytest.mark.parametrize("case", WORSE)
def test_a_new_or_worse_fault_is_not_covered(game, adopted, case):
    rule, change = WORSE[case]
    change(game)
    assert verdicts(game, adopted[1]) == [[rule]] * 3


@pytest.mark.parametrize("case", NO_WORSE)
def test_what_is_no_worse_stays_covered(game, adopted, case):
    NO_WORSE[case](game)
    assert verdicts(game, adopted[1]) == [[]] * 3


def test_a_format_1_baseline_stops_the_tower_in_every_scope_and_after_it_is_committed(game):
    assert [game.index_findings(*scope) for scope in SCOPES] == [[]] * 3
    geometry(game, Tower=TOWER)
    game.git("add", "-A")
    assert [rules_of(game.index_findings(*scope)) for scope in SCOPES] == [["geometry-bounds"]] * 3
    game.commit_all()
    for scope in (["--all", "--no-cache"], ["--since", "HEAD~"]):
        [finding] = game.index_findings(*scope)
        assert finding["message"].endswith("New or worse since the baseline: Tower.")
    assert game.read(BASELINE) == FORMAT_1


def test_a_format_1_baseline_needs_no_history(game):
    (game / ".git").rename(game / "../history")
    assert game.findings() == []
    game.git("init")
    game.git("add", "-A")
    assert game.index_findings() == []


def test_a_format_1_baseline_in_a_shallow_clone(game, tmp_path):
    game.commit_all()
    geometry(game, Tower=TOWER)
    game.commit_all()
    clone = game.clone(tmp_path / "clone", "--depth", "2")
    assert rules_of(clone.findings("--since", "HEAD~")) == ["geometry-bounds"]


def test_a_format_1_baseline_whose_commit_is_only_lfs_pointers(project, program, tmp_path):
    program("git-lfs")
    project.git("init")
    project.use_lfs()
    project.git("lfs", "track", "*.usda")
    faulty(project)
    project.add(texture("/Game/Bank", "/Game/Gone"))
    project.write(BASELINE, FORMAT_1)
    project.commit_all()
    geometry(project, Sill=None)
    project.add(texture("/Game/Bank", "/Game/Gone", "/Game/Cliff"))
    project.commit_all()
    clone = project.clone_pointers(tmp_path / "clone")
    clone.git("lfs", "pull")
    assert clone.findings() == []
    geometry(clone, Sill=None, Tower=TOWER)
    clone.add(texture("/Game/Hill", "/Game/Gone"))
    assert rules_of(clone.findings()) == ["geometry-bounds", "missing-reference"]


def test_a_warm_check_does_not_judge_the_commit_of_a_format_1_baseline_again(game, monkeypatch):
    game.commit_all()
    assert game.index_findings() == []
    monkeypatch.delattr("flxgate.checks.case.Case.evidence_at")
    assert game.index_findings() == []


def test_the_entry_of_a_deleted_file_does_not_go_to_a_stranger(game):
    game.git("rm", "Content/Cliff.uasset")
    game.commit_all()
    game.add(texture("/Game/Hill", "/Game/Gone"))
    assert rules_of(game.findings()) == ["missing-reference"]


def test_going_deeper_into_the_notch_of_an_l_is_worse_however_many_objects_are_there(project):
    boxes = [{"min": xyz(0, 0, 0), "max": xyz(3, 1, 1)}, {"min": xyz(0, 0, 0), "max": xyz(1, 3, 1)}]
    project.write(
        f"{ROOMS}/Hall.json", studio_room(room_name="Hall", boxes=boxes, doors=[studio_door(0, 0, 0, "West")])
    )

    def rules_with(depths):
        posts = {f"Post{n:02}": block((2000, 0, 0), (2010, 500 + depth, 9)) for n, depth in depths.items()}
        project.write(FILE, layer(prims(posts)))
        return rules_of(project.findings())

    depths = {n: 100 + 40 * (n % 3) for n in range(60)}
    assert rules_with(depths) == ["geometry-bounds"]
    project.flxgate("check", "--all", "--update-baseline")
    assert rules_with({n: depths[n] for n in range(20, 60)}) == []
    assert rules_with(depths | {59: 900}) == ["geometry-bounds"]


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("geometry-scale", lambda x, y, z: (x / 50, -y / 50, z / 50), lambda x, y, z: (x, -y, z)),
        (
            "geometry-orientation",
            lambda x, y, z: (x / 100, y / 100, z / 100),
            lambda x, y, z: (y / 100, x / 100, z / 100),
        ),
    ],
)
def test_another_mistake_in_the_export_is_not_accepted(project, rule, before, after):
    project.write(f"{ROOMS}/Hall.json", HALL)
    project.write(FILE, layer(prims(hall_shell(), before)))
    assert project.flxgate("check", "--all", "--update-baseline").status == 0
    project.write(FILE, layer(prims(hall_shell(), after)))
    assert rules_of(project.findings()) == [rule]


def test_an_export_that_falls_further_behind_is_new(repository):
    repository.add(blueprint("/Game/BP", custom_event("First")))
    repository.export_and_commit()
    repository.add(blueprint("/Game/BP", custom_event("Second")))
    repository.commit_all()
    repository.add(texture("/Game/Rock"))
    assert {finding["new"] for finding in repository.findings()} == {False}
    repository.add(blueprint("/Game/BP", custom_event("Third")))
    assert {finding["new"] for finding in repository.findings()} == {True}


@pytest.mark.parametrize("entry", [{"sizes": {"West": "far"}}, {"sizes": []}, {"path": 1}])
def test_an_entry_of_the_wrong_type_is_damage(project, entry):
    entry = {"rule": "geometry-bounds", "path": FILE, "subject": ""} | entry
    project.write(BASELINE, json.dumps({"format": 2, "findings": [entry]}))
    run = project.flxgate("check", "--all")
    assert run.status == 2
    assert "is damaged" in run.err
