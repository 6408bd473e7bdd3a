"""Levels by actor, and the actors that a level keeps in files of their own."""

from collections.abc import Iterator

from flxgate.assets.actors import Actors
from flxgate.assets.describer import stored
from flxgate.assets.folders import FOLDER_CLASS, Folders
from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View
from flxgate.project.export_folders import ASSETS, LEVELS
from flxgate.text.identifiers import one_line
from flxgate.text.items import Item, told
from flxgate.unreal.model import Asset, Object
from flxgate.unreal.paths import object_name, package_name

_LEVEL = "PersistentLevel"


class LevelView(ItemView):
    """A map's settings and actors. Its script is a Blueprint, and has a view of its own."""

    noun = "level"

    def describe(self) -> Iterator[Item]:
        asset, describer = self.subject.asset, self.describer
        level = next((child for child in self.main.children if child.class_name == "Level"), Object(_LEVEL))
        # Beside the map stand only its script's class and that class's defaults.
        describer.hide(item for item in asset.objects if not item.outer and item is not self.main)
        describer.hide(item for item in level.children if item.class_name.endswith("Blueprint"))
        describer.hide([stored(level).target("LevelScriptActor"), stored(level).target("Model")])
        script_actors = [item for item in level.children if item.class_name.lower() == f"{self.main.name}_c".lower()]
        describer.hide([*script_actors, *(item for item in asset.objects if item.class_name == FOLDER_CLASS)])
        listed = stored(level).targets("Actors") or [item for item in level.children if "ActorLabel" in stored(item)]
        unwanted = {*script_actors, stored(level).target("LevelScriptActor")}
        actors = Actors(
            describer, Folders(asset, self.subject.project), [actor for actor in listed if actor not in unwanted]
        )
        describer.names[level] = _LEVEL
        head = self.head(without=[_LEVEL], more=describer.members(level, without=["Actors"]))
        yield head._replace(children=[*head.children, *describer.wanted_objects(), *describer.take_data()])
        yield group("actors", actors.items(), is_ordered=False)
        # The editor leaves the brushes of deleted actors behind, and numbers them anew in each save.
        describer.hide(item for item in level.children if item.class_name in ("Model", "Polys"))


class ExternalActorView(ItemView):
    """One actor or folder of a level. The file's own name means nothing, so the text does not give it."""

    def describe(self) -> Iterator[Item]:
        placed = _placed_in_level(self.subject.asset)
        level = package_name(placed[0].outer_path)
        yield Item("asset", "", level, f"in level {one_line(level)}", [told("Level", level)])
        for folder in (item for item in placed if item.class_name == FOLDER_CLASS):
            label, members = stored(folder).text("FolderLabel"), self.describer.members(folder)
            yield make_item("folder", folder.name, f"folder {word(label)}", members, name=label)
        actors = [item for item in placed if item.class_name != FOLDER_CLASS and _is_actor(item)]
        folders = Folders(self.subject.asset, self.subject.project)
        yield group("actors", Actors(self.describer, folders, actors).items(), is_ordered=False)


def _placed_in_level(asset: Asset) -> list[Object]:
    return [item for item in asset.objects if item.outer_path.endswith(f":{_LEVEL}")]


def _is_actor(item: Object) -> bool:
    return "ActorGuid" in stored(item) or "ActorLabel" in stored(item)


def _recognise(glance: Glance) -> Match:
    if object_name(glance.class_path) == "World":
        return Match.MAYBE
    return Match.MAYBE if not glance.class_path and _LEVEL in glance.names else Match.NO


def _read(subject: Subject) -> View | None:
    main = subject.asset.main
    if main:
        return LevelView(subject) if main.class_name == "World" else None
    return ExternalActorView(subject) if _placed_in_level(subject.asset) else None


KIND = Kind("level", ASSETS, _recognise, _read, LEVELS)
