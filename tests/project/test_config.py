import pytest

from tests.support.assets import greeter, room
from tests.support.project import Project, rules_of


def test_export_folders_move(project):
    project.write(".flxgate.yaml", "\ufeffexports:\r\n  blueprints: Docs\\Graphs\\\r\n  Rooms: ./Docs/Rooms\r\n")
    project.add(greeter())
    project.add(room("/Game/DA"))
    assert project.exported_findings() == []
    assert {"Graphs/BP_Greeter/MEMBERS.txt", "Rooms/DA.json"} < project.files("Docs").keys()


@pytest.mark.parametrize("pattern", ["Content/Developers", "developers/", "Content\\Developers\\**", "'*.uasset'"])
def test_excluded_paths_are_not_read(project, pattern):
    project.write("Content/Developers/Broken.uasset", b"garbage")
    project.write(".flxgate.yaml", f"exclude:\n  - {pattern}\n")
    assert project.findings() == []


def test_severity_is_set_for_all_paths_or_some(project):
    for folder in ("Live", "Draft", "Old"):
        project.add(room(f"/Game/{folder}/DA_{folder}", Doors=[]))
    project.write(
        ".flxgate.yaml",
        "rules: {room-no-doors: warning}\noverrides:\n"
        "  - {paths: Content/Old, rules: {room-no-doors: off}}\n"
        "  - {paths: [Content/Live], rules: {room-no-doors: Error}}\n",
    )
    severities = {finding["path"].rpartition("/")[2]: finding["severity"] for finding in project.exported_findings()}
    assert severities == {"DA_Live.json": "error", "DA_Draft.json": "warning"}


def test_the_config_nearest_a_project_applies(tmp_path):
    root = Project(tmp_path)
    root.write(".flxgate.yaml", "exclude: [A/Content]")
    root.write("B/.flxgate.yaml", "rules: {unreadable: warning}")
    for folder in "ABC":
        root.write(f"{folder}/Game.uproject", "{}")
        root.write(f"{folder}/Content/Broken.uasset", b"garbage")
    findings = root.findings()
    assert rules_of(findings) == ["unreadable"] * 2
    assert [(finding["path"][0], finding["severity"]) for finding in findings] == [("C", "error"), ("B", "warning")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\nexlude: []", ":2: unknown key `exlude`. Did you mean `exclude`?"),
        ("rules: {stale-exports: off}", "Did you mean `stale-export`?"),
        ("rules: {stale-export: warn}", "Did you mean `warning`?"),
        ("exclude: a\nexclude: b", "`exclude` is given twice"),
        ("exclude:\n  - *.uasset", "in quotes"),
        ('exclude: "Content\\new"', "Write paths with /"),
        ("overrides: [{rules: {}}]", "`paths` is missing"),
        ("geometry: {margin: lots}", "number of centimetres"),
        ("- exclude", "expected keys"),
        ("<<<<<<< HEAD\nexclude: a", "conflict"),
        ("exports: {blueprints: Out, rooms: Out/Rooms}", "inside the other"),
    ],
)
def test_a_bad_config_stops_the_run_and_says_why(project, text, words):
    project.write(".flxgate.yaml", text)
    run = project.flxgate("check", "--all")
    assert run.status == 2
    assert words in run.err
