"""One small sound asset of each kind that is no Blueprint or room, and of each struct with a layout of its own."""

import json
import struct

from tests.support.assets import (
    asset_at,
    blueprint,
    call,
    chain,
    data_asset,
    enum,
    graph,
    node,
    redirector,
    user_struct,
)
from tests.support.objects import (
    Asset,
    Enum,
    Guid,
    Import,
    Map,
    Name,
    Native,
    Obj,
    Pin,
    Raw,
    Set,
    Single,
    Soft,
    Struct,
    Type,
    cells,
    new_guid,
    vector,
)
from tests.support.other_assets import (
    actor,
    expression,
    holding,
    material,
    rich_key,
    rotator,
    scalar_input,
    table,
    wire,
    world,
)
from tests.support.package_writer import guid, i32, to_package

PACKAGE, ENGINE, AI = "/Game/Asset", "/Script/Engine.", "/Script/AIModule."
_MEMBER = f"Hp_3_{'A' * 32}"


def _asset(kind, *inside, class_data=(), **properties):
    asset = holding(data_asset(PACKAGE, kind if "/" in kind else ENGINE + kind, **properties), *inside)
    asset.objects[0].class_data = list(class_data)
    return asset


def _entry(**members):
    return Struct("Entry", **members)


def _guid():
    return Guid(new_guid())


def tables():
    keys = [Native("SimpleCurveKey", "ff", {"Time": 1, "Value": 0.1})]
    curve = Struct("RichCurve", Keys=[rich_key(0, 1, 2), rich_key(0.5, 2, 2, 1, tangent=3)])
    tags = table(PACKAGE, {"Hot": {"Tag": Name("State.Hot")}}, "/Script/GameplayTags.GameplayTagTableRow")
    return [
        tags,
        _asset("CurveTable", class_data=[1, b"\1", Name("Xp"), _entry(Keys=keys)]),
        _asset("StringTable", class_data=["UI", 2, "quit", "Bye", "Play", "Go", 1, "Play", 1, Name("Note"), "verb"]),
        _asset("CurveFloat", FloatCurve=curve),
        enum(PACKAGE, "Low", "High"),
        redirector(PACKAGE, asset_at("/Game/Other")),
    ]


def struct_package(engine):
    """Its fields are stored only with a version that the writer lacks, so that takes the place of the plugin's."""
    foe = user_struct(PACKAGE, {_MEMBER: "Max Health"})
    field = [bytes(12), 1, 1, Name("Tooltip"), "Hp", bytes(27)]
    fields = [Name("ArrayProperty"), *field, Name("IntProperty"), *field]
    foe.objects[0].class_data = [None, 0, 1, *fields, bytes(12), _entry(**{_MEMBER: [100]})]
    foe.plugin_version = 4
    plugin, core = guid("07E6395972E5DEE17B00F72A1B442349"), guid("375EC13C06E448FBB50084F0262A717E")
    return to_package(foe, engine).replace(plugin, core)


def _editor_graph(kind, *instances):
    boxes = [Obj(f"Box_{each.name}", f"{AI}Box", {"NodeInstance": each, "NodeComment": "Why"}) for each in instances]
    boxes.append(Obj("Note", "/Script/UnrealEd.EdGraphNode_Comment", {"NodeComment": "Hi"}))
    return Obj("Graph", AI + kind, {"Nodes": boxes}, boxes)


