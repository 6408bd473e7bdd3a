"""The command line. Each subcommand is imported only when it is run, as a hook starts on every commit."""

import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from flxgate.cli.console import run_command


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command(lambda: _dispatch(**_options(list(sys.argv[1:] if arguments is None else arguments))))


def _options(arguments: list[str]) -> dict[str, Any]:
    # This is what the hook runs. It has nothing to parse, and setting the parser up is slow.
    if arguments == ["check"]:
        return {"command": "check", "folders": []}
    from flxgate.cli.parser import parse

    return vars(parse(arguments))


def _dispatch(command: str, folders: list[str], **options: Any) -> int:
    module = importlib.import_module(f"flxgate.cli.{command.replace('-', '_')}")
    status: int = module.run(module.Options(folder=Path(*folders).resolve(), **options))
    return status
