"""An asset that runs in the game needs C++ that only the editor has."""

import pytest

from tests.support.assets import ACTOR, blueprint, call, chain, class_of, custom_event, data_asset, exec_in, node
from tests.support.objects import Import, Name, Obj
from tests.support.shipping import describe, map_with

ERROR = [("editor-only", "error")]
TOOL, HEADER = Import("/Script/Tools.Tool"), "Source/Tools/Tool.h"
DECLARATION = "UFUNCTION(BlueprintCallable) static void Work();"
NODE_CLASS = "UCLASS() class UK2Node_Tool : public UK2Node {};"
UTILITY = Import("/Script/Blutility.EditorUtilityObject")


def caller(owner=TOOL, parent=ACTOR, *, runs=True):
    return blueprint(
        "/Game/BP", *chain(custom_event("Go") if runs else call("Idle"), call("Work", owner=owner)), parent=parent
    )


def with_component():
    part = Obj("Node", "/Script/Engine.SCS_Node", {"InternalVariableName": Name("Gauge"), "ComponentClass": TOOL})
    script = Obj("Script", "/Script/Engine.SimpleConstructionScript", {"RootNodes": [part]}, [part])
    return blueprint("/Game/BP", parts=[script], SimpleConstructionScript=script)


def with_node():
    return blueprint("/Game/BP", *chain(custom_event("Go"), node("/Script/Tools.K2Node_Tool", exec_in())))


def add_tools(game, kind):
    describe(game, modules={"Tools": kind})
    game.write("Source/Tools/Tools.Build.cs", "")
    game.write(
        HEADER,
        f"UCLASS() class UTool : public UObject\n{{\n{DECLARATION}\n}};\n{NODE_CLASS}",
    )


@pytest.mark.parametrize(
    ("asset", "kind", "found"),
    [
        (caller, "Editor", ERROR),
        (caller, "UnCookedOnly", ERROR),
        (caller, "ClientOnly", []),
        (lambda: caller(runs=False), "Editor", [("editor-only", "warning")]),
        (lambda: caller(parent=UTILITY), "Editor", []),
        (lambda: blueprint("/Game/BP", parent=TOOL), "Editor", ERROR),
        (lambda: data_asset("/Game/DA", TOOL.path), "Editor", ERROR),
        (with_component, "Editor", ERROR),
        (with_node, "EditorNoCommandlet", ERROR),
        (with_node, "UncookedOnly", []),
    ],
)
def test_a_module_gets_another_type(game, asset, kind, found):
    add_tools(game, "Runtime")
    game.add(asset())
    game.commit()
    add_tools(game, kind)
    assert game.verdict() == found
    assert not found or f"whose type is {kind} at Game.uproject:" in game.message


def test_a_blueprint_of_an_editors_class_is_a_tool_until_the_game_needs_it(game):
    add_tools(game, "Editor")
    game.add(map_with("/Game/Hall"))
    game.commit()
    game.add(caller(parent=TOOL))
    game.add(blueprint("/Game/BP_Child", parent=class_of("/Game/BP")))
    assert game.verdict() == []
    game.add(map_with("/Game/Hall", "/Game/BP"))
    assert game.verdict() == ERROR
    assert "Content/Hall.umap needs it" in game.message


@pytest.mark.parametrize(("otherwise", "found"), [("", ERROR), (f"#else\n{DECLARATION}\n", [])])
def test_a_function_is_put_under_with_editor(game, otherwise, found):
    add_tools(game, "Runtime")
    game.add(caller())
    game.commit()
    game.edit(HEADER, DECLARATION, f"#if WITH_EDITOR\n{DECLARATION}\n{otherwise}#endif")
    assert game.verdict() == found


def test_a_game_blueprint_calls_one_of_the_engines_editor_libraries(game):
    game.commit()
    game.add(caller(Import("/Script/EditorScriptingUtilities.EditorAssetLibrary")))
    assert game.verdict() == ERROR
