"""Paths in config and code, gameplay tags, rows and the engine's version."""

import pytest

from tests.support.assets import asset_at, data_asset, level, redirector, texture
from tests.support.cpp import WEAPON_H, add_module, add_redirects, armed_assets
from tests.support.objects import Import, Name
from tests.support.verdicts import brief, errors_everywhere, paste_advice

ENGINE_INI, TAGS, CODE = "Config/DefaultEngine.ini", "Config/DefaultGameplayTags.ini", "Source/Game/Game.cpp"
TAG = Import("/Script/GameplayTags.GameplayTag", "ScriptStruct")
USER = "Content/Fire.uasset"
TAG_LIST = "[/Script/GameplayTags.GameplayTagsList]"


def table(package, rows, struct="/Script/Other.Loot"):
    asset = data_asset(package, "/Script/Engine.DataTable", RowStruct=Import(struct, "ScriptStruct"))
    asset.objects[0].rows = rows
    return asset


def naming(names):
    asset = texture("/Game/Fire")
    asset.searchable_names = names
    return asset


def tag_list(*tags):
    return "[/Script/GameplayTags.GameplayTagsSettings]\n" + "".join(
        f'+GameplayTagList=(Tag="{t}",DevComment="")\n' for t in tags
    )


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (ENGINE_INI, "[/Script/EngineSettings.GameMapsSettings]\nTransitionMap=/Game/Menu.Menu\nOld=/Game/Gone.Gone"),
        ("Config/Windows/WindowsGame.ini", '[Packaging]\n+MapsToCook=(FilePath="/Game/Menu")'),
        (CODE, 'Open(TEXT("/Game/Gone"));\nOpen(TEXT("/Game/Menu"));'),
    ],
)
def test_a_path_counts_when_its_package_is_taken_away_or_left_out(repository, path, text):
    repository.write(path, text)
    menu = repository.add(level("/Game/Menu"))
    repository.git("add", path)
    assert [(item["path"], item["line"], item["severity"]) for item in repository.index_findings()] == [
        (path, 2, "error")
    ]
    repository.export_and_commit()
    assert repository.findings() == []
    (repository / menu).unlink()
    assert errors_everywhere(repository) == [("missing-reference", path)]
    repository.add(level("/Game/Maps/Menu"))
    repository.add(redirector("/Game/Menu", asset_at("/Game/Maps/Menu")))
    assert errors_everywhere(repository) == []


def test_folders_comments_and_redirected_paths_are_not_missing(repository):
    repository.write(
        "Config/DefaultGame.ini", '[A]\n+Directories=(Path="/Game/Rock")\n;Old=/Game/Rock\nMoved=/Game/Sand.Sand'
    )
    repository.write(CODE, '// Load("/Game/Rock");\nLoad(FString("/Game/Rock") + Suffix);')
    paths = [repository.add(texture(name)) for name in ("/Game/Rock", "/Game/Sand")]
    repository.commit_all()
    repository.git("rm", *paths)
    repository.add(texture("/Game/Art/Sand"))
    add_redirects(repository, '+PackageRedirects=(OldName="/Game/Sand",NewName="/Game/Art/Sand")')
    assert errors_everywhere(repository) == []


@pytest.fixture
def tagged(repository):
    repository.write(TAGS, tag_list("State.Hot", "State.Unused"))
    repository.add(naming({TAG: ["State.Hot", "Engine.Plugins.Own"]}))
    repository.commit_all()
    return repository


def test_a_renamed_tag_fails_until_its_redirect_is_pasted(tagged):
    tagged.write(TAGS, tag_list("State.Hotter", "State.Unused"))
    assert errors_everywhere(tagged) == [("undefined-tag", USER)]
    paste_advice(tagged, tagged.findings())
    assert errors_everywhere(tagged) == []
    tagged.commit_all()
    tagged.write(TAGS, tag_list("State.Hotter"))
    assert errors_everywhere(tagged) == [("undefined-tag", USER)]


def add_tag_table(project):
    project.add(table("/Game/Tags", {"0": {"Tag": Name("State.Hot")}}, "/Script/GameplayTags.GameplayTagTableRow"))
    project.write(TAGS, f"{tag_list()}+GameplayTagTableList=/Game/Tags.Tags")


@pytest.mark.parametrize(
    "move",
    [
        lambda project: project.write(TAGS, tag_list("State.Hot.Very")),
        lambda project: project.write("Config/Tags/More.ini", f'{TAG_LIST}\nGameplayTagList=(Tag="state.hot")'),
        lambda project: project.write(CODE, 'UE_DEFINE_GAMEPLAY_TAG(Hot, "State.Hot");'),
        lambda project: project.write(CODE, 'OUR_OWN(Hot, "State.Hot");'),
        add_tag_table,
    ],
)
def test_a_tag_may_be_defined_elsewhere(tagged, move):
    tagged.write(TAGS, "")
    move(tagged)
    assert tagged.exported_findings() == []


