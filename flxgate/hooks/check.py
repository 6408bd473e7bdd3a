"""The `flxgate-check` hook."""

import sys

from flxgate.adoption import probe
from flxgate.cli import main as command_line
from flxgate.cli.console import FAILED


def main(arguments: list[str] | None = None) -> int:
    if probe.is_asked():
        print(probe.ANSWER)
        return FAILED
    return command_line.main(["check", *(sys.argv[1:] if arguments is None else arguments)])
