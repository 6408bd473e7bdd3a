"""Changes that harm no one pass, and their harmful neighbours do not."""

import pytest

from tests.support.assets import asset_at, blueprint, data_asset, node, redirector, texture
from tests.support.cpp import WEAPON_H, add_module, add_redirects
from tests.support.names import TAGS, naming, redirect, tag_list
from tests.support.objects import Import, Map, Name, Obj, Soft, Struct
from tests.support.other_assets import holding
from tests.support.verdicts import brief, errors_everywhere, verdict


@pytest.mark.parametrize(
    "lines",
    [
        [redirect("Class", "/Script/Game.Bow", "/Script/Game.Nothing")],
        [redirect("Class", "/Script/Game.Bow", "Gun"), redirect("Class", "Gun", "Weapon")],
    ],
)
def test_a_faulty_redirect_that_nothing_needs_is_a_warning_once(game, lines):
    add_redirects(game, *lines)
    assert verdict(game) == [("bad-redirect", "warning")]
    game.commit_all()
    add_redirects(game, redirect("Class", "Sling", "Weapon"), *lines)
    game.git("add", "-A")
    for scope in ([], ["--since", "HEAD"]):
        assert game.index_findings(*scope) == []


def test_deleting_the_target_of_a_redirect_that_nothing_needs(game):
    game.write("Source/Game/Bow.h", "UCLASS() class ABow : public AActor {};")
    add_redirects(game, redirect("Class", "/Script/Game.Sling", "/Script/Game.Bow"))
    game.commit_all()
    game.git("rm", "Source/Game/Bow.h")
    assert verdict(game) == [("bad-redirect", "warning")]


@pytest.mark.parametrize(
    ("engine", "key", "fails"),
    [("5.5", "LastEditedDocuments", False), ("4.27", "LastEditedDocuments", False), ("5.5", "Loads", True)],
)
def test_a_moved_asset_whose_old_path_stays_in_the_editors_bookkeeping(repository, engine, key, fails):
    documents = [Struct("EditedDocumentInfo", EditedObjectPath=Soft("/Game/Rock.Rock"))]
    user = blueprint("/Game/BP_User", defaults={"Icon": Soft("/Game/Sand.Sand")}, **{key: documents})
    user.editor_only = ["/Game/Unused" if fails else "/Game/Rock"]
    repository.add(user, engine=engine)
    rock, sand = (repository.add(texture(f"/Game/{name}")) for name in ("Rock", "Sand"))
    repository.export_and_commit()
    repository.git("rm", rock)
    repository.add(texture("/Game/Art/Rock"))
    assert errors_everywhere(repository) == ([("missing-reference", rock)] if fails else [])
    repository.git("rm", sand)
    assert ("missing-reference", sand) in errors_everywhere(repository)


@pytest.mark.parametrize("use", [None, asset_at("/Game/Old"), Soft("/Game/Old.Old")])
def test_a_redirector_whose_target_goes(repository, use):
    path = repository.add(texture("/Game/Rock"))
    repository.add(redirector("/Game/Old", asset_at("/Game/Rock")))
    repository.add(data_asset("/Game/Cliff", "/Script/Engine.Texture2D", Needs=use))
    repository.commit_all()
    repository.git("rm", path)
    [finding] = repository.findings()
    assert (finding["rule"], finding["severity"]) == ("missing-reference", "error" if use else "warning")
    assert ("Delete Content/Old.uasset" in finding["message"]) == (not use)


@pytest.mark.parametrize(("parent", "fails"), [("UBlueprintFunctionLibrary", False), ("UObject", True)])
def test_a_function_that_moves_into_a_library(game, parent, fails):
    game.edit(WEAPON_H, "UFUNCTION(BlueprintCallable) void Fire();", "")
    member = "UFUNCTION(BlueprintCallable) static void Fire();"
    game.write("Source/Game/Arms.h", f"UCLASS() class UArms : public {parent} {{ {member} }};")
    assert verdict(game) == ([("missing-code", "error")] if fails else [])
    game.export_and_commit()
    game.git("rm", "Source/Game/Arms.h")
    assert verdict(game) == ([] if fails else [("missing-code", "error")])


@pytest.mark.parametrize(
    ("declaration", "fails"),
    [("int32 Count", False), ("FText Title", False), ("TArray<UButton*> Buttons", False), ("UButton* Close", True)],
)
def test_bind_widget_on_what_is_no_object(project, declaration, fails):
    add_module(project, f"UCLASS() class UMenu : public UUserWidget {{ UPROPERTY(meta=(BindWidget)) {declaration}; }};")
    tree = Obj("WidgetTree", "/Script/UMG.WidgetTree")
    path = project.add(holding(blueprint("/Game/W_Menu", parent=Import("/Script/Game.Menu"), WidgetTree=tree), tree))
    assert brief(project.exported_findings()) == ([("unbound-widget", path)] if fails else [])


def test_rules_that_are_only_shared_make_no_module(game):
    game.write("Source/Game/Shared.Build.cs", "")
    game.write("Source/Game/Common.Build.cs", "")
    assert verdict(game) == []


@pytest.mark.parametrize("is_kept", [False, True])
def test_a_tag_that_is_only_a_key_which_a_map_takes_out(repository, is_kept):
    key = Struct("GameplayTag", TagName=Name("State.Hot"))
    asset = naming("/Game/User", ["State.Hot"])
    asset.objects[0].properties["Speeds"] = Map([(Struct("GameplayTag", TagName=Name("State.Cold")), 1)], [key])
    if is_kept:
        asset.objects[0].properties["Usual"] = key
    repository.add(asset)
    repository.write(TAGS, tag_list("State.Hot", "State.Cold"))
    repository.commit_all()
    repository.write(TAGS, tag_list("State.Cold"))
    assert verdict(repository) == ([("undefined-tag", "error")] if is_kept else [])


def test_a_redirect_that_reveals_an_old_fault_is_not_refused(game):
    game.add(data_asset("/Game/DA_Old", "/Script/Former.LongGone"))
    game.export_and_commit()
    add_redirects(game, redirect("Package", "/Script/Former", "/Script/Game"))
    assert verdict(game) == [("missing-code", "warning")]


def test_what_a_node_notes_of_itself_is_no_possible_use(game):
    shown = node("BreakStruct", ShowPinForProperties=[Struct("OptionalPinFromProperty", PropertyName=Name("Range"))])
    game.add(blueprint("/Game/BP_Rifle", shown, parent=Import("/Script/Game.Weapon")))
    game.export_and_commit()
    game.edit(WEAPON_H, "float Range", "int Unlike")
    assert verdict(game) == []
