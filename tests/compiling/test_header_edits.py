"""Everyday edits to a header, each with what it does to the Blueprints that use it."""

import json

import pytest

from tests.support.assets import blueprint, function
from tests.support.cpp import add_redirects
from tests.support.project import BLUEPRINTS
from tests.support.turret import HEADER, TURRET, TURRET_H, add_turret, set_engine
from tests.support.verdicts import errors_everywhere, new_errors, paste_advice, verdict

ERROR, WARNING = "error", "warning"
FIRE = "int32 Fire(float Power, int32 Shots, bool bIsLoud)"
TURRET_HEAD = "public AMachine, public IAimable"

BREAKS = {
    "linked input removed": ("float Power, ", "", "signature", ERROR, 'wire on the pin "Power"'),
    "linked input renamed": (
        "float Power",
        "float Force",
        "signature",
        ERROR,
        "had `float Power`, and now has `float Force`",
    ),
    "input turned round": ("float Power", "float& Power", "signature", ERROR, "now has the output `float Power`"),
    "edited input removed": ("int32 Shots, ", "", "signature", WARNING, 'a value in the pin "Shots"'),
    "edited input retyped": ("int32 Shots", "FRotator Shots", "signature", WARNING, "which is lost"),
    "result removed": ("int32 Fire", "void Fire", "signature", ERROR, "Return Value"),
    "linked input retyped": ("float Power", "AActor* Power", "pin-type", ERROR, "takes AActor* at"),
    "result made an array": ("int32 Fire", "TArray<int32> Fire", "pin-type", ERROR, "gives TArray<int32>"),
    "const reference added": ("bool bIsLoud", "bool bIsLoud, const FVector& At", "signature", ERROR, 'no wire on "At"'),
    "const name added": ("bool bIsLoud", "bool bIsLoud, const FName& Bone", "signature", ERROR, 'no wire on "Bone"'),
    "ref added": ("bool bIsLoud", "UPARAM(Ref) bool& bIsLoud", "signature", ERROR, 'no wire on "bIsLoud"'),
    "array added": ("bool bIsLoud", "bool bIsLoud, TArray<int32> Skip", "signature", ERROR, "is a container"),
    "required": ("bool bIsLoud", "UPARAM(Required) bool bIsLoud", "signature", ERROR, 'no wire on "bIsLoud"'),
    "made pure by const": (FIRE, f"{FIRE} const", "signature", WARNING, "each time that it is read"),
    "made pure and unread": ("Callable) void Stock", "Pure) bool Stock", "signature", WARNING, "never run"),
    "made impure": ("Pure) float Warmth", "Callable) float Warmth", "signature", WARNING, "gets defaults"),
    "impure into a Break": ("Pure) FShell", "Callable) FShell", "signature", ERROR, "Break_Shell is left with no"),
    "not callable": (
        "BlueprintCallable) int32 Fire",
        ") int32 Fire",
        "not-accessible",
        ERROR,
        "no longer has `BlueprintCallable`",
    ),
    "not static": ("static void Rally", "void Rally", "signature", ERROR, "has no Target"),
    "exec entry renamed": ("{ Hit, Miss }", "{ Struck, Miss }", "signature", ERROR, 'exec pin "Hit"'),
    "no longer expanded": ('ExpandEnumAsExecs = "Outcome"', "", "signature", ERROR, 'exec pin "Hit"'),
    "split pin retyped": ("Stock(FShell", "Stock(FCrate", "signature", ERROR, '"Spin" of the split pin'),
    "event's input renamed": ("AActor* Foe", "AActor* Enemy", "signature", ERROR, "Event_OnSpotted has a wire"),
    "event's input widened": ("AActor* Foe", "UObject* Foe", "pin-type", ERROR, "gives UObject*"),
    "event gains a result": ("void OnSpotted", "bool OnSpotted", "signature", ERROR, "does not compile"),
    "event gains an output": ("AActor* Foe", "AActor* Foe, bool& bOut", "signature", ERROR, "no result or output"),
    "interface's gains one": ("void AimAt", "bool AimAt", "signature", WARNING, "never fires"),
    "no longer an event": ("BlueprintImplementableEvent", "", "not-accessible", ERROR, "no Blueprint event"),
    "override's input renamed": ("float Distance", "float Range", "signature", ERROR, "Parent_Rate has a wire"),
    "message's input renamed": ("float Angle", "float Yaw", "signature", ERROR, "BP_Boss"),
    "task's input removed": ("float Radius", "", "signature", ERROR, '"Radius"'),
    "task's output renamed": ("FString, Report", "FString, Summary", "signature", ERROR, '"Report"'),
    "task's exit renamed": ("FOnDone OnDone", "FOnDone OnFinished", "missing-code", ERROR, '"OnDone"'),
    "hidden": ("(BlueprintReadOnly) float Heat", "() float Heat", "not-accessible", ERROR, "may not read"),
    "deprecated": (
        "(BlueprintReadOnly) float Heat",
        "() float Heat_DEPRECATED",
        "not-accessible",
        ERROR,
        "`_DEPRECATED`",
    ),
    "private": (
        "ReadOnly) float Heat",
        "ReadOnly, meta=(BlueprintPrivate=true)) float Heat",
        "not-accessible",
        ERROR,
        "private",
    ),
    "read only": ("ReadWrite) int32 Ammo", "ReadOnly) int32 Ammo", "not-accessible", ERROR, "may not set"),
    "variable retyped": ("float Heat", "FShell Heat", "variable-type", ERROR, "had the type `float`"),
    "variable widened": ("ATurret* Twin", "AActor* Twin", "pin-type", ERROR, "which takes Machine"),
    "member only editable": (
        "EditAnywhere, BlueprintReadWrite",
        "EditAnywhere",
        "not-accessible",
        WARNING,
        "Break_Shell",
    ),
    "member hidden": ("EditAnywhere, BlueprintReadWrite", "", "not-accessible", ERROR, "Break_Shell"),
    "member retyped": ("int32 Weight", "FCrate Weight", "pin-type", ERROR, "gives FCrate"),
    "split member read only": ("ReadWrite) float Spin", "ReadOnly) float Spin", "not-accessible", WARNING, "Stock"),
    "not exposed": ("ExposeOnSpawn = true", "ExposeOnSpawn = false", "not-accessible", ERROR, "exposed on spawn"),
    "exposed and retyped": ("FString Label", "FCrate Label", "pin-type", ERROR, "takes FCrate"),
    "exposed and renamed": ("FString Label", "FString Title", "missing-code", ERROR, '"Label"'),
    "dispatcher's input renamed": ("float, Harm", "float, Damage", "signature", ERROR, "AfterHarm has a wire"),
    "dispatcher's input retyped": (
        "float, Harm",
        "FCrate, Harm",
        "pin-type",
        ERROR,
        "FOnHit, at Source/Game/Turret.h:1",
    ),
    "delegate's input renamed": ("bool, bIsFull", "bool, bIsReady", "signature", ERROR, "AfterbIsFull has a wire"),
    "created event's type": (
        "int32, Tries",
        "int64, Tries",
        "signature",
        ERROR,
        "Unjam(Int) to a delegate that passes (int64)",
    ),
    "created event's count": (
        "OneParam(FOnJam, int32, Tries",
        "TwoParams(FOnJam, int32, Tries, bool, bBad",
        "signature",
        ERROR,
        "Unjam",
    ),
    "not assignable": ("(BlueprintAssignable) FOnJam", "() FOnJam", "not-accessible", ERROR, "may not bind"),
    "dispatcher not callable": ("Assignable, BlueprintCallable", "Assignable", "not-accessible", ERROR, "may not call"),
}

