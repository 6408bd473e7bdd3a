"""What reading a file gives. It is plain data, so that the cache and worker processes can carry it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from flxgate.errors import Failure
from flxgate.geometry.verdicts import Measured
from flxgate.kinds.facts import Facts
from flxgate.unreal.symbols import Reference, Site, Symbols

if TYPE_CHECKING:
    from flxgate.graphs.model import Graph, Node


class Part(IntEnum):
    """The part that a file plays in finding other files."""

    ASSET = 0
    COPIED_NODES = 1
    DEFINITION = 2
    """A Blueprint enum or struct, which other assets may name without a path."""
    REDIRECTOR = 3
    UNRELATED = 4
    """A `.copy` file that is no dump."""
    FOLDER = 5
    """A folder of a level's outliner, whose label the exports of its actors show."""
    TABLE = 6


class Survey(NamedTuple):
    """What a package's header, or a dump, says about it. Of a texture or a mesh, nothing more is read."""

    part: Part = Part.ASSET
    class_path: str = ""
    imports: tuple[str, ...] = ()
    """The packages that it cannot load without, less the engine's."""
    soft_imports: tuple[str, ...] = ()
    """The other packages that it names, and loads only when they are asked for."""
    kind: str = ""
    """The name of the exported kind that it may be."""
    sure_folder: str = ""
    """The key of that kind's export folder, if the kind is certain."""
    group: str = ""
    """The group of exports that it belongs to, which a project may or may not want."""
    parent: str = ""
    """A Blueprint's parent class, or where a redirector leads."""
    name: str = ""
    """For a dump, its asset's name."""
    package: str = ""
    """The package that a dump says it was made from."""
    engine: int = 0
    """The oldest editor that opens it, as 100 times the major version plus the minor. Zero if it does not say."""
    editor_imports: tuple[str, ...] = ()
    """Those of both that only the editor uses, as for a preview or the documents that were last open."""
    references: tuple[Reference, ...] = ()
    """The C++ types that may be the project's, the gameplay tags and the rows."""
    stranger: str = ""
    """The name of the asset that it holds, if that is not its file's."""
    size: int = 0
    """Of a package, in bytes."""

    @property
    def packages(self) -> tuple[object, ...]:
        """All that says which packages it needs, and how."""
        return self.part, self.class_path, self.parent, self.imports, self.soft_imports, self.editor_imports


class Source(NamedTuple):
    """Something that is read in full."""

    path: str
    """A file, or the folder of a Blueprint's copied nodes."""
    name: str
    files: tuple[str, ...]
    original: str = ""
    """For a dump that gives no exports of its own, the file to compare it with."""
    is_group_exported: bool = False
    """Whether the project exports its survey's group."""


class NodeFault(NamedTuple):
    """What a rule on one graph objects to."""

    node: Node
    message: str
    """It follows the node's name."""
    subject: str = ""
    parts: tuple[str, ...] = ()
    """Each thing that is at fault, if there can be several."""


class Inspection(NamedTuple):
    """A rule on one graph. It is run while the graph is at hand, and what it finds is cached."""

    rule: str
    inspect: Callable[[Graph], Iterable[NodeFault]]


class Remark(NamedTuple):
    """A NodeFault, as the cache keeps it."""

    rule: str
    site: Site
    message: str
    subject: str
    parts: tuple[str, ...]


class Reading(NamedTuple):
    """What reading a source in full gives."""

    exports: dict[str, dict[str, str]]
    """By the export folder's key, the digest of each of the source's files there."""
    facts: Facts = Facts()
    symbols: Symbols = Symbols()
    remarks: tuple[Remark, ...] = ()
    differences: tuple[str, ...] = ()
    """Between a dump and its original."""


class Lookup(NamedTuple):
    """A reference that was followed while reading a source."""

    reference: str
    referrer: str
    found: str | None


class Outcome(NamedTuple):
    """A source's reading, with all that it rests on."""

    reading: Reading | None
    """None if the source, or something that its exports depend on, could not be read."""
    lookups: list[Lookup]
    has_used_settings: bool
    failures: list[Failure]


class Geometry(NamedTuple):
    """A project's USD files, by path."""

    measured: dict[str, Measured]
    failures: dict[str, Failure]
    """By the file that was held up, which is not always the file at fault."""
