"""Levels, materials, animation and sound."""

import pytest

from flxgate.assets.folders import folder_package
from tests.support.assets import asset_at, data_asset, level, texture
from tests.support.objects import Enum, Guid, Name, Obj, Single, Struct, new_guid
from tests.support.other_assets import (
    actor,
    actor_file,
    expression,
    folder_file,
    holding,
    material,
    rotator,
    scalar_input,
    wire,
    world,
)

ENGINE = "/Script/Engine."


def test_a_level_is_its_actors_whatever_their_order_the_camera_and_the_last_digits(body):
    def hall(order, x, engine):
        rock = actor(
            "Rock_10", "Big Rock", (x, 2, 3), {"StaticMesh": asset_at("/Game/SM")}, FolderPath=Name("Set/Rocks")
        )
        actors = [rock, actor("Rock_9", "Rock_9", ActorGuid=Guid(new_guid()))][::order]
        return body(world("/Game/Hall", *actors, EditorViews=[order]), engine=engine)

    assert hall(1, 234.99546813964878, "5.5") == hall(-1, 234.9954681396, "4.27") == (
        "actor Rock_9\n  class StaticMeshActor\n  Location = (X=0, Y=0, Z=0)\n\n"
        "actor Big Rock (Rock_10)\n  class StaticMeshActor\n  folder Set/Rocks\n  Location = (X=235, Y=2, Z=3)\n"
        "  component StaticMeshComponent Root\n    StaticMesh = /Game/SM\n"
    )  # fmt: skip


@pytest.mark.parametrize(
    ("rotation", "offset", "position"),
    [
        ((0, 90, 0), (10, 0, 0), (100, 10, 0)),
        ((90, 0, 0), (10, 0, 0), (100, 0, 10)),
        ((0, 0, 90), (0, 10, 0), (100, 0, -10)),
    ],
)
def test_an_attached_actor_has_its_place_in_the_world(project, views_of, rotation, offset, position):
    cart = actor("Cart", "Cart", (100, 0, 0), {"RelativeRotation": rotator(*rotation)})
    lamp = actor("Lamp_1", "Lamp", offset, {"AttachParent": cart.children[0]})
    [view] = views_of(project / project.add(world("/Game/Hall", cart, lamp)))
    item = view.items()[1].children[1]
    assert (item.kind, item.id, item.name) == ("actor", "Lamp_1", "Lamp")
    assert item.position == pytest.approx(position)
    assert "AttachedTo = Cart.Root" in map(str, item.fields)


def test_painted_instances_show(body):
    def meadow(instances):
        grass = actor("Grass", "Grass")
        grass.children[0].kind = f"{ENGINE}FoliageInstancedStaticMeshComponent"
        grass.children[0].class_data = [instances]
        return body(world("/Game/Meadow", grass))

    assert meadow(b"one") != meadow(b"two")


def test_a_map_shows_its_actors_and_its_script(project):
    asset = level("/Game/Hall")
    asset.objects[0].children[0].children.append(actor("Rock", "Rock"))
    text = project.flxgate("show", project.add(asset)).out
    assert text.index("actor Rock") < text.index("== EventGraph ==")
    assert "object " not in text


def test_an_actor_in_its_own_file_is_named_by_label_and_level(project):
    path = project.add(actor_file("Rock_UAID_01", "Boulder"))
    assert project.flxgate("show", path).out.startswith("in level /Game/Hall\n\nactor Boulder (Rock_UAID_01)\n")


def test_an_actor_in_its_own_file_has_its_folders_labels_from_theirs(project):
    outer, inner = new_guid(), new_guid()
    path = project.add(actor_file("Rock", "Rock", FolderGuid=Guid(inner)))
    assert f"  folder {inner}\n" in project.flxgate("show", path).out
    project.add(folder_file(outer, "Set"))
    project.add(folder_file(inner, "Rocks", ParentFolderGuid=Guid(outer)))
    assert "  folder Set/Rocks\n" in project.flxgate("show", path).out
    hall = project.add(world("/Game/Hall", actor("Sun", "Sun", FolderGuid=Guid(outer))))
    assert "  folder Set\n" in project.flxgate("show", hall).out


