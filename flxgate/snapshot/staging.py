"""Puts texts into the index, whatever is on the disk."""

import os
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from flxgate.snapshot.git import Git, join_paths, split_paths

_PATCH_LIFETIME_SECONDS = 3600


def stage(git: Git, texts: Mapping[str, str | None]) -> None:
    """None takes a path out."""
    if not texts:
        return
    written = {path: text for path, text in texts.items() if text is not None}
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(number)) for number in range(len(written))]
        for file, text in zip(files, written.values(), strict=True):
            file.write_bytes(text.encode("utf-8", "surrogateescape"))
        listing = "".join(f"{file.as_posix()}\n" for file in files).encode("utf-8", "surrogateescape")
        blobs = git.run("hash-object", "-w", "--no-filters", "--stdin-paths", given=listing).decode().split()
    entries = [f"0 {'0' * len(git.head)}\t{path}" for path in texts if path not in written]
    entries += [f"100644 {blob}\t{path}" for path, blob in zip(written, blobs, strict=True)]

    indexes = [git.index_file]
    # After `git commit PATH` this becomes the index, which would otherwise undo what the commit holds.
    if git.is_committing_named_paths and (git.own_dir / "index.lock").exists():
        indexes.append(git.own_dir / "index.lock")
    for index in indexes:
        environment = {"GIT_INDEX_FILE": str(index)}
        git.run("update-index", "-z", "--index-info", given=join_paths(entries), environment=environment)


def set_aside(git: Git) -> set[str]:
    """The files whose unstaged edits a hook runner has put away in a patch, to apply again afterwards.

    Staging one of them would leave that patch unable to apply, and with it every other unstaged edit.
    """
    patches = [patch for folder, pattern in _patch_places() for patch in folder.glob(pattern)]
    recent = (patch for patch in patches if patch.stat().st_mtime > time.time() - _PATCH_LIFETIME_SECONDS)
    paths: set[str] = set()
    for patch in recent if os.environ.get("PRE_COMMIT") else ():
        # One that was applied again already no longer applies, and lists nothing.
        listing = git.run("apply", "--check", "--numstat", "-z", "--", str(patch), accept=(0, 1, 128))
        paths.update(row.split("\t", 2)[-1] for row in split_paths(listing))
    return paths


def _patch_places() -> list[tuple[Path, str]]:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    prek_cache = Path(os.environ.get("LOCALAPPDATA", cache))
    return [
        (Path(os.environ.get("PRE_COMMIT_HOME") or cache / "pre-commit"), "patch*"),
        (Path(os.environ.get("PREK_HOME") or prek_cache / "prek"), "patches/*.patch"),
    ]
