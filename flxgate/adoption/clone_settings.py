"""flxgate's settings in the clone's own git config, which is never committed."""

import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from flxgate.project.export_names import HEADING_WORDS
from flxgate.snapshot.git import Git

PYTHON = Path(sys.executable).as_posix()
HUNK_HEADINGS = f"^(({'|'.join(HEADING_WORDS)}) .*)"
_STAGE = "flxgate.stage"


def configure_git(git: Git) -> Iterator[str]:
    yield from change_settings(git, {"flxgate.python": PYTHON, "diff.flxgate-export.xfuncname": HUNK_HEADINGS})


def choose_staging(git: Git, is_wanted: bool) -> Iterator[str]:
    yield from change_settings(git, {_STAGE: "true" if is_wanted else ""})


def wants_staging(git: Git) -> bool:
    return is_switched_on(git, _STAGE)


def is_switched_on(git: Git, name: str) -> bool:
    return git.line("config", "--local", "--type=bool", "--get", name) == "true"


def setting(git: Git, name: str) -> str:
    return git.line("config", "--local", "--get", name)


def change_settings(git: Git, settings: Mapping[str, str]) -> Iterator[str]:
    """An empty value removes the setting."""
    changed = {name: value for name, value in settings.items() if setting(git, name) != value}
    for name, value in changed.items():
        git.run("config", "--local", *(["--replace-all", name, value] if value else ["--unset-all", name]))
    if added := [name for name, value in changed.items() if value]:
        yield f"Set {', '.join(added)} in this clone's git config."
    if removed := [name for name, value in changed.items() if not value]:
        yield f"Removed {', '.join(removed)} from this clone's git config."
