"""What the resolver can say of a reference."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from flxgate.names.declarations import Declared
from flxgate.unreal.redirects import Redirect
from flxgate.unreal.symbols import Member


class State(Enum):
    """The four answers."""

    FOUND = auto()
    REDIRECTED = auto()
    MISSING = auto()
    UNKNOWN = auto()


class Why(StrEnum):
    """Why a name that no file here declares may still exist."""

    ENGINE = "the engine may declare it"
    PARENT = "a C++ class here derives from one that is not here"
    ELSEWHERE = "it may be in a plugin or a module that is not here"
    SUBMODULE = "it may be in a submodule"
    UNREAD = "a file that may declare it was not read"
    EXCLUDED = "the config excludes the place where it belongs"
    GENERATED = "the Blueprint compiler may generate it"
    NO_OWNER = "what it belongs to is not known"
    REDIRECTED = "a redirect may lead to a member of the engine's"
    ACCOUNTED_FOR = "the project says that it is elsewhere, or was removed on purpose"


class Gap(NamedTuple):
    """A place that flxgate cannot see into."""

    why: Why
    name: str = ""
    """The class, the file or the folder."""


NO_GAPS: frozenset[Gap] = frozenset()


class Chain(NamedTuple):
    """A type, with all its parents and interfaces."""

    types: tuple[Declared, ...] = ()
    gaps: frozenset[Gap] = NO_GAPS
    """Where its parents leave what can be seen."""
    interface_gaps: frozenset[Gap] = NO_GAPS
    """Likewise for its interfaces, which have only functions."""
    roots: tuple[str, ...] = ()
    """The ancestors whose declarations are not at hand, each by its path or its bare name."""
    interface_roots: tuple[str, ...] = ()


class Resolution(NamedTuple):
    """Where a reference leads."""

    name: str
    """What was looked for in the end, after any redirect."""
    file: str = ""
    """The one that declares it. Empty if none here does."""
    gaps: frozenset[Gap] = NO_GAPS
    """Where else such a name could be. A name that was found has these too, to compare a later version's with."""
    redirect: Redirect | None = None
    owner: Declared | None = None
    member: Member | None = None
    chain: Chain = Chain()
    """For a member, the types that it was looked for in."""
    location: str = ""
    """For a package, where its file should be, without the suffix."""
    redirectors: tuple[str, ...] = ()
    """The files that led there."""

    @property
    def state(self) -> State:
        if self.file:
            return State.REDIRECTED if self.redirect or self.redirectors else State.FOUND
        return State.UNKNOWN if self.gaps else State.MISSING
