"""Short ways to describe tables, levels and materials."""

from flxgate.assets.folders import folder_package
from tests.support.assets import data_asset
from tests.support.objects import Asset, Guid, Import, Name, Native, Obj, Raw, Single, Struct, vector
from tests.support.package_writer import i32


def holding(asset, *objects):
    """Puts objects inside the asset itself."""
    asset.objects[0].children += objects
    return asset


def table(package, rows, row_struct="/Script/Game.Weapon"):
    asset = data_asset(package, "/Script/Engine.DataTable", RowStruct=Import(row_struct, "ScriptStruct"))
    asset.objects[0].rows = rows
    return asset


def weapons(damage=10):
    return table("/Game/Data/DT_Weapons", {"Sword": {"Damage": damage}, "Axe": {"Damage": 14}})


def rich_key(time, value, interpolation=0, tangent_mode=0, tangent=0.0):
    numbers = (interpolation, tangent_mode, 0, time, value, tangent, 0, tangent, 0)
    names = "InterpMode TangentMode TangentWeightMode Time Value ArriveTangent A LeaveTangent L".split()
    return Native("RichCurveKey", "BBBffffff", dict(zip(names, numbers, strict=True)))


def rotator(pitch, yaw, roll):
    return Native("Rotator", "rrr", {"Pitch": pitch, "Yaw": yaw, "Roll": roll})


def actor(name, label, at=(0, 0, 0), root=None, **properties):
    component = Obj("Root", "/Script/Engine.StaticMeshComponent", {"RelativeLocation": vector(*at), **(root or {})})
    stored = {"ActorLabel": label, "RootComponent": component, **properties}
    return Obj(name, "/Script/Engine.StaticMeshActor", stored, [component])


def world(package, *actors, **properties):
    level = Obj("PersistentLevel", "/Script/Engine.Level", {}, list(actors), class_data=[len(actors), *actors, b"rest"])
    return Asset(package, [Obj(package.rpartition("/")[2], "/Script/Engine.World", properties, [level])])


def expression(name, **properties):
    return Obj(f"MaterialExpression{name}", f"/Script/Engine.MaterialExpression{name.partition('_')[0]}", properties)


def wire(source, channels=""):
    return Raw("ExpressionInput", _link(source, channels))


def scalar_input(source, constant=None):
    return Raw("ScalarMaterialInput", [*_link(source, ""), int(constant is not None), Single(constant or 0)])


def _link(source, channels):
    return [source, 0, Name("None"), i32(bool(channels), *(channel in channels for channel in "RGBA"))]


def material(package, expressions, has_editor_data, **inputs):
    if not has_editor_data:
        return holding(data_asset(package, "/Script/Engine.Material", **inputs, Expressions=expressions), *expressions)
    collection = Struct("MaterialExpressionCollection", Expressions=expressions)
    data = Obj("Data", "/Script/Engine.MaterialEditorOnlyData", {**inputs, "ExpressionCollection": collection})
    return holding(data_asset(package, "/Script/Engine.Material", EditorOnlyData=data), data, *expressions)


HALL = Import("/Game/Hall.Hall:PersistentLevel", "Level")


def actor_file(name, label, **properties):
    placed = actor(name, label, **properties)
    placed.outer = HALL
    return Asset(f"/Game/__ExternalActors__/Hall/0/AZ/{name}", [placed])


def folder_file(guid, label, **properties):
    stored = {"FolderGuid": Guid(guid), "FolderLabel": label, **properties}
    return Asset(folder_package(HALL.path, guid), [Obj("Folder", "/Script/Engine.ActorFolder", stored, outer=HALL)])
