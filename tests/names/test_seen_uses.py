"""Each way to use a name is seen, by `uses` and by the rules."""

import json

import pytest

from tests.support.assets import (
    REAL,
    asset_at,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    event,
    member,
    node,
    output,
    texture,
    variable,
)
from tests.support.cpp import WEAPON_H, add_module, add_redirects
from tests.support.names import CODE, TAGS, WEAPON_CLASS, cue, effect, loot, naming, redirect, tag_list
from tests.support.objects import Import, Map, Name, Obj, Pin, Struct, Type
from tests.support.other_assets import holding
from tests.support.project import Project, copy_writable
from tests.support.verdicts import errors_everywhere, new_errors, paste_advice, users_of, verdict

USER = "Content/User.uasset"
HEAT = "UPROPERTY() float Heat;"
HEADER = f"""\
UCLASS() class AWeapon : public AActor {{ {HEAT} UPROPERTY() int Spare; }};
UCLASS() class AOther : public AActor {{ UPROPERTY() float Heat ; }};
"""


def attribute_pin(owner):
    text = f'(AttributeName="Heat",Attribute={owner.path}:Heat,AttributeOwner=None)'
    pin = Pin("Attribute", Type("struct", Import("/Script/GameplayAbilities.GameplayAttribute")), default=text)
    library = Import("/Script/GameplayAbilities.AbilitySystemBlueprintLibrary")
    return blueprint("/Game/User", *chain(custom_event("Go"), call("GetFloatAttribute", pin, owner=library)))


def attribute_in_data(owner):
    return data_asset(
        "/Game/User", "/Script/Engine.DataAsset", **effect("/Game/X", "Heat", owner).objects[2].properties
    )


def view_model_binding(owner):
    path = Struct("MVVMBlueprintPropertyPath", Paths=[Struct("Field", BindingReference=member("Heat", owner))])
    bindings = [Struct("MVVMBlueprintViewBinding", SourcePath=path)]
    view = Obj("View", "/Script/ModelViewViewModelBlueprint.MVVMBlueprintView", {"Bindings": bindings})
    return holding(blueprint("/Game/User", parent=Import("/Script/UMG.UserWidget")), view)


def widget_binding(owner):
    path = Struct("EditorPropertyPath", Segments=[Struct("EditorPropertyPathSegment", MemberName=Name("Heat"))])
    return blueprint("/Game/User", parent=owner, Bindings=[Struct("DelegateEditorBinding", SourcePath=path)])


def chooser(owner):
    column = Struct("ChooserPropertyBinding", PropertyBindingChain=[Name("Heat")])
    context = [Struct("ContextObjectTypeClass", Class=owner)]
    return data_asset("/Game/User", "/Script/Chooser.ChooserTable", ContextData=context, Columns=[column])


def property_access(owner):
    return blueprint("/Game/User", node("PropertyAccess", output("Value"), Path=["Heat"]), parent=owner)


def unknown_kind(owner):
    return data_asset("/Game/User", "/Script/Rigs.Rig", Of=owner, Reads=Name("Heat"))


@pytest.mark.parametrize(
    ("make", "severity"),
    [
        (lambda owner: effect("/Game/User", "Heat", owner), "error"),
        (attribute_pin, "error"),
        (attribute_in_data, "error"),
        (view_model_binding, "error"),
        (widget_binding, "error"),
        (chooser, "error"),
        (property_access, "warning"),  # Nothing reads the node.
        (unknown_kind, "warning"),
    ],
)
def test_a_property_that_is_named_in_a_value(repository, make, severity):
    add_module(repository, HEADER)
    repository.add(make(WEAPON_CLASS))
    repository.export_and_commit()
    [(user, hows)] = users_of(repository, "Weapon.Heat").items()
    assert (user, hows == {"may use"}) == ("User", make is unknown_kind)
    assert users_of(repository, "Other.Heat") == {}

    repository.write(WEAPON_H, HEADER.replace("Heat ;", "Warmth;").replace("Spare", "Extra"))
    assert verdict(repository) == []
    repository.write(WEAPON_H, HEADER.replace(HEAT, "UPROPERTY() float Warmth;"))
    assert verdict(repository) == [("missing-code", severity)]
    paste_advice(repository, repository.findings())
    assert verdict(repository) == []


def test_a_blueprints_variable_that_an_unknown_kind_of_asset_may_use(repository):
    repository.add(blueprint("/Game/BP_Oven", variables=[variable("Heat", REAL)]))
    repository.add(unknown_kind(class_of("/Game/BP_Oven")))
    repository.add(data_asset("/Game/Stranger", "/Script/Rigs.Rig", Reads=Name("Heat")))
    repository.export_and_commit()
    assert users_of(repository, "BP_Oven.Heat") == {"User": {"may use"}}
    repository.add(blueprint("/Game/BP_Oven"))
    [finding] = repository.exported_findings()
    assert (finding["rule"], finding["severity"], finding["path"]) == ("missing-member", "warning", USER)


