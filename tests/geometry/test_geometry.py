"""The gate on a room's USD."""

import csv
import json
import os
import sys

import pytest

from tests.support.project import ROOMS, rules_of, run_process
from tests.support.studio import studio_door, studio_room, xyz
from tests.support.usd import GEOMETRY, HALL, block, face, hall_shell, layer, prims

pytest.importorskip("pxr")

FILE = f"{GEOMETRY}/Room_Hall.usda"
PILLAR = {"Pillar 1": block((2450, -30, 0), (2490, 30, 400))}


@pytest.fixture
def hall(project):
    project.write(f"{ROOMS}/Hall.json", HALL)
    return project


def findings_with(project, body, **options):
    project.write(FILE, layer(body, **options))
    return project.findings()


def test_real_exports_raise_exactly_their_rules(corpus, project):
    cases = list(csv.DictReader((corpus / "geometry/expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    project.write(f"{ROOMS}/Room_Hall.json", (corpus / "geometry/Room_Hall.json").read_bytes())
    for case in cases:
        [file] = (corpus / "geometry" / case["case"]).iterdir()
        project.write(f"Content/UsdAssets/Rooms/{case['case']}/{file.name}", file.read_bytes())
    assert sorted((finding["path"].split("/")[3], finding["rule"]) for finding in project.findings()) == sorted(
        (case["case"], case["rule"]) for case in cases if case["rule"] != "-"
    )


def test_real_props_all_open(corpus, hall):
    props = list((corpus / "usd-props").rglob("*.usd*"))
    for number, file in enumerate(props):
        hall.write(f"Content/UsdAssets/Rooms/{number}/Hall{file.suffix}", file.read_bytes())
    run = hall.flxgate("check", "--all", "--format", "json")
    assert json.loads(run.out)["checked"]["geometry"] == len(props) == 12
    assert "unreadable" not in run.out


@pytest.mark.parametrize(
    ("metadata", "move"),
    [
        ('metersPerUnit = 1\nupAxis = "Z"', lambda x, y, z: (x / 100, -y / 100, z / 100)),
        ('metersPerUnit = 0.0254\nupAxis = "Z"', lambda x, y, z: (x / 2.54, -y / 2.54, z / 2.54)),
        ("", lambda x, y, z: (x, z, y)),
    ],
)
def test_any_unit_and_up_axis(hall, metadata, move):
    assert findings_with(hall, prims(hall_shell(), move), metadata=metadata) == []
    [finding] = findings_with(hall, prims(hall_shell() | PILLAR, move), metadata=metadata)
    assert "Door_North_0 of Hall, at (2, 0, 0) North, is blocked by Pillar 1" in finding["message"]
    assert "only 290 cm wide by 400 cm high is left clear" in finding["message"]


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        (lambda x, y, z: (x, -y, z), "geometry-scale", "100 times too big"),
        (lambda x, y, z: (x, y, z), "geometry-scale", "100 times too big"),
        (lambda x, y, z: (x / 1e4, -y / 1e4, z / 1e4), "geometry-scale", "100 times too small"),
        (lambda x, y, z: (x / 50, -y / 50, z / 50), "geometry-scale", "2 times too big"),
        (lambda x, y, z: (x / 100, y / 100, z / 100), "geometry-orientation", "mirrored in Y"),
        (lambda x, y, z: (x / 100, (y - 1000) / 100, z / 100), "geometry-orientation", "mirrored in Y"),
        (lambda x, y, z: (y / 100, x / 100, z / 100), "geometry-orientation", "turned 90 degrees"),
        (lambda x, y, z: (x / 100, z / 100, y / 100), "geometry-orientation", "on its side"),
    ],
)
def test_one_cause_stands_for_its_symptoms(hall, move, rule, words):
    [finding] = findings_with(hall, prims(hall_shell(), move))
    assert finding["rule"] == rule
    assert words in finding["message"]


@pytest.mark.parametrize(
    ("changes", "rule", "words"),
    [
        ({"Trim": block((0, -550, 0), (10, 0, 10))}, None, ""),
        ({"Trim": block((0, -552, 0), (10, 0, 10))}, "geometry-bounds", "Trim passes the West side of Hall by 52 cm"),
        ({"Sky": block((-5e4, -5e4, 0), (25e4, 15e4, 4e4))}, "geometry-bounds", "Sky passes the North side"),
        ({"North left": block((2480, -500, 0), (2520, 320, 400))}, "doorway-blocked", ", 0 cm is left clear"),
        ({"Lintel": block((2480, -320, 300), (2520, 320, 400))}, "doorway-blocked", "640 cm wide by 300 cm high"),
        ({"Crate": block((2300, -50, 0), (2430, 50, 100))}, None, ""),
    ],
)
def test_bounds_and_doorways(hall, changes, rule, words):
    findings = findings_with(hall, prims(hall_shell() | changes))
    assert rules_of(findings) == ([rule] if rule else [])
    assert all(words in finding["message"] for finding in findings)


def test_a_block_on_an_open_floor_is_not_taken_for_a_mirror(hall):
    meshes = {"Floor": hall_shell()["Floor"], "Boulder": block((2400, -400, 0), (2500, 400, 400))}
    assert rules_of(findings_with(hall, prims(meshes))) == ["doorway-blocked"]


@pytest.mark.parametrize("start", range(8))
@pytest.mark.parametrize("half_width", [320, 300])
def test_a_doorway_cut_into_one_concave_face(hall, start, half_width):
    outline = [
        (-500, 0),
        (-half_width, 0),
        (-half_width, 400),
        (half_width, 400),
        (half_width, 0),
        (1500, 0),
        (1500, 440),
        (-500, 440),
    ]
    wall = face(*((2500, y, z) for y, z in outline[start:] + outline[:start]))
    findings = findings_with(hall, prims({"Wall": wall}))
    assert ["600 cm wide by 400" in finding["message"] for finding in findings] == [True] * (half_width == 300)


@pytest.mark.parametrize("start", range(4))
def test_a_concave_quad_over_the_notch_of_an_l(project, start):
    boxes = [{"min": xyz(0, 0, 0), "max": xyz(3, 1, 1)}, {"min": xyz(0, 0, 0), "max": xyz(1, 3, 1)}]
    project.write(
        f"{ROOMS}/Hall.json", studio_room(room_name="Hall", boxes=boxes, doors=[studio_door(2, 0, 0, "North")])
    )
    corners = [(0, 0, 0), (2000, 0, 0), (400, 400, 0), (0, 2000, 0)]
    assert findings_with(project, prims({"Floor": face(*corners[start:], *corners[:start])})) == []
    [finding] = findings_with(project, prims({"Floor": face(*corners[:2], corners[3])}))
    assert "Floor passes the inner side of Hall by 500 cm" in finding["message"]


@pytest.mark.parametrize(
    "template",
    [
        'class Xform "Kit" {{ {pillar} }}\ndef Xform "Use" (instanceable = true\n references = </Kit>) {{\n'
        ' double3 xformOp:translate = ({x}, 0, 0)\n uniform token[] xformOpOrder = ["xformOp:translate"]\n }}',
        'def PointInstancer "Pillars" {{\n point3f[] positions = [(5, 0, 0), ({x}, 0, 0)]\n'
        ' int[] protoIndices = [0, 0]\n rel prototypes = </Pillars/Kit/Object0>\n over "Kit" {{ {pillar} }}\n }}',
        'def Cube "Block" {{\n double size = 0.5\n double3 xformOp:translate.timeSamples = {{1: ({x}, 0, 1)}}\n'
        ' token visibility = "invisible"\n uniform token[] xformOpOrder = ["xformOp:translate"]\n }}',
    ],
)
def test_instances_and_shapes_count_where_they_stand(hall, template):
    pillar = prims({"Pillar": block((-20, -20, 0), (20, 20, 400))})
    for x, rules in ((10, []), (24.8, ["doorway-blocked"])):
        assert rules_of(findings_with(hall, prims(hall_shell()) + template.format(pillar=pillar, x=x))) == rules


def test_a_marker_is_one_finding_and_no_obstacle_but_a_modelled_door_is_no_marker(hall):
    wall = prims({"": block((2480, -320, 0), (2520, 320, 400))})
    marker = wall.replace("Object0", "_DoorBox_Door_North_0") + 'def Xform "Door_East_1" {}\n'
    [finding] = findings_with(hall, prims(hall_shell()) + marker)
    assert "markers Door_East_1, _DoorBox_Door_North_0" in finding["message"]
    assert rules_of(findings_with(hall, wall.replace("Object0", "Door_North_0"))) == ["doorway-blocked"]


def test_margin_and_waivers_are_config(hall):
    body = prims(hall_shell() | PILLAR | {"Balcony": block((-800, 0, 0), (0, 10, 10))})
    assert rules_of(findings_with(hall, body)) == ["doorway-blocked", "geometry-bounds"]
    hall.write(".flxgate.yaml", "geometry: {margin: 300, waive: ['pillar *']}")
    assert hall.findings() == []


@pytest.mark.parametrize(
    ("name", "stamp", "reference", "is_judged"),
    [
        ("hall", "", "", True),
        ("Other", "Hall", "", True),
        ("Other", "", "/Game/UsdAssets/Rooms/Crypt/Other.Other", True),
        ("Other", "", "Content\\UsdAssets\\Rooms\\Crypt\\Other.usda", True),
        ("Other", "", "/Game/UsdAssets/Rooms/Crypt/Others", False),
    ],
)
def test_a_file_belongs_to_a_room_by_reference_stamp_or_name(project, name, stamp, reference, is_judged):
    project.write(f"{ROOMS}/Hall.json", json.dumps(json.loads(HALL) | {"mesh": reference}))
    project.write(
        f"{GEOMETRY}/{name}.usda",
        layer(prims(PILLAR) + f'def Xform "S" {{\n string userProperties:flxgate_room = "{stamp}"\n }}'),
    )
    run = project.flxgate("check", "--all")
    assert ("[doorway-blocked]" in run.out, "Not measured" in run.out) == (is_judged, not is_judged)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not valid USD"),
        ("PXR-USDC" + "\0" * 90, "not valid USD"),
        (layer('def Xform "A" {\n<<<<<<< HEAD\n}'), "not valid USD"),
        (layer('def Xform "Empty" {}'), "no meshes"),
        (layer(prims({"A": ([(0, 0, 0)], [3], [0, 1, 2])})), "faces do not match"),
        (layer(prims({"A": face((0, 0, 0), (1, 0, 0), (float("inf"), 1, 0))})), "not a finite number"),
        (layer('def "A" (references = @./Gone.usda@) {}'), "needs the layer Content/UsdAssets/Rooms/Crypt/Gone.usda"),
        (layer('def "A" (references = </Nothing>) {}'), "do not fit together"),
        (layer("", "subLayers = [@../../../../../outside.usda@]"), "no plain USD file in the repository"),
        (layer('def "A" (payload = @OUTSIDE@) {}'), "no plain USD file in the repository"),
        (layer('def "A" {\n variantSet "v" = {\n "a" (references = @OUTSIDE@) {}\n }\n }'), "no plain USD file"),
        (layer('def "A" (clips = {dictionary a = {asset[] assetPaths = [@OUTSIDE@]}}) {}'), "value clips"),
    ],
)
def test_what_was_not_read_is_never_a_pass(hall, tmp_path, text, words):
    (tmp_path / "outside.usda").write_text(layer(prims(hall_shell())))
    hall.write(FILE, text.replace("OUTSIDE", (tmp_path / "outside.usda").as_posix()))
    [finding] = hall.findings()
    assert (finding["rule"], finding["path"]) == ("unreadable", FILE)
    assert words in finding["message"]
    assert "flxgate-" not in finding["message"]


