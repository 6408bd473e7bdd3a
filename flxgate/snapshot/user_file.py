"""One of the user's own text files, edited without disturbing a byte of the rest."""

from collections.abc import Collection
from pathlib import Path

from flxgate.errors import FatalError
from flxgate.snapshot.links import is_behind_link
from flxgate.snapshot.writer import write_file


class UserFile:
    """A file such as `.gitignore`, which may not exist yet. Each change is saved at once, with the file's line ends."""

    def __init__(self, root: Path, path: str) -> None:
        self._root = root
        self.path = path
        if is_behind_link(root, path):
            raise FatalError(f"{path} is a symbolic link, and flxgate follows none")
        data = (root / path).read_bytes() if (root / path).exists() else b""
        if b"\0" in data:
            raise FatalError(f"{path} is UTF-16, which git cannot read. Save it as UTF-8, then run this again")
        self.text = data.decode("utf-8", "surrogateescape")
        self.line_end = "\r\n" if "\r\n" in self.text else "\n"

    def append(self, lines: list[str]) -> None:
        last_line_end = self.line_end if self.text and not self.text.endswith("\n") else ""
        self.save(self.text + last_line_end + "".join(line + self.line_end for line in lines))

    def append_section(self, heading: str, lines: list[str]) -> bool:
        """Adds lines under a comment, unless the last paragraph has them already. Returns whether it did."""
        last_paragraph = self.text.rpartition(self.line_end * 2)[2].splitlines()
        if heading not in last_paragraph and lines:
            self.append(["", heading, *lines] if self.text else [heading, *lines])
        elif lines and last_paragraph[-len(lines) :] != lines:
            self.append(lines)
        else:
            return False
        return True

    def remove_from_section(self, heading: str, unwanted: Collection[str]) -> None:
        """A section runs from its heading to the next empty line or comment."""
        kept = []
        is_inside = False
        for line in self.text.splitlines(keepends=True):
            bare = line.strip().removeprefix("\ufeff")
            if not bare or bare.startswith("#"):
                is_inside = bare == heading
            if not (is_inside and bare in unwanted):
                kept.append(line)
        self.save("".join(kept))

    def save(self, text: str) -> None:
        try:
            write_file(self._root, self.path, text)
        except OSError as error:
            raise FatalError(f"could not change {self.path}: {error.strerror}") from None
        self.text = text
