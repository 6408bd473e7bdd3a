"""A commit fails for what it breaks, and is not nagged about what it found broken."""

import pytest

from tests.support.assets import (
    asset_at,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    function,
    link,
    operator,
    output,
    texture,
)
from tests.support.fixtures import built_once
from tests.support.objects import Pin, Soft
from tests.support.verdicts import SCOPES, brief, errors_everywhere

GUID = "12" * 16
MISSING = ("missing-reference", "Content/Rock.uasset")


def caller(package="/Game/BP_Caller", is_hooked=True):
    jump, total = call("Jump", owner=class_of("/Game/BP_Hero"), guid=GUID), operator("Add_DoubleDouble")
    jump.pins.append(Pin("Height", total["A"][1].type, orphaned=not is_hooked))
    link(total["ReturnValue"], jump["Height"])
    return blueprint(package, *(chain(custom_event("Go"), jump) if is_hooked else [jump]), total)


def jump():
    return function("Jump", parameters=[output("Height")])


@built_once
def game(repository):
    repository.add(blueprint("/Game/BP_Hero", functions=[jump(), function("Unused")]))
    repository.add(caller())
    repository.add(texture("/Game/Rock"))
    repository.add(texture("/Game/Cliff", "/Game/Rock"))
    repository.export_and_commit()


def test_removing_a_function_fails_only_if_it_is_called(game):
    game.add(blueprint("/Game/BP_Hero", functions=[jump()]))
    assert errors_everywhere(game) == []
    game.add(blueprint("/Game/BP_Hero"))
    assert errors_everywhere(game) == [("missing-member", "Saved/BlueprintExports/BP_Caller/EventGraph.txt")]


def test_a_node_that_never_runs_is_one_warning_that_says_so(game):
    game.add(caller(is_hooked=False))
    game.export_and_commit()
    game.add(blueprint("/Game/BP_Hero"))
    assert errors_everywhere(game) == []
    [finding] = game.index_findings()
    assert (finding["rule"], finding["severity"], finding["new"]) == ("missing-member", "warning", True)
    assert "never runs" in game.flxgate("check").out


def test_a_new_map_that_forgets_its_game_mode(game):
    game.add(data_asset("/Game/Arena", "/Script/Engine.World", DefaultGameMode=class_of("/Game/BP_Mode")))
    assert errors_everywhere(game) == [("missing-reference", "Content/BP_Mode.uasset")]
    game.add(blueprint("/Game/BP_Mode"))
    assert errors_everywhere(game) == []


@pytest.fixture
def broken(game):
    game.git("rm", "Content/Rock.uasset")
    game.add(blueprint("/Game/BP_Hero"))
    game.export_and_commit()
    return game


def test_old_warnings_get_one_line_except_under_all(broken):
    assert [(finding["severity"], finding["new"]) for finding in broken.index_findings()] == [("warning", False)] * 2
    for form in ("text", "github"):
        assert "[missing" not in broken.flxgate("check", "--format", form).out
    count, summary = broken.flxgate("check").out.splitlines()
    assert count == "2 warnings that this change did not cause. `flxgate check --all` lists them."
    assert summary.endswith("0 errors, 2 warnings.")
    assert broken.flxgate("check", "--all").out.count("warning [missing") == 2


def test_moving_or_editing_a_broken_asset_is_not_blamed(broken):
    for path in ("Content/BP_Caller.uasset", "Content/Cliff.uasset"):
        (broken / "Content/Moved").mkdir(exist_ok=True)
        broken.git("mv", path, "Content/Moved")
    assert errors_everywhere(broken) == []


def test_a_broken_node_is_blamed_when_it_is_hooked_up_or_copied_but_not_for_a_new_guid(broken):
    fault = [("missing-member", "Saved/BlueprintExports/BP_Caller/EventGraph.txt")]
    for is_hooked, errors in ((True, []), (False, []), (True, fault)):
        broken.add(caller(is_hooked=is_hooked))
        assert errors_everywhere(broken) == errors
        broken.commit_all()
    broken.add(caller("/Game/BP_Copy"))
    assert errors_everywhere(broken) == [("missing-member", "Saved/BlueprintExports/BP_Copy/EventGraph.txt")]


def test_one_more_user_of_what_was_missing_is_blamed(broken):
    broken.add(texture("/Game/Hill", "/Game/Rock"))
    assert errors_everywhere(broken) == [MISSING]


def test_with_no_base_nothing_is_new(repository):
    repository.git("add", repository.add(texture("/Game/Cliff", "/Game/Rock")))
    for scope in SCOPES[:2]:
        assert [(item["severity"], item["new"]) for item in repository.index_findings(*scope)] == [("warning", False)]


@pytest.mark.parametrize("severity", ["error", "warning"])
def test_a_severity_in_the_config_wins(game, severity):
    game.write(".flxgate.yaml", f"rules: {{missing-reference: {severity}}}")
    game.git("rm", "Content/Rock.uasset")
    for _ in ("new", "old"):
        game.git("add", "-A")
        assert [finding["severity"] for finding in game.index_findings()] == [severity]
        game.commit_all()


def test_a_base_whose_config_was_broken_does_not_stop_its_mending(game):
    game.write(".flxgate.yaml", "exclued: []")
    game.commit_all()
    game.write(".flxgate.yaml", "exclude: []")
    assert errors_everywhere(game) == []


def test_a_merge_is_blamed_only_for_what_neither_side_had(game):
    game.add(texture("/Game/Sand"))
    game.commit_all()
    game.git("checkout", "-b", "theirs")
    game.git("rm", "Content/Rock.uasset", "Content/Sand.uasset")
    game.commit_all()
    game.git("checkout", "main")
    game.add(texture("/Game/Dune", "/Game/Sand"))
    game.commit_all()
    game.git("merge", "--no-commit", "theirs")
    assert brief(game.index_findings(), "error") == [("missing-reference", "Content/Sand.uasset")]
    assert brief(game.index_findings(), "warning") == [MISSING]


def test_a_soft_reference_counts_when_the_change_breaks_it(game):
    def lazy(name, target):
        return game.add(data_asset(f"/Game/{name}", "/Script/Engine.Texture2D", Later=Soft(asset_at(target).path)))

    lazy("Old", "/Game/NeverThere")
    lazy("Sound", "/Game/Cliff")
    assert errors_everywhere(game) == []
    game.commit_all()

    game.add(texture("/Game/Draft"))
    game.git("add", lazy("New", "/Game/Draft"))
    assert brief(game.index_findings()) == [("missing-reference", "Content/Draft.uasset")]
    game.commit_all()

    (game / "Content/Cliff.uasset").unlink()
    assert errors_everywhere(game) == [("missing-reference", "Content/Cliff.uasset")]
