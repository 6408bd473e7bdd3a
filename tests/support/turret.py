"""A C++ header, and Blueprints that use it through every kind of node that is built from a declaration."""

from tests.support.assets import (
    ACTOR,
    BOOL,
    INT,
    REAL,
    STRING,
    blueprint,
    call,
    chain,
    custom_event,
    exec_in,
    exec_out,
    function,
    get,
    graph,
    link,
    member,
    node,
    output,
)
from tests.support.objects import Import, Name, Pin, Type

TURRET_H = "Source/Game/Turret.h"
HEADER = """\
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnHit, float, Harm);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnJam, int32, Tries);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnDone, FString, Report);
DECLARE_DYNAMIC_DELEGATE_OneParam(FOnLoaded, bool, bIsFull);

UENUM() enum class EOutcome : uint8 { Hit, Miss };

USTRUCT()
struct FShell
{
    UPROPERTY(EditAnywhere, BlueprintReadWrite) int32 Weight;
    UPROPERTY(BlueprintReadWrite) float Spin;
};
USTRUCT() struct FCrate { UPROPERTY(BlueprintReadWrite) int32 Slots; };

UINTERFACE() class UAimable : public UInterface {};
class IAimable
{
    UFUNCTION(BlueprintCallable, BlueprintNativeEvent) void AimAt(float Angle);
};

UCLASS() class AMachine : public AActor {};

UCLASS()
class ATurret : public AMachine, public IAimable
{
    UPROPERTY(BlueprintReadOnly) float Heat;
    UPROPERTY(BlueprintReadWrite) int32 Ammo;
    UPROPERTY(BlueprintReadOnly) ATurret* Twin;
    UPROPERTY(BlueprintReadOnly, meta = (ExposeOnSpawn = true)) FString Label;
    UPROPERTY(BlueprintAssignable, BlueprintCallable) FOnHit OnHit;
    UPROPERTY(BlueprintAssignable) FOnJam OnJam;
    UFUNCTION(BlueprintCallable) int32 Fire(float Power, int32 Shots, bool bIsLoud);
    UFUNCTION(BlueprintCallable) void Load(const FOnLoaded& Then);
    UFUNCTION(BlueprintPure) FShell NextShell();
    UFUNCTION(BlueprintPure) float Warmth();
    UFUNCTION(BlueprintCallable) void Stock(FShell Shell);
    UFUNCTION(BlueprintCallable, meta = (ExpandEnumAsExecs = "Outcome")) void Try(EOutcome& Outcome);
    UFUNCTION(BlueprintCallable) static void Rally();
    UFUNCTION(BlueprintImplementableEvent) void OnSpotted(AActor* Foe);
    UFUNCTION(BlueprintNativeEvent) float Rate(float Distance);
};

UCLASS()
class UScan : public UBlueprintAsyncActionBase
{
    UFUNCTION(BlueprintCallable) static UScan* StartScan(float Radius);
    UPROPERTY(BlueprintAssignable) FOnDone OnDone;
};
"""

TURRET, MACHINE, AIMABLE, SCAN = (Import(f"/Script/Game.{name}") for name in ("Turret", "Machine", "Aimable", "Scan"))
SHELL = Import("/Script/Game.Shell", "ScriptStruct")
DELEGATE = Type("delegate")
_ENGINE = Import("/Script/Engine.KismetSystemLibrary")


def held(kind):
    return Type("object", kind)


def sink(kind):
    """A function of the engine's, whose pin keeps its type."""
    return call("Note", Pin("Value", kind), owner=_ENGINE)


def source(kind):
    return call("Make", output("Value", kind), owner=_ENGINE, pure=True)


class Wiring:
    """Builds one flow of execution, and keeps the nodes."""

    def __init__(self, first):
        self.flow, self.others = [first], []

    def then(self, step):
        self.flow.append(step)
        return step

    def feed(self, pin):
        self.others.append(made := source(pin[1].type))
        link(made["Value"], pin)

    def read(self, pin, kind=None):
        link(pin, self.then(sink(kind or pin[1].type))["Value"])
        self.others += [] if pin[0] in self.flow + self.others else [pin[0]]

    @property
    def nodes(self):
        return [*chain(*self.flow), *self.others]


def _calls():
    wiring = Wiring(custom_event("Calls"))
    pins = (Pin("Power", REAL), Pin("Shots", INT, default="3"), Pin("bIsLoud", BOOL), output("ReturnValue", INT))
    fire = wiring.then(call("Fire", *pins))
    wiring.feed(fire["Power"])
    wiring.read(fire["ReturnValue"])
    wiring.read(call("Warmth", output("ReturnValue"), pure=True)["ReturnValue"])
    shell = call("NextShell", output("ReturnValue", Type("struct", SHELL)), pure=True)
    opened = node(
        "BreakStruct", Pin("Shell", Type("struct", SHELL)), output("Weight", INT), output("Spin"), StructType=SHELL
    )
    link(shell["ReturnValue"], opened["Shell"])
    wiring.others.append(shell)
    wiring.read(opened["Weight"])
    whole = Pin("Shell", Type("struct", SHELL), hidden=True)
    wiring.feed(wiring.then(call("Stock", whole, Pin("Shell_Spin", REAL, parent=whole)))["Shell_Spin"])
    attempt = wiring.then(node("CallFunction", exec_in(), exec_out("Hit"), FunctionReference=member("Try")))
    wiring.others.append(after := sink(REAL))
    link(attempt["Hit"], after["execute"])
    return wiring.nodes


