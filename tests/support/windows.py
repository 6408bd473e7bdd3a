"""What differs between Windows and POSIX. Elsewhere than on Windows, its features have stand-ins."""

import contextlib
import errno
import os
from types import SimpleNamespace

import pytest

IS_WINDOWS = os.name == "nt"


def posix_only(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {reason}")


def make_symlink(link, target):
    with contextlib.suppress(OSError):
        link.symlink_to(target, (link.parent / target).is_dir())
    if not link.is_symlink():  # Wine makes none, and does not say so.
        pytest.skip("symbolic links cannot be made here")


@contextlib.contextmanager
def held_open(file):
    """As by a program that lets no other change it. The stand-in refuses with the codes that Windows gives."""
    if IS_WINDOWS:
        import _winapi

        share_reading = 1
        handle = _winapi.CreateFile(str(file), _winapi.GENERIC_READ, share_reading, 0, _winapi.OPEN_EXISTING, 0, 0)
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)
        return

    def refusing(function, code):
        def refuse(*arguments, **options):
            if str(file) not in map(str, arguments):
                return function(*arguments, **options)
            error = PermissionError(errno.EACCES, "Access is denied", str(arguments[0]))
            error.winerror = code
            raise error

        return refuse

    with pytest.MonkeyPatch.context() as patch:
        for owner, name, code in ((os, "replace", 5), (os, "rename", 32), (os, "unlink", 32)):
            patch.setattr(owner, name, refusing(getattr(owner, name), code))
        patch.setattr(type(file), "write_bytes", refusing(type(file).write_bytes, None))
        yield


def move_behind_junction(folder, target, monkeypatch):
    """The stand-in is a symbolic link that Python, though not git, describes as it does a junction."""
    folder.rename(target)
    if IS_WINDOWS:
        import _winapi

        try:
            return _winapi.CreateJunction(str(target), str(folder))
        except OSError:
            pytest.skip("junctions cannot be made here")
    folder.symlink_to(target)
    lstat, islink, rmdir = os.lstat, os.path.islink, os.rmdir

    def tagged(path, **options):
        status = lstat(path, **options)
        return SimpleNamespace(st_mode=status.st_mode, st_reparse_tag=0xA0000003) if is_it(path) else status

    def is_it(path):
        return str(path) == str(folder)

    monkeypatch.setattr(os, "lstat", tagged)
    monkeypatch.setattr(os.path, "islink", lambda path: not is_it(path) and islink(path))
    monkeypatch.setattr(os, "rmdir", lambda path, **options: (os.unlink if is_it(path) else rmdir)(path, **options))
    return None
