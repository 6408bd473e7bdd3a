"""Changes that break assets in ways that are easy to miss, each beside a near miss."""

import pytest

from tests.support.assets import (
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    exec_out,
    function,
    get,
    link,
    node,
    texture,
    variable,
)
from tests.support.cpp import WEAPON_H, add_module, add_redirects
from tests.support.names import (
    CODE,
    ENGINE_INI,
    TAG_SETTINGS,
    TAGS,
    WEAPON_CLASS,
    compiled,
    loot,
    naming,
    redirect,
    tag_list,
)
from tests.support.objects import Import, Name, Obj, Pin, Soft, Type
from tests.support.other_assets import holding
from tests.support.project import Project, copy_writable
from tests.support.verdicts import brief, errors_everywhere, paste_advice, verdict

BROKEN_CODE = [("missing-code", "error")]
CLASS = redirect("Class", "/Script/Game.Weapon", "/Script/Game.Gun")
FUNCTION = redirect("Function", "/Script/Game.Weapon.Fire", "/Script/Game.Weapon.Shoot")
ENTRY = '+EnumRedirects=(OldName="/Script/Game.EMode",ValueChanges=(("Burst","Volley")))'
RENAMES = {CLASS: ("AWeapon", "AGun"), FUNCTION: ("Fire", "Shoot"), ENTRY: ("Burst", "Volley")}
SECTION = "[CoreRedirects]\n"


@pytest.mark.parametrize("loss", ["", "function", "class", "tag", "row", "package"])
def test_a_break_in_the_same_change_as_a_move_of_the_project(game, loss):
    game.write(TAGS, tag_list("State.Hot"))
    for asset in (loot("Sword"), texture("/Game/Rock"), texture("/Game/Cliff", "/Game/Rock")):
        game.add(asset)
    game.add(naming("/Game/User", ["State.Hot"], ["Sword"]))
    game.export_and_commit()
    rule, edit = {
        "": ("", lambda: None),
        "function": ("missing-code", lambda: game.edit(WEAPON_H, "Fire", "Shoot")),
        "class": ("missing-code", lambda: game.edit(WEAPON_H, "AWeapon", "AGun")),
        "tag": ("undefined-tag", lambda: game.write(TAGS, "")),
        "row": ("missing-row", lambda: game.add(loot())),
        "package": ("missing-reference", lambda: game.git("rm", "Content/Rock.uasset")),
    }[loss]
    edit()
    (game / "Client").mkdir()
    game.git("mv", "Game.uproject", "Config", "Content", "Saved", "Source", "Client")
    assert [rule for rule, _ in errors_everywhere(game)] == ([rule] if rule else [])


def test_a_renamed_plugin(repository):
    repository.write("Plugins/P/Old.uplugin", '{"CanContainContent": true}')
    repository.add(texture("/Old/Rock"), folder="Plugins/P/")
    repository.commit_all()
    repository.git("mv", "Plugins/P/Old.uplugin", "Plugins/P/Kit.uplugin")
    assert verdict(repository) == []
    repository.add(texture("/Kit/Sand"), folder="Plugins/P/")
    repository.add(texture("/Game/Cliff", "/Kit/Rock", "/Kit/Sand"))
    repository.commit_all()
    repository.git("mv", "Plugins/P/Kit.uplugin", "Plugins/P/New.uplugin")
    assert [rule for rule, _ in errors_everywhere(repository)] == ["missing-reference"]
    paste_advice(repository, repository.findings())
    assert errors_everywhere(repository) == []


def test_a_real_renamed_plugin(corpus, tmp_path):
    project = Project(tmp_path)
    copy_writable(corpus / "faults/plugin-renamed/base", tmp_path)
    project.git("init")
    project.export_and_commit()
    project.git("rm", "*.uplugin")
    copy_writable(corpus / "faults/plugin-renamed/change", tmp_path)
    assert [rule for rule, _ in errors_everywhere(project)] == ["missing-reference"]
    findings = project.findings()
    assert "IMC_Interact" in str(findings)
    paste_advice(project, findings)
    assert errors_everywhere(project) == []


