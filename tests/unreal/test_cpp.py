"""The reader of reflected C++."""

import pytest

from flxgate.errors import ReadError
from flxgate.unreal.cpp.headers import read_header
from flxgate.unreal.cpp.literals import read_literals
from flxgate.unreal.cpp.modules import Modules
from flxgate.unreal.cpp.preprocessor import preprocess
from tests.support.cpp import EVERY_FORM, LITERALS

TYPES = {item.name: item for item in read_header(EVERY_FORM)}


def test_every_reflected_type_is_named_as_assets_name_it():
    assert {
        name: (item.sort, item.parents, [m.name for m in item.members if not m.is_override])
        for name, item in TYPES.items()
    } == {
        "OnFired": ("delegate", (), []),
        "CanFire": ("delegate", (), []),
        "EMode": ("enum", (), ["Single", "Burst", "OUT"]),
        "EOld": ("enum", (), ["First", "Second"]),
        "Ammo": ("struct", ("TableRowBase",), ["Count", "Spare", "Kinds"]),
        "Usable": ("interface", ("Interface",), ["Use"]),
        "Weapon": ("class", ("Actor", "Usable"), ["Label", "bIsHot", "Range", "Note", "Short", "Shoot", "Reload"]),
        "Sling": ("class", ("Object",), []),
    }


def test_members_keep_their_types_specifiers_and_conditions():
    members = {member.name: member for member in TYPES["Weapon"].members}
    label = members["Label"]
    assert label.type == ("UTextBlock*", "", ("object",), ("TextBlock",))
    assert label.specifiers == ("editanywhere", "category", "bindwidget", "optionalwidget")
    assert "Label" in EVERY_FORM.split("\n")[label.line - 1]
    assert [name for name, member in members.items() if member.is_deprecated] == ["Range"]
    assert [members[name].condition for name in ("Note", "Short", "Shoot")] == [
        "WITH_EDITORONLY_DATA",
        "!(WITH_EDITORONLY_DATA)",
        "",
    ]
    assert [(item.name, item.type.text, item.is_result, item.needs_wire) for item in members["Shoot"].parameters] == [
        ("At", "TArray<int32>", False, True),
        ("V", "FVector", False, False),
        ("ReturnValue", "bool", True, False),
    ]
    assert members["bIsHot"].type.categories == ("bool",)
    assert members["Reload"].sort == "event"
    assert [name for name, member in members.items() if member.is_override] == ["Use"]


@pytest.mark.parametrize(
    ("declared", "container", "categories", "classes"),
    [
        ("double", "", ("real",), (None,)),
        ("uint8", "", ("byte",), (None,)),
        ("TEnumAsByte<enum EOld::Type>", "", ("byte",), ("EOld",)),
        ("const class AActor* const", "", ("object",), ("Actor",)),
        ("UClass*", "", ("class",), ("Object",)),
        ("TSoftClassPtr<UDEPRECATED_Sling>", "", ("softclass",), ("Sling",)),
        ("TScriptInterface<IUsable>", "", ("interface",), ("Usable",)),
        ("const TSet<FName>&", "set", ("name",), (None,)),
        ("TMap<FAmmo, TObjectPtr<UTexture>>", "map", ("struct", "object"), ("Ammo", "Texture")),
        ("TInstancedStruct<FAmmo>", "", ("",), ("Ammo",)),
    ],
)
def test_a_cpp_type_gives_its_pins(declared, container, categories, classes):
    [holder] = read_header(f"UCLASS() class UHolder {{ UFUNCTION() void Take({declared} It = {{}}); }};")
    assert holder.members[0].parameters[0].type[1:] == (container, categories, classes)


@pytest.mark.parametrize(
    "parameter",
    [
        "OUT float& It",
        "float OUT& It",
        "float& OUT It",
        'UPARAM(DisplayName = "A, (b)") OUT float& It',
        "TMap<int, int> Skip = TMap<int, int>(), int Bits = 1 << 2, FVector At = {0, 1}, float& It",
    ],
)
def test_an_output_is_read_however_it_is_decorated(parameter):
    [holder] = read_header(f"UCLASS() class UHolder {{ UFUNCTION() void Give({parameter}); }};")
    assert holder.members[0].parameters[-1][:2] == ("It", True)


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_change_nothing(line_end):
    assert read_header(EVERY_FORM.replace("\n", line_end)) == list(TYPES.values())


def test_two_heads_for_one_body_and_a_macro_outside_any_reflected_type():
    text = """
        class FPlain { UPROPERTY() int Ignored; };
        #if OLD
        UCLASS() class ACar : public AVehicle
        #else
        UCLASS() class ACar : public APawn
        #endif
        { UPROPERTY() int Gear; };"""
    assert [(item.name, [member.name for member in item.members]) for item in read_header(text)] == [("Car", ["Gear"])]


@pytest.mark.parametrize(
    "text",
    [
        "UCLASS() class AGun : public AActor { UPROPERTY() int Ammo;",
        "UCLASS() class AGun : public AActor { UPROPERTY() int Ammo UPROPERTY() int Heat; };",
        "UCLASS() class AGun : public AActor { UFUNCTION() void Fire(; };",
        "UCLASS() class AGun : public AActor { }; };",
        "UCLASS() class AGun : public AActor { UPROPERTY() int Ammo = 1 UPROPERTY() int Heat; };",
        "UCLASS() class AGun;",
        "UINTERFACE() class UUsable : public UInterface {};",
        "UENUM() enum class EMode { A B };",
        "UCLASS" + "(" * 100,
        "#if A\n" * 100 + "UCLASS()",
    ],
)
def test_a_header_that_does_not_parse_is_refused(text):
    with pytest.raises(ReadError):
        read_header(text)


def test_literals_name_assets_and_tags():
    found = read_literals(LITERALS)
    assert [(item.how, item.name, item.sites[0].line) for item in found.references] == [
        ("names", "/Game/UI/Icon.Icon", 6),
        ("builds a path from", "/Game/Skins/Skin_", 7),
        ("builds a path from", "/Game/Maps/Level", 8),
        ("names the tag", "State.Wet", 10),
    ]
    assert found.tags == ("State.Hot", "State.Cold", "State.Dry")
    assert found.possible_tags == ("State.Damp",)


@pytest.mark.parametrize(
    "code",
    [
        'List.Emplace(ECoreRedirectFlags::Type_Class, TEXT("/Game/Old.Old_C"), TEXT("New"));',
        'TArray<FCoreRedirect> List; REDIRECT_CLASS("/Game/Old.Old_C", "New");',
    ],
)
def test_the_old_name_of_a_redirect_in_code_is_no_reference(code):
    found = read_literals(f'{code} Log("Other", "Words");')
    assert found.references == ()
    assert [(item.subject, str(item.old), str(item.new)) for item in found.redirects] == [
        ("Class", "/Game/Old.Old_C", "New")
    ]


def test_a_file_belongs_to_the_nearest_module():
    modules = Modules(["Source/Game/Game.Build.cs", "Source/Game/Tools/Tools.build.cs", "Source/Game.Target.cs"])
    paths = ("Source/Game/Public/A.h", "Source/Game/Tools/B.h", "Source/C.h")
    assert [modules.of(path) for path in paths] == ["Game", "Tools", ""]


def test_no_arm_after_one_that_is_always_compiled_is():
    text = "#if 1\nA\n#elif FOO\nB\n#elif BAR\nC\n#else\nD\n#endif\n#if FOO\nE\n#else\nF\n#endif\n"
    assert preprocess(text).without_directives().split() == ["A", "E", "F"]
