"""A room as text, for `flxgate show`."""

from flxgate.rooms.document import RoomDocument
from flxgate.rooms.floor_plan import draw_room
from flxgate.rooms.grid import room_from_json
from flxgate.text.values import member_facts


def room_lines(document: RoomDocument) -> list[str]:
    data = document.data
    if document.violations:
        return [f"not a valid room: {field or 'the file'} {fault}" for field, fault in document.violations]
    room = room_from_json(data)
    lines = [f"room {room.name}", *([f"type {room.type}"] if room.type else [])]
    lines += [f"level {data['level']}"] if "level" in data else []
    lines.append(f"unit {room.unit}")
    for box in room.boxes:
        extent = room.extent(box)
        lines.append(f"box {box.low} to {box.high}, from {extent.low} to {extent.high}, centre {extent.centre}")
    stranded = room.better_places()
    for door in room.doors:
        fault = f", off the boundary; nearest valid place {stranded[door.place]}" if door.place in stranded else ""
        lines.append(f"door {door.place}, {door.type}, size {door.size}, at {room.door_base(door)}{fault}")
    lines += [f"property {fact}" for fact in member_facts(data.get("properties", {}))]
    return [*lines, "", *draw_room(room)]
