"""`flxgate deps`"""

from pathlib import Path
from typing import NamedTuple

from flxgate.cli.page_file import PageFile
from flxgate.cli.queries import answer, open_workspace
from flxgate.reports.deps import deps_json, deps_text
from flxgate.uses.deps import deps_of


class Options(NamedTuple):
    """The command line of `deps`."""

    folder: Path
    asset: str
    soft: bool
    format: str
    html: str | None


def run(options: Options) -> int:
    page = PageFile(options.folder, options.html) if options.html else None
    with open_workspace(options.folder) as workspace:
        path, resolver = workspace.asset(options.asset)
        deps = deps_of(path, resolver.index, is_soft=options.soft)
    if page:
        from flxgate.reports.size_map import size_map_page

        page.write(size_map_page(deps))
    return answer(deps_json(deps) if options.format == "json" else deps_text(deps), deps.failures, options.format)
