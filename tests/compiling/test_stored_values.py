"""Values that the editor drops though their property keeps its name."""

import pytest

from tests.support.assets import blueprint, data_asset
from tests.support.cpp import WEAPON_H, add_module
from tests.support.names import CODE, WEAPON_CLASS
from tests.support.objects import Obj
from tests.support.verdicts import verdict

DROPPED = [("dropped-value", "warning")]
TYPES = "USTRUCT() struct FAmmo {}; USTRUCT() struct FClip {}; UENUM() enum class EMode : uint8 { One };"


def header(kind):
    return f"{TYPES} UCLASS() class AWeapon : public AActor {{ UPROPERTY(EditAnywhere) {kind} Value; }};"


@pytest.mark.parametrize(
    ("old", "new", "is_lost"),
    [
        ("float", "int32", False),
        ("EMode", "int32", False),
        ("int32", "bool", False),
        ("FString", "FName", False),
        ("FName", "FGameplayTag", False),
        ("UTexture2D*", "TSoftObjectPtr<UTexture>", False),
        ("TArray<float>", "TArray<double>", False),
        ("float", "FPerPlatformFloat", False),
        ("bool", "int32", True),
        ("EMode", "bool", True),
        ("FName", "FString", True),
        ("UTexture2D*", "USoundBase*", True),
        ("FAmmo", "FClip", True),
        ("float", "TArray<float>", True),
        ("TArray<FName>", "TArray<FString>", True),
    ],
)
def test_a_new_type(repository, old, new, is_lost):
    add_module(repository, header(old))
    repository.add(data_asset("/Game/DA_Set", WEAPON_CLASS.path, Value=1))
    repository.add(data_asset("/Game/DA_Unset", WEAPON_CLASS.path))
    repository.export_and_commit()
    repository.write(WEAPON_H, header(new))
    found = repository.findings()
    assert [(item["rule"], item["path"]) for item in found] == [("dropped-value", "Content/DA_Set.uasset")] * is_lost
    assert all(f"{WEAPON_H}:1, was {old} and is now {new}" in item["message"] for item in found)


def test_an_asset_that_is_saved_with_the_change_loses_nothing(repository):
    add_module(repository, header("FName"))
    repository.add(data_asset("/Game/DA_Set", WEAPON_CLASS.path, Value=1))
    repository.export_and_commit()
    repository.write(WEAPON_H, header("FString"))
    repository.add(data_asset("/Game/DA_Set", WEAPON_CLASS.path, Value="One"))
    assert verdict(repository) == []


@pytest.mark.parametrize(
    ("stored", "edit", "found"),
    [
        ({"bHiddenInGame": True}, ('"Barrel"', '"Muzzle"'), DROPPED),
        ({"bHiddenInGame": True}, ('"Barrel"', '"BARREL"'), []),
        ({"bHiddenInGame": True}, ("Mesh =", "Body ="), []),
        ({}, ('"Barrel"', '"Muzzle"'), []),
    ],
)
def test_a_component_that_cpp_renames(lfs_repository, tmp_path, stored, edit, found):
    origin = lfs_repository
    add_module(origin, header("float"))
    origin.write(CODE, 'AWeapon::AWeapon()\n{\n    Mesh = CreateDefaultSubobject<UMeshComponent>(TEXT("Barrel"));\n}')
    rifle = blueprint("/Game/BP_Rifle", parent=WEAPON_CLASS)
    rifle.objects[2].children.append(Obj("Barrel", "/Script/Engine.MeshComponent", stored, is_default_subobject=True))
    origin.add(rifle)
    origin.export_and_commit()
    origin.edit(CODE, *edit)
    assert verdict(origin) == found
    origin.commit_all()
    in_clone = origin.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs")
    assert [(item["rule"], item["severity"]) for item in in_clone] == found
