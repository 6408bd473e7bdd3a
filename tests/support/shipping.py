"""Short ways to describe a project's plugins, its modules and what it cooks."""

import json

from tests.support.assets import asset_at
from tests.support.other_assets import world

ENGINE_INI, GAME_INI = "Config/DefaultEngine.ini", "Config/DefaultGame.ini"
PLUGIN = "Plugins/Kit/Kit.uplugin"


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
