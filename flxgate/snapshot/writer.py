"""Changes files in the working tree, so that each is always either its old self or its new one."""

import contextlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from flxgate.snapshot.links import is_behind_link, is_junction
from flxgate.snapshot.refusals import READ_ONLY, is_read_only, why_refused

_TEMPORARY = re.compile(r"(?:^|/)\.flxgate-[0-9a-f]{12}\.tmp$")
_ATTEMPTS = 3


def replace_file(file: Path, data: bytes) -> None:
    # Another flxgate, such as the watcher, may take the temporary file for a leftover and remove it.
    with _explaining(file):
        for _ in range(_ATTEMPTS - 1):
            with contextlib.suppress(FileNotFoundError):
                return _replace(file, data)
        return _replace(file, data)


@contextlib.contextmanager
def _explaining(file: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise PermissionError(error.errno, why_refused(file, error), str(file)) from None


def _replace(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    temporary = file.with_name(f".flxgate-{os.urandom(6).hex()}.tmp")
    try:
        with open(temporary, "xb") as stream:
            stream.write(data)
        with contextlib.suppress(FileNotFoundError):
            temporary.chmod(stat.S_IMODE(file.stat().st_mode))
        os.replace(temporary, file)
    finally:
        delete_even_if_read_only(temporary)


def replace_even_if_read_only(file: Path, data: bytes) -> None:
    """It stays read-only: that is how Git LFS stops an edit by someone who does not hold the file's lock."""
    if not is_read_only(file):
        return replace_file(file, data)
    mode = stat.S_IMODE(file.stat().st_mode)
    file.chmod(mode | stat.S_IWUSR)  # Windows replaces no such file.
    try:
        return replace_file(file, data)
    finally:
        file.chmod(mode)


def delete_even_if_read_only(file: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        if is_read_only(file) and not file.is_symlink():  # Windows deletes no such file.
            file.chmod(stat.S_IRUSR | stat.S_IWUSR)
        file.unlink()


def remove_leftovers(root: Path, paths: Iterable[str]) -> None:
    """Removes the temporary files, among these, of a run that was killed while writing."""
    for path in paths:
        if path.endswith(".tmp") and _TEMPORARY.search(path):
            with contextlib.suppress(OSError):
                _changeable(root, path).unlink()


def write_file(root: Path, path: str, text: str) -> None:
    replace_file(_changeable(root, path), text.encode("utf-8", "surrogateescape"))


def remove_file(root: Path, path: str, top_folder: str) -> None:
    """Also removes the folders below `top_folder` that this leaves empty."""
    file = _changeable(root, path)
    with _explaining(file):
        file.unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        for folder in file.parents[: path.count("/") - top_folder.count("/") - 1]:
            if is_junction(folder):  # Windows would remove it, however full.
                break
            folder.rmdir()


def _changeable(root: Path, path: str) -> Path:
    file = root / path
    if is_behind_link(root, path):
        raise PermissionError(0, "it is a symbolic link, or lies behind one")
    if is_read_only(file):
        raise PermissionError(0, READ_ONLY)
    return file
