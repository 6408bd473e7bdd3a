"""Tells a conflicted file that is as git left it from one that somebody has worked on."""

import os
import re
from pathlib import Path

from flxgate import limits
from flxgate.snapshot.conflict import Entries
from flxgate.snapshot.git import Git
from flxgate.snapshot.index import Stage

_MARKER = re.compile(rb"(?:<{7,}|\|{7,}|>{7,})(?: .*)?|={7,}")
_ARGUMENTS_OF_MERGE_FILE = (Stage.OURS, Stage.BASE, Stage.THEIRS)
# `git merge-file` gives the number of conflicts as its status, and 255 for a file that is no text.
_ANY_OUTCOME = (*range(128), 255)


def is_as_git_left_it(git: Git, path: str, entries: Entries) -> bool:
    """Whether git could make the file on the disk again. Settling one hunk is work, though it types nothing."""
    file = git.root / path
    if not file.exists():
        return True
    if not (file.is_file() and os.access(file, os.R_OK)):
        return False
    # As `git add` would store it, so that LFS and line ends are no difference.
    stored = {git.line("hash-object", *options, "--", path) for options in ((), ("--no-filters",))}
    if any(entry.split()[1] in stored for entry in entries.values()):
        return True
    if file.stat().st_size > limits.TEXT_FILE_BYTES or b"<<<<<<<" not in (text := file.read_bytes()):
        return False
    # Newer gits record what a merge wrote. It can differ from what `git merge-file` makes of the same versions.
    if text.splitlines() == git.run("cat-file", "blob", f"AUTO_MERGE:{path}", accept=(0, 128)).splitlines():
        return True
    versions = {stage: git.run("cat-file", "blob", entry.split()[1]) for stage, entry in entries.items()}
    ours, base, theirs = _sides(text)
    ours_again, _, theirs_again = _sides(_merged(git, versions))
    return (ours, theirs) == (ours_again, theirs_again) and set(base) <= set(versions.get(Stage.BASE, b"").splitlines())


def _merged(git: Git, versions: dict[Stage, bytes]) -> bytes:
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, stage.name) for stage in _ARGUMENTS_OF_MERGE_FILE]
        for file, stage in zip(files, _ARGUMENTS_OF_MERGE_FILE, strict=True):
            file.write_bytes(versions.get(stage, b""))
        return git.run("merge-file", "--stdout", *map(str, files), accept=_ANY_OUTCOME)


def _sides(text: bytes) -> tuple[list[bytes], list[bytes], list[bytes]]:
    """The text with our side of each hunk, any lines of the base that the hunks show, and the text with theirs.

    Neither side depends on the style of the markers, or on where git chose to put them.
    """
    ours: list[bytes] = []
    base: list[bytes] = []
    theirs: list[bytes] = []
    after = {b"<": [ours], b"|": [base], b"=": [theirs], b">": [ours, theirs]}
    takers = after[b">"]
    for line in text.splitlines():
        if _MARKER.fullmatch(line):
            takers = after[line[:1]]
        else:
            for taker in takers:
                taker.append(line)
    return ours, base, theirs
