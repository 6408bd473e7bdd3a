"""The file that `--html` names, for `diff`, `conflicts` and `show`."""

from pathlib import Path

from flxgate.errors import FatalError
from flxgate.project.paths import is_asset

PAGE_SIGNS = (b'content="flxgate"', b"<title>flxgate")


class PageFile:
    """Made before the work starts. It removes an earlier run's page, which would pass for this one's if that failed."""

    def __init__(self, folder: Path, name: str) -> None:
        self._file = folder / name
        if is_asset(name):
            raise FatalError(f"--html {name}: that is an asset's name. Name the page to write, such as page.html")
        if opens_with_any(self._file, PAGE_SIGNS):
            self._file.unlink()

    def write(self, page: str) -> None:
        save(self._file, page)


def opens_with_any(file: Path, signs: tuple[bytes, ...]) -> bool:
    """Whether one of the signs is near its start."""
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        start = stream.read(4096)
    return any(sign in start for sign in signs)


def save(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
