"""Every source is judged, excluded by the config, or counted as not read."""

import json
import shutil

import pytest

from tests.support.assets import (
    ROOM_DATA,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    enum,
    function,
    greeter,
    room,
    texture,
)
from tests.support.fixtures import built_once
from tests.support.objects import Enum, Import, cells
from tests.support.project import BLUEPRINTS, Project
from tests.support.verdicts import errors_everywhere


@pytest.fixture
def root(tmp_path):
    created = Project(tmp_path / "root")
    created.write("Game/Game.uproject", "{}")
    created.git("init")
    created.commit_all()
    return created


@pytest.mark.parametrize("plugin", ["Shared/Nature/", ""], ids=["beside", "around"])
def test_a_plugin_outside_the_project_is_judged_with_it(root, plugin):
    root.write(f"{plugin}Nature.uplugin", '{"CanContainContent": true}')
    rock = root.add(texture("/Nature/Rock"), folder=plugin)
    root.add(greeter("/Nature/BP_Tree"), folder=plugin)
    root.add(texture("/Game/Cliff", "/Nature/Rock"), folder="Game/")
    assert errors_everywhere(root) == []
    assert root.read(f"Game/{BLUEPRINTS}/BP_Tree/MEMBERS.txt").startswith(f"source ../{plugin}Content/BP_Tree.uasset\n")
    root.commit_all()

    root.add(greeter("/Nature/BP_Tree", "Bye"), folder=plugin)
    (root / rock).unlink()
    assert errors_everywhere(root, exports=False) == sorted(
        [("stale-export", f"Game/{BLUEPRINTS}/BP_Tree/EventGraph.txt"), ("missing-reference", rock)], key=lambda f: f[1]
    )


def test_a_plugin_that_two_projects_list_is_exported_once_and_found_by_both(root):
    root.write("Alone/Alone.uproject", "{}")
    for name in ("Game", "Tools"):
        root.write(f"{name}/{name}.uproject", '{"AdditionalPluginDirectories": ["..\\\\Shared",],}')
    root.write("Shared/Nature/Nature.uplugin", "{}")
    rock = root.add(texture("/Nature/Rock"), folder="Shared/Nature/")
    root.add(greeter("/Nature/BP_Tree"), folder="Shared/Nature/")
    root.add(texture("/Game/Cliff", "/Nature/Rock"), folder="Tools/")
    root.export_and_commit()
    assert [path for path in root.files() if "MEMBERS" in path] == [f"Game/{BLUEPRINTS}/BP_Tree/MEMBERS.txt"]
    (root / rock).unlink()
    assert errors_everywhere(root) == [("missing-reference", rock)]


def test_packages_in_no_project_are_counted_unless_excluded(root):
    root.add(texture("/Game/Rock"), folder="Game/")
    root.add(greeter(), folder="Attic/")
    assert (
        root.flxgate("check", "--all").out
        == "Checked 1 package: 0 errors, 0 warnings. Files not read: 1 in no project.\n"
    )
    root.write(".flxgate.yaml", "exclude: [Attic/]")
    root.commit_all()
    assert root.flxgate("check", "--all").out == "Checked 1 package: no problems.\n"


@pytest.mark.parametrize(("is_used", "is_from_store"), [(True, False), (False, False), (True, True)])
def test_deleting_a_whole_plugin(repository, is_used, is_from_store):
    repository.write("Plugins/Nature/Nature.uplugin", "{}")
    rock = repository.add(texture("/Nature/Rock"), folder="Plugins/Nature/")
    repository.add(texture("/Game/Cliff", *["/Nature/Rock"] * is_used))
    repository.commit_all()
    shutil.rmtree(repository / "Plugins")
    listed = {"Name": "Nature", "Enabled": True, "MarketplaceURL": "store" * is_from_store}
    repository.write("Game.uproject", json.dumps({"Plugins": [listed]}))
    assert errors_everywhere(repository) == [("missing-reference", rock)] * (is_used and not is_from_store)


@built_once
def with_store(repository):
    repository.add(blueprint("/Game/Store/BP_Room", parent=Import(ROOM_DATA), defaults={"SecondPoint": cells(1, 3, 1)}))
    repository.add(room("/Game/DA", class_of("/Game/Store/BP_Room").path))
    repository.add(enum("/Game/Store/E_Gait", "Walk"))
    repository.add(blueprint("/Game/Store/BP_Hero", functions=[function("Jump")]))
    repository.add(texture("/Game/Store/Broken", "/Game/Nowhere"))
    jump = call("Jump", owner=class_of("/Game/Store/BP_Hero"), guid="12" * 16)
    gait = {"Gait": Enum("E_Gait", "NewEnumerator0")}
    repository.add(blueprint("/Game/BP_Walker", *chain(custom_event("Go"), jump), defaults=gait))
    repository.write(".flxgate.yaml", "exclude: [Content/Store/]")
    repository.export_and_commit()


def test_what_is_excluded_is_not_judged_but_still_serves_others(with_store):
    assert with_store.room("DA")["second_point"] == {"x": 1, "y": 3, "z": 1}
    assert "Gait = Walk" in with_store.graph("BP_Walker", "MEMBERS")
    assert [path.name for path in (with_store / BLUEPRINTS).iterdir()] == ["BP_Walker"]
    assert with_store.findings() == []


def test_breaking_what_is_excluded_fails_for_those_that_are_not(with_store):
    with_store.write("Content/Store/Broken.uasset", b"garbage")
    assert errors_everywhere(with_store) == []
    with_store.add(blueprint("/Game/Store/BP_Hero"))
    assert errors_everywhere(with_store) == [("missing-member", f"{BLUEPRINTS}/BP_Walker/EventGraph.txt")]
    with_store.git("rm", "-f", "Content/Store/BP_Hero.uasset")
    assert errors_everywhere(with_store) == [("missing-reference", "Content/Store/BP_Hero.uasset")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{\n"Plugins": [}', "not valid JSON"), ("{\n<<<<<<< HEAD\n}", "conflict markers"), ("[]", "the form of")],
)
def test_a_uproject_that_cannot_be_read_is_said(project, text, cause):
    project.write("Game.uproject", text)
    [finding] = project.findings()
    assert (finding["rule"], finding["severity"], finding["path"]) == ("unreadable", "warning", "Game.uproject")
    assert cause in finding["message"]


def test_an_ini_file_with_too_many_redirects_is_said(project, monkeypatch):
    monkeypatch.setattr("flxgate.limits.REDIRECTS_IN_A_FILE", 2)
    lines = "".join(f"+ClassRedirects=(OldName=Old{number},NewName=New{number})\n" for number in range(3))
    project.write("Config/DefaultEngine.ini", f"[CoreRedirects]\n{lines}")
    [finding] = project.findings()
    assert (finding["rule"], finding["line"]) == ("unreadable", 4)
    assert "more than 2 redirects" in finding["message"]
