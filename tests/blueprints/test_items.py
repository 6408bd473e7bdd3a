"""What a comparison and a drawing are made from."""

from flxgate.graphs.model import Look
from tests.support.assets import (
    ACTOR,
    INT,
    REAL,
    blueprint,
    call,
    comment,
    custom_event,
    function,
    operator,
    variable,
)
from tests.support.blueprint_views import export_of, export_of_bytes
from tests.support.objects import Enum, Guid, Import, Map, Name, Native, Obj, Pin, Struct, Type


def ids(export, kind):
    return {item.name: item.id for item in export.members.items if item.kind == kind}


def test_a_renamed_variable_or_function_keeps_its_id():
    health, heal = variable("Health"), function("Heal")
    before = export_of(blueprint("/Game/BP", variables=[health], functions=[heal]))
    health.members["VarName"], heal.name = Name("Life"), "Cure"
    after = export_of(blueprint("/Game/BP", variables=[health], functions=[heal]))
    assert ids(before, "variable")["Health"] == ids(after, "variable")["Life"]
    assert ids(before, "graph")["Heal"] == ids(after, "graph")["Cure"] == after.graphs[1][0].graph.id


def test_parts_that_share_a_guid_go_by_name():
    copies = [function(name) for name in ("Heal", "Harm")]
    copies[1].properties["GraphGuid"] = copies[0].properties["GraphGuid"]
    export = export_of(blueprint("/Game/BP", functions=copies, variables=[variable(n, guid="AB" * 16) for n in "AB"]))
    assert ids(export, "variable") == {"A": "A", "B": "B"}
    assert [built.graph.id for built, _ in export.graphs[1:]] == ["Heal", "Harm"]


def test_what_a_heading_tells_is_also_a_field():
    export = export_of(blueprint("/Game/BP", variables=[variable("Keys", INT)], defaults={"Keys": 3}))
    [item] = (item for item in export.members.items if item.kind == "variable")
    assert item.heading == "variable Int Keys = 3"
    assert {field.name: field.value for field in item.fields} == {"type": "Int", "default": "3"}


def test_the_model_has_what_a_drawing_needs(form):
    box = comment("Sums")
    box.properties |= {"NodePosY": 90, "NodeWidth": 640, "NodeHeight": 120}
    box.properties["CommentColor"] = Native("LinearColor", "ffff", {"R": 0.5, "G": 0.25, "B": 0.0, "A": 1.0})
    target = Pin("self", Type("object", ACTOR), friendly="Target")
    use = call("OpenDoor", target, Pin("MaxSpeed", REAL), y=100, AdvancedPinDisplay=Enum("ENodeAdvancedPins", "Shown"))
    nodes = (custom_event("OnRang", y=210), use, operator("Add_DoubleDouble"), box)
    built, written = export_of(blueprint("/Game/BP", *nodes), form).graphs[0]
    start, use, add, box = built.graph.nodes

    assert (start.title, start.look().subtitle, start.look().is_event) == ("On Rang", "Custom Event", True)
    assert (use.title, use.look()) == ("Open Door", Look("Target is Actor", calls="OpenDoor"))
    assert [port.shown_label for port in use.ports] == ["", "", "Target", "Max Speed"]
    assert (use.shows_advanced, add.look().symbol, add.look().is_pure) == (True, "+", True)
    assert (box.size, box.colour) == ((640, 120), (0.5, 0.25, 0.0, 1.0))
    assert written.text.endswith("// Sums\n// around: OpenDoor\n")


def test_a_real_print_string_folds_its_advanced_pins(corpus):
    file = corpus / "changes/Blueprint-17/after/GA_RiflePrimaryInstant.uasset"
    nodes = export_of_bytes(file.read_bytes()).graphs[0][0].graph.nodes
    ports = next(node for node in nodes if node.name == "PrintString").ports
    assert [port.key for port in ports if not (port.is_advanced or port.is_exec)] == ["InString"]
    assert sum(port.is_advanced for port in ports) == 4


def test_a_widget_animation_shows_each_key_at_its_time():
    times = [Native("FrameNumber", "i", {"Value": frame}) for frame in (0, 30000)]
    channel = Struct("MovieSceneByteChannel", Times=times, Values=[1, 3])
    section = Obj("S", "/Script/MovieSceneTracks.MovieSceneByteSection", {"ByteCurve": channel, "Signature": "A"})
    stored = {"PropertyPath": "Visibility", "Sections": [section], "Signature": "B"}
    track = Obj("T", "/Script/MovieSceneTracks.MovieSceneByteTrack", stored, [section])
    guid = Guid("AB" * 16)
    bindings = [Struct("MovieSceneBinding", ObjectGuid=guid, Tracks=[track])]
    scene = Obj("Scene", "/Script/MovieScene.MovieScene", {"ObjectBindings": bindings}, [track])
    widgets = [Struct("WidgetAnimationBinding", WidgetName=Name("Label"), AnimationGuid=guid)]
    blink = Obj("Blink", "/Script/UMG.WidgetAnimation", {"MovieScene": scene, "AnimationBindings": widgets}, [scene])
    assert (
        "animation Blink\n  track Label.Visibility\n    ByteCurve at 0 s = 1\n    ByteCurve at 0.5 s = 3\n\n"
        in export_of(blueprint("/Game/BP", parts=[blink], Animations=[blink])).members.text
    )


def test_niagara_parameters_show_by_name_from_overrides_or_else_from_the_store():
    def text(**properties):
        effect = Obj("Effect", "/Script/Niagara.NiagaraComponent", properties)
        asset = blueprint("/Game/BP", defaults={"Effect": effect})
        asset.objects[2].children.append(effect)
        return export_of(asset).members.text.partition("NiagaraComponent\n")[2]

    rate = {"Name": Name("User.Rate"), "Type": Import("/Script/Niagara.NiagaraFloat", "ScriptStruct")}
    offsets = [Struct("Variable", **rate, Offset=0)]
    store = Struct("NiagaraUserRedirectionParameterStore", SortedParameterOffsets=offsets, ParameterData=[0, 0, 0, 64])
    overrides = Map([(Struct("Variable", **rate), Struct("NiagaraVariant", Value=5.0))])
    assert text(OverrideParameters=store) == "default Effect.Parameters[User.Rate] = 2\n"
    assert (
        text(OverrideParameters=store, TemplateParameterOverrides=overrides)
        == "default Effect.Parameters[User.Rate] = 5\n"
    )
