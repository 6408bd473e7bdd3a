"""Views from the side, for the faults that a plan hides: a low beam, a tall spire, a room on its side."""

from flxgate.geometry.verdicts import Blockage, Misplaced, Overhang
from flxgate.phrases import first_few
from flxgate.reports.drawing import Drawing
from flxgate.reports.scale_view import ScaleView, bounds_of, distance
from flxgate.rooms.grid import Room, hull

_SIDES = {"top": "above the top", "bottom": "below the bottom", "inner": "outside"}


def overhang_words(overhang: Overhang) -> str:
    return f"{distance(overhang.over)} {_SIDES.get(overhang.side) or f'too far {overhang.side}'}"


def draw_doorway(room: Room, blockage: Blockage) -> Drawing:
    """A door's opening as someone in the room sees it, with what is in the way and what is left."""
    width, height = blockage.opening
    # To someone who faces South or East, the coordinate along the wall grows to the left.
    sign = -1 if room.doors[blockage.door].place.direction in ("South", "East") else 1
    view = ScaleView(f"door {blockage.door}, from inside the room", [(0, 0), (height, sign * width)])
    drawing = view.drawing
    view.rectangles("doorway", [(0, 0, height, sign * width)])
    view.rectangles("covered", ((z0, sign * y0, z1, sign * y1) for y0, z0, y1, z1 in blockage.covered))
    x, y = view.at(height, sign * width / 2)
    drawing.text((x, y - 12), f"opening, {width:g} by {height:g} cm")

    (left, bottom), (clear_width, clear_height) = blockage.clear_corner, blockage.clear
    left_clear = "nothing is left clear"
    if clear_width * clear_height:
        left_clear = f"{clear_width:g} by {clear_height:g} cm is left clear"
        view.rectangles("clear", [(bottom, sign * left, bottom + clear_height, sign * (left + clear_width))])
    x, y = view.at(0, sign * width / 2)
    drawing.text((x, y + 14), left_clear, "label")
    y0, z0, y1, z1 = max(blockage.covered, key=lambda part: (part[2] - part[0]) * (part[3] - part[1]))
    names = first_few(list(blockage.objects), 2)
    drawing.label(view.at((z0 + z1) / 2, sign * (y0 + y1) / 2), names, kind="label fault", towards=(0, 0))
    drawing.remarks.append(f"{names} is in the opening of {width:g} by {height:g} cm, and {left_clear}")
    return drawing


def draw_from_south(room: Room, overhangs: list[Overhang], misplaced: Misplaced | None) -> Drawing:
    """The whole room, with East to the right as on its plan."""
    boxes = [room.extent(box) for box in room.solid_boxes]
    low, high = hull(boxes)
    reach = max(high.z - low.z, high.y - low.y)
    tips = [(item.span[1][2], item.span[1][1]) for item in overhangs if item.span]
    near = [(z, y) for z, y in tips if low.z - reach < z < high.z + reach and low.y - reach < y < high.y + reach]
    whole = misplaced.outline.from_south[0] if misplaced else []
    view = ScaleView("from the South", [(low.z, low.y), (high.z, high.y), *near, *whole])
    drawing = view.drawing

    for outline in (item.outline for item in overhangs if item.outline):
        view.fill_outside(outline.from_south)
    for kind in ("wall", "cell"):  # The boxes then cover the walls between them.
        view.rectangles(kind, ((box.low.z, box.low.y, box.high.z, box.high.y) for box in boxes))
    for item in overhangs:
        if item.outline and item.span:
            view.polygons("object", item.outline.from_south)
            view.find(item.outline.from_south, item.object)
            start, end = (view.within(view.at(z, y)) for _, y, z in item.span)
            view.arrow(start, end)
            towards = (0, -1 if item.side == "top" else 1)
            drawing.label(end, item.object, overhang_words(item), kind="label fault", towards=towards)
            drawing.remarks.append(f"{item.object} is {overhang_words(item)}")
    if misplaced:
        view.polygons("misplaced", [whole])
        z0, y0, z1, y1 = bounds_of(whole)
        words = f"{distance(z1 - z0)} high"
        drawing.label(view.at(z1, (y0 + y1) / 2), "the geometry", words, kind="label fault")
        drawing.remarks.append(f"The geometry is {words}, and the room {distance(high.z - low.z)}")
    drawing.label(view.at((low.z + high.z) / 2, high.y), "the room", towards=(-1, 0))
    return drawing