HARMLESS = {
    "reordered": (FIRE, "int32 Fire(bool bIsLoud, float Power, int32 Shots)"),
    "letter case": ("float Power", "float power"),
    "float to double": ("float Power", "double Power"),
    "untouched input removed": (", bool bIsLoud", ""),
    "input added": ("bool bIsLoud", "bool bIsLoud, FVector At = {}, TSubclassOf<AActor> Of = nullptr"),
    "string added": ("bool bIsLoud", "bool bIsLoud, const FString& Why"),
    "output added": ("bool bIsLoud", "bool bIsLoud, OUT TArray<AActor*>& Hit, const UObject*& Last"),
    "made for it": (
        f") {FIRE}",
        ', meta=(AutoCreateRefTerm="At, Skip")) ' + FIRE[:-1] + ", const FVector& At, const TArray<int>& Skip)",
    ),
    "linked input made a reference": ("float Power", "const float& Power"),
    "converted on load": ("float Power", "FString Power"),
    "const with no output": ("Stock(FShell Shell)", "Stock(FShell Shell) const"),
    "const and kept impure": (f") {FIRE}", f", BlueprintPure = false) {FIRE} const"),
    "pure by const": ("Pure) float Warmth()", "Callable) float Warmth() const"),
    "private in C++": (
        "    UPROPERTY(BlueprintReadOnly) float Heat",
        "private: UPROPERTY(BlueprintReadOnly) float Heat",
    ),
    "member read only but editable": ("BlueprintReadWrite) float Spin", "BlueprintReadOnly, EditAnywhere) float Spin"),
    "smart pointer": ("ATurret* Twin", "TWeakObjectPtr<ATurret> Twin"),
    "deprecated but visible": ("float Heat", "float Heat_DEPRECATED"),
    "event's input narrowed": ("AActor* Foe", "APawn* Foe"),
    "event gains an input": ("AActor* Foe", "AActor* Foe, const FVector& At"),
    "both ends changed together": ("float Rate", "FCrate Rate"),
    "created event's input renamed": ("int32, Tries", "int32, Attempts"),
    "a parent put in between": ("class AMachine : public AActor {};", "class AMachine : public APawn {};"),
    "interface deprecated": ("class IAimable", 'class UE_DEPRECATED(5.1, "Gone soon") GAME_API IAimable'),
}