@pytest.mark.parametrize(
    ("owner", "name", "path"),
    [
        ("ResistanceAttributeSet", "Resistance", "UI/WBP_InGameUI"),
        ("StaminaAttributeSet", "CurrentStamina", "Actors/Characters/BP_CRL_PlayerCharacter"),
    ],
)
def test_real_attributes(corpus, repository, owner, name, path):
    path = f"Content/{path}.uasset"
    repository.write(path, (corpus / "blueprints/Narxim__Narxim-GAS-Example" / path).read_bytes())
    repository.write("Source/GAS_Example/GAS_Example.Build.cs", "")
    text = f"UCLASS() class U{owner} : public UAttributeSet {{ UPROPERTY() FGameplayAttributeData {name}; }};"
    header = repository.write("Source/GAS_Example/Set.h", text)
    repository.export_and_commit()
    assert list(users_of(repository, f"U{owner}::{name}").values()) == [{"uses"}]
    repository.edit(header, f" {name};", " Renamed;")
    assert verdict(repository) == [("missing-code", "error")]


@pytest.mark.parametrize("make", [lambda owner: effect("/Game/User", "Heat", owner), attribute_in_data, chooser])
def test_a_clone_of_pointers_sees_a_property_in_a_value(lfs_repository, tmp_path, make):
    origin = lfs_repository
    add_module(origin, HEADER)
    origin.add(make(WEAPON_CLASS))
    origin.export_and_commit()
    origin.edit(WEAPON_H, "Heat", "Warmth")
    origin.commit_all()
    clone = origin.clone_pointers(tmp_path / "clone")
    assert clone.flxgate("check", "--since", "HEAD~").status == 1
    assert new_errors(clone.findings("--since", "HEAD~", "--fetch-lfs")) == [("missing-code", USER)]


@pytest.mark.parametrize("make", [attribute_in_data, chooser, unknown_kind])
def test_a_class_that_a_redirect_renamed_still_has_its_users(repository, make):
    add_module(repository, HEADER.replace("AWeapon", "AGun"))
    add_redirects(repository, redirect("Class", "/Script/Game.Weapon", "/Script/Game.Gun"))
    repository.add(make(WEAPON_CLASS))
    repository.export_and_commit()
    assert set(users_of(repository, "Gun.Heat")) == {"User"}
    repository.edit(WEAPON_H, "Heat", "Warmth")
    assert [rule for rule, _ in verdict(repository)] == ["missing-code"]


def test_a_package_that_is_built_on_a_blueprint_below_the_owner_may_use_a_name(repository):
    add_module(repository, HEADER)
    repository.add(blueprint("/Game/BP_Rifle", parent=WEAPON_CLASS))
    repository.add(unknown_kind(class_of("/Game/BP_Rifle")))
    repository.export_and_commit()
    assert users_of(repository, "Weapon.Heat") == {"User": {"may use"}}
    repository.edit(WEAPON_H, "Heat", "Warmth")
    assert verdict(repository) == [("missing-code", "warning")]


def test_an_unknown_kind_of_asset_may_use_a_row(repository):
    repository.add(loot("Sword"))
    repository.add(data_asset("/Game/User", "/Script/Rigs.Rig", Of=asset_at("/Game/Loot"), Reads=Name("Sword")))
    repository.export_and_commit()
    assert users_of(repository, "Loot.Sword") == {"User": {"may use"}}
    repository.add(loot())
    assert verdict(repository) == [("missing-row", "warning")]


def test_a_cue_is_used_by_its_tag(repository):
    repository.write(TAGS, tag_list("GameplayCue.Hit.Fire", "GameplayCue.Heal"))
    repository.add(naming("/Game/User", tags=["GameplayCue.Hit.Fire"]))
    tags = {"Fire": "GameplayCue.Hit.Fire", "Hit": "GameplayCue.Hit", "Heal": "GameplayCue.Heal"}
    fire, hit, heal = (repository.add(cue(f"/Game/GC_{name}", tag)) for name, tag in tags.items())
    repository.export_and_commit()
    assert (set(users_of(repository, "GC_Fire")), users_of(repository, "GC_Heal")) == ({"User"}, {})
    repository.git("rm", fire, heal)  # Its parent's cue plays instead.
    assert verdict(repository) == []
    repository.git("rm", hit)
    assert verdict(repository) == [("missing-reference", "warning")]