@pytest.mark.parametrize("guid", ["12" * 16, None])
@pytest.mark.parametrize("parent", ["/Script/Paper2D.PaperCharacter", "/Script/FromAStore.Walker"])
def test_a_deleted_function_below_a_plugins_class(repository, parent, guid):
    owner = class_of("/Game/BP_Hero")
    calls = call("Hop", owner=owner, guid=guid), call("GetSprite", owner=owner)
    repository.add(blueprint("/Game/BP_User", *chain(custom_event("Go"), *calls)))
    repository.add(blueprint("/Game/BP_Hero", parent=Import(parent), functions=[function("Hop"), function("Spare")]))
    repository.export_and_commit()
    repository.add(blueprint("/Game/BP_Hero", parent=Import(parent), functions=[function("Hop")]))
    assert verdict(repository) == []
    repository.add(blueprint("/Game/BP_Hero", parent=Import(parent)))
    assert verdict(repository) == [("missing-member", "error")]


def test_a_deleted_asset_that_unreadable_code_may_name(repository):
    repository.write(CODE, 'Load(TEXT("/Game/Rock"));\n' + "#if A\n" * 500)
    path = repository.add(texture("/Game/Rock"))
    repository.commit_all()
    repository.add(texture("/Game/Sand"))
    assert errors_everywhere(repository) == []
    repository.git("rm", path)
    assert errors_everywhere(repository) == [("unreadable", CODE)]


def test_rows_that_cannot_be_decoded_are_neither_deleted_nor_passed(repository):
    repository.add(loot("Sword"))
    repository.add(naming("/Game/User", rows=["Sword"]))
    repository.export_and_commit()
    table = loot("Sword")
    table.objects[0].class_data = [b"more"]
    repository.add(table)
    assert verdict(repository) == [("unreadable", "warning")]


@pytest.mark.parametrize(
    ("line", "path", "text"),
    [
        (CLASS, ENGINE_INI, CLASS),
        (FUNCTION, ENGINE_INI, FUNCTION),
        (CLASS, ENGINE_INI, f"{SECTION}[/Script/Engine.Engine]\n{CLASS}"),
        (CLASS, ENGINE_INI, SECTION + CLASS.replace("+Class", "+Struct")),
        (FUNCTION, ENGINE_INI, SECTION + FUNCTION.replace("+Function", "+Property")),
        (CLASS, ENGINE_INI, SECTION + CLASS.replace("OldName=", "OldName = ")),
        (CLASS, ENGINE_INI, SECTION + CLASS.replace(")", ",MatchWildcard=true)")),
        (ENTRY, ENGINE_INI, SECTION + ENTRY.replace('(("Burst","Volley"))', '("Burst","Volley")')),
        (ENTRY, ENGINE_INI, SECTION + ENTRY.replace("/Game.", "/Other.")),
        (CLASS, ENGINE_INI, f'{SECTION}+ClassRedirects=(OldName="/Script/Game.Weapon",Removed=true)'),
        (FUNCTION, ENGINE_INI, f'{SECTION}+FunctionRedirects=(OldName="/Script/Game.Weapon.Fire",Removed=true)'),
        (CLASS, ENGINE_INI, SECTION + CLASS.replace(")", ",InstanceOnly=true)")),
        (CLASS, ENGINE_INI, f"{SECTION}{CLASS}\n-{CLASS[1:]}"),
        (CLASS, ENGINE_INI, f"{SECTION}{CLASS}\n!ClassRedirects=ClearArray"),
        (CLASS, ENGINE_INI, f"{SECTION};{CLASS}"),
        (CLASS, "Config/Redirects.ini", SECTION + CLASS),
        (CLASS, "Docs/DefaultEngine.ini", SECTION + CLASS),
    ],
    ids=lambda text: text[-28:],
)
def test_a_redirect_that_the_editor_ignores_mends_nothing(game, line, path, text):
    game.edit(WEAPON_H, *RENAMES[line])
    game.write(path, text)
    assert verdict(game) == BROKEN_CODE


