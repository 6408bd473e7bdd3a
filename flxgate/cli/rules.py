"""`flxgate rules`"""

import textwrap
from pathlib import Path
from typing import NamedTuple

from flxgate.checks.registry import RULES
from flxgate.cli.console import PASSED


class Options(NamedTuple):
    """The command line of `rules`."""

    folder: Path


def run(options: Options) -> int:
    for name, rule in RULES.items():
        print(f"{name} ({rule.usual_severity})")
        for label, text in (("Why", rule.why), ("Mend", rule.mend)):
            print(textwrap.fill(text, 100, initial_indent=f"  {label + ':':6}", subsequent_indent=" " * 8))
    return PASSED
