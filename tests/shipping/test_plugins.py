"""A plugin that assets need is not there."""

import pytest

from tests.support.assets import blueprint, data_asset, texture
from tests.support.objects import Import, Obj
from tests.support.project import Project, copy_writable
from tests.support.shipping import PLUGIN, describe
from tests.support.verdicts import verdict

ERROR, WARNING = [("plugin-unavailable", "error")], [("plugin-unavailable", "warning")]


def with_kit(game, **settings):
    describe(game, PLUGIN, **{"CanContainContent": True, "modules": {"KitCore": "Runtime"}} | settings)
    game.add(texture("/Kit/Brick"), folder="Plugins/Kit/")
    game.add(texture("/Kit/Wall", "/Kit/Brick"), folder="Plugins/Kit/")


def warping(package="/Game/AM_Vault", kind="/Script/MotionWarping.AnimNotifyState_MotionWarping"):
    asset = data_asset(package, "/Script/Engine.AnimMontage")
    asset.objects[0].children.append(Obj("Part", kind))
    return asset


@pytest.mark.parametrize(
    "user", [texture("/Game/House", "/Kit/Wall"), blueprint("/Game/BP", parent=Import("/Script/KitCore.Base"))]
)
@pytest.mark.parametrize("where", ["project", "default"])
def test_the_repositorys_plugin_is_switched_off(game, user, where):
    with_kit(game)
    game.add(user)
    game.commit()
    if where == "project":
        describe(game, plugins={"kit": False})
    else:
        with_kit(game, EnabledByDefault=False)
    assert game.verdict() == ERROR
    [finding] = game.found
    assert any(
        word in game.read(finding["path"]).split("\n")[finding["line"] - 1] for word in ("kit", "EnabledByDefault")
    )
    assert "Plugins/Kit/Content" not in game.message


@pytest.mark.parametrize("way", ["project", "plugin", "target", "feature", "unneeded"])
def test_what_keeps_a_plugin_that_is_off_by_default_from_failing(game, way):
    with_kit(game)
    game.add(texture("/Game/House", *([] if way == "unneeded" else ["/Kit/Wall"])))
    game.commit()
    with_kit(game, EnabledByDefault=False, ExplicitlyLoaded=way == "feature")
    if way == "project":
        describe(game, plugins={"Kit": True})
    elif way == "plugin":
        describe(game, "Plugins/Town/Town.uplugin", {"Kit": True})
    elif way == "target":
        game.write("Source/Game.Target.cs", 'EnablePlugins.Add("Kit");')
    assert game.verdict() == []


@pytest.mark.parametrize(("is_needed", "found"), [(True, ERROR), (False, WARNING)])
def test_a_plugin_may_no_longer_hold_content(game, is_needed, found):
    with_kit(game)
    game.add(texture("/Game/House", *(["/Kit/Wall"] if is_needed else [])))
    game.commit()
    describe(game, PLUGIN)
    assert game.verdict() == found
    assert "CanContainContent" in game.message


@pytest.mark.parametrize(
    ("plugins", "found"),
    [
        ({"MotionWarping": False}, ERROR),
        ({}, ERROR),
        ({"FromTheStore": True}, WARNING),
        ({"PoseSearch": True}, []),
    ],
)
def test_an_engine_plugin_is_switched_off_or_left_to_its_default(game, plugins, found):
    describe(game, plugins={"MotionWarping": True})
    game.add(warping())
    game.commit()
    describe(game, plugins=plugins)
    assert game.verdict() == found


@pytest.mark.parametrize(
    ("name", "kind", "plugins", "found"),
    [
        ("Fancy", "/Script/Fancy.Thing", {"Fancy": False}, ERROR),
        ("Fancy", "/Script/Fancy.Thing", {}, WARNING),
        ("Fancy", "/Script/Fancy.FancyAssetImportData", {"Fancy": False}, []),
        ("Paper2D", "/Script/Paper2D.PaperSprite", {}, []),
    ],
)
def test_other_plugins_of_the_engine_or_from_a_store(game, name, kind, plugins, found):
    describe(game, plugins={name: True})
    game.add(warping(kind=kind))
    game.commit()
    describe(game, plugins=plugins)
    assert game.verdict() == found


def test_niagara_is_switched_off(game):
    game.add(data_asset("/Game/NS_Fire", "/Script/Niagara.NiagaraSystem"))
    game.commit()
    describe(game, plugins={"Niagara": False})
    assert game.verdict() == ERROR


def test_a_plugins_asset_needs_an_engine_plugin_that_nothing_enables(game):
    with_kit(game)
    game.commit()
    game.add(warping("/Kit/AM_Vault"), folder="Plugins/Kit/")
    assert game.verdict() == WARNING
    with_kit(game, plugins={"MotionWarping": True})
    assert game.findings() == []


def test_enabling_a_plugin_fetches_nothing(game):
    game.add(warping(kind="/Script/Engine.AnimNotify"))
    game.commit()
    describe(game, plugins={"MotionWarping": True}, modules={"GameEditor": "Editor"})
    assert (game.verdict(), game.fetched_in_ci) == ([], [])


def test_a_descriptor_is_read_as_people_save_it_and_one_that_is_damaged_is_not_passed(game):
    with_kit(game)
    game.add(texture("/Game/House", "/Kit/Wall"))
    game.commit()
    game.write(
        PLUGIN,
        '{\r\n"cancontaincontent": "True",\r\n"Modules": [{"name": "KitCore", "Type": "RunTime"},],}'.encode("utf-16"),
    )
    assert verdict(game) == []
    game.write(PLUGIN, '{"CanContainContent": tru')
    assert verdict(game) == [("unreadable", "warning")]


@pytest.mark.parametrize(
    ("fault", "found"), [("undeclared-plugin", WARNING), ("node-in-editor-module", [("editor-only", "error")])]
)
def test_real_faults(corpus, tmp_path, fault, found):
    copy_writable(corpus / "faults" / fault / "base", tmp_path)
    project = Project(tmp_path)
    project.git("init")
    project.export_and_commit()
    assert not [item for item in project.findings() if item["rule"] == found[0][0]]
    copy_writable(corpus / "faults" / fault / "change", tmp_path)
    assert verdict(project) == found
