"""Short ways to describe a project's plugins, its modules and what it cooks."""

import dataclasses
import json

from tests.support.assets import asset_at, blueprint, chain, class_of, custom_event, exec_in, exec_out, node
from tests.support.objects import Asset, Import
from tests.support.other_assets import actor, world

ENGINE_INI, GAME_INI = "Config/DefaultEngine.ini", "Config/DefaultGame.ini"
PLUGIN = "Plugins/Kit/Kit.uplugin"
ACTORS = "/Game/__ExternalActors__/Maps/Town"


def describe(project, path="Game.uproject", plugins=None, modules=None, **settings):
    listed = {
        "Plugins": [{"Name": name, "Enabled": is_on} for name, is_on in (plugins or {}).items()],
        "Modules": [{"Name": name, "Type": kind} for name, kind in (modules or {}).items()],
    }
    project.write(path, json.dumps(settings | listed, indent=1))


def packaging(project, *lines):
    project.write(GAME_INI, "\n".join(["[/Script/UnrealEd.ProjectPackagingSettings]", *lines, ""]))


def start_with(project, **keys):
    lines = (f"{key}={path}" for key, path in keys.items())
    project.write(ENGINE_INI, "\n".join(["[/Script/EngineSettings.GameMapsSettings]", *lines, ""]))


def scan(base, folder, rule):
    fields = f'PrimaryAssetType="Item",AssetBaseClass={base},bIsEditorOnly=False,Directories=((Path="{folder}"))'
    line = f"+PrimaryAssetTypesToScan=({fields},Rules=(Priority=-1,CookRule={rule}))"
    return f"[/Script/Engine.AssetManagerSettings]\n{line}"


def cook_map(package):
    return f'+MapsToCook=(FilePath="{package}")'


def map_with(package, *needs):
    return world(package, **({"Needs": list(map(asset_at, needs))} if needs else {}))


def add_actors(project, count, folder=ACTORS, **properties):
    level = Import("/Game/Maps/Town.Town:PersistentLevel", "Level")
    placed = (actor(f"Actor_{number}", f"Lamp{number}", **properties) for number in range(count))
    files = (
        Asset(f"{folder}/A/B{number}/HASH{number}", [dataclasses.replace(item, outer=level)])
        for number, item in enumerate(placed)
    )
    return list(map(project.add, files))


def casting(package, *targets, **details):
    casts = (node("DynamicCast", exec_in(), exec_out(), TargetType=class_of(target)) for target in targets)
    return blueprint(package, *chain(custom_event("Go"), *casts), **details)
