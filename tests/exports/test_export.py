"""What `flxgate export` writes and removes, and what `check --all` says of it."""

import os

import pytest

from tests.support.assets import asset_at, blueprint, data_asset, function, greeter, level, redirector, room, texture
from tests.support.project import BLUEPRINTS, ROOMS, Project, rules_of

GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"


def test_missing_stale_and_orphan_exports_are_found_and_mended(project):
    source = project.add(greeter())
    assert rules_of(project.findings()) == ["missing-export"] * 3
    assert project.exported_findings() == []

    project.add(greeter(greeting="Bye"))
    [finding] = project.findings()
    assert (finding["rule"], finding["path"], finding["line"]) == ("stale-export", GRAPH, 6)
    assert 'node PrintString\n-input String In_String = "Hello"\n+input String In_String = "Bye"' in finding["message"]
    assert project.exported_findings() == []

    (project / source).unlink()
    assert rules_of(project.findings()) == ["orphan-export"] * 3
    assert project.exported_findings() == []
    assert list((project / BLUEPRINTS).iterdir()) == []


def test_a_deleted_graph_leaves_an_orphan(project):
    project.add(greeter(functions=[function("Old")]))
    project.export()
    project.add(greeter())
    assert rules_of(project.findings()) == ["orphan-export", "orphan-export", "stale-export"]
    assert project.exported_findings() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_saved_by_windows_is_neither_stale_nor_rewritten(project, encoding):
    project.add(greeter())
    project.add(room("/Game/DA"))
    project.export()
    for path in (GRAPH, f"{ROOMS}/DA.json"):
        project.write(path, project.read(path).replace("\n", "\r\n").encode(encoding))
    for path in project.files():
        os.utime(project / path, (1, 1))
    assert project.exported_findings() == []
    assert {(project / path).stat().st_mtime for path in project.files()} == {1}


def test_only_its_own_files_are_removed(project):
    source = project.add(greeter())
    project.export()
    theirs = {
        "README.txt": b"node notes\n",
        "BP_Greeter/notes.txt": b"Ask about this.\n",
        "BP_Greeter/todo.txt": b"// later\n",
        "BP_Greeter/empty.txt": b"",
        "BP_Greeter/picture.png": b"",
        "Team/MEMBERS.txt": b"source of truth\n",
    }
    for path, data in theirs.items():
        project.write(f"{BLUEPRINTS}/{path}", data)
    (project / source).unlink()
    assert project.exported_findings() == []
    assert project.files(BLUEPRINTS) == theirs


def test_an_unreadable_source_keeps_its_exports_and_fails_the_run(project):
    sources = [project.add(greeter()), project.add(room("/Game/DA"))]
    project.export()
    before = project.files("Saved") | project.files("Intermediate")
    for source in sources:
        project.write(source, b"garbage")
    project.add(blueprint("/Game/Other"))

    assert project.flxgate("export").status == 1

    assert before.items() < (project.files("Saved") | project.files("Intermediate")).items()
    assert rules_of(project.findings()) == ["unreadable"] * 2


def test_namesakes_get_folders_that_a_third_does_not_rename(project):
    project.add(greeter("/Game/A/BP"))
    project.add(greeter("/Game/B/bp"))
    project.export()
    folders = set(os.listdir(project / BLUEPRINTS))
    assert len({name.lower() for name in folders}) == 2

    project.add(greeter("/Game/0/BP"))
    project.write("Content/A/BP.uasset", b"garbage")
    project.flxgate("export")
    assert folders < set(os.listdir(project / BLUEPRINTS))
    assert rules_of(project.findings()) == ["unreadable"]


def test_other_assets_of_a_blueprints_name_do_not_rename_it(project):
    project.add(greeter("/Game/New/BP"))
    project.add(redirector("/Game/Old/BP", asset_at("/Game/New/BP")))
    project.add(texture("/Game/Art/BP"))
    project.export()
    assert os.listdir(project / BLUEPRINTS) == ["BP"]


def test_an_asset_whose_class_is_only_named_like_a_blueprint_is_none(project, form):
    project.add(data_asset("/Game/DA_Frigate", "/Script/Game.ShipBlueprint", Cost=3), form)
    assert project.exported_findings() == []
    assert not project.files(BLUEPRINTS)


def test_a_blueprint_that_stores_nothing_is_no_pass(project, form):
    project.add(data_asset("/Game/BP_Gutted", "/Script/Engine.Blueprint"), form)
    assert rules_of(project.findings()) == ["unreadable"]


def test_a_room_whose_class_is_named_like_a_blueprint_is_a_room(project, form):
    project.write("Source/Game/Room.h", "UCLASS() class URoomBlueprint : public URoomData {};")
    project.add(room("/Game/DA_Hall", "/Script/Game.RoomBlueprint"), form)
    assert project.exported_findings() == []
    assert project.room("DA_Hall")["room_name"] == "DA_Hall"


def test_a_level_blueprint_that_stores_no_system_version_is_exported(project):
    asset = level("/Game/Maps/Hall")
    [script] = (item for item in asset.objects[0].walk() if item.kind.endswith("Blueprint"))
    del script.properties["BlueprintSystemVersion"]
    project.add(asset)
    assert rules_of(project.findings()) == ["missing-export"] * 3


def test_an_export_whose_case_git_kept_is_still_the_export(project):
    project.add(greeter())
    project.export()
    (project / BLUEPRINTS / "BP_Greeter").rename(project / BLUEPRINTS / "bp_greeter")
    assert project.findings() == []


def test_paths_limit_an_export(project):
    project.add(greeter("/Game/A/First"))
    second = project.add(greeter("/Game/B/Second"))
    project.export("Content\\A")
    assert os.listdir(project / BLUEPRINTS) == ["First"]
    (project / "Content/A/First.uasset").unlink()
    project.export(second)
    assert sorted(os.listdir(project / BLUEPRINTS)) == ["First", "Second"]
    project.export("Content/A/First.uasset")
    assert os.listdir(project / BLUEPRINTS) == ["Second"]
    assert project.flxgate("export", "..").status == 2
    assert project.flxgate("export", "Content/Typo").status == 2


def test_each_project_has_its_own_exports_and_generated_folders_are_no_sources(tmp_path):
    root = Project(tmp_path)
    for folder in ("One/", "Games/Twö Two/"):
        root.write(f"{folder}Game.uproject", "{}")
        root.add(greeter("/Game/Saved/BP"), folder=folder)
    for ignored in ("One/Saved/Autosaves/", "One/Plugins/P/Intermediate/", "Elsewhere/"):
        root.add(greeter("/Game/Ignored"), folder=ignored)
    assert root.exported_findings() == []
    assert {path for path in root.files() if path.endswith("MEMBERS.txt")} == {
        f"{folder}/{BLUEPRINTS}/BP/MEMBERS.txt" for folder in ("One", "Games/Twö Two")
    }


def test_exports_do_not_depend_on_where_the_project_is(tmp_path):
    projects = [Project(tmp_path / name) for name in ("here", "far/away")]
    assets = [greeter("/Game/A/BP"), greeter("/Game/B/BP"), room("/Game/DA")]
    for project in projects:
        assets.reverse()
        for asset in assets:
            project.add(asset)
        project.export()
    assert projects[0].files() == projects[1].files()
