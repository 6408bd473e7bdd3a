"""The git index: all that a commit would hold."""

from collections.abc import Collection
from enum import IntEnum
from itertools import repeat

from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.stored import StoredFiles

# The empty blob under SHA-1 and SHA-256.
_EMPTY_BLOBS = (
    "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
)


class Stage(IntEnum):
    """The versions of a file that the index holds while it is in conflict."""

    BASE = 1
    OURS = 2
    THEIRS = 3


class Index(StoredFiles):
    """The files that are staged, whether or not they have changed."""

    def __init__(self, git: Git, stage: Stage | None = None, settled: Collection[str] = ()) -> None:
        """With a stage, each file in conflict is that version of itself, or is absent if it has none.

        Those in `settled` are read as one of their versions, whichever it is.
        """
        listing = git.run("ls-files", "-z", "--stage")
        rows = map(str.partition, split_paths(listing), repeat("\t"))
        if stage is None:
            entries = {path: entry for entry, _, path in rows}
        else:
            entries = {path: f"{entry[:-1]}0" for entry, _, path in rows if int(entry[-1]) in (0, stage)}
        entries |= {path: f"{entries[path][:-1]}0" for path in settled if path in entries}
        if any(blob.encode() in listing for blob in _EMPTY_BLOBS):
            for path in _intended(git):
                entries.pop(path, None)
        super().__init__(git, entries)


def _intended(git: Git) -> set[str]:
    """What `git add -N` listed as empty, and a commit leaves out."""

    def kept(option: str) -> set[str]:
        command = ("diff-index", "--cached", "-z", "--name-only", "--no-renames", "--diff-filter=d")
        return set(split_paths(git.run(*command, option, git.head, "--")))

    visible = kept("--ita-visible-in-index")
    return visible and visible - kept("--ita-invisible-in-index")
