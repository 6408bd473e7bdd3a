"""A room as text, and as the parts that are compared."""

from typing import Any

from flxgate.rooms.document import RoomDocument
from flxgate.rooms.floor_plan import draw_room
from flxgate.rooms.grid import room_from_json
from flxgate.text.items import Field, Item
from flxgate.text.values import member_facts, member_fields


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
    stranded = room.better_places
    for door in room.doors:
        fault = f", off the boundary; nearest valid place {stranded[door.place]}" if door.place in stranded else ""
        lines.append(f"door {door.place}, {door.type}, size {door.size}, at {room.door_base(door)}{fault}")
    lines += [f"property {fact}" for fact in member_facts(data.get("properties", {}))]
    return [*lines, "", *draw_room(room)]


def room_items(document: RoomDocument) -> list[Item]:
    """For a comparison. Doors and boxes have no identity but what they hold."""
    data = document.data
    if document.violations:
        return [Item("asset", "", "room", "room", _fields(data if isinstance(data, dict) else {"value": data}))]
    room = room_from_json(data)
    own = _without(data, "first_point", "second_point", "boxes", "doors", "source")
    boxes = [
        Item("box", str(n), "", "box", [Field("from", str(box.low)), Field("to", str(box.high))])
        for n, box in enumerate(room.boxes)
    ]
    doors = [
        Item(
            "door",
            str(n),
            "",
            "door",
            [Field("place", str(door.place)), *_fields(_without(stored, "position", "direction"))],
        )
        for n, (door, stored) in enumerate(zip(room.doors, data["doors"], strict=True))
    ]
    return [
        Item(
            "asset",
            "",
            room.name,
            "room",
            _fields(own),
            [Item("boxes", "", "", "", children=boxes), Item("doors", "", "", "", children=doors)],
        )
    ]


def _without(values: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name not in names}


def _fields(values: dict[str, Any]) -> list[Field]:
    return [Field(name, value) for name, value in member_fields(values)]
