"""Noise goes by its owner, so a game's own property of the same name shows."""

import pytest

from tests.support.assets import STRING, blueprint, call, exec_in, node, variable
from tests.support.blueprint_views import export_of, text_of
from tests.support.objects import Guid, Import, Name, Obj, Pin, Struct, Type

GUIDS = (Guid("AB" * 16), Guid("CD" * 16))


def shows(make, values=("One", "Two"), form="package"):
    first, second = (text_of(export_of(make(value), form)) for value in values)
    return first != second


def actor(defaults=None, component=None):
    held = {"ComponentTemplate": component, "InternalVariableName": Name("Part")} if component else {}
    part = Obj("SCS_Node_0", "/Script/Engine.SCS_Node", held)
    script = Obj("Script", "/Script/Engine.SimpleConstructionScript", {"RootNodes": [part]}, [part])
    parts = [script, component] if component else [script]
    return blueprint("/Game/BP", defaults=defaults, parts=parts, SimpleConstructionScript=script)


def with_widget(kind, **properties):
    widget = Obj("Part", kind, properties)
    tree = Obj("WidgetTree", "/Script/UMG.WidgetTree", {"RootWidget": widget}, [widget])
    return blueprint("/Game/BP", parts=[tree], WidgetTree=tree)


@pytest.mark.parametrize(
    "name", ["CategoryName", "DisplayLabel", "DataVersion", "LinkID", "LODData", "DesignSizeMode", "__Secret"]
)
def test_a_games_own_property_shows_wherever_it_is(name):
    assert shows(lambda value: actor({name: value}))
    assert shows(lambda value: actor({"Item": Struct("ItemInfo", **{name: value})}))
    assert shows(lambda value: actor(component=Obj("Part", "/Script/Game.LootComponent", {name: value})))


def test_an_actors_label_is_noise_only_on_an_actor():
    assert not shows(lambda value: actor({"ActorLabel": value}))
    assert shows(
        lambda value: blueprint("/Game/BP", parent=Import("/Script/Game.Cast"), defaults={"ActorLabel": value})
    )
    assert shows(lambda value: actor({"Role": Struct("Role", ActorLabel=value)}))


def test_a_components_bookkeeping_is_noise_whatever_its_class_is_called():
    assert not shows(lambda value: actor(component=Obj("Part", "/Script/Game.Lever", {"CreationMethod": value})))
    assert not shows(
        lambda value: actor(component=Obj("Part", "/Script/Engine.StaticMeshComponent", {"LODData": value}))
    )
    assert shows(lambda value: actor({"CreationMethod": value}))


def test_a_widgets_label_is_noise_but_not_one_inside_it():
    assert not shows(lambda value: with_widget("/Script/Game.Slot", DisplayLabel=value))
    assert shows(lambda value: with_widget("/Script/Game.Slot", Item=Struct("ItemInfo", DisplayLabel=value)))
    assert shows(lambda value: with_widget("/Script/UMG.ExpandableArea", bIsExpanded=value), (True, False))


@pytest.mark.parametrize(
    ("name", "values"), [("FunctionName", ("Open", "Shut")), ("QuestGuid", GUIDS), ("NumInputs", (1, 2))]
)
def test_a_plugin_nodes_own_settings_show(form, name, values):
    def plugin(**properties):
        return blueprint("/Game/BP", node("/Script/Quests.K2Node_Quest", exec_in(), **properties))

    assert shows(lambda value: plugin(**{name: value}), values, form)
    assert shows(lambda value: plugin(Step=Struct("Step", **{name: value})), values, form)
    assert not shows(lambda value: plugin(ErrorMsg=value), form=form)


def test_an_engine_nodes_bookkeeping_is_noise(form):
    assert not shows(lambda value: blueprint("/Game/BP", node("SwitchInteger", FunctionName=value)), form=form)
    assert not shows(lambda value: blueprint("/Game/BP", node("Timeline", TimelineGuid=value)), GUIDS, form)


def test_multi_line_shows_only_where_it_has_an_effect():
    meta = {"MetaDataArray": [Struct("BPVariableMetaDataEntry", DataKey=Name("MultiLine"), DataValue="true")]}
    asset = blueprint("/Game/BP", variables=[variable("Speed", **meta), variable("Story", STRING, **meta)])
    assert text_of(export_of(asset)).endswith('Speed\nvariable String Story\n  meta MultiLine = "true"\n')


@pytest.mark.parametrize("kind", ["/Script/GameplayAbilities.AbilitySystemComponent", "/Script/Game.Powers"])
def test_prediction_keys_are_noise(kind):
    def keys(number):
        items = [Struct("ReplicatedPredictionKeyItem", ReplicationID=number)]
        return Struct("ReplicatedPredictionKeyMap", PredictionKeys=items)

    assert not shows(lambda n: actor(component=Obj("Part", kind, {"ReplicatedPredictionKeyMap": keys(n)})), (1, 2))


def test_an_empty_pose_pin_has_no_link_id_but_a_games_struct_keeps_its_own(form):
    def text(struct):
        pin = Pin("Held", Type("struct", Import(struct)), default="(LinkID=-1,SourceLinkID=-1)")
        return text_of(export_of(blueprint("/Game/BP", call("Use", pin)), form))

    assert text("/Script/Engine.PoseLink").endswith(" Held = <default>\n")
    assert text("/Script/Game.Dialogue").endswith(" Held = (LinkID=-1, SourceLinkID=-1)\n")


def test_what_is_noise_in_a_level_is_noise_in_a_blueprint():
    assert not shows(lambda value: actor({"Dice": Struct("RandomStream", InitialSeed=1, Seed=value)}), (1, 2))
    assert shows(lambda value: actor({"Dice": Struct("RandomStream", InitialSeed=value, Seed=1)}), (1, 2))
