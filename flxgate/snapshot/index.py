"""The git index: all that a commit would hold."""

from collections.abc import Collection
from enum import IntEnum
from itertools import repeat

from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.stored import StoredFiles

RAW_DIFF = ("-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=dirty")
"""Has a git command list each file that differs, with its mode and id on both sides."""

# The empty blob under SHA-1 and SHA-256.
_EMPTY_BLOBS = (
    b"e69de29bb2d1d6434b8b29ae775ad8c2e48c5391",
    b"473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813",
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
        listing, self.diff_with_head = git.run_together(
            ("ls-files", "-z", "--stage"), staged_diff(git.head, with_intended=True)
        )
        rows = map(str.partition, split_paths(listing), repeat("\t"))
        if stage is None:
            entries = {path: entry for entry, _, path in rows}
        else:
            entries = {path: f"{entry[:-1]}0" for entry, _, path in rows if int(entry[-1]) in (0, stage)}
        entries |= {path: f"{entries[path][:-1]}0" for path in settled if path in entries}
        # `git add -N` lists a file as empty, and a commit leaves it out. A second diff tells it from a real empty one.
        if any(blob in self.diff_with_head for blob in _EMPTY_BLOBS):
            with_intended, self.diff_with_head = self.diff_with_head, git.run(*staged_diff(git.head))
            for path in _saved_in(with_intended) - _saved_in(self.diff_with_head):
                entries.pop(path, None)
        super().__init__(git, entries)


def staged_diff(commit: str, *, with_intended: bool = False) -> tuple[str, ...]:
    """The git command that compares the index with a commit."""
    intended = "--ita-visible-in-index" if with_intended else "--ita-invisible-in-index"
    return "diff-index", "--cached", intended, *RAW_DIFF, commit, "--"


def _saved_in(diff: bytes) -> set[str]:
    """The files that it adds or changes."""
    fields = split_paths(diff)
    return {path for row, path in zip(fields[::2], fields[1::2], strict=True) if not row.endswith("D")}
