"""A `.flxgate.yaml` that shows the settings, and sets only the format."""

from collections.abc import Iterator
from pathlib import Path

from flxgate.index.project_index import ProjectIndex
from flxgate.project.config import CONFIG_FILE
from flxgate.project.export_format import FORMAT
from flxgate.snapshot.user_file import UserFile

_TEMPLATE = f"""\
# Settings for flxgate. All are optional. Patterns are as in .gitignore, from this file's folder.

# exports:                # from each project's folder
#   blueprints: Saved/BlueprintExports
#   rooms: Intermediate/RoomExport
#   assets: Saved/AssetExports
#   also: [levels, materials, animation, audio]

# engine: "5.4"           # if the .uproject names a build of your own

# exclude:
#   - Content/Developers/

# rooms:
#   classes: [MyRoomData] # room classes whose C++ headers are not in this repository
#   json: ["Design/Rooms/*.json"]

# geometry:
#   margin: 50            # centimetres
#   waive: ["Backdrop*"]  # Blender object names

# presets: [naming, hygiene] # house rules; `flxgate rules naming` prints one
# rules:                  # error, warning or off; `flxgate rules` lists them
#   door-unmatchable: error

# overrides:
#   - paths: [Content/Prototypes/]
#     rules: {{missing-member: off}}

format: {FORMAT}                 # of the exports. `flxgate init` sets it
"""


def write_starter_config(root: Path) -> Iterator[str]:
    if not (root / CONFIG_FILE).exists():
        UserFile(root, CONFIG_FILE).append(_TEMPLATE.splitlines())
        yield f"Created {CONFIG_FILE}."


def engine_note(index: ProjectIndex) -> str:
    """Empty if the project says which engine it uses, or has no package that tells."""
    project = index.project
    major, minor = divmod(max((survey.engine for survey in index.surveys.values()), default=0), 100)
    if project.engine or not major:
        return ""
    cause = f"{project.descriptor} names no released version" if project.descriptor else "there is no .uproject"
    return (
        f"`engine-version` can check nothing, as {cause}. The newest package was saved by Unreal {major}.{minor}. "
        f'If that is the team\'s, add `engine: "{major}.{minor}"` to {project.config.folder}{CONFIG_FILE}.'
    )