def test_rows_of_a_tables_subclass(repository):
    repository.add(loot("Sword", "Stick", kind="/Script/Game.LootTable"))
    repository.add(naming("/Game/User", rows=["Sword"]))
    repository.export_and_commit()
    assert set(users_of(repository, "Loot.Sword")) == {"User"}
    repository.add(loot("Sword", kind="/Script/Game.LootTable"))
    assert verdict(repository) == []
    repository.add(loot("Stick", kind="/Script/Game.LootTable"))
    assert errors_everywhere(repository) == [("missing-row", USER)]


@pytest.mark.parametrize(
    ("tag", "path", "text"),
    [
        ("State.Hot", CODE, 'UE_DEFINE_GAMEPLAY_TAG(Hot, FName{TEXTVIEW("State.Hot")})'),
        ("State.Red Hot", CODE, 'UE_DEFINE_GAMEPLAY_TAG(Hot, TEXT("State.Red Hot"));'),
        ("State.Red Hot", TAGS, tag_list("State.Red Hot")),
    ],
)
def test_tags_however_they_are_spelt(repository, tag, path, text):
    repository.write(path, text)
    repository.add(naming("/Game/User", tags=[tag]))
    repository.commit_all()
    assert set(users_of(repository, tag)) == {"User"}
    repository.edit(path, 'Hot"', 'Warm"')
    assert verdict(repository) == [("undefined-tag", "error")]
    paste_advice(repository, repository.findings())
    assert verdict(repository) == []


def test_a_real_tag_that_is_defined_with_textview(corpus, tmp_path):
    project = Project(tmp_path)
    copy_writable(corpus / "faults/textview-tag/base", tmp_path)
    project.git("init")
    project.export_and_commit()
    copy_writable(corpus / "faults/textview-tag/change", tmp_path)
    assert errors_everywhere(project) == [("undefined-tag", "Source/Game/Use.cpp")]


@pytest.fixture(scope="module")
def searched(tmp_path_factory, armoury):
    project = Project(tmp_path_factory.mktemp("searched"))
    copy_writable(armoury.root, project.root)
    prints = [call("PrintString", owner=Import("/Script/Engine.KismetSystemLibrary")) for _ in range(2)]
    project.add(blueprint("/Game/BP_Loud", *chain(event("ReceiveBeginPlay"), *prints)))
    project.add(blueprint("/Game/BP_Ticker", event("ReceiveTick")))
    for package, needs in {"Art/T_Rock": [], "Art/T_Sand": ["Art/T_Rock"], "Cliff": ["Art/T_Rock"]}.items():
        project.add(texture(f"/Game/{package}", *(f"/Game/{name}" for name in needs)))
    project.add(texture("/Game/Artwork/Beach", "/Game/Art/T_Sand"))
    project.write("Docs/notes.md", "")
    project.export()
    return project


@pytest.mark.parametrize(
    ("names", "users"),
    [
        (
            ["Content/Art", "Content/Art/", "/Game/Art", "/Game/Art/", "T_*", "/Game/Art/*", "Content/Art/*"],
            "Cliff Beach",
        ),
        (["Game", "/Script/Game", "Source/Game"], "BP_Hero BP_Rifle DA_Pistol"),
        (["BeginPlay", "ReceiveBeginPlay", "Actor.ReceiveBeginPlay", "Event BeginPlay"], "BP_Loud"),
        (["Content/Artwork"], ""),
    ],
)
def test_uses_of_a_folder_a_pattern_a_module_and_an_engine_event(searched, names, users):
    assert {name: set(users_of(searched, name)) for name in names} == {key: set(users.split()) for key in names}


@pytest.mark.parametrize("name", ["Docs", "Docs/notes.md", "Weapon.F*", "Content/Nothing/*"])
def test_uses_refuses_what_it_cannot_answer(searched, name):
    run = searched.flxgate("uses", name)
    assert (run.status, run.out) == (2, "")


def test_each_call_of_an_engine_function_counts_once(searched):
    uses = json.loads(searched.flxgate("uses", "PrintString", "--format", "json").out)["uses"]
    lines = [searched.read(use["path"]).split("\n")[use["line"] - 1] for use in uses]
    assert [line.split()[-1] for line in lines] == ["PrintString", "PrintString_2"]
    assert not any(line.startswith("goto") for line in lines)


def test_a_property_that_an_animation_node_is_bound_to(repository):
    binding = Struct("AnimGraphNodePropertyBinding", PropertyPath=["Heat"], bIsBound=True)
    player = node("/Script/AnimGraph.AnimGraphNode_SequencePlayer", PropertyBindings=Map([(Name("Rate"), binding)]))
    add_module(repository, HEADER)
    repository.add(blueprint("/Game/User", player, parent=WEAPON_CLASS))
    repository.export_and_commit()
    assert users_of(repository, "Weapon.Heat") == {"User": {"uses"}}
    repository.edit(WEAPON_H, "Heat", "Warmth")
    assert [rule for rule, _ in verdict(repository)] == ["missing-code"]
