"""Puts texts into the index, whatever is on the disk."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from flxgate.snapshot.git import Git, join_paths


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