def test_code_that_asks_for_a_lost_tag(tagged):
    tagged.write(CODE, 'FGameplayTag::RequestGameplayTag(FName("State.Unused"));')
    tagged.edit(TAGS, "State.Unused", "Other")
    assert brief(tagged.findings()) == [("undefined-tag", CODE)]


def test_a_row_is_missing_only_if_the_change_removes_one_that_is_named(repository):
    repository.add(table("/Game/Loot", {"Sword": {}, "Stick": {}}))
    repository.add(naming({asset_at("/Game/Loot", "DataTable"): ["Sword", "None", "LongGone"]}))
    repository.export_and_commit()
    repository.add(table("/Game/Loot", {"sword": {}}))
    assert errors_everywhere(repository) == []
    repository.add(table("/Game/Loot", {"Stick": {}}))
    assert errors_everywhere(repository) == [("missing-row", USER)]


def test_a_composite_table_has_the_rows_of_its_parts(repository):
    parts = [asset_at(f"/Game/{name}", "DataTable") for name in ("Loot", "More")]
    whole = data_asset("/Game/All", "/Script/Engine.CompositeDataTable", ParentTables=parts)
    whole.objects[0].rows = {}
    for asset in (whole, table("/Game/Loot", {"Sword": {}}), table("/Game/More", {"Sword": {}})):
        repository.add(asset)
    repository.add(naming({asset_at("/Game/All", "CompositeDataTable"): ["Sword"]}))
    repository.export_and_commit()
    repository.add(table("/Game/Loot", {}))
    assert errors_everywhere(repository) == []
    repository.add(table("/Game/More", {}))
    assert errors_everywhere(repository) == [("missing-row", USER)]


@pytest.mark.parametrize(
    ("association", "config", "saved_by", "fails"),
    [
        ("5.5", "", (5, 5), False),
        ("5.5", "", (5, 6), True),
        ("5.10", "", (5, 6), False),
        ("5.4", "", (0, 0), True),
        ("5.5", "", (0, 0), False),
        ("{9A2B6F00-4C1D-4E2A-8B7F-0123456789AB}", "", (5, 6), False),
        ("", 'engine: "5.5"', (5, 6), True),
        ("5.4", 'engine: "5.6"', (5, 6), False),
    ],
)
def test_engine_version(repository, association, config, saved_by, fails):
    repository.write("Game.uproject", f'{{"EngineAssociation": "{association}"}}')
    repository.write(".flxgate.yaml", config)
    repository.commit_all()
    path = repository.add(texture("/Game/Rock"), engine="5.5", saved_by=saved_by)
    assert brief(repository.findings(), "error") == [("engine-version", path)] * fails


CHANGES = {
    "missing-code": lambda project: project.edit(WEAPON_H, "Fire", "Shoot"),
    "dropped-value": lambda project: project.edit(WEAPON_H, "Damage", "Harm"),
    "undefined-tag": lambda project: project.write(TAGS, ""),
    "missing-row": lambda project: project.add(table("/Game/Loot", {})),
    "engine-version": lambda project: project.write("Game.uproject", '{"EngineAssociation": "5.4"}'),
    "": lambda project: project.edit(WEAPON_H, "// Members of every item", "UPROPERTY() int Weight;"),
}


@pytest.mark.parametrize(
    ("rule", "keeps_cache"), [*((rule, False) for rule in CHANGES), ("dropped-value", True), ("missing-row", True)]
)
def test_a_clone_of_pointers_gives_the_hooks_verdict(lfs_repository, tmp_path, rule, keeps_cache):
    origin = lfs_repository
    origin.write("Game.uproject", '{"EngineAssociation": "5.5"}')
    origin.write(TAGS, tag_list("State.Hot"))
    add_module(origin)
    user = naming({TAG: ["State.Hot"], asset_at("/Game/Loot", "DataTable"): ["Sword"]})
    for asset in (*armed_assets(), user, table("/Game/Loot", {"Sword": {}})):
        origin.add(asset)
    origin.export_and_commit()
    assert origin.index_findings() == []
    cache = {file.name: file.read_bytes() for file in (origin / ".git/flxgate").iterdir()}
    CHANGES[rule](origin)
    origin.export()
    origin.git("add", "-A")
    hook = origin.index_findings()
    assert {item["rule"] for item in hook} == {rule} - {""}
    origin.commit_all()

    clone = origin.clone_pointers(tmp_path / "clone")
    for name, data in cache.items() if keeps_cache else ():
        clone.write(f".git/flxgate/{name}", data)
    assert clone.flxgate("check", "--since", "HEAD~").status == bool(rule)
    assert clone.findings("--since", "HEAD~", "--fetch-lfs") == hook
    assert bool(clone.fetched()) == bool(rule)
