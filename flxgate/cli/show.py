"""`flxgate show`"""

import json
import sys
from argparse import Namespace
from pathlib import Path

from flxgate.analysis.single_file import Shown, read_single_file
from flxgate.cli.console import FAILED, PASSED
from flxgate.errors import DependencyError, FatalError, ReadError
from flxgate.reports.asset_text import asset_text
from flxgate.reports.wording import printable


def run(options: Namespace) -> int:
    file: Path = options.folder / options.file
    if not file.is_file():
        raise FatalError(f"{options.file}: there is no such file")
    try:
        shown: Shown = read_single_file(file, options.folder, properties_only=options.json)
    except (ReadError, DependencyError, FatalError) as error:
        if options.textconv:  # A failure would end the whole of `git diff`.
            print(printable(f"flxgate did not read this file: {error}."))
            return PASSED
        if isinstance(error, FatalError):
            raise
        line = f":{error.line}" if isinstance(error, ReadError) and error.line else ""
        print(printable(f"{options.file}{line}: not read: {error}."), file=sys.stderr)
        return FAILED
    if options.json:
        print(json.dumps(shown.properties, indent=2, ensure_ascii=False))
    else:
        sys.stdout.write(asset_text(shown, for_diff=options.textconv))
    return PASSED
