"""A team's own rules, in the hook and in a clone of pointers."""

import dataclasses
import json

import pytest

from tests.support.assets import (
    asset_at,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    event,
    greeter,
    texture,
)
from tests.support.cpp import add_module
from tests.support.objects import Enum, Import, Soft
from tests.support.project import BLUEPRINTS, rules_of
from tests.support.shipping import casting

CONFIG = ".flxgate.yaml"
ERROR, WARNING = [("house", "error")], [("house", "warning")]
WIDGET, ITEM = Import("/Script/UMG.UserWidget"), "/Script/Game.ItemData"
ITEMS = "UCLASS() class UItemData : public UDataAsset { UPROPERTY(EditAnywhere) int Price; };"


def rule(project, fields, more=""):
    project.write(CONFIG, f"policies:\n  - {{id: house, why: It is our way., {fields}}}\n{more}")


def picture(package, size, **properties):
    return dataclasses.replace(data_asset(package, "/Script/Engine.Texture2D", **properties), tags={"Dimensions": size})


def steps(count):
    return blueprint("/Game/BP", *chain(custom_event("Go"), *(call("Step") for _ in range(count - 1))))


@pytest.mark.parametrize(
    ("fields", "asset", "words"),
    [
        ("forbid-nodes: [PrintString]", greeter(), "is not allowed here"),
        ("forbid-nodes: print string", greeter(), "is not allowed here"),
        ("forbid-nodes: Event BeginPlay", greeter(), "is not allowed here"),
        ("forbid-nodes: PrintString", blueprint("/Game/BP", call("PrintString")), None),
        ("forbid-nodes: PrintString, except: [content/developers/]", greeter("/Game/Developers/BP"), None),
        ("forbid-nodes: PrintString, paths: [Content/UI/, Sandbox/]", greeter(), None),
        ("class: UUserWidget, name: 'WBP_*'", blueprint("/Game/Menu", parent=WIDGET), "should be named WBP_*"),
        ("class: UserWidget, name: 'WBP_*'", blueprint("/Game/Menu", parent=class_of("/Game/WBP_Base")), "WBP_*"),
        (
            "class: WBP_Base, in: Content/UI/, except: WBP_Base*",
            blueprint("/Game/A", parent=class_of("/Game/WBP_Base")),
            "belongs in",
        ),
        ("class: UserWidget, name: 'WBP_*'", blueprint("/Game/wbp_menu", parent=WIDGET), None),
        ("class: UserWidget, name: 'WBP_*'", greeter(), None),
        ("forbid-references: Sandbox/", texture("/Game/A", "/Game/Sandbox/T"), "needs Content/Sandbox/T.uasset"),
        (
            "forbid-references: Sandbox/",
            data_asset("/Game/A", "/Script/Engine.Font", T=Soft("/Game/Sandbox/T.T")),
            "needs",
        ),
        (
            "forbid-references: Sandbox/",
            dataclasses.replace(texture("/Game/A", "/Game/Sandbox/T"), editor_only=("/Game/Sandbox/T",)),
            None,
        ),
        ("max: {width: 2048}", picture("/Game/A", "4096x1024"), "`width` of 4,096, and the limit is 2,048"),
        ("max: {width: 2048, height: 512}", picture("/Game/A", "4096x1024"), "2,048. It has `height` of 1,024"),
        ("max: {width: 2048, height: 1024}", picture("/Game/A", "2048x1024"), None),
        ("max: {width: 2048}", picture("/Game/A", "4096x4096", MaxTextureSize=2048), None),
        ("max: {nodes: 3}", steps(4), "has 4 nodes in EventGraph"),
        ("max: {nodes: 3}", steps(3), None),
        ("max: {loads: 50 kb}, except: Sandbox/", texture("/Game/A", "/Game/Sandbox/T"), "and the limit is 50 KB"),
        ("max: {bytes: 50KB}, except: Sandbox/", texture("/Game/A", "/Game/Sandbox/T"), None),
        ("class: ItemData, require: Price", data_asset("/Game/A", ITEM), "does not set Price"),
        ("class: DataAsset, require: price", data_asset("/Game/A", ITEM, Price=5), None),
    ],
)
def test_each_demand(game, fields, asset, words):
    add_module(game, ITEMS)
    game.add(picture("/Game/Sandbox/T", "8x8"), padding=60_000)
    game.add(blueprint("/Game/WBP_Base", parent=WIDGET))
    rule(game, fields)
    game.export_and_commit()
    game.add(asset)
    assert game.verdict() == (ERROR if words else [])
    assert not words or (words in game.message and game.message.endswith("It is our way."))