def text_of(project):
    return project.flxgate("check", "--all").out


@pytest.mark.parametrize(("old", "new", "rule", "severity", "words"), BREAKS.values(), ids=BREAKS)
def test_an_edit_that_breaks_nodes_is_one_finding(game, old, new, rule, severity, words):
    game.edit(TURRET_H, old, new)
    assert verdict(game) == [(rule, severity)]
    assert words in text_of(game)


@pytest.mark.parametrize(("old", "new"), HARMLESS.values(), ids=HARMLESS)
def test_a_difference_is_not_a_break(game, old, new):
    game.edit(TURRET_H, old, new)
    assert game.findings() == []


@pytest.mark.parametrize(
    ("head", "words"),
    [
        (
            "public AActor, public IAimable",
            ["Turret, at Source/Game/Turret.h:25, is no kind of Machine", "always fails"],
        ),
        ("public AMachine", ["is no kind of Aimable"]),
    ],
)
def test_a_class_that_is_reparented_or_drops_an_interface(game, head, words):
    game.edit(TURRET_H, TURRET_HEAD, head)
    assert verdict(game) == [("pin-type", ERROR)]
    assert all(word in text_of(game) for word in words)


@pytest.mark.parametrize(
    ("old", "new", "by_engine"),
    [
        ("float Power", "FString Power", {"4.27": ERROR, "5.1": WARNING, "5.3": None}),
        ("float Heat", "int32 Heat", {"4.27": ERROR, "5.3": WARNING}),
        ("(BlueprintReadOnly) float Heat", "() float Heat", {"4.27": WARNING, "5.0": ERROR}),
        ("float Power, ", "", {"4.15": WARNING, "4.20": ERROR}),
    ],
)
def test_severity_follows_the_projects_engine(game, old, new, by_engine):
    game.edit(TURRET_H, old, new)
    for engine, severity in by_engine.items():
        set_engine(game, engine)
        assert [found for _, found in verdict(game)] == ([severity] if severity else [])


def test_a_finding_names_the_header_line_and_each_node_and_is_a_warning_once_it_is_old(game):
    game.edit(TURRET_H, "float Angle", "float Yaw")
    assert errors_everywhere(game) == [("signature", f"{BLUEPRINTS}/BP_Boss/EventGraph.txt")]
    [finding] = game.findings()
    line = HEADER[: HEADER.index("float Angle")].count("\n") + 1
    assert f"Aimable.AimAt, at {TURRET_H}:{line}, had `float Angle`, and now has `float Yaw`." in finding["message"]
    nodes = [game.read(place["path"]).split("\n")[place["line"] - 1] for place in finding["places"]]
    assert len(nodes) == 2
    assert all(text.startswith("node ") and "Aim" in text for text in nodes)
    game.commit_all()
    assert [(item["severity"], item["new"]) for item in game.findings()] == [(WARNING, False)]


@pytest.mark.parametrize("edit", [("float Power", "float Force"), ("AActor* Foe", "APawn* Foes")])
def test_the_redirect_that_is_offered_mends_a_renamed_parameter(game, edit):
    game.edit(TURRET_H, *edit)
    paste_advice(game, game.findings())
    assert game.findings() == []


