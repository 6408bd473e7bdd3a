"""Short ways to describe the assets and the config that define and use names."""

from tests.support.assets import asset_at, blueprint, data_asset
from tests.support.objects import FieldPath, Import, Name, Obj, Struct

ENGINE_INI, TAGS, CODE = "Config/DefaultEngine.ini", "Config/DefaultGameplayTags.ini", "Source/Game/Game.cpp"
TAG_SETTINGS = "[/Script/GameplayTags.GameplayTagsSettings]"
TAG = Import("/Script/GameplayTags.GameplayTag", "ScriptStruct")
WEAPON_CLASS = Import("/Script/Game.Weapon")


def tag_list(*tags):
    return "\n".join([TAG_SETTINGS, *(f'+GameplayTagList=(Tag="{tag}",DevComment="")' for tag in tags), ""])


def redirect(kind, old, new, more=""):
    return f'+{kind}Redirects=(OldName="{old}",NewName="{new}"{more})'


def loot(*rows, kind="/Script/Engine.DataTable"):
    asset = data_asset("/Game/Loot", kind, RowStruct=Import("/Script/Other.Loot", "ScriptStruct"))
    asset.objects[0].rows = {row: {} for row in rows}
    return asset


def naming(package, tags=(), rows=()):
    """An asset whose header lists some tags, and some rows of `loot`."""
    asset = data_asset(package, "/Script/Engine.Texture2D")
    names = {TAG: tags, asset_at("/Game/Loot", "DataTable"): rows}
    asset.searchable_names = {owner: listed for owner, listed in names.items() if listed}
    return asset


def cue(package, tag):
    parent = Import("/Script/GameplayAbilities.GameplayCueNotify_Static")
    return blueprint(package, parent=parent, defaults={"GameplayCueName": Name(tag)})


def effect(package, name, owner=WEAPON_CLASS):
    """A gameplay effect that changes an attribute."""
    attribute = Struct("GameplayAttribute", AttributeName=name, Attribute=FieldPath(name, owner), AttributeOwner=owner)
    modifiers = [Struct("GameplayModifierInfo", Attribute=attribute)]
    return blueprint(package, parent=Import("/Script/GameplayAbilities.GameplayEffect"), defaults={"Mods": modifiers})


def compiled(asset, name, owner):
    """Gives a Blueprint compiled code that reads a property."""
    code = Obj("ExecuteUbergraph", "/Script/CoreUObject.Function", class_data=[b"\x01", 1, Name(name), owner, b"\x53"])
    asset.objects[1].children.append(code)
    return asset
