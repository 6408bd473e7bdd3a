"""One cause is one finding, with its mend once and its places under it."""

import html

import pytest

from flxgate.names.renames import pair_up
from tests.support.assets import data_asset
from tests.support.cpp import WEAPON_H
from tests.support.names import ENGINE_INI, TAGS, naming, redirect, tag_list
from tests.support.verdicts import errors_everywhere, paste_advice, places

CLASS = redirect("Class", "/Script/Game.Weapon", "/Script/Game.Gun")
USERS = [f"Content/{name}.uasset" for name in ("BP_Hero", "BP_Rifle", "DA_Pistol")]


def test_every_report_gives_the_redirect_once_and_then_the_places(game, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    game.edit(WEAPON_H, "AWeapon", "AGun")
    [finding] = game.findings()
    assert [place["path"] for place in finding["places"]] == USERS
    assert {tuple(place) for place in finding["places"]} == {("path", "line", "message")}
    text = game.flxgate("check", "--all", "--html", tmp_path / "page.html").out
    game.flxgate("check", "--all", "--format", "github")
    page, summary = (html.unescape((tmp_path / name).read_text("utf-8")) for name in ("page.html", "summary.md"))
    for report in (text, page, summary):
        before, after = report.split(CLASS)
        assert before.rstrip(" ").endswith("[CoreRedirects]\n")
        assert after.startswith(("\n", "</pre>"))
        assert all(user in after for user in USERS)


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [("Function", "Fire", "Shoot"), ("Property", "Range", "Reach"), ("Property", "Damage", "Harm")],
)
def test_a_class_and_its_member_that_are_renamed_together(game, kind, old, new):
    game.edit(WEAPON_H, "AWeapon", "AGun")
    game.edit(WEAPON_H, old, new)
    findings = game.findings()
    lines = [line for finding in findings for line in finding["message"].split("\n") if line.startswith("+")]
    assert lines == [CLASS, redirect(kind, f"/Script/Game.Gun.{old}", f"/Script/Game.Gun.{new}")]
    paste_advice(game, findings)
    assert game.exported_findings() == []


def test_two_causes_are_two_findings(game):
    game.edit(WEAPON_H, "Fire", "Shoot")
    game.edit(WEAPON_H, "Range", "Reach")
    findings = game.findings()
    assert [finding["message"].count("Redirects=") for finding in findings] == [1, 1]
    paste_advice(game, findings)
    assert errors_everywhere(game) == []


def test_the_advice_mends_a_line_that_was_pasted_with_no_section(game):
    game.edit(WEAPON_H, "AWeapon", "AGun")
    game.write(ENGINE_INI, CLASS)
    [finding] = game.findings()
    assert f"{ENGINE_INI}:1 does not mend it, as it is not under [CoreRedirects]" in finding["message"]
    paste_advice(game, [finding])
    assert errors_everywhere(game) == []


def test_a_tag_that_is_renamed_is_one_finding(repository):
    repository.write(TAGS, tag_list("State.Hot"))
    users = [repository.add(naming(f"/Game/User{number}", tags=["State.Hot"])) for number in range(3)]
    repository.commit_all()
    repository.write(TAGS, tag_list("Status.Hot"))
    findings = repository.findings()
    assert (len(findings), places(findings)) == (1, [("undefined-tag", user) for user in users])


@pytest.mark.parametrize(("old", "new"), [("State.", "Status."), ("", "Game."), ("Old.Root.", "")])
def test_the_advice_for_tags_under_a_new_root_keeps_each_apart(repository, old, new):
    ends = [f"{group}.{leaf}" for group in ("Fire", "Ice", "Acid", "Wind", "Mud") for leaf in ("Start", "Stop")]
    repository.write(TAGS, tag_list(*(old + end for end in ends)))
    repository.add(naming("/Game/User", tags=[old + end for end in ends]))
    repository.commit_all()
    repository.write(TAGS, tag_list(*(new + end for end in ends)))
    lines = {finding["message"].rpartition("\n")[2] for finding in repository.findings()}
    assert lines == {f'+GameplayTagRedirects=(OldTagName="{old}{end}",NewTagName="{new}{end}")' for end in ends}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Old.Tag{0}{1}", "New.Tag{0}{1}"),
        ("Ability.Group{0}.Item{1}", "Skill.Group{0}.Item{1}"),
        ("Ability.Group{0}.Item{1}", "Game.Ability.Group{0}.Item{1}"),
        ("Ability.Group{0}.Item{1}", "Ability.Group{0}.Item{1}_Old"),
        ("UI.{0}.{1}", "Interface.{0}.{1}"),
    ],
)
def test_a_thousand_names_pair_up(old, new):
    numbers = [(group, f"{item:02}") for group in range(40) for item in range(25)]
    pairs = {old.format(*each): new.format(*each) for each in numbers}
    gone, came = ({name: name.count(".") for name in names} for names in (pairs, pairs.values()))
    found = pair_up(gone, came)
    assert sum(found.get(name) != pairs[name] for name in pairs) == 0


def test_names_that_are_unlike_pair_up_only_by_a_form_of_their_own():
    assert pair_up({"Range": "float"}, {"Distance": "float", "Owner": "object"}) == {"Range": "Distance"}
    assert pair_up({"Range": "float", "Heat": "float"}, {"Mass": "float", "Width": "float"}) == {}
    assert pair_up({"Range": "float"}, {}) == {}


def test_a_value_that_many_assets_lose_says_so(game):
    game.add(data_asset("/Game/DA_Bow", "/Script/Game.Weapon", Damage=1.0))
    game.export_and_commit()
    game.edit(WEAPON_H, "Damage", "Harm")
    [finding] = game.findings()
    assert (finding["rule"], len(finding["places"])) == ("dropped-value", 2)
    assert "will drop" in finding["message"]


def test_two_classes_that_lose_the_same_name_each_get_their_line(game):
    bow = game.write("Source/Game/Bow.h", "UCLASS() class UBow : public UObject { UPROPERTY() float Damage; };")
    game.add(data_asset("/Game/DA_Bow", "/Script/Game.Bow", Damage=1.0))
    game.export_and_commit()
    for header in (bow, WEAPON_H):
        game.edit(header, "Damage", "Harm")
    paste_advice(game, game.findings())
    assert game.exported_findings() == []


@pytest.mark.parametrize(
    "renames", [{"EMode": "EStyle", "Burst": "Volley"}, {"FAmmo": "FClip", "Count": "Rounds"}], ids=["enum", "struct"]
)
def test_other_types_that_are_renamed_with_a_member(game, renames):
    for old, new in renames.items():
        game.write(WEAPON_H, game.read(WEAPON_H).replace(old, new))
    paste_advice(game, game.findings())
    assert game.exported_findings() == []


def test_the_advice_for_a_class_that_is_renamed_again(game):
    """Some assets have its first name, and some its second."""
    game.edit(WEAPON_H, "AWeapon", "AGun")
    paste_advice(game, game.findings())
    game.add(data_asset("/Game/DA_Newer", "/Script/Game.Gun"))
    game.export_and_commit()
    game.edit(WEAPON_H, "AGun", "AArm")
    lines = {line for item in game.findings() for line in item["message"].split("\n") if line.startswith("+")}
    assert lines == {redirect("Class", f"/Script/Game.{old}", "/Script/Game.Arm") for old in ("Weapon", "Gun")}
