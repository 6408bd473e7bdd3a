"""Measures one scene against one room."""

from collections.abc import Sequence
from fnmatch import fnmatchcase

from flxgate.errors import ReadError
from flxgate.geometry.bounds import overhangs
from flxgate.geometry.causes import Causes
from flxgate.geometry.doorways import blockage
from flxgate.geometry.footprint import footprint, misplaced_walls
from flxgate.geometry.meshes import Scene
from flxgate.geometry.outlines import outline_around
from flxgate.geometry.solid import Solid
from flxgate.geometry.verdicts import Misplaced, Point, Verdict
from flxgate.rooms.grid import Room


def measure(scene: Scene, room: Room, margin: float, waivers: Sequence[str]) -> Verdict:
    if not scene.meshes:
        raise ReadError("it holds no meshes", mend="Put the room's objects in Geo, and export again")
    verdict = Verdict(markers=scene.markers, scale=None, orientation="", overhangs=[], blockages=[], footprint=[])
    judged = [mesh for mesh in scene.meshes if not any(fnmatchcase(mesh.name.lower(), w.lower()) for w in waivers)]
    if not (judged and room.solid_boxes):
        return verdict
    solid = Solid(judged)
    causes = Causes(solid, room, margin)
    over = overhangs(solid, causes.boxes, margin, max(room.unit[:2]))

    # One vast backdrop is an overhang. The wrong scale throws most objects out.
    if scale := causes.scale(is_out_of_bounds=2 * len(over) > len(set(solid.names))):
        return verdict._replace(scale=scale, misplaced=_misplaced(solid, room.unit.z * scale, []))
    # A door that is off the boundary has a finding of its own.
    doors = [index for index, door in enumerate(room.doors) if room.is_valid(door.place)]
    blocked = [found for index in doors if (found := blockage(solid, room, index, margin))]
    if orientation := causes.orientation(over, blocked):
        words, mistake = orientation
        openings: list[tuple[int, Point]] = [
            (index, mistake.point(room.door_base(room.doors[index]))) for index in doors
        ]
        return verdict._replace(orientation=words, misplaced=_misplaced(solid, room.unit.z, openings))
    return verdict._replace(overhangs=over, blockages=blocked, footprint=footprint(solid, room))


def _misplaced(solid: Solid, floor_height: float, openings: list[tuple[int, Point]]) -> Misplaced:
    return Misplaced(outline_around("the geometry", [solid.triangles]), misplaced_walls(solid, floor_height), openings)
