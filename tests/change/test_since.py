"""`flxgate check --since`"""

import re
import shlex

import pytest

from tests.support.assets import ROOM_DATA, blueprint, class_of, data_asset, enum, greeter, level, room
from tests.support.fixtures import built_once
from tests.support.objects import Enum, Import, cells
from tests.support.project import BLUEPRINTS, ROOMS, rules_of

INI = "[/Script/ProceduralDungeon.ProceduralDungeonSettings]\nDoorOffset=0.5\n"


def room_class(height):
    return blueprint("/Game/BP_Room", parent=Import(ROOM_DATA), defaults={"SecondPoint": cells(1, 1, height)})


@built_once
def topic(repository):
    """Its base has one fault, which no change here concerns."""
    repository.add(greeter())
    repository.add(enum("/Game/E_Gait", "Walk"))
    repository.add(blueprint("/Game/BP_Walker", defaults={"Gait": Enum("E_Gait", "NewEnumerator0")}))
    repository.add(room_class(1))
    repository.add(blueprint("/Game/BP_SubRoom", parent=class_of("/Game/BP_Room")))
    repository.add(room("/Game/DA", class_of("/Game/BP_SubRoom").path))
    repository.add(level("/Game/Maps/Hall", "/Game/DA"))
    repository.export()
    repository.add(greeter("/Game/BP_NeverExported"))
    repository.commit_all()
    repository.git("checkout", "-b", "topic")


def test_an_unrelated_change_has_nothing_to_check(topic):
    topic.write("notes.md", "text")
    assert topic.flxgate("check", "--since", "main") == (
        0, "Nothing to check: the changes affect no package, dump or room file.\n", "",
    )  # fmt: skip


@pytest.mark.parametrize("is_committed", [True, False])
@pytest.mark.parametrize(
    ("change", "rule", "path"),
    [
        (lambda p: p.add(greeter(greeting="Bye")), "stale-export", "BP_Greeter/EventGraph.txt"),
        (lambda p: p.add(greeter("/Game/BP_New")), "missing-export", "BP_New/MEMBERS.txt"),
        (lambda p: p.edit(f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt", "Hello", "x"), "stale-export", "EventGraph.txt"),
        (lambda p: (p / BLUEPRINTS / "BP_Greeter/MEMBERS.txt").unlink(), "missing-export", "BP_Greeter/MEMBERS.txt"),
        (lambda p: (p / ROOMS / "DA.json").unlink(), "missing-export", "DA.json"),
        (lambda p: (p / "Content/BP_Greeter.uasset").unlink(), "orphan-export", "BP_Greeter/MEMBERS.txt"),
        (lambda p: p.git("add", p.add(greeter("/Game/B/BP_Greeter"))), "orphan-export", "BP_Greeter/MEMBERS.txt"),
        (lambda p: p.add(enum("/Game/E_Gait", "Run")), "stale-export", "BP_Walker/MEMBERS.txt"),
        (lambda p: p.add(room_class(2)), "stale-export", "DA.json"),
        (lambda p: p.write("Config/DefaultGame.ini", INI), "stale-export", "DA.json"),
        (lambda p: p.add(level("/Game/Maps/Hall", "/Game/Other")), "room-level", "DA.json"),
    ],
)
def test_a_change_and_what_depends_on_it_are_judged(topic, change, rule, path, is_committed):
    change(topic)
    everything = topic.findings()
    if is_committed:
        topic.commit_all()
    findings = topic.findings("--since", "main")
    assert any(finding["rule"] == rule and finding["path"].endswith(path) for finding in findings)
    assert findings == [finding for finding in everything if "NeverExported" not in finding["path"]]


def test_the_base_branchs_own_later_changes_are_not_this_ones(topic):
    topic.git("checkout", "main")
    topic.add(greeter("/Game/BP_NeverExported", "Changed"))
    topic.commit_all()
    topic.git("checkout", "topic")
    assert topic.findings("--since", "main") == []


def test_a_change_of_config_brings_everything_in(topic):
    topic.write(".flxgate.yaml", "")
    assert rules_of(topic.findings("--since", "main")) == ["missing-export"] * 3


@pytest.mark.parametrize("options", [["--single-branch"], ["--no-single-branch"]])
def test_a_shallow_clone_is_told_how_to_fetch_its_base(topic, tmp_path, options):
    topic.add(greeter(greeting="Bye"))
    topic.commit_all()
    clone = topic.clone(tmp_path / "clone", "--depth=1", *options)

    run = clone.flxgate("check", "--since", "origin/main")

    assert run.status == 2
    clone.git(*shlex.split(re.search("`git (.*)`", run.err)[1]))
    assert rules_of(clone.findings("--since", "origin/main")) == ["stale-export"]


@pytest.mark.parametrize(
    "arguments", [["--since", "nowhere"], ["--since="], ["--since=--all"], ["--all", "--fetch-lfs"]]
)
def test_no_base_is_status_2(topic, arguments):
    assert topic.flxgate("check", *arguments).status == 2


def test_a_change_to_a_header_alone_is_judged(topic):
    topic.add(data_asset("/Game/DA_Crypt", "/Script/Game.CryptData"))
    topic.commit_all()
    topic.write("Source/Game/CryptData.h", "UCLASS()\nclass UCryptData : public UDataAsset { GENERATED_BODY() };")
    topic.export("Content/DA_Crypt.uasset")
    topic.commit_all()
    topic.edit("Source/Game/CryptData.h", "UDataAsset", "URoomData")
    assert f"{ROOMS}/DA_Crypt.json" in [finding["path"] for finding in topic.findings("--since", "HEAD")]
