"""The driver with which `git diff` shows assets as text. It is each clone's choice, as it also spoils patches."""

import shlex
from collections.abc import Iterator

from flxgate.adoption.clone_settings import HUNK_HEADINGS, PYTHON, change_settings, is_switched_on, setting
from flxgate.snapshot.git import Git
from flxgate.snapshot.user_file import UserFile

_CHOSEN, _COMMAND, _HEADINGS = "flxgate.diffDriver", "diff.flxgate.textconv", "diff.flxgate.xfuncname"
_ARGUMENTS = " -P -m flxgate show --textconv --"
ATTRIBUTE_LINES = ["*.uasset diff=flxgate", "*.umap diff=flxgate"]
_HEADING = "# flxgate: `init --diff-driver` shows assets as text in this clone's diffs."


def has_diff_driver(git: Git) -> bool:
    return is_switched_on(git, _CHOSEN)


def set_diff_driver(git: Git, is_wanted: bool | None) -> Iterator[str]:
    """None keeps the choice that was made before."""
    if is_wanted is None:
        is_wanted = has_diff_driver(git)
    yield from _add(git) if is_wanted else _remove(git)


def _add(git: Git) -> Iterator[str]:
    command = shlex.quote(PYTHON) + _ARGUMENTS
    yield from change_settings(git, {_CHOSEN: "true", _COMMAND: command, _HEADINGS: HUNK_HEADINGS})
    file = _clone_attributes(git)
    if _HEADING not in file.text:
        file.append_section(_HEADING, ATTRIBUTE_LINES)
        yield "`git diff` now shows assets as text. For a patch that restores them, use `--binary --no-textconv`."


def _remove(git: Git) -> Iterator[str]:
    command = setting(git, _COMMAND)
    # A driver of this name that runs something else is the user's own.
    driver = [_COMMAND, _HEADINGS] if command.endswith(_ARGUMENTS) else []
    yield from change_settings(git, dict.fromkeys([_CHOSEN, *driver], ""))
    file = _clone_attributes(git)
    if _HEADING in file.text:
        file.remove_from_section(_HEADING, [_HEADING, *ATTRIBUTE_LINES])
        yield "Took the diff driver out of this clone's own attributes."


def _clone_attributes(git: Git) -> UserFile:
    return UserFile((git.common_dir / "info").resolve(), "attributes")