def trees():
    wait, spare = (Obj(f"Wait_{time}", f"{AI}BTTask_Wait", {"WaitTime": time}) for time in (1, 9))
    key = Struct("BlackboardKeySelector", SelectedKeyName=Name("Foe"))
    check = Obj("Check", f"{AI}BTDecorator_Blackboard", {"BlackboardKey": key})
    task = _entry(ChildTask=wait, Decorators=[check], DecoratorOps=[_entry(Operation=Enum("E", "Test"))])
    inner = Obj("Inner", f"{AI}BTComposite_Sequence", {"Children": [task]})
    root = Obj("Root", f"{AI}BTComposite_Selector", {"NodeName": "Guard", "Children": [_entry(ChildComposite=inner)]})
    boxes = _editor_graph("BehaviorTreeGraph", root, wait, spare)
    kind = Obj("Type", f"{AI}BlackboardKeyType_Object", {"BaseClass": Import(f"{ENGINE}Pawn")})
    grid, near = Obj("Grid", f"{AI}EnvQueryGenerator_SimpleGrid"), Obj("Near", f"{AI}EnvQueryTest_Distance")
    option = Obj("Option", f"{AI}EnvQueryOption", {"Generator": grid, "Tests": [near]})
    step = Obj("Player", f"{ENGINE}SoundNodeWavePlayer", {"Wave": Soft("/Game/Step.Step")})
    pick = Obj("Random", f"{ENGINE}SoundNodeRandom", {"Weights": [3, 1], "ChildNodes": [step, None]})
    return [
        _asset(f"{AI}BehaviorTree", root, inner, wait, spare, check, boxes, RootNode=root),
        _asset(f"{AI}BlackboardData", kind, Keys=[_entry(EntryName=Name("Foe"), KeyType=kind)]),
        _asset(f"{AI}EnvQuery", option, grid, near, _editor_graph("QueryGraph", option, near), Options=[option]),
        _asset("SoundCue", step, pick, FirstNode=pick, AllNodes=[step, pick]),
    ]


def levels():
    folder = Obj("Folder", f"{ENGINE}ActorFolder", {"FolderGuid": _guid(), "FolderLabel": "Set"})
    cart = actor("Cart", "Cart", (100, 0, 0), {"RelativeRotation": rotator(0, 90, 0)})
    cart.properties["FolderGuid"] = folder.properties["FolderGuid"]
    lamp = actor("Lamp", "Lamp", (1, 2, 3), {"AttachParent": cart.children[0], "AttachSocketName": Name("Hook")})
    added = {"CreationMethod": Enum("E", "Instance"), "AttachParent": lamp.children[0]}
    lamp.children.append(Obj("Grass", f"{ENGINE}InstancedStaticMeshComponent", added, class_data=[b"instances"]))
    face = [bytes(48), 3, struct.pack("<9f", *range(9)), bytes(16), asset_at("/Game/M"), bytes(48), Name("None")]
    polygons = Obj("Polys", f"{ENGINE}Polys", class_data=[1, *face])
    brush = Obj("Brush", f"{ENGINE}Model", {}, [polygons])
    # Its bounds are doubles, so the releases before Unreal 5 leave it undecoded.
    brush.class_data = [bytes(58), i32(12, 0, 12, 0, 64, 0, 0, 24, 0, 4), polygons]
    volume = actor("Volume", "Volume", Brush=brush)
    volume.children.append(brush)
    hall = world(PACKAGE, cart, lamp, volume)
    hall.objects[0].children[0].children.append(folder)
    apart = actor("Rock_UAID_01", "Boulder")
    apart.outer = Import("/Game/Hall.Hall:PersistentLevel", "Level")
    return [hall, Asset(PACKAGE, [apart])]


def materials():
    value = expression("ScalarParameter_0", ParameterName=Name("Wear"), MaterialExpressionEditorX=-300)
    bend = expression("Reroute_0", Input=wire(value, "G"))
    named = expression("NamedRerouteDeclaration_0", Name=Name("Shine"), Input=wire(bend))
    usage = expression("NamedRerouteUsage_0", Declaration=named)
    layers = [_entry(LayerName=Name("Mud"), LayerInput=wire(usage), PreviewWeight=Single(0.5))]
    blend = expression("Custom_0", Layers=layers, Code="return 1;", Defines=[_entry(Name="A", Value="1")])
    box = expression("Comment_0", Text="Wear", SizeX=50, SizeY=20, CommentColor=_entry(R=1.0))
    inputs = {"Metallic": scalar_input(blend), "Specular": scalar_input(None, 0.7)}
    parameter = _entry(ParameterInfo=_entry(Name=Name("Zoom")), ParameterValue=Single(2))
    return [
        material(PACKAGE, [value, bend, named, usage, blend, box], False, **inputs),
        _asset(
            "MaterialInstanceConstant",
            ScalarParameterValues=[parameter],
            StaticParametersRuntime=_entry(StaticSwitchParameters=[parameter]),
            BasePropertyOverrides=_entry(bOverride_TwoSided=True, TwoSided=True),
        ),
    ]


