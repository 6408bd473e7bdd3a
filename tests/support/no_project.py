"""The surroundings of an asset that is in no project."""

from flxgate.rooms.settings import RoomSettings, Sizes
from flxgate.unreal.library import EmptyLibrary


class NoProject(EmptyLibrary):
    def room_settings(self):
        return RoomSettings(Sizes(), {})
