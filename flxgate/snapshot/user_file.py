"""One of the user's own text files, edited without disturbing a byte of the rest."""

from pathlib import Path

from flxgate.errors import FatalError
from flxgate.snapshot.worktree import is_behind_link
from flxgate.snapshot.writer import write_file


class UserFile:
    def __init__(self, root: Path, path: str) -> None:
        self._root = root
        self.path = path
        if is_behind_link(root, path):
            raise FatalError(f"{path} is a symbolic link, and flxgate follows none")
        data = (root / path).read_bytes() if (root / path).exists() else b""
        if b"\0" in data:
            raise FatalError(f"{path} is UTF-16, which git cannot read. Save it as UTF-8, then run this again")
        self.text = data.decode("utf-8", "surrogateescape")
        self._line_end = "\r\n" if "\r\n" in self.text else "\n"

    def append(self, lines: list[str]) -> None:
        if self.text and not self.text.endswith("\n"):
            self.text += self._line_end
        self.replace(len(self.text), len(self.text), lines)

    def replace(self, start: int, end: int, lines: list[str]) -> None:
        self.text = self.text[:start] + "".join(line + self._line_end for line in lines) + self.text[end:]
        try:
            write_file(self._root, self.path, self.text)
        except OSError as error:
            raise FatalError(f"could not change {self.path}: {error.strerror}") from None