def _metasound():
    kind, vertex, first, second, place = (_guid() for _ in range(5))
    pins = [_entry(Name=Name("Pitch"), TypeName=Name("Float"), VertexID=vertex)]
    literal = _entry(Type=Enum("E", "Float"), AsFloat=[Single(2)])
    point = Native("Vector2D", "rr", {"X": 1, "Y": 2})
    shared = {
        "ClassID": kind,
        "Interface": _entry(Inputs=pins, Outputs=pins),
        "InputLiterals": [_entry(VertexID=vertex, Value=literal)],
        "Style": _entry(Display=_entry(Locations=Map([(place, point)]))),
    }
    page = _entry(
        Nodes=[_entry(ID=each, Name=Name("Sine"), **shared) for each in (first, second)],
        Edges=[_entry(FromNodeID=first, FromVertexID=vertex, ToNodeID=second, ToVertexID=vertex)],
        Style=_entry(Comments=Map([(place, _entry(Comment="Hum", Size=point))])),
    )
    root = _entry(Graph=page, Interface=_entry(Inputs=[_entry(Name=Name("Pitch"), DefaultLiteral=literal)]))
    classes = [_entry(ID=kind, Metadata=_entry(ClassName=_entry(Name=Name("Sine"))))]
    return _asset("MetaSoundSource", RootMetaSoundDocument=_entry(RootGraph=root, Dependencies=classes))


def _montage():
    timing = {"LinkValue": Single(0.5), "SegmentLength": Single(4), "LinkMethod": Enum("E", "Proportional")}
    segments = _entry(AnimSegments=[_entry(AnimReference=asset_at("/Game/Run"))])
    files = json.dumps([{"RelativeFilename": "Art/Run.fbx", "FileMD5": "0" * 32}])
    source = Obj("Source", f"{ENGINE}AssetImportData", class_data=[files])
    return _asset(
        "AnimMontage",
        source,
        Notifies=[_entry(NotifyName=Name("Hit"), **timing)],
        CompositeSections=[_entry(SectionName=Name("Loop"), **timing)],
        SlotAnimTracks=[_entry(SlotName=Name("Body"), AnimTrack=segments)],
        RawCurveData=_entry(FloatCurves=[_entry(CurveName=Name("Speed"), FloatCurve=_entry(Keys=[rich_key(0, 1)]))]),
        SampleData=[_entry(Animation=asset_at("/Game/Run"), SampleValue=vector(1, 0, 0))],
        Track=Raw("RawAnimSequenceTrack", [i32(12, 1, 0, 0, 0, 16, 0, 12, 0)]),
    )


