"""The file that `--html` names, for `diff`, `conflicts` and `show`."""

from pathlib import Path

from flxgate.errors import FatalError
from flxgate.project.paths import DUMP_SUFFIXES, PACKAGE_SUFFIXES


class PageFile:
    """Made before the work starts. It removes an earlier run's page, which would pass for this one's if that failed."""

    def __init__(self, folder: Path, name: str) -> None:
        self._file = folder / name
        if name.lower().endswith(PACKAGE_SUFFIXES + DUMP_SUFFIXES):
            raise FatalError(f"--html {name}: that is an asset's name. Name the page to write, such as page.html")
        if self._file.is_file():
            with self._file.open("rb") as stream:
                is_page = b"<title>flxgate" in stream.read(4096)
            if is_page:
                self._file.unlink()

    def write(self, page: str) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_bytes(page.encode())
