"""`flxgate why`"""

from pathlib import Path
from typing import NamedTuple

from flxgate.cli.queries import answer, open_workspace
from flxgate.reports.why import why_json, why_text
from flxgate.uses.why import why


class Options(NamedTuple):
    """The command line of `why`."""

    folder: Path
    asset: str
    start: str | None
    format: str


def run(options: Options) -> int:
    with open_workspace(options.folder) as workspace:
        path, resolver = workspace.asset(options.asset)
        start, resolver = ("", resolver) if options.start is None else workspace.asset(options.start)
        found = why(path, start, resolver)
    return answer(why_json(found) if options.format == "json" else why_text(found), found.failures, options.format)
