"""Changes to C++ that break assets, and the near misses that must pass."""

import re
import shutil

import pytest

from tests.support.assets import blueprint, call, class_of, data_asset, get
from tests.support.cpp import WEAPON, WEAPON_H, add_module, add_redirects
from tests.support.fixtures import copy_repository
from tests.support.objects import Import, Obj, Soft
from tests.support.project import BLUEPRINTS, Project, copy_writable, rules_of
from tests.support.verdicts import brief, errors_everywhere, paste_advice, places

HERO, RIFLE = (f"{BLUEPRINTS}/{name}/EventGraph.txt" for name in ("BP_Hero", "BP_Rifle"))
INI = "Config/DefaultEngine.ini"


@pytest.fixture
def game(armoury, project):
    return copy_repository(armoury, project)


def rename(project, old, new):
    project.write(WEAPON_H, re.sub(rf"\b{old}\b", new, project.read(WEAPON_H)))


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("Fire", "Shoot", [("missing-code", HERO)]),
        ("OnEmpty", "OnDry", [("missing-code", RIFLE)]),
        ("Range", "Reach", [("missing-code", RIFLE)]),
        ("Burst", "Volley", [("missing-code", RIFLE)]),
        ("Single", "One", [("missing-code", "Content/DA_Pistol.uasset")]),
        ("EMode", "EFireMode", [("missing-code", "Content/BP_Rifle.uasset")]),
        ("Damage", "Harm", [("dropped-value", "Content/Range.umap")]),
        ("Count", "Rounds", [("dropped-value", "Content/Range.umap")]),
        ("FAmmo", "FClip", [("dropped-value", "Content/Range.umap")]),
        (
            "AWeapon",
            "AGun",
            [("missing-code", f"Content/{name}.uasset") for name in ("BP_Hero", "BP_Rifle", "DA_Pistol")],
        ),
    ],
)
def test_a_rename_is_reported_until_its_redirect_is_pasted(game, old, new, found):
    rename(game, old, new)
    findings = game.findings()
    assert (len(findings), places(findings)) == (1, found)
    assert all(item["new"] and (item["severity"] == "error") == (item["rule"] == "missing-code") for item in findings)
    paste_advice(game, findings)
    assert game.exported_findings() == []


@pytest.mark.parametrize(
    "edits",
    [
        [
            ("UPROPERTY(EditAnywhere, BlueprintReadOnly) float Range;", ""),
            ("// Members of every item", "UPROPERTY(BlueprintReadOnly) float Range;"),
        ],
        [("float Damage;", "float Damage_DEPRECATED;")],
        [("float Range;", "float range;")],
        [("Single, Burst", "Burst, Auto, Single")],
        [("class GAME_API AItem : public AActor", "class AItem : public ACharacter"), ("float Range;", "int Unlike;")],
        [("UFUNCTION(BlueprintCallable) void Fire();", "virtual void Fire() override;")],
    ],
)
def test_near_misses(game, edits):
    for old, new in edits:
        game.edit(WEAPON_H, old, new)
    assert game.findings() == []


def test_a_comment_declares_nothing_and_every_scope_agrees(game):
    game.edit(WEAPON_H, "UFUNCTION(BlueprintCallable) void Fire", "// UFUNCTION(BlueprintCallable) void Fire")
    assert errors_everywhere(game) == [("missing-code", HERO)]
    game.commit_all()
    assert [(item["severity"], item["new"]) for item in game.findings()] == [("warning", False)]


def test_a_namesake_in_another_class_may_be_the_engines(game):
    inherited = call("SetLifeSpan", owner=Import("/Script/Game.Item"))
    game.add(blueprint("/Game/BP_Walker", get("Range"), inherited, parent=Import("/Script/Game.Item")))
    game.export_and_commit()
    rename(game, "Range", "Reach")
    assert brief(game.findings()) == [("missing-code", RIFLE)]


