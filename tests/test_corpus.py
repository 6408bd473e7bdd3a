"""Real assets, against what an independent reader saw in them."""

import csv
import json
import re
import struct
from xml.etree import ElementTree

import pytest

from flxgate.blueprints.function_names import function_of
from flxgate.blueprints.stored import read_blueprint
from flxgate.blueprints.titles import Titles
from flxgate.index.library import read_asset
from tests.support.export_parser import blueprint_folders, parse_graph
from tests.support.project import BLUEPRINTS, ROOMS, Project, copy_writable, rules_of

MAIN_SCREEN = "Content/Blueprints/Player/HUD/W_MainScreen.uasset"
PAIR = "dumps/rpahel__SummerProject/BP_ThirdPersonCharacter"
OPERATOR_WORDS = {"plus", "minus", "times", "divided", "by", "less", "greater", "or", "equal", "modulo"}


def rows(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def words(text):
    return re.findall(r"[^\W_]+", text)


def is_named_for(name, title):
    """Apart from spacing and case."""
    if title in ("Get", "Set"):  # The editor leaves the variable to the pins.
        return name.startswith(f"{title}_")
    title = re.sub(r"\((by frame|by time|additive)\)", "", title)  # Only some releases say these of an animation.
    spelt = OPERATOR_WORDS if re.search(r"[-+*/<>%]", title) else ()
    name, title = ("".join(word for word in words(text) if word not in spelt).lower() for text in (name, title))
    return re.fullmatch(re.escape(title) + r"\d*", name)


def compare_with_expected(project, expected_file):
    """Returns how many nodes, exec links and data links were found."""
    folders = blueprint_folders(project / BLUEPRINTS)
    totals = [0, 0, 0]
    named = []
    for entry in map(json.loads, expected_file.read_text(encoding="utf-8").splitlines()):
        if not entry.get("parent"):
            assert entry["file"] not in folders
            continue
        folder = folders[entry["file"]]
        members = (folder / "MEMBERS.txt").read_text(encoding="utf-8")
        for variable in entry["variables"]:
            name = re.escape(variable["name"])
            assert re.search(rf'^variable \S+ {name}( |$)|^  name "{name}"$', members, re.MULTILINE), variable
        files = {file: parse_graph(file) for file in folder.glob("*.txt") if file.name != "MEMBERS.txt"}
        for graph in entry["graphs"]:
            file = next(
                file
                for file, parsed in files.items()
                if file.stem.partition("~")[0] == graph["name"]
                and parsed.names.keys() == graph["nodes"].keys()
                and parsed.goes_to == set(map(tuple, graph["goes_to"]))
                and parsed.reads_from >= set(map(tuple, graph["reads_from"]))
            )
            names = files.pop(file).names
            named += [is_named_for(names[guid], title) for guid, title in graph["nodes"].items() if title]
            for index, key in enumerate(("nodes", "goes_to", "reads_from")):
                totals[index] += len(graph[key])
        assert not files
    # The rest have a title that differs between editors, such as `Play Idle` for `Sequence Player`.
    print(f"{sum(map(bool, named))} of {len(named)} nodes are named for their recorded titles")
    assert sum(map(bool, named)) >= 0.985 * len(named)
    return totals


def test_a_real_project_exports_whole_and_passes(real_project, corpus):
    assert real_project.exported_findings() == []
    assert compare_with_expected(real_project, corpus / "project.expected.jsonl")[0] == 820
    assert len(real_project.files(ROOMS)) == 6


def test_every_real_blueprint_exports_whole(corpus, tmp_path):
    project = Project(tmp_path)
    copy_writable(corpus / "blueprints", tmp_path)
    assert project.flxgate("export").status == 1

    assert compare_with_expected(project, corpus / "blueprints.expected.jsonl") == [9400, 4670, 5586]
    findings = project.findings()
    assert [finding["rule"] for finding in findings if finding["severity"] == "error"] == ["lfs-missing"]
    assert rules_of(findings).count("unsupported-asset") == 3
    paths = project.files(BLUEPRINTS)
    assert len({path.lower() for path in paths}) == len(paths)


@pytest.mark.parametrize("commit", ["BenPyton__DungeonExample", "BenPyton__DungeonExample@a37fda1", "project"])
def test_real_rooms_match(corpus, tmp_path, commit):
    project = Project(tmp_path)
    copy_writable(corpus / "project" if commit == "project" else corpus / "rooms" / commit, tmp_path)
    prefix = "BenPyton__DungeonExample/" if commit == "project" else f"{commit}/"
    expected = [
        room
        for path, room in json.loads((corpus / "rooms/expected.json").read_text("utf-8")).items()
        if path.startswith(prefix)
    ]

    assert [finding for finding in project.exported_findings() if finding["rule"] != "missing-reference"] == []
    assert sorted(project.files(ROOMS)) == sorted(f"{room['room_name']}.json" for room in expected)
    for room in expected:
        exported = project.room(room["room_name"])
        assert exported["doors"] == [door | {"type": "Default"} for door in room["doors"]]
        for field in ("first_point", "second_point", "room_unit", "door_size", "door_offset", "level"):
            assert exported[field] == room[field]


def test_an_older_blueprint_is_stale(real_project, corpus, tmp_path):
    real_project.export()
    real_project.write(MAIN_SCREEN, (corpus / "history/3/W_MainScreen.uasset").read_bytes())

    run = real_project.flxgate("check", "--all", "--junit", tmp_path / "junit.xml")

    assert run.status == 1
    assert "-node Event_Construct" in run.out
    assert "`flxgate export`" in run.out
    failures = ElementTree.parse(tmp_path / "junit.xml").findall(".//failure")
    assert {failure.get("type") for failure in failures} == {"stale-export"}
    assert any("-node Event_Construct" in failure.text for failure in failures)


def test_growing_a_real_room_strands_its_door(real_project):
    path = "Content/Data/Rooms/DA_RoomB.uasset"
    data = (real_project / path).read_bytes()
    assert data.count(struct.pack("<3i", 1, 2, 1)) == 1
    real_project.write(path, data.replace(struct.pack("<3i", 1, 2, 1), struct.pack("<3i", 2, 2, 1)))

    [finding] = real_project.exported_findings()

    assert finding["rule"] == "door-off-boundary"
    assert "(0, 0, 0) North" in finding["message"]
    assert "nearest valid place is (1, 0, 0) North" in finding["message"]


def test_a_real_dump_gives_what_its_package_gives(corpus, tmp_path):
    exports = []
    for suffix in (".T3D", ".uasset"):
        project = Project(tmp_path / suffix[1:])
        project.write(f"Content/BP_ThirdPersonCharacter{suffix}", (corpus / f"{PAIR}{suffix}").read_bytes())
        project.export()
        folder = project / BLUEPRINTS / "BP_ThirdPersonCharacter"
        exports.append(
            {file.name: file.read_text("utf-8") for file in folder.glob("*.txt") if file.name != "MEMBERS.txt"}
        )
    assert exports[0] == exports[1]
    assert sorted(exports[0]) == ["EventGraph.txt", "UserConstructionScript.txt"]


@pytest.mark.parametrize(
    ("old", "new", "is_stale"),
    [
        ("", "", False),
        ("NodePosX=928", "NodePosX=16", False),
        ("C70870CA40D142BE7CF87785CB510A0D", "C70870CA40D142BE7CF87785CB510A0E", False),
        ('DefaultValue="false",Auto', 'DefaultValue="true",Auto', True),
        ("LinkedTo=(K2Node_CallFunction_8428 4BD453654770667709F2908855479617,),", "", True),
        ('MemberName="StopJumping"', 'MemberName="Crouch"', True),
    ],
)
def test_a_real_dump_is_checked_against_its_package(corpus, project, old, new, is_stale):
    project.write("Content/BP_ThirdPersonCharacter.uasset", (corpus / f"{PAIR}.uasset").read_bytes())
    dump = project.write("Dumps/Character.T3D", (corpus / f"{PAIR}.T3D").read_bytes())
    project.edit(dump, old, new)
    errors = [finding for finding in project.exported_findings() if finding["severity"] == "error"]
    assert rules_of(errors) == ["stale-dump"] * is_stale


def test_every_real_dump_reads_the_same_in_utf_16(corpus, project):
    manifest = rows(corpus / "dumps/manifest.tsv")
    dumps = [row for row in manifest if not row["file"].endswith(".uasset")]
    assert len(dumps) == 107
    for row in dumps:
        text = (corpus / "dumps" / row["file"]).read_text(encoding="utf-8")
        shown = []
        for data in (text.encode(), text.replace("\n", "\r\n").encode("utf-16")):
            path = project.write("BP/Graph.t3d", data)
            run = project.flxgate("show", path)
            assert run.status == 0, run.text
            shown.append(run.out.rpartition("\ncontent ")[0] or run.out)
        assert shown[0] == shown[1]
        if row["kind"] == "clipboard":
            with (project / path).open("rb") as stream:
                nodes = read_blueprint(read_asset(stream, path)).graphs[0].nodes
            # The manifest misses the one node of each dump whose property names are quoted.
            assert len(nodes) == int(row["nodes"]) + ('"NodeGuid"=' in text), row["file"]


def test_derived_titles_mostly_match_recorded_ones(corpus):
    """Prints the figure that docs/blueprint-exports.md states."""
    matches = []
    for entry in map(json.loads, (corpus / "project.expected.jsonl").read_text(encoding="utf-8").splitlines()):
        recorded = {(graph["name"], guid): title for graph in entry["graphs"] for guid, title in graph["nodes"].items()}
        with (corpus / "project" / entry["file"]).open("rb") as stream:
            blueprint = read_blueprint(read_asset(stream, entry["file"]))
            for graph in blueprint.graphs if blueprint else ():
                for node in graph.nodes:
                    if title := recorded.get((graph.name, node.guid)):
                        derived = Titles(blueprint, trusts_recorded=False).of(node, graph, function_of(node)).shown
                        matches.append(derived.replace(" ", "").lower() == title.replace(" ", "").lower())
    print(f"{sum(matches)} of {len(matches)}")
    assert sum(matches) / 820 >= 0.9


def test_real_structs_enums_and_tables_show_their_labels(corpus, tmp_path):
    copy_writable(corpus / "blueprints/mordentral__VRExpPluginExample", tmp_path)
    project = Project(tmp_path)
    for path in project.files("Content"):
        run = project.flxgate("show", f"Content/{path}", "--json")
        assert json.loads(run.out)["name"] == path.rpartition("/")[2].partition(".")[0]
    table = json.loads(project.flxgate("show", "Content/VRE/Core/DefaultGameplayTags.uasset", "--json").out)
    assert all(row["Tag"] for row in table["properties"]["Rows"].values())
    assert len(table["properties"]["Rows"]) > 5
    project.export()
    exported = b"".join(data for path, data in project.files(BLUEPRINTS).items() if "DETAILS" not in path)
    assert not re.search(rb"HandAnimState::NewEnumerator|_\d+_[0-9A-F]{32}", exported)
