"""The C++ modules that a project has the source of."""

import re
from collections.abc import Iterator

from flxgate.project.paths import RULES_SUFFIX
from flxgate.project.project import Project

# A module's folder has the module's name. It holds Public, Private or Classes, or else it is directly under Source.
_MODULE_FOLDER = re.compile(r"(?:^|/)source/(?:(?:[^/]+/)*?([^/]+)/(?:public|private|classes)/|([^/]+)/)")


def module_files(project: Project) -> Iterator[tuple[str, str]]:
    """The lower-case name of a module, with each file that shows it to be the project's or one of its plugins'."""
    for path in (*project.build_rules, *project.headers):
        inside = project.relative(path).lower()
        if inside.startswith("engine/"):
            continue
        if inside.endswith(RULES_SUFFIX):
            yield inside.rpartition("/")[2].removesuffix(RULES_SUFFIX), path
        elif inside.endswith(".h") and (match := _MODULE_FOLDER.search(inside)):
            yield match[1] or match[2], path