def test_a_node_is_reported_at_its_line_in_every_report(repository):
    rule(repository, "forbid-nodes: PrintString")
    repository.commit_all()
    repository.add(greeter())
    repository.export()
    repository.git("add", "-A")
    graph = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"
    run = repository.flxgate("check", "--format", "github", "--junit", "out.xml", "--html", "out.html")
    assert f"::error file={graph},line=5," in run.out
    assert repository.read(graph).splitlines()[4] == "node PrintString"
    assert all("It is our way." in repository.read(file) for file in ("out.xml", "out.html"))
    assert json.loads(repository.flxgate("check", "--format", "gitlab").out)[0]["check_name"] == "house"


def test_adopting_a_policy_blames_no_one_and_a_second_node_is_new(game):
    game.add(greeter())
    game.commit()
    rule(game, "forbid-nodes: PrintString")
    assert game.verdict() == []
    assert [(item["rule"], item["severity"]) for item in game.findings()] == WARNING
    game.add(blueprint("/Game/BP_Greeter", *chain(event("ReceiveBeginPlay"), call("PrintString"), call("PrintString"))))
    assert game.verdict() == ERROR


@pytest.mark.parametrize(("size", "found"), [("4097x1", ERROR), ("4096x2", []), ("3000x1", [])])
def test_past_a_limit_only_growth_is_new(game, size, found):
    rule(game, "max: {width: 2048}")
    game.add(picture("/Game/T", "4096x1"))
    game.export_and_commit()
    game.add(picture("/Game/T", size))
    assert game.verdict() == found


def test_an_asset_that_was_not_touched_comes_to_load_too_much(game):
    rule(game, "paths: Content/UI/, max: {loads: 50KB}")
    for asset in (casting("/Game/UI/Hud", "/Game/Hero"), casting("/Game/Hero", "/Game/Boss"), blueprint("/Game/Boss")):
        game.add(asset)
    game.add(texture("/Game/Big"), padding=60_000)
    game.commit()
    game.add(blueprint("/Game/Boss", defaults={"Skin": asset_at("/Game/Big")}))
    assert game.verdict() == ERROR
    assert game.found[0]["path"] == "Content/UI/Hud.uasset"


def test_a_required_value_may_come_from_a_parent_until_that_drops_it(game):
    rule(game, "class: Base, except: Base.uasset, require: Price")
    game.add(blueprint("/Game/Base", defaults={"Price": 5}))
    game.add(blueprint("/Game/Child", parent=class_of("/Game/Base")))
    game.commit()
    game.add(blueprint("/Game/Base"))
    assert game.verdict() == ERROR


def test_two_blueprints_swap_parents(game):
    rule(game, "class: UserWidget, name: 'W_*'")
    for asset in (blueprint("/Game/W_A"), blueprint("/Game/W_B", parent=WIDGET)):
        game.add(asset)
    game.add(blueprint("/Game/Child", parent=class_of("/Game/W_A")))
    game.commit()
    for asset in (blueprint("/Game/W_B"), blueprint("/Game/W_A", parent=WIDGET)):
        game.add(asset)
    assert game.verdict() == ERROR


def test_a_fact_that_a_package_lacks_is_not_zero(game):
    rule(game, "max: {width: 2048}")
    game.commit()
    game.add(texture("/Game/T"))
    assert game.verdict() == WARNING
    assert "  width: cannot tell\n" in game.flxgate("facts", "T").out


def test_severities_overrides_and_the_baseline_apply(repository):
    repository.add(greeter())
    repository.add(greeter("/Game/Old/BP_Old"))
    more = "rules: {house: error}\noverrides: [{paths: [Old/], rules: {house: off}}]"
    rule(repository, "forbid-nodes: PrintString", more)
    repository.export_and_commit()
    assert [(item["rule"], item["severity"]) for item in repository.findings()] == ERROR
    repository.flxgate("check", "--all", "--update-baseline")
    assert repository.findings() == []