def test_without_the_extra_only_geometry_is_unreadable(hall):
    script = "import sys; sys.modules.update(pxr=None, numpy=None); import flxgate.cli.main as m; sys.exit(m.main())"
    command = [sys.executable, "-c", script, "check", "--all"]
    assert run_process(command, hall.root).status == 0
    hall.write(FILE, layer(prims(hall_shell())))
    run = run_process(command, hall.root)
    assert (run.status, run.err) == (1, "")
    assert all(words in run.out for words in ("[unreadable]", "[usd]", "additional_dependencies"))


def test_a_crash_in_native_code_costs_one_file():
    from flxgate.workers import run_isolated

    assert list(run_isolated(crash_on_two, None, [1, 2, 3])) == [1, None, 3]


def crash_on_two(context, number):
    return os._exit(11) if number == 2 else number


def test_the_index_and_its_layers_are_judged_through_lfs(lfs_repository, tmp_path):
    project, kit = lfs_repository, "Art/Kit.usd"
    project.write(f"{ROOMS}/Hall.json", HALL)
    project.write(
        f"{GEOMETRY}/Hall.usd", layer("", 'metersPerUnit = 1\nupAxis = "Z"\nsubLayers = [@../../../../Art/Kit.usd@]')
    )
    project.write(kit, layer(prims(hall_shell())))
    project.commit_all()
    assert project.index_findings() == []

    project.git("add", project.write(kit, layer(prims(PILLAR))))
    project.write(kit, layer(prims(hall_shell())))
    assert (rules_of(project.index_findings()), project.findings()) == (["doorway-blocked"], [])

    project.git("commit", "-m", "Pillar")
    clone = project.clone_pointers(tmp_path / "clone")
    assert rules_of(clone.findings("--since", "HEAD~")) == ["lfs-missing"]
    assert rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs")) == ["doorway-blocked"]


def test_moving_a_door_judges_the_unchanged_geometry_again(hall):
    hall.git("init")
    hall.write(FILE, layer(prims(hall_shell())))
    hall.commit_all()
    assert hall.index_findings() == []
    hall.git("add", hall.write(f"{ROOMS}/Hall.json", HALL.replace('"East"', '"South"').replace('"x": 1,', '"x": 0,')))
    assert rules_of(hall.index_findings()) == rules_of(hall.findings("--since", "HEAD")) == ["doorway-blocked"]


def test_the_report_draws_the_footprint(hall):
    hall.write(FILE, layer(prims(hall_shell())))
    hall.flxgate("check", "--all", "--html", "report.html")
    assert hall.read("report.html").partition('<path class="footprint" d="')[2].partition('"')[0].count("M") >= 6