@pytest.mark.parametrize(
    ("line", "path", "text"),
    [
        (CLASS, "Config/DefaultGame.ini", SECTION + CLASS),
        (CLASS, "Config/Windows/WindowsEngine.ini", SECTION + CLASS),
        (CLASS, ENGINE_INI, SECTION + CLASS.replace(",", ", \\\n  ")),
        (CLASS, ENGINE_INI, f"{SECTION}!ClassRedirects=ClearArray\n{CLASS}"),
        (CLASS, ENGINE_INI, SECTION + redirect("Class", "weapon", "Gun")),
        (FUNCTION, ENGINE_INI, SECTION + FUNCTION.replace("Weapon.", "Weapon:")),
        (ENTRY, ENGINE_INI, SECTION + ENTRY),
    ],
    ids=lambda text: text[-28:],
)
def test_a_redirect_that_the_editor_reads_mends(game, line, path, text):
    game.edit(WEAPON_H, *RENAMES[line])
    game.write(path, text)
    assert verdict(game) == []


def test_renaming_a_class_retires_its_members_redirects(game):
    game.edit(WEAPON_H, "Fire", "Shoot")
    add_redirects(game, FUNCTION)
    game.export_and_commit()
    game.edit(WEAPON_H, "AWeapon", "AGun")
    add_redirects(game, FUNCTION, CLASS)
    assert verdict(game) == BROKEN_CODE
    paste_advice(game, game.findings())
    assert verdict(game) == []


def test_a_needed_redirect_takes_only_one_hop(game):
    game.edit(WEAPON_H, "AWeapon", "AGun")
    add_redirects(game, CLASS.replace("Gun", "Arm"), CLASS.replace("Weapon", "Arm"))
    assert verdict(game) == BROKEN_CODE


def test_a_packages_redirect_with_no_section(repository):
    repository.add(texture("/Game/Cliff", "/Game/Rock"))
    path = repository.add(texture("/Game/Rock"))
    repository.commit_all()
    repository.git("rm", path)
    repository.add(texture("/Game/Art/Rock"))
    repository.write(ENGINE_INI, redirect("Package", "/Game/Rock", "/Game/Art/Rock"))
    assert errors_everywhere(repository) == [("missing-reference", path)]
    assert "[CoreRedirects]" in repository.findings()[0]["message"]


@pytest.mark.parametrize(
    "code",
    ['Log(TEXT("Fire"));', 'Bind("Fire", "Shoot");', 'List.Emplace(ECoreRedirectFlags::Type_Class, "Fire", "Shoot");'],
)
def test_a_string_in_code_that_adds_redirects_is_no_redirect(game, code):
    game.write(CODE, f"FCoreRedirects::AddRedirectList(List, Name);\n{code}")
    game.edit(WEAPON_H, "Fire", "Shoot")
    assert verdict(game) == BROKEN_CODE


DEFINITION = '+GameplayTagList=(Tag="State.Hot")'
TAG_REDIRECT = '+GameplayTagRedirects=(OldTagName="State.Hot",NewTagName="State.Warm")'