def _values():
    wiring = Wiring(custom_event("Values"))
    wiring.read(get("Heat")["Heat"])
    twin = get("Twin", held(TURRET))
    wiring.read(twin["Twin"], held(MACHINE))
    wiring.read(twin["Twin"], Type("interface", AIMABLE))
    store = node("VariableSet", exec_in(), exec_out(), Pin("Ammo", INT), VariableReference=member("Ammo"))
    wiring.feed(wiring.then(store)["Ammo"])
    return wiring.nodes


def _delegates():
    wiring = Wiring(custom_event("Binds"))
    handlers = []
    for step, pin, value in (
        (
            node("AddDelegate", exec_in(), exec_out(), Pin("Delegate", DELEGATE), DelegateReference=member("OnHit")),
            "Delegate",
            output("Harm"),
        ),
        (call("Load", Pin("Then", DELEGATE)), "Then", output("bIsFull", BOOL)),
    ):
        handler = Wiring(custom_event(f"After{value.name}", output("OutputDelegate", DELEGATE), value))
        handler.read(handler.flow[0][value.name])
        link(handler.flow[0]["OutputDelegate"], wiring.then(step)[pin])
        handlers += handler.nodes
    bind = node("AddDelegate", exec_in(), exec_out(), Pin("Delegate", DELEGATE), DelegateReference=member("OnJam"))
    created = node("CreateDelegate", output("OutputDelegate", DELEGATE), SelectedFunctionName=Name("Unjam"))
    link(created["OutputDelegate"], wiring.then(bind)["Delegate"])
    broadcast = node("CallDelegate", exec_in(), exec_out(), Pin("Harm", REAL), DelegateReference=member("OnHit"))
    wiring.feed(wiring.then(broadcast)["Harm"])
    return [*wiring.nodes, created, *handlers]


def _event(name, owner, value):
    wiring = Wiring(node("Event", exec_out(), value, EventReference=member(name, owner), bOverrideFunction=True))
    wiring.read(wiring.flow[0][value.name])
    return wiring.nodes


def _override():
    wiring = Wiring(node("FunctionEntry", exec_out(), output("Distance"), FunctionReference=member("Rate", TURRET)))
    pins = (exec_in(), exec_out(), Pin("Distance", REAL), output("ReturnValue"))
    parent = wiring.then(node("CallParentFunction", *pins, FunctionReference=member("Rate", TURRET)))
    result = wiring.then(node("FunctionResult", exec_in(), Pin("ReturnValue", REAL)))
    link(wiring.flow[0]["Distance"], parent["Distance"])
    link(parent["ReturnValue"], result["ReturnValue"])
    return graph("Rate", *wiring.nodes)


def child():
    """It derives from the C++ class."""
    events = (*_event("OnSpotted", TURRET, output("Foe", held(ACTOR))), *_event("AimAt", AIMABLE, output("Angle")))
    functions = [_override(), function("Unjam", parameters=[output("Count", INT)])]
    return blueprint("/Game/BP_Gun", *_calls(), *_values(), *_delegates(), *events, parent=TURRET, functions=functions)


def stranger():
    """It only uses the C++ classes."""
    wiring = Wiring(custom_event("Go"))
    wiring.then(call("Rally", Pin("self", held(TURRET), hidden=True), owner=TURRET))
    pins = (exec_in(), exec_out(), Pin("Label", STRING), output("ReturnValue", held(TURRET)))
    wiring.feed((spawn := wiring.then(node("SpawnActorFromClass", *pins)))["Label"])
    pins = (exec_in(), exec_out(), Pin("self", held(Import("/Script/CoreUObject.Object"))), Pin("Angle", REAL))
    message = wiring.then(node("Message", *pins, FunctionReference=member("AimAt", AIMABLE)))
    link(spawn["ReturnValue"], message["self"])
    wiring.feed(message["Angle"])
    cast = wiring.then(node("DynamicCast", exec_in(), exec_out(), Pin("Object", held(ACTOR)), TargetType=TURRET))
    wiring.others.append(machine := source(held(MACHINE)))
    link(machine["Value"], cast["Object"])
    pins = (exec_in(), exec_out(), exec_out("OnDone"), Pin("Radius", REAL), output("Report", STRING))
    factory = {"ProxyFactoryFunctionName": Name("StartScan"), "ProxyFactoryClass": SCAN, "ProxyClass": SCAN}
    wiring.feed((scan := wiring.then(node("AsyncAction", *pins, **factory)))["Radius"])
    wiring.others.append(done := sink(STRING))
    link(scan["OnDone"], done["execute"])
    link(scan["Report"], done["Value"])
    return blueprint("/Game/BP_Boss", *wiring.nodes)


def add_turret(project):
    project.write("Source/Game/Game.Build.cs", "")
    project.write(TURRET_H, HEADER)
    for asset in (child(), stranger()):
        project.add(asset)


def set_engine(project, version):
    project.write(".flxgate.yaml", f'engine: "{version}"\nrules: {{engine-version: off}}')
