"""The failures that a user can act on."""

PARENT_LOOP = "its parent classes form a loop. Restore the Blueprint that was reparented"


class FatalError(Exception):
    """The command cannot run at all: bad usage, bad config or no base to compare with."""


class ReadError(Exception):
    """One file cannot be read. It becomes one finding, and the run goes on."""

    rule = "unreadable"

    def __init__(self, cause: str, line: int | None = None, *, mend: str = "") -> None:
        """`mend` is a sentence for a reader that knows better than the usual advice for that type of file."""
        super().__init__(f"{cause}. {mend}" if mend else cause)
        self.cause = cause
        self.line = line
        self.mend = mend


class UnsupportedError(ReadError):
    """A sound package of a kind that holds nothing flxgate can read."""

    rule = "unsupported-asset"


class LfsMissingError(ReadError):
    """Git LFS has the file's pointer but not its content."""

    rule = "lfs-missing"

    def __init__(self) -> None:
        super().__init__("only its Git LFS pointer is here")


class DependencyError(Exception):
    """A source's exports depend on another file, which cannot be read."""

    def __init__(self, path: str, cause: ReadError) -> None:
        super().__init__(f"it needs {path}: {cause}")
        self.path = path
        self.cause = cause
