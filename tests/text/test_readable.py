"""Values read alike in a Blueprint and in any other asset, and every edit to one shows."""

import pytest

from flxgate.text.defaults import _STRUCT_DEFAULTS, usual_values_of
from flxgate.text.readable import Readable
from flxgate.unreal import model
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import EmptyLibrary
from tests.blueprints.test_noise import actor
from tests.support.assets import blueprint, call, data_asset, node, variable
from tests.support.blueprint_views import export_of, text_of
from tests.support.objects import Enum, Import, Map, Name, Native, Obj, Pin, Set, Single, Struct, Type, vector
from tests.support.other_assets import rotator, table


@pytest.fixture(params=["Blueprint", "data asset"])
def lines(request, project):
    def of(engine="5.5", **properties):
        if request.param == "Blueprint":
            shown = project.flxgate("show", project.add(blueprint("/Game/BP", defaults=properties), engine=engine)).out
            return [line.removeprefix("default ") for line in shown.splitlines() if line.startswith("default ")]
        shown = project.flxgate("show", project.add(data_asset("/Game/DA", "/Script/G.D", **properties), engine=engine))
        return [line.strip() for line in shown.out.splitlines()[2:]]

    return of


def tag(name):
    return Struct("GameplayTag", TagName=Name(name))


def attribute(name):
    return Struct("GameplayAttribute", AttributeName=name, Attribute=name, AttributeOwner=Import("/Script/G.Vitals"))


@pytest.mark.parametrize("engine", ["4.27", "5.5"])
def test_a_map_goes_by_its_keys_in_whatever_order_they_are_stored(lines, engine):
    costs = [(tag("Spell.Ice"), 2), (tag("Spell.Fire"), 3)]
    expected = ["Costs[Spell.Fire] = 3", "Costs[Spell.Ice] = 2"]
    assert lines(engine, Costs=Map(costs)) == lines(engine, Costs=Map(costs[::-1])) == expected
    assert lines(engine, Base=Map([(attribute("Health"), 5)])) == ["Base[Vitals.Health] = 5"]
    assert lines(engine, Known=Set([9, 10, 1])) == ["Known = [1, 9, 10]"]


def test_a_struct_that_gains_a_member_keeps_its_other_lines(lines):
    font = {"Size": 12, "TypefaceFontName": Name("Bold")}
    before, after = (lines(Font=Struct("SlateFontInfo", **font, **more)) for more in ({}, {"Path": "x" * 90}))
    assert before == ["Font.Size = 12", 'Font.TypefaceFontName = "Bold"'] == after[:2]


def test_a_colour_is_red_first_and_a_response_goes_by_its_channel(lines):
    colour = Native("Color", "BBBB", {"B": 3, "G": 2, "R": 1, "A": 4})
    assert lines(Tint=colour) == ["Tint = (R=1, G=2, B=3, A=4)"]
    ignored = Enum("ECollisionResponse", "ECR_Ignore")
    array = [Struct("ResponseChannel", Channel=Name(name), Response=ignored) for name in ("Pawn", "Camera")]
    assert lines(Responses=Struct("CollisionResponse", ResponseArray=array)) == [
        'Responses["Camera"] = ECR_Ignore',
        'Responses["Pawn"] = ECR_Ignore',
    ]


def test_what_dragging_leaves_in_a_vector_is_zero_but_a_small_number_that_was_typed_is_not(lines):
    assert lines(At=vector(-4.7e-6, 1e-14, 8.5)) == ["At = (X=0, Y=0, Z=8.5)"]
    assert lines(At=vector(0.000002, 0, 0)) == ["At = (X=2e-06, Y=0, Z=0)"]
    assert lines(At=vector(0.001, 0, 1e6)) == ["At = (X=0.001, Y=0, Z=1000000)"]


def test_a_float_that_unreal_5_widened_reads_as_it_was_typed(lines):
    assert lines("4.27", Rate=Single(0.1)) == lines(Rate=0.10000000149011612) == ["Rate = 0.1"]


def test_a_blueprints_component_is_placed_as_exactly_as_a_levels():
    placed = {"RelativeLocation": vector(11.999927, 74.00001, 0), "RelativeRotation": rotator(0.00002, 180.00003, 0.0)}
    text = text_of(export_of(actor(component=Obj("Part", "/Script/Engine.SceneComponent", placed))))
    assert "  RelativeLocation = (X=12, Y=74, Z=0)\n  RelativeRotation = (Pitch=0, Yaw=180, Roll=0)\n" in text


def brush(**members):
    stored = {"DrawAs": Enum("E", "Image"), "Margin": Struct("Margin", Left=0.0, Top=0.0), "ResourceObject": None}
    return Struct("SlateBrush", **stored | members)


