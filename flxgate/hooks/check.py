"""The `flxgate-check` hook."""

import sys

from flxgate.cli import main as command_line


def main() -> int:
    return command_line.main(["check", *sys.argv[1:]])