@pytest.mark.parametrize(
    ("path", "text", "counts"),
    [
        (TAGS, DEFINITION, True),
        (TAGS, TAG_REDIRECT, True),
        (TAGS, f"[Other]\n{DEFINITION}", False),
        (TAGS, f"{SECTION}{TAG_REDIRECT}", False),
        (TAGS, f"{DEFINITION}\n-{DEFINITION[1:]}", False),
        (TAGS, f"{DEFINITION}\nImportTagsFromConfig=False", False),
        (ENGINE_INI, f"{TAG_SETTINGS}\n{DEFINITION}", False),
        (ENGINE_INI, TAG_REDIRECT, False),
        ("Config/Tags/More.ini", DEFINITION, False),
        ("Config/DefaultGame.ini", f"[/Script/GameplayTags.GameplayTagsList]\n{DEFINITION}", False),
    ],
    ids=lambda text: str(text)[-28:],
)
def test_tags_count_only_where_the_engine_reads_them(repository, path, text, counts):
    repository.write(TAGS, tag_list("State.Hot"))
    repository.add(naming("/Game/User", tags=["State.Hot"]))
    repository.commit_all()
    repository.write(TAGS, tag_list("State.Warm"))
    repository.write(path, (repository.read(TAGS) if path == TAGS else "") + text)
    assert verdict(repository) == ([] if counts else [("undefined-tag", "error")])


@pytest.mark.parametrize("engine", ["4.20", "4.27", "5.5"])
def test_a_rename_that_was_committed_before_flxgate_came(project, engine):
    add_module(project)
    for name, owner in (("Reach", WEAPON_CLASS), ("Range", WEAPON_CLASS), ("Tags", Import("/Script/Engine.Actor"))):
        use, read = call("Aim", Pin("Far", Type("real"))), get(name)
        link(read[name], use["Far"])
        asset = blueprint(f"/Game/BP_{name}", *chain(custom_event("Go"), use), read, parent=WEAPON_CLASS)
        if engine == "4.20":
            asset.objects[1].class_data = [Import(f"{owner.path}:{name}", "FloatProperty")]
        project.add(asset if engine == "4.20" else compiled(asset, name, owner), engine=engine)
    [finding] = project.exported_findings()
    assert (finding["rule"], finding["path"].split("/")[-2]) == ("missing-code", "BP_Reach")
    assert '"Reach", which Weapon no longer has' in finding["message"]


@pytest.mark.parametrize("comment", ["// 機能", "// 表"])
def test_a_shift_jis_comment_that_ends_in_a_backslash_hides_nothing(game, comment):
    header = game.read(WEAPON_H).replace("FAmmo Ammo;", f"FAmmo Ammo; {comment}").encode("shift_jis")
    assert b"\\\n    UFUNCTION" in header
    game.write(WEAPON_H, header)
    assert verdict(game) == []
    game.commit_all()
    game.write(WEAPON_H, header.replace(b"Fire", b"Shoot"))
    assert verdict(game) == BROKEN_CODE


def test_a_propertys_redirect_applies_though_the_old_name_is_still_there(game):
    add_redirects(game, redirect("Function", "Weapon.Fire", "Nothing"))
    assert ("dropped-value", "warning") not in verdict(game)
    assert brief(game.findings(), "error") == []
    add_redirects(game, redirect("Property", "Ammo.Count", "Nothing"))
    assert ("dropped-value", "warning") in verdict(game)


@pytest.mark.parametrize("line", RENAMES)
def test_taking_out_a_redirect_that_is_needed(game, line):
    game.edit(WEAPON_H, *RENAMES[line])
    add_redirects(game, line)
    game.export_and_commit()
    add_redirects(game)
    assert verdict(game) == BROKEN_CODE


def test_taking_out_a_needed_redirect_in_code(game):
    game.edit(WEAPON_H, "Fire", "Shoot")
    game.write(CODE, 'List.Emplace(ECoreRedirectFlags::Type_Function, "Weapon.Fire", "Shoot");')
    game.export_and_commit()
    game.write(CODE, "")
    assert verdict(game) == BROKEN_CODE


def test_a_tag_that_only_a_string_in_code_is_left_to_name(repository):
    repository.write(TAGS, tag_list("State.Hot"))
    repository.write(CODE, 'Has(FGameplayTag::RequestGameplayTag(FName{TEXTVIEW("State.Hot")}, false));')
    repository.commit_all()
    repository.write(TAGS, tag_list())
    assert verdict(repository) == [("undefined-tag", "error")]


