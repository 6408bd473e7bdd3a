"""A baseline that release 0.2.0 wrote still accepts what it did."""

import pytest

from tests.support.assets import (
    asset_at,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    get,
    redirector,
    texture,
)
from tests.support.cpp import WEAPON, add_module, armed_assets
from tests.support.objects import Guid, Import, Obj
from tests.support.other_assets import holding
from tests.support.project import rules_of

BASELINE = """\
{
  "format": 1,
  "findings": [
    {"rule": "missing-code", "path": "Content/BP_Hero.uasset", "subject": "00000000000000000000000000000002 fire"},
    {"rule": "missing-code", "path": "Content/BP_Orphan.uasset", "subject": "lost"},
    {"rule": "missing-code", "path": "Content/BP_Rifle.uasset", "subject": "00000000000000000000000000000002 burst"},
    {"rule": "missing-code", "path": "Content/DA_Orphan.uasset", "subject": "lost"},
    {"rule": "missing-member", "path": "Content/BP_Caller.uasset", "subject": "00000000000000000000000000000002 Gone"},
    {"rule": "missing-member", "path": "Content/BP_Caller.uasset", "subject": "00000000000000000000000000000004 Heat"},
    {"rule": "missing-reference", "path": "", "subject": "/game/rock"},
    {"rule": "missing-reference", "path": "", "subject": "/game/sand"},
    {"rule": "unbound-widget", "path": "Content/W_Menu.uasset", "subject": "close"}
  ]
}
"""


def old_faults(project):
    menu = "UCLASS() class UMenu : public UUserWidget { UPROPERTY(meta=(BindWidget)) UButton* Close; };"
    add_module(project, WEAPON.replace("Fire", "Shoot").replace("Burst", "Volley") + menu)
    gone = call("Gone", owner=class_of("/Game/BP_Orphan"), guid="12" * 16)
    tree = Obj("WidgetTree", "/Script/UMG.WidgetTree")
    for asset in (
        *armed_assets(),
        blueprint("/Game/BP_Orphan", parent=Import("/Script/Game.Lost")),
        data_asset("/Game/DA_Orphan", "/Script/Game.Lost"),
        blueprint(
            "/Game/BP_Caller",
            *chain(custom_event("Go"), call("Gone", guid="12" * 16), gone),
            get("Heat", guid="34" * 16),
        ),
        holding(blueprint("/Game/W_Menu", parent=Import("/Script/Game.Menu"), WidgetTree=tree), tree),
        texture("/Game/Cliff", "/Game/Rock", "/Game/Old"),
        texture("/Game/Hill", "/Game/Rock"),
        redirector("/Game/Old", asset_at("/Game/Sand")),
    ):
        for number, item in enumerate(item for top in asset.objects for item in top.walk() if item.pins):
            item.properties["NodeGuid"] = Guid(f"{number + 1:032X}")
        project.add(asset)


@pytest.mark.parametrize("is_committed", [False, True])
def test_its_entries_are_still_accepted(repository, is_committed):
    old_faults(repository)
    rules = {"missing-code", "missing-member", "missing-reference", "unbound-widget"}
    assert set(rules_of(repository.exported_findings())) == rules
    repository.write(".flxgate-baseline.json", BASELINE)
    if is_committed:
        repository.commit_all()
    assert repository.findings() == []
    repository.commit_all()
    repository.add(data_asset("/Game/DA_Another", "/Script/Game.Lost"))
    repository.add(texture("/Game/Peak", "/Game/Rock"))
    assert rules_of(repository.exported_findings()) == ["missing-code", "missing-reference"]
