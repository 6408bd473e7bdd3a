"""`flxgate check --all --update-baseline`"""

import pytest

from tests.support.assets import blueprint, call, custom_event, door, greeter, room, texture
from tests.support.fixtures import built_once
from tests.support.project import rules_of

BASELINE = ".flxgate-baseline.json"
BROKEN_CALL = call("Gone", guid="12" * 16)


def old_faults(project, *more_nodes, doors=()):
    project.add(blueprint("/Game/BP", *more_nodes, BROKEN_CALL))
    project.add(room("/Game/DA", Doors=[*doors, door(3, 0, 0, "North")]))
    project.add(texture("/Game/Cliff", "/Game/Gone"))
    project.export()


@built_once
def adopted(repository):
    old_faults(repository)
    assert rules_of(repository.findings()) == ["door-off-boundary", "missing-member", "missing-reference"]
    assert repository.flxgate("check", "--all", "--update-baseline").status == 0


def test_the_index_is_judged_by_the_baseline_that_is_in_it(adopted):
    adopted.git("add", "Content", "Saved", "Intermediate", "Game.uproject")
    assert len(adopted.index_findings()) == 3
    adopted.git("add", BASELINE)
    assert adopted.index_findings() == []
    assert "not shown: 3" in adopted.flxgate("check").out


def test_entries_survive_shifted_lines_renumbered_nodes_and_renamed_export_folders(adopted):
    adopted.add(greeter("/Game/Other/BP"))
    old_faults(adopted, custom_event("Go"), call("Gone"), doors=[door(0, 0, 0, "South")])
    assert adopted.findings() == []


def test_new_findings_are_reported(adopted):
    old_faults(adopted, call("Gone", guid="12" * 16), doors=[door(4, 0, 0, "North")])
    assert rules_of(adopted.findings()) == ["door-off-boundary", "missing-member"]


def test_exports_and_unread_files_are_never_accepted(adopted):
    before = adopted.read(BASELINE)
    adopted.add(greeter())
    adopted.write("Content/Broken.uasset", b"")
    assert adopted.flxgate("check", "--all", "--update-baseline").status == 1
    assert adopted.read(BASELINE) == before
    assert set(rules_of(adopted.findings())) == {"missing-export", "unreadable"}


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format": 1, "findings": [1]}', "<<<<<<< HEAD\n"])
def test_a_damaged_baseline_stops_the_run_until_it_is_recorded_again(adopted, text):
    adopted.write(BASELINE, text)
    assert adopted.flxgate("check", "--all").status == 2
    assert adopted.flxgate("check", "--update-baseline").status == 2
    assert adopted.flxgate("check", "--all", "--update-baseline").status == 0