def widget_animation():
    key = struct.pack("<5fB3xBB2x", 0.5, 1, 2, 0, 0, 1, 2, 1)
    old_key = Raw("MovieSceneFloatValue", [struct.pack("<fBBffBff", 0.5, 2, 1, 1, 2, 0, 0, 0)])
    times, span = [Native("FrameNumber", "i", {"Value": 300})], Raw("MovieSceneFrameRange", [b"\1", 0, b"\1", 59])
    channels = {
        "SectionRange": span,
        "Curve": Raw("MovieSceneFloatChannel", [b"\0\4", i32(4, 1, 30000, 28, 1), key, i32(0, 1, 60000, 1, 0)]),
        "OldCurve": Struct("MovieSceneFloatChannel", Times=times, Values=[old_key], bHasDefaultValue=True),
        "Switch": _entry(Times=times, Values=[1]),
    }
    section = Obj("Section", "/Script/Tracks.MovieSceneFloatSection", channels)
    track = Obj("Track", "/Script/Tracks.MovieSceneFloatTrack", {"Sections": [section]}, [section])
    stored = {
        "ObjectBindings": [_entry(ObjectGuid=_guid(), BindingName="Title", Tracks=[track])],
        "PlaybackRange": span,
        "TickResolution": _entry(Numerator=60000, Denominator=1),
    }
    scene = Obj("Scene", "/Script/MovieScene.MovieScene", stored, [track])
    fade = Obj("Fade", "/Script/UMG.WidgetAnimation", {"MovieScene": scene}, [scene])
    return holding(blueprint(PACKAGE, Animations=[fade]), fade)


def _niagara_component():
    rate = [Name("User.Rate"), _entry(ClassStructOrEnum=Import("/Script/Niagara.NiagaraFloat"))]
    store = _entry(SortedParameterOffsets=[Raw("NiagaraVariableWithOffset", [*rate, 0])], ParameterData=[0, 0, 32, 64])
    stored = {
        "TemplateParameterOverrides": Map([(Raw("NiagaraVariableBase", rate), _entry(Bytes=[0, 0, 32, 64]))]),
        "OverrideParameters": store,
        "Variable": Raw("NiagaraVariable", [*rate, 4, Single(2.5)]),
    }
    sparks = Obj("Sparks_GEN_VARIABLE", "/Script/Niagara.NiagaraComponent", stored)
    slot = Obj("Slot", f"{ENGINE}SCS_Node", {"ComponentTemplate": sparks, "InternalVariableName": Name("Sparks")})
    script = Obj("Script", f"{ENGINE}SimpleConstructionScript", {"RootNodes": [slot], "AllNodes": [slot]}, [slot])
    return blueprint(PACKAGE, parts=[script, sparks], SimpleConstructionScript=script)


def _niagara_store(values):
    number = _entry(ClassStructOrEnum=Import("/Script/Niagara.NiagaraFloat", "ScriptStruct"))
    offsets = [Raw("NiagaraVariableWithOffset", [Name(name), number, 4 * place]) for place, name in enumerate(values)]
    data = struct.pack(f"<{len(values)}f", *values.values())
    return _entry(SortedParameterOffsets=offsets, ParameterData=list(data))


def niagara_system(rate=10, size=2, space="true", zoom=1, scratch="a"):
    def made(kind, name, *inside, **properties):
        return Obj(name, f"/Script/Niagara.Niagara{kind}", properties, list(inside))

    def step(kind, *pins, **properties):
        flow = Type("Type", Import("/Script/Niagara.NiagaraParameterMap", "ScriptStruct"))
        ends = Pin("execute", flow), Pin("then", flow, is_output=True)
        return node(f"/Script/NiagaraEditor.NiagaraNode{kind}", *ends, *pins, **properties)

    usage = Enum("ENiagaraScriptUsage", "EmitterUpdateScript")
    steps = chain(
        step("ParameterMapSet", Pin("SpawnRate.Local", Type("Type"), default=space)),
        step("FunctionCall", FunctionScript=asset_at("/Niagara/SpawnRate"), FunctionDisplayName="SpawnRate"),
        step("Output", ScriptType=usage),
    )
    stack = graph("Graph", *steps)
    source = made("ScriptSource", "Source", stack, NodeGraph=stack)
    constants = _niagara_store({"Constants.Sparks.SpawnRate.Rate": rate})
    script = made("Script", "Update", Usage=usage, RapidIterationParameters=constants)
    renderer = made("SpriteRendererProperties", "Sprites", Material=asset_at("/Game/M_Spark"))
    stored = {
        "GraphSource": source,
        "EmitterUpdateScriptProps": _entry(Script=script),
        "RendererProperties": [renderer],
    }
    emitter = made("Emitter", "Sparks", source, script, renderer, UniqueEmitterName="Sparks", **stored)
    editor = made("SystemEditorData", "Editor", OverviewGraphViewSettings=_entry(Zoom=zoom))
    return _asset(
        "/Script/Niagara.NiagaraSystem",
        *(emitter, editor, made("Script", "Scratch", Description=scratch)),
        EmitterHandles=[_entry(Id=Guid("AB" * 16), Name=Name("Sparks"), bIsEnabled=True, Instance=emitter)],
        ExposedParameters=_niagara_store({"User.Size": size}),
        EditorData=editor,
    )


