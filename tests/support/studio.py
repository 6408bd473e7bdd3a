"""Room JSON as a studio's own editor action writes it."""

import json


def xyz(*numbers):
    return dict(zip("xyz", numbers, strict=True))


def studio_door(x, y, z, direction, **more):
    return {"position": xyz(x, y, z), "direction": direction, "type": "Default", **more}


def studio_room(**changes):
    data = {
        "room_name": "DA",
        "room_type": "Combat",
        "first_point": xyz(5, -1, 3),
        "second_point": xyz(-1, 2, 0),
        "doors": [studio_door(4, 0, 0, "North")],
        "room_unit": xyz(1000.0, 1000.0, 400.0),
        "door_size": xyz(40, 640, 400),
    }
    return json.dumps(data | changes, indent="\t").replace("\n", "\r\n")
