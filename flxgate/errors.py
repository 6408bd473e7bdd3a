"""The failures that a user can act on."""

from typing import NamedTuple


class FatalError(Exception):
    """The command cannot run at all: bad usage, bad config or no base to compare with."""


class Pointer(NamedTuple):
    """What Git LFS commits in place of a file: the SHA-256 and the size of its content."""

    oid: str
    size: int


class Failure(NamedTuple):
    """Why a file was not read: a ReadError as plain data, which a worker can hand back and the cache can keep."""

    path: str
    rule: str
    cause: str
    mend: str = ""
    line: int | None = None
    pointer: Pointer | None = None
    """Set if all that is wrong is that Git LFS lacks the content. It has a `mend` only if fetching is no use."""

    @property
    def explanation(self) -> str:
        return f"{self.cause}. {self.mend}" if self.mend else self.cause


class ReadError(Exception):
    """One file cannot be read. It becomes one finding, and the run goes on."""

    rule = "unreadable"
    pointer: Pointer | None = None

    def __init__(self, cause: str, line: int | None = None, *, mend: str = "") -> None:
        """`mend` is a sentence for a reader that knows better than the usual advice for that type of file."""
        super().__init__(f"{cause}. {mend}" if mend else cause)
        self.cause = cause
        self.line = line
        self.mend = mend

    def of(self, path: str) -> Failure:
        return Failure(path, self.rule, self.cause, self.mend, self.line, self.pointer)


class UnsupportedError(ReadError):
    """A sound package of a kind that holds nothing flxgate can read."""

    rule = "unsupported-asset"


class LfsMissingError(ReadError):
    """Git LFS has the file's pointer but not its content."""

    rule = "lfs-missing"

    def __init__(self, pointer: Pointer) -> None:
        super().__init__("only its Git LFS pointer is here")
        self.pointer = pointer


class NeverPushedError(LfsMissingError):
    """The remote was asked for the content, and answered that it has none."""

    def __init__(self, pointer: Pointer) -> None:
        mend = f"Whoever committed it must run `git lfs push --object-id origin {pointer.oid}`"
        ReadError.__init__(self, "the Git LFS remote does not have its content", mend=mend)
        self.pointer = pointer


class ParentLoopError(ReadError):
    """A Blueprint is its own ancestor, as a merge of two reparentings can make it."""

    def __init__(self) -> None:
        super().__init__("its parent classes form a loop", mend="Restore the Blueprint that was reparented")


class DependencyError(Exception):
    """A source's exports depend on another file, which cannot be read."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(f"it needs {failure.path}: {failure.explanation}")
        self.failure = failure
