"""`flxgate rules`"""

import textwrap
from pathlib import Path
from typing import NamedTuple

from flxgate.checks.registry import POLICY, RULES
from flxgate.cli.console import PASSED
from flxgate.cli.indexing import open_indexer
from flxgate.phrases import printable
from flxgate.project.config import CONFIG_FILE
from flxgate.project.policy import PRESETS, preset_text
from flxgate.snapshot.locate import enclosing_tree


class Options(NamedTuple):
    """The command line of `rules`."""

    folder: Path
    preset: str | None


def run(options: Options) -> int:
    if options.preset:
        print(preset_text(options.preset), end="")
        return PASSED
    for name, rule in RULES.items():
        _print(f"{name} ({rule.usual_severity})", Why=rule.why, Mend=rule.mend)
    tree = enclosing_tree(options.folder)
    configs = {project.config.folder: project.config for project in open_indexer(tree).projects(tree)} if tree else {}
    for folder, config in configs.items():
        for policy in config.settings.policies:
            severity = dict(config.settings.severities).get(policy.id, POLICY.usual_severity)
            source = f"{folder}{CONFIG_FILE}:{policy.line}" if policy.line else "a preset"
            _print(f"{policy.id} ({severity}), from {source}", Why=policy.why)
    print(f"`flxgate rules PRESET` prints a preset to copy: {', '.join(PRESETS)}.")
    return PASSED


def _print(heading: str, **texts: str) -> None:
    print(printable(heading))
    for label, text in texts.items():
        print(textwrap.fill(printable(text), 100, initial_indent=f"  {label + ':':6}", subsequent_indent=" " * 8))