def test_no_redirect_is_offered_for_a_parameter_that_has_another_type_too(game):
    game.edit(TURRET_H, "float Power", "FCrate Powers")
    assert "Redirects" not in text_of(game)


def test_a_parameters_redirect_that_names_a_module_is_doubted(game):
    game.edit(TURRET_H, "float Power", "float Force")
    add_redirects(game, '+PropertyRedirects=(OldName="/Script/Game.Turret.Fire.Power",NewName="Force")')
    assert verdict(game) == [("signature", WARNING)]
    paste_advice(game, game.findings())
    assert verdict(game) == []


def test_a_type_that_is_replaced_by_another_breaks_its_pins_and_one_that_is_renamed_only_needs_its_redirect(game):
    game.write(TURRET_H, HEADER.replace("FShell", "FRound"))
    assert verdict(game) == [("missing-code", ERROR)]
    game.write(TURRET_H, HEADER.replace("struct FShell", "struct FRound").replace("FShell", "FCrate"))
    assert ("pin-type", ERROR) in verdict(game)


def test_a_fact_that_is_not_known_fails_nothing_until_the_config_gives_it(game):
    game.edit(TURRET_H, "AActor* Foe", "UFancyThing* Foe")
    assert verdict(game) == [("pin-type", WARNING)]
    assert "cannot be told" in text_of(game)
    for parent, found in (("AActor", []), ("/Script/Engine.DataAsset", [("pin-type", ERROR)])):
        game.write(".flxgate.yaml", f"engine-facts: {{classes: [{{class: UFancyThing, parent: {parent}}}]}}")
        assert verdict(game) == found


def test_a_conversion_may_come_from_the_projects_own_cpp_or_from_the_config(game):
    game.edit(TURRET_H, "float Power", "FCrate Power")
    assert verdict(game) == [("pin-type", ERROR)]
    game.write(".flxgate.yaml", "engine-facts: {conversions: [{from: real, to: FCrate}]}")
    assert verdict(game) == []
    game.write(".flxgate.yaml", "")
    function_line = "UFUNCTION(BlueprintPure, meta=(BlueprintAutocast)) static FCrate Box(double Size);"
    game.write(
        "Source/Game/Casts.h", f"UCLASS() class UCasts : public UBlueprintFunctionLibrary {{ {function_line} }};"
    )
    assert verdict(game) == []


def test_uses_shows_which_pins_each_caller_has_linked(game):
    assert "calls Turret.Fire, with Power, ReturnValue linked" in game.flxgate("uses", "ATurret::Fire").out
    uses = json.loads(game.flxgate("uses", "Aimable.AimAt", "--format", "json").out)["uses"]
    assert [(use["how"], use["pins"]) for use in uses] == [("calls", ["Angle"]), ("implements", ["Angle"])]


def test_a_clone_with_only_pointers_gives_the_same_verdict(lfs_repository, tmp_path):
    origin = lfs_repository
    add_turret(origin)
    origin.add(blueprint("/Game/BP_Mine", parent=TURRET, functions=[function("Cool")]))
    origin.export_and_commit()
    edits = [BREAKS[name][:2] for name in ("linked input renamed", "hidden", "dispatcher's input retyped")]
    edits += [(TURRET_HEAD, "public AMachine"), ("void Rally();", "void Rally(); UFUNCTION() void Cool();")]
    for number, edit in enumerate(edits):
        origin.edit(TURRET_H, *edit)
        origin.git("add", "-A")
        in_hook = new_errors(origin.index_findings())
        origin.commit_all()
        clone = origin.clone_pointers(tmp_path / f"clone{number}")
        assert new_errors(clone.findings("--since", "HEAD~", "--fetch-lfs")) == in_hook != []


@pytest.mark.parametrize(
    "edit", [HARMLESS["smart pointer"], ("void Rally();", "void Rally(); UFUNCTION() void New();")]
)
def test_an_edit_that_can_break_no_node_fetches_nothing(lfs_repository, tmp_path, edit):
    add_turret(lfs_repository)
    lfs_repository.export_and_commit()
    lfs_repository.edit(TURRET_H, *edit)
    lfs_repository.commit_all()
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    assert clone.findings("--since", "HEAD~", "--fetch-lfs") == []
    assert clone.fetched() == []
