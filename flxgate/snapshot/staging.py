"""Puts texts into the index, whatever is on the disk."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from flxgate.snapshot.git import Git, join_lines, join_paths


def stage(git: Git, texts: Mapping[str, str | None]) -> None:
    """None takes a path out."""
    if not texts:
        return
    written = {path: text.encode("utf-8", "surrogateescape") for path, text in texts.items() if text is not None}
    entries = [f"0 {'0' * len(git.head)}\t{path}" for path in texts if path not in written]
    entries += [f"100644 {blob}\t{path}" for path, blob in _stored(git, written).items()]

    indexes = [git.index_file]
    # After `git commit PATH` this becomes the index, which would otherwise undo what the commit holds.
    if git.is_committing_named_paths and (git.own_dir / "index.lock").exists():
        indexes.append(git.own_dir / "index.lock")
    for index in indexes:
        environment = {"GIT_INDEX_FILE": str(index)}
        git.run("update-index", "-z", "--index-info", given=join_paths(entries), environment=environment)
        refresh_index(git, environment)


def refresh_index(git: Git, environment: dict[str, str] | None = None) -> None:
    """An entry that was put in by its id has no size or time, so `git merge --abort` takes its file for edited."""
    git.run("update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh", environment=environment)


def _stored(git: Git, contents: dict[str, bytes]) -> dict[str, str]:
    """Each one's blob, after any filter such as LFS's that `git add` would put it through."""
    filtered = {
        path for path, [name] in git.attributes(contents, "filter").items() if name not in ("unspecified", "unset")
    }
    on_disk = [
        path for path in filtered if (git.root / path).is_file() and (git.root / path).read_bytes() == contents[path]
    ]
    # One process can filter many files only if they are in their places.
    blobs = dict(zip(on_disk, _hash_files(git, [git.root / path for path in on_disk]), strict=True))
    for path in filtered.difference(on_disk):
        blobs[path] = git.line("hash-object", "-w", "--stdin", f"--path={path}", given=contents[path])

    plain = [path for path in contents if path not in filtered]
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, str(number)) for number in range(len(plain))]
        for file, path in zip(files, plain, strict=True):
            file.write_bytes(contents[path])
        return blobs | dict(zip(plain, _hash_files(git, files, "--no-filters"), strict=True))


def _hash_files(git: Git, files: list[Path], *options: str) -> list[str]:
    names = (file.relative_to(git.root) if file.is_relative_to(git.root) else file for file in files)
    listing = join_lines(name.as_posix() for name in names)
    return git.run("hash-object", "-w", *options, "--stdin-paths", given=listing).decode().split() if files else []
