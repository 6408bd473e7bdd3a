"""One asset as text, for `flxgate show` and for git's diffs."""

from flxgate.analysis.single_file import Shown
from flxgate.blueprints.value_text import member_facts
from flxgate.project.export_names import DETAILS, MEMBERS
from flxgate.reports.floor_plan import draw_room
from flxgate.reports.wording import printable
from flxgate.rooms.document import RoomDocument
from flxgate.rooms.grid import room_from_json


def asset_text(shown: Shown, *, for_diff: bool) -> str:
    if shown.files is not None:
        return _blueprint_text(shown.files, for_diff)
    lines = _room_lines(shown.room) if shown.room else _property_lines(shown)
    return "".join(f"{printable(line)}\n" for line in lines)


def _blueprint_text(files: dict[str, str], for_diff: bool) -> str:
    # Git hands over an old version under a temporary name, which is no change to the asset.
    members = files[MEMBERS].partition("\n")[2] if for_diff else files[MEMBERS]
    graphs = {file: text for file, text in files.items() if file != MEMBERS and not file.startswith(f"{DETAILS}/")}
    return "\n".join(
        f"== {file.removesuffix('.txt')} ==\n{text}" for file, text in {MEMBERS: members, **graphs}.items()
    )


def _room_lines(document: RoomDocument) -> list[str]:
    data = document["data"]
    if document["violations"]:
        return [f"not a valid room: {field or 'the file'} {fault}" for field, fault in document["violations"]]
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


def _property_lines(shown: Shown) -> list[str]:
    outline = shown.properties
    lines = [f"asset {outline['name']}", f"class {outline['class']}", *member_facts(outline["properties"])]
    for path, item in outline["objects"].items():
        lines += ["", f"object {path}", *member_facts(item["properties"])]
    # Pixels and vertices are no properties, and a diff must not call a changed texture unchanged.
    return [*lines, "", f"content {shown.digest}"]
