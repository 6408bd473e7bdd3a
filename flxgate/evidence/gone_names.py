"""Decides whether one C++ name is certainly gone.

The engine's headers are not in a repository, so a member that no header here declares may be the engine's. It is gone
if the base declared it in the same chain of classes.
"""

from typing import NamedTuple

from flxgate.evidence.code_change import CodeChange
from flxgate.index.code import Declaration
from flxgate.index.native import Answer, Chain, Owners, module_of
from flxgate.index.owners import NO_OWNERS, owners_of
from flxgate.index.project_index import ProjectIndex
from flxgate.project.paths import file_stem
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.paths import object_name
from flxgate.unreal.redirects import TYPES, Name
from flxgate.unreal.symbols import How, Site

# Any other class that is not in the repository could be a submodule's.
_ENGINE_ROOTS = frozenset(
    """
    actor pawn character actorcomponent scenecomponent userwidget animinstance dataasset primarydataasset gamemode
    gamemodebase gamestate gamestatebase gameinstance playercontroller playerstate aicontroller hud
    """.split()
)


class Gone(NamedTuple):
    """A C++ name that is no longer declared."""

    sort: str
    name: str
    owner: str
    """A member's type, or a type's module."""
    old: Answer | Declaration | None = None
    """What it was in the base, if it was there."""

    @property
    def key(self) -> tuple[str, str]:
        return self.owner, self.name


class GoneUse(NamedTuple):
    """A file that still has such a name."""

    source: str
    gone: Gone
    how: str = How.READ
    sites: tuple[Site, ...] = ()
    line: int | None = None
    is_dropped_value: bool = False
    """Whether the asset still loads and compiles, and only loses a value."""


class GoneNames:
    """Each method gives None for a name that is declared, or that could be."""

    def __init__(self, index: ProjectIndex, change: CodeChange | None) -> None:
        self._index = index
        self._change = change
        self._now = index.native
        self._types: dict[str, Gone | None] = {}

    def type(self, path: str) -> Gone | None:
        if path not in self._types:
            self._types[path] = self._type(path)
        return self._types[path]

    def entry(self, enum: str, name: str) -> Gone | None:
        declared = self._now.declaration(enum)
        if declared is None or not self._now.entry(enum, name).is_absent:
            return None
        if self._change and (old := self._change.before.entry(enum, name)).member:
            return Gone(Sort.ENTRY, old.member.name, declared.type.name, old)
        # The engine adds a last entry of its own.
        is_real = name.isidentifier() and name != "None" and not name.upper().endswith("MAX")
        return Gone(Sort.ENTRY, name, declared.type.name) if is_real else None

    def earlier_owners(self, owners: Owners, class_path: str, source: str) -> list[Owners]:
        """Where the base would look for a class's members. The change may have given a Blueprint another parent."""
        if self._change is None or owners == NO_OWNERS:
            return []
        earlier = owners_of(class_path, source, self._change.base.classes)[0]
        return [item for item in dict.fromkeys((owners, earlier)) if item != NO_OWNERS]

    def member(self, owners: Owners, earlier: Owners, name: str, sorts: tuple[Sort, ...]) -> Gone | None:
        """One that the base has under `earlier`, and that `owners` now lack."""
        now, change = self._now, self._change
        old = change.before.member(earlier, name, sorts) if change and owners.classes else Answer()
        if not (change and old.owner and old.member and (answer := now.member(owners, name, sorts)).is_absent):
            return None
        chain = now.chain(owners)
        if self._may_have_moved_out(chain, change.before.chain(earlier), sorts) or any(map(self.type, owners.paths)):
            return None
        if answer.redirect and (self.needs_second_hop(owners, answer, sorts) or not (chain.is_whole or old.redirect)):
            return None  # `bad-redirect` judges where it leads.
        is_out_of_reach = now.member(Owners((old.owner.path,)), name, sorts).member is not None
        owner = object_name(owners.classes[0]) if is_out_of_reach else old.owner.type.name
        return Gone(old.member.sort, old.member.name, owner, old)

    def needs_second_hop(self, owners: Owners, answer: Answer, sorts: tuple[Sort, ...]) -> bool:
        return answer.redirect is not None and not self._now.member(owners, answer.redirect.new.object, sorts).is_absent

    def _may_have_moved_out(self, chain: Chain, earlier: Chain, sorts: tuple[Sort, ...]) -> bool:
        """Whether it could now be in a parent that is not in the repository, or whose header was not read."""
        has_unseen_interface = chain.has_outside_interfaces and bool(self._now.code.failures)
        has_unseen_change = bool(self._change and self._change.has_other_submodules and chain.roots - _ENGINE_ROOTS)
        return (
            not chain.roots <= earlier.roots or has_unseen_change or (has_unseen_interface and Sort.FUNCTION in sorts)
        )

    def _type(self, path: str) -> Gone | None:
        now, change = self._now, self._change
        current = now.current(path)
        name, module = object_name(current), module_of(current)
        if not module or now.code.header_of(name, module):
            return None
        old = change.before.declaration(path) if change else None
        is_deleted_with_module = change and old and current == path and self._is_deleted(old, change)
        if module.lower() not in now.code.module_names and not is_deleted_with_module:
            return None
        # A header that was not read may declare it, unless it was elsewhere and that header has not changed.
        unread = set(now.code.unread_in(module))
        if unread and not (change and old and unread.isdisjoint(change.headers) and not change.has_other_submodules):
            return None
        # A redirect for instances alone may be all that is needed, and one that needs a second hop has its own finding.
        redirects = now.redirects.matching(Name.of(current), TYPES)
        if any(item.is_instance_only for item in redirects) or (current != path and now.declaration(current)):
            return None
        return Gone(old.type.sort if old else "type", name, f"the module {module}", old)

    def _is_deleted(self, old: Declaration, change: CodeChange) -> bool:
        """False if its module may only have become a submodule, or a plugin from a store."""
        plugins = (path for path in change.base.project.plugins if old.header.startswith(path[: path.rfind("/") + 1]))
        installed = self._index.project.described.installed_plugins
        return not (change.has_other_submodules or any(file_stem(path).lower() in installed for path in plugins))