def test_a_folders_package_is_named_as_unreal_names_it():
    """The editor gave this name to a folder of Sixze/ALS-Refactored."""
    level = "/ALS/ALSExtras/Levels/L_Als_Playground.L_Als_Playground:PersistentLevel"
    assert folder_package(level, "38A5F2E74D2B4599218ADEABE50F6DCA") == (
        "/ALS/__ExternalObjects__/ALSExtras/Levels/L_Als_Playground/B/TC/4DFJWQWE4WJREYMTGYGV21"
    )


def test_what_an_actors_class_or_script_makes_is_no_difference_from_its_class(body):
    def hall(number, **settings):
        glow = Obj(
            f"Dynamic_{number}", f"{ENGINE}MaterialInstanceDynamic", {"Parent": asset_at("/Game/M"), "N": number}
        )
        stats = Obj("Stats", "/Script/Game.Stats", settings, is_default_subobject=True)
        chosen = Obj("Patrol_0", "/Script/Game.Patrol")
        guard = actor("Guard", "Guard", Glow=glow, Order=chosen, **({"Stats": stats} if number else {}))
        guard.properties["SpawnCollisionHandlingMethod"] = Enum("ESpawnActorCollisionHandlingMethod", "AlwaysSpawn")
        guard.children += [glow, chosen, *[stats] * bool(number)]
        return body(world("/Game/Hall", guard)).partition("Z=0)\n")[2]

    assert hall(0) == hall(1) == "  Glow = <dynamic instance of /Game/M>\n  Order = new Patrol\n"
    assert hall(1, Health=5).endswith("  Stats = new Stats\n  Stats.Health = 5\n")


@pytest.mark.parametrize("engine", ["4.27", "5.5"])
def test_a_material_is_a_graph_that_looks_through_reroutes(project, body, views_of, engine):
    sample = expression("TextureSample_4", Texture=asset_at("/Game/T"), MaterialExpressionEditorX=-300)
    bend = expression("Reroute_0", Input=wire(sample, "G"))
    double = expression("Multiply_7", A=wire(bend), ConstB=Single(2), MaterialExpressionGuid=Guid(new_guid()))
    box = expression("Comment_0", Text="Wear", SizeX=50, SizeY=20, MaterialExpressionEditorY=900)
    inputs = {"Roughness": scalar_input(double), "Specular": scalar_input(None, 0.5), "Metallic": scalar_input(None, 1)}
    asset = material("/Game/M", [double, bend, sample, box], engine == "5.5", **inputs)
    assert body(asset, engine=engine) == (
        "== Graph ==\nnode TextureSample_4\n// Texture = /Game/T\nreturn G\n\n"
        "node Multiply_7\ninput Any A = TextureSample_4.G\ninput Any B = 2\nreturn Out\n\n"
        "node Result\ninput Scalar Roughness = Multiply_7.Out\ninput Scalar Metallic = 1\n\n// Wear\n"
    )
    nodes = {node.guid: node for node in views_of(project / "Content/M.uasset")[0].graphs()[0].graph.nodes}
    assert (nodes[sample.name].position, nodes[box.name].size) == ((-300, 0), (50, 20))


def test_a_named_reroute_leads_to_its_declaration(body):
    value = expression("Constant_0", R=Single(1))
    named = expression("NamedRerouteDeclaration_0", Name=Name("Shine"), Input=wire(value))
    usage = expression("NamedRerouteUsage_0", Declaration=named)
    text = body(material("/Game/M", [value, named, usage], True, Metallic=scalar_input(usage)))
    assert "input Scalar Metallic = Reroute_Shine\n" in text
    assert text.index("node Reroute_Shine\ninput Any Input = Constant_0.Out\n") < text.index("node Result")


def test_an_input_in_an_array_has_its_name_and_its_settings(body):
    value = expression("Constant_0")
    layers = [Struct("LayerBlendInput", LayerName=Name("Mud"), LayerInput=wire(value), PreviewWeight=Single(0.5))]
    blend = expression("LandscapeLayerBlend_0", Layers=layers)
    text = body(material("/Game/M", [value, blend], True, Metallic=scalar_input(blend)))
    assert "// Mud.PreviewWeight = 0.5\ninput Any Mud = Constant_0.Out\n" in text