def test_a_selector_that_matches_nothing_is_a_warning(game):
    game.add(texture("/Game/T"))
    game.commit()
    rule(game, "paths: Content/Typo/, name: 'T*'")
    assert game.verdict() == WARNING
    rule(game, "class: Texure2D, name: 'T*'")
    assert [(item["path"], item["line"], item["severity"]) for item in game.findings()] == [(CONFIG, 2, "warning")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("policies: [{id: a, why: b, forbid-node: c}]", "Did you mean `forbid-nodes`?"),
        ("policies: [{id: a, why: b, max: {tris: 5}}]", "Did you mean `triangles`?"),
        ("policies: [{id: a, why: b, max: {loads: big}}]", "a size such as 50MB"),
        ("policies: [{id: a, name: b}]", "no `why`"),
        ("policies: [{id: a, why: b, class: Actor}]", "demands nothing"),
        ("policies: [{id: signature, why: b, name: c}]", "already a rule"),
        ("policies: [{id: a, why: b, name: c}, {id: A, why: b, name: d}]", "already a rule"),
        ("presets: [nameing]", "Did you mean `naming`?"),
    ],
)
def test_a_mistake_is_named(project, text, words):
    project.write(CONFIG, text)
    run = project.flxgate("check", "--all")
    assert (run.status, words in run.err) == (2, True), run.text


@pytest.mark.parametrize(
    ("fields", "more", "words"),
    [
        ("max: {width: 4096}", "presets: naming", "eases house"),
        ("max: {width: 2048}, except: Old/", "presets: naming", "eases house"),
        ("max: {width: 2048}", "", "drops the preset naming"),
        ("max: {width: 2048}", "presets: naming\nrules: {house: warning}", "sets house to warning"),
        ("max: {width: 2048}", "presets: naming\nexclude: Old/", "excludes Old/"),
        ("max: {width: 1024}", "presets: [naming, hygiene]", None),
    ],
)
def test_a_change_that_loosens_its_own_rules_says_so(repository, fields, more, words):
    rule(repository, "max: {width: 2048}", "presets: naming")
    repository.commit_all()
    rule(repository, fields, more)
    repository.commit_all()
    text = repository.flxgate("check", "--since", "HEAD~").out
    assert f"loosens {CONFIG}, which judges it: it {words}." in text if words else "loosens" not in text


def test_presets_are_off_until_named_and_print_as_a_config_that_does_the_same(project):
    placeholder = event("ReceiveTick", EnabledState=Enum("ENodeEnabledState", "Disabled"))
    for asset in (
        greeter(),
        blueprint("/Game/BP_Idle", event("ReceiveTick")),
        blueprint("/Game/BP_Fresh", placeholder),
        blueprint("/Game/BP_Busy", *chain(event("ReceiveTick"), call("Step"))),
        texture("/Game/Wall", "/Game/Developers/T_Try"),
        texture("/Game/Developers/T_Try"),
    ):
        project.add(asset)
    assert project.exported_findings() == []
    for preset, rules in {
        "naming": ["name-textures"],
        "hygiene": ["empty-tick", "needs-a-sandbox", "prints-that-run"],
    }.items():
        project.write(CONFIG, f"presets: {preset}")
        found = project.findings()
        assert rules_of(found) == rules
        assert f"{rules[0]} (error if new), from a preset" in project.flxgate("rules").out
        project.write(CONFIG, project.flxgate("rules", preset).out)
        assert [item for item in project.findings() if item["path"] != CONFIG] == found


def test_facts_are_under_the_names_that_policies_use(project):
    add_module(project, ITEMS)
    size = (project / project.add(picture("/Game/T", "512x256", SRGB=False))).stat().st_size
    project.add(data_asset("/Game/Sword", ITEM, Price=5))
    facts = json.loads(project.flxgate("facts", "T", "--format", "json").out)["facts"]
    assert {key: facts[key] for key in ("bytes", "loads", "width", "height")} == {
        "bytes": size,
        "loads": size,
        "width": 512,
        "height": 256,
    }
    assert "  class: ItemData, DataAsset, Object\n  set: Price\n" in project.flxgate("facts", "Sword").out