def test_a_class_may_move_to_another_header_but_needs_a_redirect_for_another_module(game):
    game.git("mv", WEAPON_H, "Source/Game/Arms.h")
    assert game.index_findings() == []
    game.write("Source/Arms/Arms.Build.cs", "")
    game.git("mv", "Source/Game/Arms.h", "Source/Arms/Arms.h")
    paste_advice(game, game.findings())
    assert '+ClassRedirects=(OldName="/Script/Game.Weapon",NewName="/Script/Arms.Weapon")' in game.read(INI)
    assert game.exported_findings() == []


def test_deleting_a_module_fails_once_and_then_its_source_is_just_not_here(game):
    shutil.rmtree(game / "Source")
    assert set(rules_of(game.findings())) == {"missing-code", "dropped-value", "orphan-export"}
    game.export_and_commit()
    assert game.findings() == []


def test_a_header_that_does_not_parse_is_counted_and_proves_nothing_gone(game):
    game.write(WEAPON_H, WEAPON.replace("Fire", "Shoot").removesuffix("};\n"))
    run = game.flxgate("check", "--all")
    assert (run.status, "missing-code" in run.out) == (0, False)
    assert "Files not read: 1 unreadable." in run.out


def test_a_header_that_never_parsed_hides_nothing_that_another_loses(game):
    game.write("Source/Game/Odd.h", "UCLASS() class UOdd {")
    game.commit_all()
    rename(game, "AWeapon", "AGun")
    assert "missing-code" in rules_of(game.findings())


def test_with_no_build_file_the_redirect_names_no_module(game):
    game.git("rm", "Source/Game/Game.Build.cs")
    game.export_and_commit()
    rename(game, "AWeapon", "AGun")
    [finding] = game.findings()
    assert 'NewName="Gun")' in finding["message"]
    paste_advice(game, [finding])
    assert game.exported_findings() == []


def test_a_plugin_at_the_root_keeps_its_redirects_in_its_own_file(game):
    game.git("mv", "Game.uproject", "Game.uplugin")
    game.write("Game.uplugin", '{"CanContainContent": true}')
    game.export_and_commit()
    rename(game, "Fire", "Shoot")
    paste_advice(game, game.findings())
    assert "Shoot" in game.read("Config/DefaultGame.ini")
    assert game.findings() == []


def test_a_member_may_move_into_a_submodule_that_changes_with_it(game):
    game.edit(WEAPON_H, "public AActor", "public APluginActor")
    game.commit_all()
    game.edit(WEAPON_H, "float Range;", "int Unlike;")
    game.git("add", "-A")
    assert rules_of(game.index_findings()) == ["missing-code"]
    game.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},Plugins/Shared")
    assert game.index_findings() == []


def test_a_member_that_a_new_parent_puts_out_of_reach(game):
    game.edit(WEAPON_H, "UPROPERTY(EditAnywhere, BlueprintReadOnly) float Range;", "")
    game.edit(WEAPON_H, "// Members of every item", "UPROPERTY(BlueprintReadOnly) float Range;")
    game.commit_all()
    game.edit(WEAPON_H, "public AItem", "public AActor")
    assert ['"Range", which Weapon no longer has' in item["message"] for item in game.findings()] == [True]


def test_a_redirect_in_code_counts(game):
    rename(game, "Fire", "Shoot")
    game.write("Source/Game/Game.cpp", 'List.Emplace(ECoreRedirectFlags::Type_Function, "Weapon.Fire", "Shoot");')
    assert game.findings() == []


def test_a_class_that_config_or_a_soft_reference_names(game):
    game.write("Config/DefaultGame.ini", "[Loot]\nFirst=/Script/Game.Item\nStale=/Script/Game.LongGone\n")
    game.add(data_asset("/Game/DA_Chest", "/Script/Game.Weapon", Drops=Soft("/Script/Game.Item")))
    game.export_and_commit()
    rename(game, "AItem", "AThing")
    assert places(game.findings()) == [
        ("missing-code", p) for p in ("Config/DefaultGame.ini", "Content/DA_Chest.uasset")
    ]


