"""C++ for the tests to read."""

from tests.support.assets import (
    REAL,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    exec_out,
    get,
    link,
    member,
    node,
)
from tests.support.objects import Asset, Enum, Import, Obj, Pin, Struct, Type

EVERY_FORM = r"""
#pragma once
#define NOT_REFLECTED UPROPERTY() int InAMacro; \
    UPROPERTY() int StillInAMacro;
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FOnFired, int32, Shots);
DECLARE_DYNAMIC_DELEGATE_RetVal(bool, FCanFire);

UENUM(BlueprintType)
enum class GAME_API EMode : uint8
{ Single UMETA(DisplayName = "One, (at) a time"), Burst = 1 << 2, OUT UMETA(Hidden), };

UENUM()
namespace EOld { enum Type { First, Second }; }

USTRUCT()
struct alignas(16) GAME_API FAmmo : public FTableRowBase
{
    GENERATED_BODY()
    UPROPERTY() int32 Count = 1'000, Spare;
    UPROPERTY() TMap<FName, TSubclassOf<class AActor>> Kinds{};
};

UINTERFACE(MinimalAPI)
class UUsable : public UInterface { GENERATED_BODY() };
class GAME_API IUsable
{
    GENERATED_BODY()
    UFUNCTION(BlueprintNativeEvent) void Use(AActor* User = nullptr);
};

UCLASS(Blueprintable, meta = (ToolTip = "A } in a string"))
class GAME_API AWeapon final : public AActor, public IUsable
{
    GENERATED_BODY()
    ATTRIBUTE_ACCESSORS(AWeapon, Heat)
    struct FPlain { int NotReflected; char Brace = '{'; };
public:
    // UPROPERTY() int Commented;
    /* UFUNCTION() void AlsoCommented(); */
    UPROPERTY(EditAnywhere, Category = "Speed", meta = (BindWidget, OptionalWidget = "false"))
    class UTextBlock* Label;
    UPROPERTY(); uint8 bIsHot : 1;
    UPROPERTY() float Range_DEPRECATED[2];
#if WITH_EDITORONLY_DATA
    UPROPERTY() FString Note = TEXT("a; b");
#else
    UPROPERTY() FName Short;
#endif
#if 0
    UPROPERTY() int Never;
#endif
    UE_DEPRECATED(5.1, "Use Fire")
    UFUNCTION(BlueprintCallable)
    static FORCEINLINE UPARAM(DisplayName = "Hit") bool Shoot(UPARAM(ref) TArray<int32>& At,
        FVector V = FVector(0, 0, 1))
    {
#if A
        if (At.Num()) {
#else
        if (true) {
#endif
        }
        return true;
    }
    UFUNCTION(BlueprintImplementableEvent) const FAmmo& Reload() const PURE_VIRTUAL(Reload, return {};);
    virtual void Use_Implementation(AActor* User) override;
};

UCLASS(Deprecated)
class UDEPRECATED_Sling : public UObject { GENERATED_BODY() };
"""

LITERALS = """
UE_DEFINE_GAMEPLAY_TAG_COMMENT(Tags::Hot, "State.Hot", "Too hot");
void Start()
{
    // Load(TEXT("/Game/Commented"));
    FObjectFinder<UTexture> Icon(TEXT("Texture2D'/Game/UI/" "Icon.Icon'"));
    Load(*FString::Printf(TEXT("/Game/Skins/Skin_%d"), Number));
    Load(FString(TEXT("/Game/Maps/Level")) + Suffix);
    Manager.AddNativeGameplayTag(FName(TEXT("State.Cold")));
    Has(FGameplayTag::RequestGameplayTag(FName("State.Wet")));
    AddTag(Dry, "State.Dry");
    MY_TAG(Damp, "State.Damp");
#if 0
    Load(TEXT("/Game/Never"));
#endif
}
"""

WEAPON_H = "Source/Game/Weapon.h"
WEAPON = """\
UENUM()
enum class EMode : uint8 { Single, Burst };

USTRUCT()
struct FAmmo { UPROPERTY() int32 Count; };

UCLASS()
class GAME_API AItem : public AActor
{
    // Members of every item
};

UCLASS()
class GAME_API AWeapon : public AItem
{
    UPROPERTY(EditAnywhere, BlueprintReadOnly) float Range;
    UPROPERTY(EditAnywhere) float Damage;
    UPROPERTY(EditAnywhere) EMode Mode;
    UPROPERTY(EditAnywhere) FAmmo Ammo;
    UFUNCTION(BlueprintCallable) void Fire();
    UFUNCTION(BlueprintImplementableEvent) void OnEmpty();
};
"""


def add_module(project, header=WEAPON):
    project.write("Source/Game/Game.Build.cs", "")
    project.write(WEAPON_H, header)


def add_redirects(project, *lines):
    project.write("Config/DefaultEngine.ini", "\n".join(["[CoreRedirects]", *lines, ""]))


def armed_assets():
    """A Blueprint below Weapon, one that calls it, and a level in which the first is placed."""
    weapon = Import("/Script/Game.Weapon")
    on_empty = node("Event", exec_out(), EventReference=member("OnEmpty", weapon), bOverrideFunction=True)
    mode = Pin("Mode", Type("byte", Import("/Script/Game.EMode", "Enum")), default="Burst")
    aim, reach = call("Aim", Pin("Far", REAL), mode), get("Range")
    link(reach["Range"], aim["Far"])
    fire = Import(f"{weapon.path}:Fire", "Function")
    placed = Obj("Rifle_1", class_of("/Game/BP_Rifle").path, {"Damage": 9.0, "Ammo": Struct("Ammo", Count=3)})
    return [
        blueprint("/Game/BP_Rifle", *chain(on_empty, aim), reach, parent=weapon),
        blueprint("/Game/BP_Hero", *chain(custom_event("Go"), call("Fire", owner=weapon)), Compiled=fire),
        Asset("/Game/Range", [Obj("Range", "/Script/Engine.World", children=[placed])]),
        data_asset("/Game/DA_Pistol", weapon.path, Mode=Enum("EMode", "Single")),
    ]
