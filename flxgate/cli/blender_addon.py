"""`flxgate blender-addon`"""

import io
import zipfile
from pathlib import Path
from typing import NamedTuple

from flxgate import __version__
from flxgate.cli.console import PASSED
from flxgate.errors import FatalError
from flxgate.snapshot.writer import replace_file

_NAME = "flxgate_rooms"
_TITLE = "flxgate Rooms"
_TAGLINE = "Model dungeon rooms against markers, and export them as USD"
_ROOM_MODULES = ("__init__.py", "box_search.py", "grid.py")

# The legacy installer reads `bl_info`, and the extension installer the manifest. Both need one top folder.
_ENTRY = f"""\
from .blender.operators import register, unregister

bl_info = {{
    "name": "{_TITLE}",
    "description": "{_TAGLINE}",
    "author": "The flxgate contributors",
    "version": ({", ".join(__version__.split(".")[:3])}),
    "blender": (3, 4, 0),
    "location": "File > Import > Room Data, File > Export > Export Room",
    "category": "Import-Export",
}}
"""
_MANIFEST = f"""\
schema_version = "1.0.0"
id = "{_NAME}"
version = "{__version__}"
name = "{_TITLE}"
tagline = "{_TAGLINE}"
maintainer = "The flxgate contributors"
type = "add-on"
blender_version_min = "4.2.0"
license = ["SPDX:MIT"]

[permissions]
files = "Read room JSON and write USD into an Unreal project"
"""


class Options(NamedTuple):
    """The command line of `blender-addon`."""

    folder: Path
    output: str


def run(options: Options) -> int:
    if not options.output.lower().endswith(".zip"):
        raise FatalError(f"{options.output}: Blender installs only a file whose name ends with .zip")
    package = Path(__file__).parents[1]
    carried = [*sorted((package / "blender").glob("*.py")), *(package / "rooms" / name for name in _ROOM_MODULES)]
    files = {"__init__.py": _ENTRY.encode(), "blender_manifest.toml": _MANIFEST.encode()}
    files |= {file.relative_to(package).as_posix(): file.read_bytes() for file in carried}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(f"{_NAME}/{name}"), content, zipfile.ZIP_DEFLATED)
    replace_file(options.folder / options.output, data.getvalue())
    print(f"Wrote {options.output}. In Blender, install it from Edit > Preferences > Add-ons.")
    return PASSED
