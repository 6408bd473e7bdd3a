"""Room geometry as USD text, described in Unreal's own axes and centimetres."""

from tests.support.studio import studio_door, studio_room, xyz

GEOMETRY = "Content/UsdAssets/Rooms/Crypt"
HALL = studio_room(
    room_name="Hall",
    first_point=xyz(0, 0, 0),
    second_point=xyz(3, 2, 1),
    doors=[studio_door(2, 0, 0, "North"), studio_door(1, 1, 0, "East")],
)
_BOX_FACES = [0, 1, 3, 2, 4, 6, 7, 5, 0, 4, 5, 1, 2, 3, 7, 6, 0, 2, 6, 4, 1, 5, 7, 3]


def block(low, high):
    return (
        [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])],
        [4] * 6,
        _BOX_FACES,
    )


def face(*points):
    return list(points), [len(points)], list(range(len(points)))


def hall_shell():
    """Fits HALL, with openings of exactly the doors' size."""
    return {
        "Floor": block((-500, -500, -20), (2500, 1500, 0)),
        "South": block((-500, -500, 0), (-460, 1500, 400)),
        "West": block((-500, -500, 0), (2500, -460, 400)),
        "North left": block((2480, -500, 0), (2520, -320, 400)),
        "North right": block((2480, 320, 0), (2520, 1500, 400)),
        "East left": block((-500, 1460, 0), (680, 1500, 400)),
        "East right": block((1320, 1460, 0), (2500, 1500, 400)),
    }


def prims(meshes, move=lambda x, y, z: (x / 100, -y / 100, z / 100)):
    return "".join(
        f'def Xform "Object{number}" {{\n custom string userProperties:blender:object_name = "{name}"\n'
        f' def Mesh "Data" {{\n point3f[] points = {[move(*point) for point in points]}\n'
        f" int[] faceVertexCounts = {counts}\n int[] faceVertexIndices = {indices}\n }}\n}}\n"
        for number, (name, (points, counts, indices)) in enumerate(meshes.items())
    )


def layer(body, metadata='metersPerUnit = 1\nupAxis = "Z"'):
    return f"#usda 1.0\n(\n{metadata}\n)\n{body}"
