"""`missing-reference`"""

import re
import shlex

import pytest

from tests.support.assets import asset_at, blueprint, data_asset, redirector, texture
from tests.support.fixtures import built_once
from tests.support.objects import Soft
from tests.support.project import rules_of

ROCK = "Content/Art/My Rock.uasset"


def brief(findings):
    return [(finding["rule"], finding["severity"], finding["path"]) for finding in findings]


@built_once
def needy(repository):
    repository.add(texture("/Game/Art/My Rock"))
    repository.add(texture("/Game/Cliff", "/Game/Art/My Rock"))
    repository.add(blueprint("/Game/BP", defaults={"Mesh": asset_at("/game/ART/my rock")}))
    repository.export_and_commit()
    assert repository.index_findings() == []


def test_a_deleted_package_is_one_error_that_lists_who_needs_it(needy):
    needy.git("rm", ROCK)
    for scope in ([], ["--all"], ["--since", "HEAD"]):
        findings = needy.index_findings(*scope)
        assert brief(findings) == [("missing-reference", "error", ROCK)]
        assert "Needed by Content/BP.uasset, Content/Cliff.uasset." in findings[0]["message"]


def test_one_that_went_earlier_is_a_warning_and_an_error_only_since_then(needy):
    needy.git("rm", ROCK)
    needy.commit_all()
    assert [finding["severity"] for finding in needy.index_findings()] == ["warning"]
    assert [finding["severity"] for finding in needy.findings("--since", "HEAD~")] == ["error"]
    assert needy.findings("--since", "HEAD") == []


@pytest.mark.parametrize("ignore_rule", ["", "Art/"])
def test_one_that_was_not_added_comes_with_the_command(needy, ignore_rule):
    needy.write(".gitignore", ignore_rule)
    needy.git("rm", "--cached", ROCK)
    needy.git("commit", "-m", "Oops")
    findings = needy.index_findings()
    assert brief(findings) == [("missing-reference", "error", ROCK)]
    needy.git(*shlex.split(re.search("`git (.*)`", findings[0]["message"])[1]))
    assert needy.index_findings() == []


def test_a_redirector_stands_in_for_a_moved_package_while_its_target_is_there(needy):
    moved = needy.add(texture("/Game/New/Rock"))
    needy.add(redirector("/Game/Art/My Rock", asset_at("/Game/New/Rock")))
    needy.commit_all()
    assert needy.index_findings() == []
    needy.git("rm", moved)
    [finding] = needy.index_findings()
    assert f"Needed by {ROCK}, Content/BP.uasset, Content/Cliff.uasset." in finding["message"]


def test_a_plugins_content_is_missing_only_if_the_plugin_is_here(project):
    project.add(texture("/Game/Cliff", "/Nature/Rock", "/Engine/BasicShapes/Cube"))
    assert project.findings() == []
    project.write("Plugins/Vendor/NaturePack/Nature.uplugin", '{"CanContainContent": true}')
    assert brief(project.findings()) == [
        ("missing-reference", "warning", "Plugins/Vendor/NaturePack/Content/Rock.uasset")
    ]
    project.add(texture("/Nature/Rock", "/Game/Cliff"), folder="Plugins/Vendor/NaturePack/")
    assert project.findings() == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".flxgate.yaml", "exclude: [Content/Store/]"),
        ("Config/DefaultEngine.ini", '[CoreRedirects]\n+PackageRedirects=(OldName="/Game/Store/Rock",NewName="/A/B")'),
        (
            "Config/DefaultGame.ini",
            '[CoreRedirects]\n+PackageRedirects=(OldName="/Game/Store",NewName="/A",MatchSubstring=true)',
        ),
    ],
)
def test_what_the_project_accounts_for_is_not_missing(project, path, text):
    project.add(texture("/Game/Cliff", "/Game/Store/Rock"))
    assert rules_of(project.findings()) == ["missing-reference"]
    project.write(path, text)
    assert project.findings() == []


def test_lighting_data_soft_references_and_submodules_are_not_missing(repository):
    repository.add(texture("/Game/Hall", "/Game/Hall_BuiltData", "/Game/Shared/Rock"))
    repository.add(data_asset("/Game/Lazy", "/Script/Game.Data", Later=Soft("/Game/Gone.Gone")))
    repository.git("add", "-A")
    repository.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},Content/Shared")
    assert repository.index_findings() == repository.findings() == []


@pytest.mark.parametrize(("folder", "rules"), [("Shared", []), ("shared", []), ("Sharedly", ["bad-redirect"])])
def test_a_redirect_may_lead_into_a_submodule_in_any_letter_case(repository, folder, rules):
    line = f'+PackageRedirects=(OldName="/Game/Old/Rock",NewName="/Game/{folder}/Rock")'
    repository.add(texture("/Game/Hall"))
    repository.commit_all()
    repository.write("Config/DefaultEngine.ini", f"[CoreRedirects]\n{line}\n")
    repository.git("add", "-A")
    repository.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},Content/Shared")
    assert rules_of(repository.index_findings()) == rules


@pytest.mark.parametrize(
    "command",
    [
        ["rm", "Content/Blueprints/Components/BP_InventoryComponent.uasset"],
        ["rm", "--cached", "Content/Assets/Materials/M_MasterMaterial.uasset"],
    ],
)
def test_a_real_project_that_loses_a_package(real_project, command):
    real_project.git("init")
    real_project.export_and_commit()
    assert real_project.index_findings() == []
    real_project.git(*command)
    real_project.export("--stage")
    assert brief(real_project.index_findings()) == [("missing-reference", "error", command[-1])]
