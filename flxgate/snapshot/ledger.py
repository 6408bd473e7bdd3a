"""Tells which files flxgate may replace or delete, because nothing would be lost."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from flxgate.errors import ReadError
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.changes import commits_being_joined
from flxgate.snapshot.index import Stage
from flxgate.snapshot.stored import Commit, StoredFiles
from flxgate.snapshot.writer import replace_file

# The index may still hold an earlier export than the disk does.
_VERSIONS_OF_A_FILE = 8
_MOST_FILES_THAT_ARE_GONE = 20_000


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()[:20]


class Ledger:
    """The digests of the exports that flxgate wrote in this clone. Without it, flxgate only deletes less."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def is_expendable(self, path: str) -> bool:
        """Whether the file is just as flxgate wrote it, or as a commit has it."""
        digest = _digest_in(self._snapshot, path)
        return digest is not None and (
            digest in self._written.get(path, ()) or any(_digest_in(commit, path) == digest for commit in self._commits)
        )

    def keep_copy(self, path: str) -> Path:
        """Saves a file that is about to be replaced, and gives the copy's place."""
        with self._snapshot.open(path) as stream:
            data = stream.read()
        copy = self._folder / "replaced" / hashlib.sha256(data).hexdigest()[:12] / path.rpartition("/")[2]
        replace_file(copy, data)
        return copy

    def record(self, digests: Mapping[str, str]) -> None:
        written = self._written
        news = {path: digest for path, digest in digests.items() if digest not in written.get(path, ())}
        if not news:
            return
        for path, digest in news.items():
            written[path] = [digest, *written.pop(path, [])][:_VERSIONS_OF_A_FILE]
        gone = [path for path in written if path not in self._snapshot.paths and path not in digests]
        for path in gone[:-_MOST_FILES_THAT_ARE_GONE]:
            del written[path]
        with contextlib.suppress(OSError):
            replace_file(self._folder / "written.json", json.dumps(written).encode())

    @cached_property
    def _folder(self) -> Path:
        if git := self._snapshot.git:
            return git.own_dir / "flxgate-exports"
        from platformdirs import user_state_path

        return user_state_path("flxgate") / hashlib.sha256(os.fsencode(self._snapshot.root)).hexdigest()[:16]

    @cached_property
    def _written(self) -> dict[str, list[str]]:
        try:
            return {
                path: list(digests)
                for path, digests in json.loads((self._folder / "written.json").read_bytes()).items()
            }
        except (OSError, ValueError, AttributeError, TypeError):
            return {}

    @cached_property
    def _commits(self) -> list[Snapshot]:
        """And the sides of any conflict, which are from commits too."""
        from flxgate.snapshot.conflict import conflicted_files

        if (git := self._snapshot.git) is None:
            return []
        files = conflicted_files(git)
        sides = ({path: files[path][stage] for path in files if stage in files[path]} for stage in Stage)
        commits = (Commit(git, revision) for revision in (git.head, *commits_being_joined(git)))
        return [*commits, *(StoredFiles(git, entries) for entries in sides)]


def _digest_in(snapshot: Snapshot, path: str) -> str | None:
    try:
        return text_digest(snapshot.read_text(path, errors="replace")) if path in snapshot.paths else None
    except ReadError:
        return None
