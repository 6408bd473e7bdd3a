"""The exports of tables, data assets and the like."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flxgate.project.export_names import Claim, folded, mirrored_paths
from tests.support.assets import blueprint, class_of, data_asset, level, room, texture
from tests.support.objects import Flagged, Guid, Struct
from tests.support.other_assets import actor, actor_file, folder_file, material, table, weapons, world
from tests.support.project import ASSETS, BLUEPRINTS, rules_of
from tests.support.verdicts import brief
from tests.support.windows import posix_only

EXPORT = f"{ASSETS}/Content/Data/DT_Weapons.uasset.txt"


def test_a_table_is_held_to_every_export_rule(repository):
    source = repository.add(weapons())
    assert rules_of(repository.findings()) == ["missing-export"]
    repository.export_and_commit()
    assert repository.read(EXPORT) == f"source {source}\nformat 3\n\n{repository.flxgate('show', source).out}"

    repository.add(weapons(damage=12))
    assert "-  Damage = 10\n" in repository.flxgate("check", "--all").out
    repository.git("add", source)
    assert rules_of(repository.index_findings()) == ["stale-export"]
    repository.export("--stage")
    assert repository.index_findings() == []

    (repository / source).unlink()
    repository.write(f"{ASSETS}/Content/notes.txt", f"source {source}\nis where to look\n")
    assert rules_of(repository.findings()) == ["orphan-export"]
    repository.export()
    assert list(repository.files(ASSETS)) == ["Content/notes.txt"]


def test_init_lets_them_through_and_folds_the_details(repository):
    repository.add(weapons())
    repository.write(".gitignore", "Saved/\n")
    assert rules_of(repository.findings()) == ["ignored-export"]
    assert repository.flxgate("init", "--git-hook").status == 0
    assert repository.findings() == []
    paths = [f"{BLUEPRINTS}/BP/DETAILS/Graph.txt", f"{BLUEPRINTS}/BP/Graph.txt", EXPORT]
    marks = repository.git("check-attr", "linguist-generated", *paths).splitlines()
    assert [line.rpartition(" ")[2] for line in marks] == ["true", "unspecified", "unspecified"]
    assert repository.git("check-attr", "eol", EXPORT).endswith("lf\n")


def test_an_unread_source_keeps_its_export(project):
    source = project.add(weapons())
    project.export()
    project.write(source, "damaged")
    assert project.flxgate("export").status == 1
    assert (project / EXPORT).exists()


def test_a_class_with_a_layout_of_its_own_is_exported_as_not_decoded(project):
    project.write("Source/Game/Game.Build.cs", "")
    source = project.add(
        data_asset("/Game/Own", "/Script/Game.Item", Price=Flagged(Struct("Odd"), 0, b"its own bytes"))
    )
    assert not any("export" in rule or rule == "unreadable" for rule in rules_of(project.exported_findings()))
    text = project.read(f"{ASSETS}/{source}.txt")
    assert "not decoded: data of Item, " in text


def test_levels_and_materials_are_exported_on_request(project):
    for asset in (level("/Game/Hall"), world("/Game/Yard", actor("Rock", "Rock")), material("/Game/M", [], False)):
        project.add(asset)
    project.add(texture("/Game/T"))
    project.export()
    scripts = project.files(BLUEPRINTS)
    assert scripts
    assert not project.files(ASSETS)

    project.write(".flxgate.yaml", "exports:\n  also: [Levels, materials]\n")
    assert project.exported_findings() == []
    assert set(project.files(ASSETS)) == {f"Content/{name}.txt" for name in ("Hall.umap", "Yard.umap", "M.uasset")}
    assert project.files(BLUEPRINTS) == scripts

    project.write(".flxgate.yaml", "exports:\n  also: [level]\n")
    assert "Did you mean `levels`?" in project.flxgate("export").err


@pytest.mark.parametrize(
    "sign", ["Source/Game/Game.Build.cs", "Source/Game/Item.h", "Plugins/Kit/Source/Runtime/Game/Public/Items/Item.h"]
)
def test_only_instances_of_the_projects_own_classes_are_exported(project, sign):
    project.add(blueprint("/Game/BP_Item"))
    classes = {
        "Own": "/Script/Game.Item",
        "Scripted": class_of("/Game/BP_Item").path,
        "Other": "/Script/Paper2D.Sprite",
    }
    for name, kind in (classes | {"Foreign": class_of("/Elsewhere/BP_Item").path}).items():
        project.add(data_asset(f"/Game/{name}", kind, Price=3))
    project.add(room("/Game/DA_Room", "/Script/Game.GameRoomData", plugin_version=1))
    project.export()
    assert list(project.files(ASSETS)) == ["Content/Scripted.uasset.txt"]
    project.write(sign, "")
    project.export()
    assert sorted(project.files(ASSETS)) == ["Content/Own.uasset.txt", "Content/Scripted.uasset.txt"]


def test_a_module_that_was_never_added_changes_no_committed_export(repository):
    repository.add(data_asset("/Game/Own", "/Script/Kit.Item", Price=3))
    repository.export_and_commit()
    repository.write("Plugins/Kit/Source/Kit/Kit.Build.cs", "")
    assert "missing-export" not in rules_of(repository.findings())


def test_the_export_of_a_plugin_beside_the_project_stays_inside_the_folder(repository):
    (repository / "Game.uproject").unlink()
    repository.write("Game/Game.uproject", '{"AdditionalPluginDirectories": ["../Plugins"]}')
    repository.write("Plugins/Kit/Kit.uplugin", '{"CanContainContent": true}')
    repository.add(weapons(), folder="Plugins/Kit/")
    assert repository.exported_findings() == []
    assert list(repository.files(f"Game/{ASSETS}")) == ["~up/Plugins/Kit/Content/Data/DT_Weapons.uasset.txt"]


@posix_only("folder named Aux, nor two names that differ only in case")
def test_awkward_paths_are_exported_and_none_is_stale(project):
    for package in ("/Game/Aux/DT", "/Game/dt", "/Game/DT", f"/Game/{'Deep/' * 30}DT"):
        project.add(table(package, {}))
    assert rules_of(project.exported_findings()) == ["misplaced-package"]
    assert len({path.lower() for path in project.files(ASSETS)}) == len(list(project.root.rglob("*.uasset")))


PARTS = st.sampled_from(["..", "a", "A", "con", "nul.x", "a:b", "end.", "é", "e\u0301", "~up", "x" * 90, "y" * 200])


@given(st.sets(st.lists(PARTS, min_size=1, max_size=4).map(lambda parts: "/".join(parts) + ".uasset"), max_size=8))
def test_paths_are_distinct_short_and_legal_on_windows(sources):
    paths = mirrored_paths([Claim(source, source) for source in sorted(sources)])
    assert len(set(map(folded, paths))) == len(sources)
    for path in paths:
        assert len(path) <= 140
        assert not any(
            part.endswith(".") or ":" in part or part.split(".")[0] in ("con", "nul") for part in path.split("/")
        )


@pytest.mark.parametrize("folder", ["Saved", "Saved/AssetExports"])
def test_a_config_that_already_uses_the_default_place_still_works(project, folder):
    project.add(weapons())
    project.write(".flxgate.yaml", f"exports: {{blueprints: {folder}}}\n")
    assert project.exported_findings() == []
    assert project.files("AssetExports")


def test_a_pointer_clone_needs_only_the_changed_table(lfs_repository, tmp_path):
    for asset in (weapons(), table("/Game/DT_Other", {}), room("/Game/DA_Room", level=None), texture("/Game/T")):
        lfs_repository.add(asset)
    lfs_repository.export_and_commit()
    source = lfs_repository.add(weapons(damage=12))
    lfs_repository.commit_all()
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    assert rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs")) == ["stale-export"]
    assert clone.fetched() == [source]


def test_renaming_a_folder_makes_its_actors_exports_stale_in_the_hook_and_in_a_clone(lfs_repository, tmp_path):
    origin, guid = lfs_repository, "AB" * 16
    origin.write(".flxgate.yaml", "exports:\n  also: [levels]\n")
    export = f"{ASSETS}/{origin.add(actor_file('Rock', 'Rock', FolderGuid=Guid(guid)))}.txt"
    origin.add(folder_file(guid, "Rocks"))
    origin.export_and_commit()
    assert "  folder Rocks\n" in origin.read(export)

    origin.add(folder_file(guid, "Stones"))
    origin.git("add", "-A")
    in_hook = brief(origin.index_findings(), "error")
    origin.commit_all()
    in_ci = origin.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs")
    assert ("stale-export", export) in in_hook
    assert in_hook == brief(in_ci, "error")