def cascade_system(lifetime=2):
    constant = Obj("Constant", f"{ENGINE}DistributionFloatConstant", {"Constant": lifetime})
    baked = Struct("RawDistributionFloat", MaxValue=lifetime, Distribution=constant, Table=_entry(Values=[lifetime]))
    module = Obj("Module", f"{ENGINE}ParticleModuleLifetime", {"Lifetime": baked, "LODValidity": 1}, [constant])
    level = Obj("Level", f"{ENGINE}ParticleLODLevel", {"Modules": [module]})
    stored = {"EmitterName": Name("Smoke"), "LODLevels": [level]}
    emitter = Obj("Emitter", f"{ENGINE}ParticleSpriteEmitter", stored, [level])
    return _asset("ParticleSystem", emitter, module, Emitters=[emitter])


def _instance():
    shared, effect = Obj("Shared", "/Script/Game.Burn", {"Rate": 1}), Obj("Effect", "/Script/Game.Burn")
    effect.properties["Next"] = shared
    asset = _asset(
        "/Script/Game.Spell",
        shared,
        effect,
        graph("Graph", *chain(call("First"), call("Second"))),
        Effect=effect,
        Again=shared,
        Icon=Soft("/Game/Icon.Icon"),
        Costs=Map([(Name("Mana"), 4)], (Name("Blood"),)),
        Schools=Set([Enum("ESchool", "Fire")]),
        Drops=[_entry(Name=Name("Gem"), Place=cells(0, 0, 1)), _entry(Name=Name("Coin"))],
        Steps=[_entry(Time=1), _entry(Time=2)],
        Held=Raw("InstancedStruct", [Import("/Script/CoreUObject.IntPoint", "ScriptStruct"), 8, 1, 2]),
        Bag=Raw("InstancedPropertyBag", [1, 1, bytes(30), 0, 8, _entry()]),
        Font=Raw("FontData", [0, _entry(Size=9)]),
        Reach=Raw("PerPlatformInt", [0, 5, 1, Name("Mobile"), 3]),
        Odd=Raw("Unknown", [b"12345"]),
    )
    asset.searchable_names = {
        Import("/Script/GameplayTags.GameplayTag", "ScriptStruct"): ["State.Hot"],
        asset_at("/Game/DT", "DataTable"): ["Sword"],
    }
    return asset


def others():
    negate = Obj("Negate", "/Script/EnhancedInput.InputModifierNegate", {"bX": False})
    mapping = _entry(Modifiers=[negate], Action=asset_at("/Game/IA"), Key=Struct("Key", KeyName=Name("S")))
    mappings = _asset("/Script/EnhancedInput.InputMappingContext", negate, Mappings=[mapping])
    keys = Obj("Keys", f"{ENGINE}AnimDataModel", {"Rate": 30})
    sequence = _asset("AnimSequence", keys, DataModel=keys, RetargetSourceAssetReferencePose=[1, 2])
    return [mappings, sequence, _metasound(), _montage(), widget_animation(), _niagara_component(), _instance()]


def assets():
    return [*tables(), *trees(), *levels(), *materials(), *others(), niagara_system(), cascade_system()]
