"""Real Blueprints, with headers that stand in for their projects' own."""

import shutil

import pytest

from tests.support.project import Project, copy_writable
from tests.support.verdicts import verdict


def committed(folder):
    project = Project(folder)
    project.git("init")
    project.export_and_commit()
    return project


@pytest.mark.parametrize(
    ("fault", "change", "found"),
    [
        ("event-signature", "change", ("signature", "warning")),
        ("event-signature", "change-parameter", ("signature", "error")),
        ("unknown-struct", "change", ("lost-type", "error")),
    ],
)
def test_real_faults(corpus, tmp_path, fault, change, found):
    copy_writable(corpus / "faults" / fault / "base", tmp_path)
    project = committed(tmp_path)
    copy_writable(corpus / "faults" / fault / change, tmp_path)
    assert verdict(project) == [found]
    if fault == "unknown-struct":
        assert "an unknown struct" in project.flxgate("diff").out


TURNS_H = "Source/GAS_Example/Turns.h"
TURNS = """
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnTurnChange, int32, NewTurn);
UCLASS() class ATurnExampleGameStateBase : public AGameStateBase
{
    UPROPERTY(BlueprintAssignable) FOnTurnChange OnTurnChangeDelegate;
};
"""


@pytest.mark.parametrize(
    ("asset", "old", "new", "found"),
    [
        ("WBP_InGameUI", "NewTurn", "Turn", [("signature", "error")]),
        ("WBP_InGameUI", "int32", "TArray<int32>", [("pin-type", "error")]),
        ("WBP_InGameUI", "BlueprintAssignable", "", [("not-accessible", "error")]),
        ("WBP_InGameUI", "AGameStateBase", "AGameState", []),
        ("WBP_InGameUI", "AGameStateBase", "APlayerState", [("pin-type", "warning")]),
        ("BP_EffectWidgetController_TurnBased_Base", "NewTurn", "Turn", []),
        ("BP_EffectWidgetController_TurnBased_Base", "int32", "float", [("signature", "error")]),
    ],
)
def test_a_bound_event_a_created_event_and_a_cast(corpus, tmp_path, asset, old, new, found):
    project = Project(tmp_path)
    project.write("Game.uproject", "{}")
    project.write("Source/GAS_Example/GAS_Example.Build.cs", "")
    project.write(TURNS_H, TURNS)
    (tmp_path / "Content/UI").mkdir(parents=True)
    path = f"Content/UI/{asset}.uasset"
    shutil.copyfile(corpus / "blueprints/Narxim__Narxim-GAS-Example" / path, project / path)
    committed(tmp_path).edit(TURNS_H, old, new)
    assert verdict(project) == found