def test_since_says_that_it_checked_code_and_config(game):
    game.edit(WEAPON_H, "every item", "all items")
    game.write("Config/DefaultGame.ini", "")
    assert game.flxgate("check", "--since", "HEAD").out == "Checked 1 C++ file, 1 ini file: no problems.\n"


def redirect(kind, old, new):
    return f'+{kind}Redirects=(OldName="{old}",NewName="{new}")'


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ([redirect("Class", "/Script/Game.Gun", "/Script/Game.Nothing")], "does not exist"),
        ([redirect("Package", "/Game/Old", "/Game/Nothing")], "does not exist"),
        ([redirect("Function", "Weapon.Shoot", "Weapon.Fires")], "Lead it to Fire"),
        ([redirect("Property", "/Script/Game.Ammo.Rounds", "Nothing")], "does not exist"),
        (['+EnumRedirects=(OldName="EMode",ValueChanges=(("One","Nothing")))'], "to Nothing, which does not exist"),
        ([redirect("Class", "Gun", f"/Script/Game.{name}") for name in ("Weapon", "Item")], "keeps only the first"),
        ([redirect("Class", "/Script/Game.Bow", "Gun"), redirect("Class", "Gun", "Weapon")], "only one hop"),
        ([redirect("Class", "Gun", "/Script/Game.Weapon")] * 2, ""),
        ([redirect("Class", "Gun", "/Script/Elsewhere.Gun"), redirect("Class", "Bow", "StaticMeshActor")], ""),
        ([redirect("Property", "Weapon.Life", "Weapon.InitialLifeSpan")], ""),
        ([redirect("Property", "Weapon.Fire.Old", "Weapon.Fire.New")], ""),
        (['+ClassRedirects=(OldName="/Script/Game.Gun",Removed=true)'], ""),
    ],
)
def test_redirects(game, lines, says):
    add_redirects(game, *lines)
    findings = game.findings()
    assert brief(findings) == [("bad-redirect", INI)] * bool(says)
    assert all(says in item["message"] for item in findings)
    # Only a contradiction does harm by itself. Any other is told once.
    is_contradiction = "first" in says
    assert bool(brief(findings, "error")) == is_contradiction
    game.commit_all()
    rename(game, "Damage", "Harm")
    assert ("bad-redirect" in rules_of(game.findings())) == is_contradiction


def test_a_redirect_that_misses_the_new_name_does_not_pass(game):
    rename(game, "Fire", "Shoot")
    add_redirects(game, redirect("Function", "/Script/Game.Weapon.Fire", "/Script/Game.Weapon.Launch"))
    assert errors_everywhere(game) == [("missing-code", HERO)]
    [finding] = game.findings()
    assert f"{INI}:2 does not mend it, as it leads to Launch" in finding["message"]
    assert finding["message"].endswith('NewName="/Script/Game.Weapon.Shoot")')


def test_a_needed_redirect_to_what_only_the_engine_could_have_is_told_once(game):
    game.write(WEAPON_H, re.sub(r"UFUNCTION\([^\n]*\)\s+[^;(]*\bFire\([^;]*;", "", game.read(WEAPON_H)))
    add_redirects(game, redirect("Function", "/Script/Game.Weapon.Fire", "/Script/Game.Weapon.Zap"))
    [finding] = game.findings()
    assert (finding["rule"], finding["severity"], finding["new"]) == ("bad-redirect", "warning", True)
    assert finding["message"].endswith("Unless the engine does, this breaks Content/BP_Hero.uasset.")
    game.commit_all()
    rename(game, "Damage", "Harm")
    assert "bad-redirect" not in rules_of(game.findings())


def widget(package, parent, widgets, **properties):
    tree = Obj(
        "WidgetTree", "/Script/UMG.WidgetTree", children=[Obj(n, f"/Script/UMG.{k}") for n, k in widgets.items()]
    )
    asset = blueprint(package, parent=parent, WidgetTree=tree, **properties)
    asset.objects[0].kind = "/Script/UMGEditor.WidgetBlueprint"
    asset.objects[0].children.append(tree)
    return asset


