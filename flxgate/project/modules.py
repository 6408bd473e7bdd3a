"""The C++ modules that a project has the source of."""

import re
from collections.abc import Iterable, Iterator

from flxgate.project.paths import folder_of, is_generated
from flxgate.project.project import Project

_BUILD_FILE = ".build.cs"
# A module's folder has the module's name. It holds Public, Private or Classes, or else it is directly under Source.
_MODULE_FOLDER = re.compile(r"(?:^|/)source/(?:(?:[^/]+/)*?([^/]+)/(?:public|private|classes)/|([^/]+)/)")


def module_files(project: Project, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The lower-case name of a module, with each file that shows it to be the project's or one of its plugins'."""
    folders = (project.folder, *(folder_of(path) for path in project.plugins))
    in_c_sharp = (path for path in paths if path[-1] in "sS")  # A quick way past all the assets.
    build_files = [path for path in in_c_sharp if path.lower().endswith(_BUILD_FILE) and path.startswith(folders)]
    for path in (*build_files, *project.headers):
        inside = project.relative(path).lower()
        if is_generated(inside) or inside.startswith("engine/"):
            continue
        if inside.endswith(_BUILD_FILE):
            yield inside.rpartition("/")[2].removesuffix(_BUILD_FILE), path
        elif match := _MODULE_FOLDER.search(inside):
            yield match[1] or match[2], path
