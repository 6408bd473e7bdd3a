"""An edit to a value that flxgate does not decode shows in a Blueprint, and a resave does not."""

import pytest

from flxgate.comparison.lacking import lacking_changes
from flxgate.comparison.versions import contents_of
from tests.comparison.test_properties import subject
from tests.support.assets import asset_at, blueprint, call, variable
from tests.support.diffs import assets_of, changes_between
from tests.support.objects import Guid, Import, Name, Obj, Raw, Struct, Type

GUID = Guid("A" * 32)


def secret(number=1, name="Oak", mesh="/Game/Rock"):
    return Raw("Secret", [b"\xfe\xfd\xfc", Name(name), number, asset_at(mesh), b"\x07"])


def in_defaults(value):
    return blueprint("/Game/BP", defaults={"Held": value})


def in_a_variable(value):
    declared = variable("Held", Type("struct", Import("/Script/Game.Secret", "ScriptStruct")), guid=GUID)
    return blueprint("/Game/BP", variables=[declared], defaults={"Held": value})


def in_an_array(value):
    return in_defaults([Struct("Slot", Size=1, Held=secret()), Struct("Slot", Size=2, Held=value)])


def in_a_component(value):
    template = Obj("Mesh_GEN_VARIABLE", "/Script/Game.MeshComponent", {"Held": value})
    stored = {"ComponentTemplate": template, "InternalVariableName": Name("Mesh"), "VariableGuid": GUID}
    node = Obj("SCS_Node_0", "/Script/Engine.SCS_Node", stored)
    script = Obj("Script", "/Script/Engine.SimpleConstructionScript", {"RootNodes": [node]}, [node])
    return blueprint("/Game/BP", parts=[script, template], SimpleConstructionScript=script)


def in_a_widget(value):
    widget = Obj("Title", "/Script/UMG.TextBlock", {"Held": value})
    tree = Obj("WidgetTree", "/Script/UMG.WidgetTree", {"RootWidget": widget}, [widget])
    return blueprint("/Game/BP", parts=[tree], WidgetTree=tree)


def in_a_node(value):
    node = call("Work", Held=value)
    node.properties["NodeGuid"] = GUID
    return blueprint("/Game/BP", node)


def renumbered(asset):
    """As by a save that finds other names and imports first."""
    asset.objects[0].properties = {"Unshown": [asset_at("/Game/Early")], **asset.objects[0].properties}
    return asset


@pytest.fixture(params=[in_defaults, in_a_variable, in_an_array, in_a_component, in_a_widget, in_a_node])
def holding(request):
    return request.param


@pytest.mark.parametrize("edit", [{"number": 2}, {"name": "Elm"}, {"mesh": "/Game/Tree"}], ids=str)
@pytest.mark.parametrize("saved", [lambda asset: asset, renumbered], ids=["in place", "renumbered"])
def test_an_edit_shows(project, holding, edit, saved):
    [change] = changes_between(project, holding(secret()), saved(holding(secret(**edit))))
    assert "Secret, not decoded: 20 bytes, hash" in change["new"]
    assert change["old"] != change["new"]


def test_a_resave_does_not(project, holding):
    old = project.add(holding(secret()), folder="old/")
    new = project.add(renumbered(holding(secret())), folder="new/", shuffle=list.reverse)
    assert assets_of(project, "--files", old, new)[0]["status"] == "resaved"


def test_it_is_work_to_redo_and_the_text_has_its_hash(project, holding):
    versions = holding(secret()), holding(secret(2)), renumbered(holding(secret()))
    base, side, kept = (contents_of(subject(asset)) for asset in versions)
    assert len(lacking_changes(base, side, kept, kept)) == 1
    project.add(versions[1])
    project.export()
    assert any(
        b"<Secret, not decoded: 20 bytes, hash " in file.read_bytes() for file in (project / "Saved").rglob("*.txt")
    )
