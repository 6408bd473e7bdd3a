"""ProceduralDungeon's rooms."""

from collections.abc import Iterable
from typing import Self

from flxgate.assets.dumps import property_differences
from flxgate.errors import DependencyError, ReadError
from flxgate.kinds.facts import Facts
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View
from flxgate.phrases import printable, printable_text
from flxgate.project.export_folders import ROOMS
from flxgate.rooms.comparison import room_differences
from flxgate.rooms.document import RoomDocument, read_document, write_document
from flxgate.rooms.export import RoomExport, export_room
from flxgate.rooms.facts import LevelLink, RoomFacts
from flxgate.rooms.level import read_level_link
from flxgate.rooms.recognition import PLUGIN_VERSION, is_room
from flxgate.rooms.text import room_items, room_lines
from flxgate.text.identifiers import one_line
from flxgate.text.items import Field, Item
from flxgate.unreal.inheritance import lineage_of
from flxgate.unreal.paths import is_engine_class, is_native, short_path

_ROOM_WORDS = ("DoorDef", "FirstPoint", "SecondPoint", "BoundingBoxes")


class RoomFileView(View):
    """A room, as its JSON describes it."""

    def __init__(self, document: RoomDocument) -> None:
        self.document = document

    def text(self, *, for_diff: bool) -> str:
        return printable_text(room_lines(self.document))

    def items(self) -> list[Item]:
        return room_items(self.document)

    def room(self) -> RoomDocument:
        return self.document


class RoomView(RoomFileView):
    """A room asset."""

    def __init__(self, room: RoomExport, class_path: str, subject: Subject) -> None:
        self._class = Field("Class", one_line(short_path(class_path.removesuffix("_C"))), "class {value}")
        self._json = write_document(room.data)
        super().__init__(read_document(self._json))
        self._room = room
        self._asset = subject.asset
        self._project = subject.project

    def text(self, *, for_diff: bool) -> str:
        name, _, rest = super().text(for_diff=for_diff).partition("\n")
        return f"{name}\n{printable(str(self._class))}\n{rest}"

    def items(self) -> list[Item]:
        return [item._replace(fields=[self._class, *item.fields]) for item in super().items()]

    def files(self) -> dict[str, str]:
        return {"": self._json}

    def facts(self) -> Facts:
        try:
            level = read_level_link(self._room.level, self._project)
        except DependencyError as error:  # The JSON does not depend on the level, so it is still checked.
            self._project.report(error.failure)
            level = LevelLink(error.failure.path)
        return Facts(room=RoomFacts(self.document, self._room.door_types, level, self._room.has_empty_custom_data))

    def differences(self, dump: Self) -> Iterable[str]:
        yield from room_differences(dump._room.data, self._room.data)
        own = {name.lower() for view in (self, dump) for name in view._room.data.get("properties", ())}
        yield from property_differences(dump._asset, self._asset, is_wanted=lambda name: name.lower() in own)


def _recognise(glance: Glance) -> Match:
    class_path = glance.class_path
    if not class_path or is_engine_class(class_path):
        return Match.NO
    has_signs = (
        glance.custom_versions is None
        or PLUGIN_VERSION in glance.custom_versions
        or any(word in glance.names for word in _ROOM_WORDS)
    )
    may_be_room = has_signs or not is_native(class_path) or class_path.startswith("/Script/ProceduralDungeon.")
    return Match.MAYBE if may_be_room else Match.NO


def _read(subject: Subject) -> View | None:
    if subject.asset.is_selection:
        return None
    lineage, settings = lineage_of(subject.asset, subject.project), subject.project.room_settings()
    try:
        if not is_room(lineage, settings.classes):
            return None
    except ReadError:
        # Nothing in its header tells of a room, so it is a data asset with a layout of its own.
        asset = subject.asset
        if _recognise(Glance(lineage.classes[0], (), asset.names or (), asset.custom_versions)) is Match.NO:
            return None
        raise
    if settings.failure:
        raise DependencyError(settings.failure)
    room = export_room(subject.name, subject.source, lineage, settings.sizes, subject.project)
    return RoomView(room, lineage.classes[0], subject)


KIND = Kind("Room", ROOMS, _recognise, _read)