@pytest.mark.parametrize("user", ["soft", "ini", "code"])
def test_a_renamed_plugin_whose_content_is_only_named(repository, user):
    repository.write("Plugins/P/Kit.uplugin", '{"CanContainContent": true}')
    repository.add(texture("/Kit/Rock"), folder="Plugins/P/")
    if user == "soft":
        repository.add(data_asset("/Game/Lazy", "/Script/Engine.Texture2D", Later=Soft("/Kit/Rock.Rock")))
    else:
        repository.write(*{"ini": (ENGINE_INI, "[A]\nB=/Kit/Rock.Rock"), "code": (CODE, 'Load("/Kit/Rock");')}[user])
    repository.commit_all()
    repository.git("mv", "Plugins/P", "Plugins/Moved")
    assert verdict(repository) == []
    repository.git("mv", "Plugins/Moved/Kit.uplugin", "Plugins/Moved/New.uplugin")
    assert verdict(repository) == [("missing-reference", "error")]


def test_a_break_as_the_project_is_moved_and_renamed_in_a_clone_of_pointers(game, program, tmp_path):
    program("git-lfs")
    game.use_lfs()
    game.git("add", "--renormalize", ".")
    game.commit_all()
    game.edit(WEAPON_H, "Fire", "Shoot")
    (game / "Client").mkdir()
    game.git("mv", "Content", "Saved", "Source", "Client")
    game.git("mv", "Game.uproject", "Client/Client.uproject")
    game.export_and_commit()
    findings = game.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs")
    assert [rule for rule, _ in brief(findings, "error")] == ["missing-code"]


def test_a_move_of_the_project_is_not_blamed_for_old_faults(game):
    game.add(texture("/Game/Cliff", "/Game/Gone"))
    game.edit(WEAPON_H, "Fire", "Shoot")
    add_redirects(game, redirect("Class", "Bow", "/Script/Game.Nothing"))
    game.export_and_commit()
    (game / "Client").mkdir()
    game.git("mv", "Game.uproject", "Config", "Content", "Saved", "Source", "Client")
    assert verdict(game) == []


def test_a_renamed_module_is_one_finding_with_one_redirect(game):
    game.git("mv", "Source/Game/Game.Build.cs", "Source/Game/Arms.Build.cs")
    game.export()
    [finding] = game.findings()
    assert finding["message"].endswith(f"{SECTION}{redirect('Package', '/Script/Game', '/Script/Arms')}")
    paste_advice(game, [finding])
    assert verdict(game) == []


def test_an_event_that_is_bound_to_a_widgets_dispatcher(repository):
    bound = node(
        "ComponentBoundEvent",
        exec_out(),
        ComponentPropertyName=Name("Menu"),
        DelegatePropertyName=Name("Closed"),
        DelegateOwnerClass=class_of("/Game/W_Former"),
    )
    tree = Obj("WidgetTree", "/Script/UMG.WidgetTree", children=[Obj("Menu", class_of("/Game/W_Menu").path)])
    repository.add(holding(blueprint("/Game/W_Screen", bound, WidgetTree=tree), tree))
    for name in ("W_Menu", "W_Former"):
        repository.add(blueprint(f"/Game/{name}", variables=[variable("Closed")]))
    repository.export_and_commit()
    repository.add(blueprint("/Game/W_Former"))
    assert verdict(repository) == []
    repository.add(blueprint("/Game/W_Menu"))
    assert verdict(repository) == [("missing-member", "error")]


def test_taking_out_a_modules_redirect_that_is_needed(game):
    game.git("mv", "Source/Game/Game.Build.cs", "Source/Game/Arms.Build.cs")
    add_redirects(game, redirect("Package", "/Script/Game", "/Script/Arms"))
    game.export_and_commit()
    add_redirects(game)
    assert set(verdict(game)) == set(BROKEN_CODE)
