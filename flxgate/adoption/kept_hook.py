"""Moves a hook that cannot take flxgate's lines, so that it still runs as it did.

Hooks go by their own name, and find files from their own folder. So it keeps its name, in a folder beside the hooks
folder that has a link to each of its old neighbours.
"""

import contextlib
import os
import shlex
from pathlib import Path

from flxgate.adoption.hook_scripts import HOOK_TYPES, belongs_to_clone
from flxgate.errors import FatalError
from flxgate.snapshot.git import Git

_SUFFIX = ".before-flxgate"
_LFS_HOOKS = ("pre-push", "post-checkout", "post-commit", "post-merge")


def keep_hook(git: Git, script: Path, hook_type: str) -> bytes:
    """Returns the shell lines that run it from its old folder."""
    folder = script.parent
    kept = folder.with_name(folder.name + _SUFFIX) / hook_type
    if os.path.lexists(kept):
        raise FatalError(f"{kept} is in the way of {script}. Delete the one that you do not need, then run this again")
    neighbours = [path.name for path in folder.iterdir() if _may_be_needed(path.name)]
    is_committed = not folder.is_relative_to(git.common_dir.resolve())
    # A link that is committed would be a text file in a teammate's clone on Windows.
    would_commit_links = is_committed and neighbours and not script.is_symlink()
    if not belongs_to_clone(git, kept) or would_commit_links or not _link(folder, kept.parent, neighbours):
        raise FatalError(
            f"{script} is not a shell script, and moving it could break it. Have it run `flxgate check`, and stop "
            "if that fails"
        )
    if not is_committed:
        # Dispatchers read this folder, which may be made later.
        _link(folder, kept.parent, [f"{hook_type}.d"])
    script.rename(kept)
    place = shlex.quote(f"/../{kept.parent.name}/{hook_type}")
    return os.fsencode(f'kept="$(cd "$(dirname "$0")" && pwd -P)"{place}\n[ ! -x "$kept" ] || exec "$kept" "$@"\n')


def _may_be_needed(name: str) -> bool:
    return name not in (*HOOK_TYPES, *_LFS_HOOKS) and not name.endswith((".sample", ".legacy", _SUFFIX))


def _link(old_folder: Path, new_folder: Path, names: list[str]) -> bool:
    """Windows allows links only in Developer Mode."""
    new_folder.mkdir(exist_ok=True)
    try:
        for name in names:
            with contextlib.suppress(FileExistsError):
                (new_folder / name).symlink_to(Path("..", old_folder.name, name), (old_folder / name).is_dir())
    except OSError:
        return False
    return True