def test_a_row_has_all_its_cells_but_only_what_is_set_of_the_engines_structs(project):
    def row(icon):
        shown = project.flxgate("show", project.add(table("/Game/DT", {"Axe": {"Damage": 0, "Icon": icon}}))).out
        return shown.partition("row Axe\n")[2]

    assert row(brush()) == row(brush(bAddedLater=False)) == "  Damage = 0\n  Icon = <default>\n"
    assert row(brush(Margin=Struct("Margin", Left=0.0, Top=2.0))) == "  Damage = 0\n  Icon.Margin = (Top=2)\n"


def test_a_default_that_overrides_the_parents_value_shows(lines):
    assert lines(Icon=Struct("SlateBrush", DrawAs=Enum("E", "Image"))) == ["Icon.DrawAs = Image"]


def test_a_variables_default_has_only_the_members_that_are_set():
    def default(**members):
        held = {"Item": Struct("Item", **members)}
        asset = blueprint("/Game/BP", variables=[variable("Item", Type("struct"))], defaults=held)
        return export_of(asset).members.text.partition(" Item\n")[2]

    assert default(Price=0, Title="") == ""
    assert default(Price=3, Title="") == default(Price=3, Title="", AddedLater=False) == "  default.Price = 3\n"


def test_a_pins_literal_has_only_what_is_set_of_the_engines_structs(form):
    def value(literal):
        pin = Pin("Outline", Type("struct", Import("/Script/SlateCore.FontOutlineSettings")), default=literal)
        return text_of(export_of(blueprint("/Game/BP", call("Draw", pin)), form)).rpartition("Outline = ")[2].strip()

    black = "OutlineMaterial=None,OutlineColor=(R=0.000000,G=0.000000,B=0.000000,A=1.000000)"
    assert value(f"(OutlineSize=0,{black})") == value(f"(OutlineSize=0,bMiteredCorners=False,{black})") == "<default>"
    assert value(f"(OutlineSize=2,{black})") == "(OutlineSize=2)"


@pytest.mark.parametrize("is_terse", [True, False])
@pytest.mark.parametrize("zero", [False, 0.0, None, model.Struct(Value=0.0)])
def test_a_member_whose_default_is_not_zero_shows_when_it_is_zero(is_terse, zero):
    readable = Readable(Labels(model.Asset([], None), EmptyLibrary()))
    readable = readable.terse() if is_terse else readable
    for owner in (name for names in _STRUCT_DEFAULTS for name in names.split("|")):
        for member in usual_values_of(owner, True):
            assert readable.struct(model.Struct({member: zero}), owner=owner, is_whole=True).get(member, {}) != {}


def test_properties_that_an_upgrade_gathered_into_a_struct_keep_their_lines(lines):
    moved = {"bUseAccelerationForPaths": True, "FixedPathBrakingDistance": 200}
    gathered = Struct("NavMovementProperties", **moved)
    expected = ["FixedPathBrakingDistance = 200", "GravityScale = 2", "bUseAccelerationForPaths = true"]
    assert lines(GravityScale=2, **moved) == lines(GravityScale=2, NavMovementProperties=gathered) == expected


def test_such_a_zero_also_shows_deep_inside_a_struct_that_is_otherwise_empty(lines):
    def effect(coefficient):
        based = Struct("AttributeBasedFloat", Coefficient=Struct("ScalableFloat", Value=coefficient))
        magnitude = Struct("GameplayEffectModifierMagnitude", AttributeBasedMagnitude=based)
        return lines(Modifiers=[Struct("GameplayModifierInfo", ModifierMagnitude=magnitude)])

    assert "Coefficient" not in str(effect(1.0))
    assert effect(0.0)[-1].endswith("AttributeBasedMagnitude.Coefficient.Value = 0")


def test_a_zero_in_a_variable_of_a_blueprint_struct_shows_as_it_overrides_the_structs_default():
    held = {"Stats": Struct("S_Stats", **{f"Speed_2_{'AB' * 16}": 0})}
    asset = blueprint("/Game/BP", variables=[variable("Stats", Type("struct"))], defaults=held)
    assert export_of(asset).members.text.endswith(" Stats\n  default.Speed = 0\n")


def test_a_map_in_a_nodes_settings_goes_by_its_keys_too():
    quest = node("/Script/Quests.K2Node_Quest", Rewards=Map([("Old Key", 1), ("Old-Key", 2)]))
    text = text_of(export_of(blueprint("/Game/BP", quest)))
    assert '// Rewards["Old Key"] = 1\n// Rewards["Old-Key"] = 2\n' in text


@pytest.mark.parametrize(
    ("literal", "written"),
    [
        ('(TagName="Spell.Fire")', "Spell.Fire"),
        ('(AttributeName="Health",Attribute=/Script/G.Vitals:Health,AttributeOwner=None)', "Vitals.Health"),
    ],
)
def test_a_pins_literal_reads_like_a_stored_value(form, literal, written):
    pin = Pin("Held", Type("struct", Import("/Script/G.Held")), default=literal)
    assert text_of(export_of(blueprint("/Game/BP", call("Use", pin)), form)).endswith(f" Held = {written}\n")