def test_an_instance_is_its_parameters_and_the_overrides_that_are_ticked(body):
    def parameter(name, **members):
        return Struct("ScalarParameterValue", ParameterInfo=Struct("Info", Name=Name(name)), **members)

    switches = [parameter("Wet", Value=True, bOverride=True), parameter("Dry", Value=True, bOverride=False)]
    asset = data_asset(
        "/Game/MI",
        f"{ENGINE}MaterialInstanceConstant",
        ScalarParameterValues=[parameter("Zoom", ParameterValue=Single(0), ExpressionGUID=Guid(new_guid()))],
        StaticParametersRuntime=Struct("Static", StaticSwitchParameters=switches),
        BasePropertyOverrides=Struct("Overrides", bOverride_TwoSided=True, TwoSided=True, OpacityMaskClipValue=0.3),
    )
    assert body(asset) == "  Override.TwoSided = true\n\nparameter StaticSwitch Wet = true\nparameter Scalar Zoom = 0\n"


def test_a_montage_has_its_times_in_seconds(body):
    timing = {"LinkValue": Single(0.5), "SegmentBeginTime": Single(1), "SegmentLength": Single(4)}
    hit = Struct("AnimNotifyEvent", NotifyName=Name("Hit"), LinkMethod=Enum("E", "Proportional"), **timing)
    loop = Struct("CompositeSection", SectionName=Name("Loop"), LinkMethod=Enum("E", "Absolute"), **timing)
    asset = data_asset("/Game/AM", f"{ENGINE}AnimMontage", Notifies=[hit], CompositeSections=[loop])
    assert body(asset) == "section Loop at 0.5\n\nnotify Hit at 3 on track 1\n"


def test_a_notify_that_is_switched_off_on_servers_says_so(body):
    def montage(is_on):
        hit = Struct("AnimNotifyEvent", NotifyName=Name("Hit"), bTriggerOnDedicatedServer=is_on)
        return body(data_asset("/Game/AM", f"{ENGINE}AnimMontage", Notifies=[hit]))

    assert montage(False) == montage(True) + "  bTriggerOnDedicatedServer = false\n"


def test_a_sequence_reads_the_same_when_an_upgrade_fills_in_its_codec(body):
    def sequence(**properties):
        return body(data_asset("/Game/A", f"{ENGINE}AnimSequence", RateScale=Single(2), **properties))

    usual, own = asset_at("/Engine/Animation/DefaultAnimBoneCompressionSettings"), asset_at("/Game/Codec")
    assert sequence() == sequence(BoneCompressionSettings=usual) != sequence(BoneCompressionSettings=own)


def test_connecting_a_cues_nodes_changes_one_line(body):
    step = Obj("Player_0", f"{ENGINE}SoundNodeWavePlayer", {"Wave": asset_at("/Game/Step")})
    loop = Obj("Looping_0", f"{ENGINE}SoundNodeLooping", {"ChildNodes": [step]})
    loose, connected = (
        body(holding(data_asset("/Game/Cue", f"{ENGINE}SoundCue", AllNodes=[step, loop], **first), step, loop))
        for first in ({}, {"FirstNode": loop})
    )
    assert loose != connected == loose.replace("  not connected\n", "")


def test_loose_nodes_of_one_name_keep_their_stored_order(body):
    nodes = [Obj("Delay_0", f"{ENGINE}SoundNodeDelay", {"DelayMax": number}) for number in range(12)]
    text = body(holding(data_asset("/Game/Cue", f"{ENGINE}SoundCue", AllNodes=nodes), *nodes))
    assert [int(line.split()[-1]) for line in text.splitlines() if "DelayMax" in line] == list(range(12))


def test_a_cue_gives_each_child_its_weight(body):
    step = Obj("Player_0", f"{ENGINE}SoundNodeWavePlayer", {"Wave": asset_at("/Game/Step")})
    pick = Obj("Random_0", f"{ENGINE}SoundNodeRandom", {"Weights": [3, 1], "ChildNodes": [step, None]})
    asset = holding(data_asset("/Game/Cue", f"{ENGINE}SoundCue", FirstNode=pick, AllNodes=[step, pick]), step, pick)
    assert body(asset) == (
        "sound Random\n  sound WavePlayer\n    Weight = 3\n    Wave = /Game/Step\n  sound nothing\n    Weight = 1\n"
    )


def test_a_texture_changes_with_its_pixels_and_not_with_its_lighting_id(body):
    def saved(pixels):
        asset = texture("/Game/T")
        asset.objects[0].properties["LightingGuid"] = Guid(new_guid())
        return body(asset, padding=pixels)

    assert saved(100) == saved(100) != saved(101)