@pytest.mark.parametrize(
    ("member", "fails"),
    [
        ("UPROPERTY(meta=(BindWidget)) UTextBlock* Title;", False),
        ("UPROPERTY(meta=(BindWidget)) TObjectPtr<UWidget> Title;", False),
        ("UPROPERTY(meta=(BindWidget)) TObjectPtr<UButton> Title;", True),
        ("UPROPERTY(meta=(BindWidget)) UButton* Close;", True),
        ("UPROPERTY(meta=(BindWidgetOptional)) UButton* Close;", False),
        ("UPROPERTY(meta=(BindWidget, OptionalWidget=true)) UButton* Close;", False),
        ("UPROPERTY(meta=(BindWidget, OptionalWidget=false)) UButton* Close;", False),
        ("UPROPERTY(meta=(BindWidget=false)) UButton* Close;", True),
        ("UPROPERTY(Transient, meta=(BindWidgetAnim)) UWidgetAnimation* Fade;", True),
        ("UPROPERTY(Transient, meta=(BindWidgetAnimOptional)) UWidgetAnimation* Fade;", False),
        ("UPROPERTY(meta=(BindWidgetAnimOptional)) UWidgetAnimation* Fade;", True),
        ("UPROPERTY(meta=(BindWidgetOptional)) UButton* Title;", True),
    ],
)
def test_bound_widgets(project, member, fails):
    add_module(project, f"UCLASS() class UMenu : public UUserWidget {{ {member} }};")
    project.add(widget("/Game/W_Menu", Import("/Script/Game.Menu"), {"Title": "TextBlock"}))
    project.add(widget("/Game/W_Child", class_of("/Game/W_Menu"), {}))
    assert brief(project.exported_findings()) == [("unbound-widget", "Content/W_Menu.uasset")] * fails


def test_a_bound_widget_is_sought_in_the_nearest_tree_and_its_parent_and_an_abstract_blueprint_needs_it_too(project):
    add_module(project, "UCLASS() class UMenu : public UUserWidget { UPROPERTY(meta=(BindWidget)) UWidget* Title; };")
    project.add(widget("/Game/W_Base", Import("/Script/Game.Menu"), {}, bGenerateAbstractClass=True))
    project.add(widget("/Game/W_Menu", class_of("/Game/W_Base"), {"Title": "TextBlock"}))
    project.add(widget("/Game/W_Near", class_of("/Game/W_Menu"), {"Icon": "Image"}))
    project.add(widget("/Game/W_Far", class_of("/Game/W_Near"), {"Badge": "Image"}))
    assert [path for _, path in brief(project.exported_findings())] == ["Content/W_Base.uasset", "Content/W_Far.uasset"]


@pytest.mark.parametrize(
    ("folder", "step", "rule", "path"),
    [
        (
            "function-renamed",
            lambda p: p.edit("Source/RpmAvatarCreator/Public/Api.h", "AuthStart", "Begin"),
            "missing-code",
            "WBP_RPM_SignupView",
        ),
        ("parent-removed", lambda p: p.git("rm", "*/Base.h"), "missing-code", "BP_TooltipTrackedRotatingActor"),
        ("path-in-code", lambda p: p.git("rm", "--cached", "*.uasset"), "missing-reference", "Volume.cpp"),
        ("interface-changed", lambda p: None, "pin-type", "WBP_RPM_AvatarCreator"),
    ],
)
def test_real_faults(corpus, tmp_path, folder, step, rule, path):
    copy_writable(corpus / "faults" / folder, tmp_path)
    project = Project(tmp_path)
    project.git("init")
    project.export_and_commit()
    step(project)
    project.git("add", "-u")
    found = [item for item in project.index_findings() if item["new"] or item["rule"] == "pin-type"]
    assert [(item["rule"], path in item["path"]) for item in found] == [(rule, True)]
