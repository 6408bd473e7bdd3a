"""Ceilings, far above real use, past which a file is refused instead of exhausting the machine."""

from flxgate.errors import ReadError

MEGABYTE = 1 << 20

PACKAGE_HEADER_BYTES = 512 * MEGABYTE
OBJECT_BYTES = 256 * MEGABYTE
TEXT_FILE_BYTES = 256 * MEGABYTE
SETTINGS_FILE_BYTES = 16 * MEGABYTE
FORMATTED_TEXT_CHARACTERS = MEGABYTE
CPP_DECLARATION_CHARACTERS = MEGABYTE
CPP_TYPE_CHARACTERS = 2000
CPP_CONDITION_CHARACTERS = 2000
NAME_CHARACTERS = 1024  # The engine's own limit.
REDIRECTED_NAME_CHARACTERS = 10_000
REPEATED_VALUES = 1_000_000
ALIGNMENT_STEPS = 10_000_000
NESTING = 64
REDIRECTS_IN_A_FILE = 50_000
ROOM_BOXES = 512
ROOM_DOORS = 2048
USD_PRIMS = 2_000_000
USD_TRIANGLES = 30_000_000


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise ReadError(f"{what} is {size // MEGABYTE} MB, past the limit of {limit // MEGABYTE} MB")


def check_nesting(depth: int, what: str) -> None:
    if depth > NESTING:
        raise ReadError(f"{what} form a loop or nest more than {NESTING} deep")
