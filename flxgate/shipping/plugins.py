"""Which plugins a project has switched on, and where each of its modules is loaded."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from flxgate.index import readers
from flxgate.index.project_index import ProjectIndex
from flxgate.project.descriptor import Descriptor
from flxgate.project.paths import file_stem, folder_of
from flxgate.unreal.engine import engine_plugins, is_editors
from flxgate.walks import reached_from

_EDITOR_TYPES = ("editor", "editornocommandlet", "editorandprogram")
_UNCOOKED_TYPES = ("uncookedonly", "developer")


class Lack(Enum):
    """Why a plugin, or its content, is not there."""

    SWITCHED_OFF = auto()
    OFF_BY_DEFAULT = auto()
    NO_CONTENT = auto()
    NOT_ENABLED = auto()
    """It is one of the engine's that is off until something turns it on."""


class Unavailable(NamedTuple):
    """A plugin that assets cannot use, and the setting that says so."""

    name: str
    lack: Lack
    file: str
    line: int | None = None
    folder: str | None = None
    """For one of the repository's."""


class Loading(Enum):
    """Where a module is loaded."""

    EVERYWHERE = auto()
    UNCOOKED = auto()
    """In the editor and in standalone play, but not in the packaged game."""
    EDITOR = auto()


class ModuleLoading(NamedTuple):
    """Where a module is loaded, and the setting that says so."""

    name: str
    loading: Loading
    type: str = ""
    file: str = ""
    line: int | None = None


class Plugins:
    """One version of a project. Plugins and modules go by their names in lower case."""

    def __init__(self, index: ProjectIndex) -> None:
        self._index = index
        self._project = index.project
        described = index.store.read(readers.DESCRIPTOR, sorted(index.project.plugins))
        self._own = {file_stem(path).lower(): (path, item) for path, item in described.items()}

    @cached_property
    def modules(self) -> dict[str, ModuleLoading]:
        """Those of the repository that the packaged game does not have."""
        found = {}
        for path, described in self._descriptors():
            for name, kind, line in described.modules:
                if kind.lower() in (*_EDITOR_TYPES, *_UNCOOKED_TYPES):
                    loading = Loading.EDITOR if kind.lower() in _EDITOR_TYPES else Loading.UNCOOKED
                    found[name.lower()] = ModuleLoading(name, loading, kind, path, line)
        # A module may be listed once for each kind of platform.
        everywhere = (item for _, described in self._descriptors() for item in described.modules)
        for item in everywhere:
            if item.type.lower() not in (*_EDITOR_TYPES, *_UNCOOKED_TYPES):
                found.pop(item.name.lower(), None)
        return found

    @property
    def own_names(self) -> set[str]:
        return set(self._own)

    @property
    def listed_modules(self) -> set[str]:
        return {item.name.lower() for _, described in self._descriptors() for item in described.modules}

    def loading_of(self, module: str) -> ModuleLoading:
        usual = Loading.EDITOR if is_editors(module) else Loading.EVERYWHERE
        return self.modules.get(module.lower()) or ModuleLoading(module, usual)

    def is_for_the_editor(self, path: str) -> bool:
        """Whether a file is in a plugin that has modules, none of which the game loads."""
        return path.startswith(self._editor_folders)

    def is_off(self, path: str) -> bool:
        """Whether a file is in a plugin whose content is not mounted."""
        return path.startswith(self._off_folders)

    def of_module(self, module: str) -> Unavailable | None:
        found = self.unavailable.get(self._by_module.get(module.lower(), module.lower()))
        return found if found and found.lack is not Lack.NO_CONTENT else None

    @cached_property
    def enabled(self) -> set[str]:
        """Those that the project or a default turns on, and all that those depend on."""
        listed = {item.name.lower(): item.is_on for item in self._project.described.plugins}
        defaults = (name for name, (_, item) in self._own.items() if self._is_on_by_default(item))
        return set(reached_from((name for name in (*listed, *defaults) if listed.get(name, True)), self._dependencies))

    @cached_property
    def unknown(self) -> list[str]:
        """Those that are on, and whose own dependencies cannot be seen."""
        return sorted(self.enabled - self._own.keys() - engine_plugins().keys())

    @cached_property
    def unavailable(self) -> dict[str, Unavailable]:
        project, found = self._project, {}
        if project.described.failure or not (project.descriptor or project.plugins):
            return {}
        if len(self._own) == len(project.plugins):  # One that was not read may turn any on.
            for name, plugin in engine_plugins().items():
                if plugin.is_off and name not in self._own:
                    found[name] = Unavailable(plugin.name, Lack.NOT_ENABLED, project.descriptor or min(project.plugins))
            for name, (path, described) in self._own.items():
                if (flag := described.flag("EnabledByDefault")) and not flag.is_on:
                    found[name] = Unavailable(file_stem(path), Lack.OFF_BY_DEFAULT, path, flag.line, folder_of(path))
            for switch in (item for item in project.described.plugins if not item.is_on):
                folder = folder_of(self._own[switch.name.lower()][0]) if switch.name.lower() in self._own else None
                found[switch.name.lower()] = Unavailable(
                    switch.name, Lack.SWITCHED_OFF, project.descriptor, switch.line, folder
                )
        found = {
            name: item
            for name, item in found.items()
            if name not in self.enabled and name not in self._named_by_targets
        }
        for name, (path, described) in self._own.items():
            flag = described.flag("CanContainContent")
            if name not in found and not (flag and flag.is_on):
                found[name] = Unavailable(
                    file_stem(path), Lack.NO_CONTENT, path, flag.line if flag else None, folder_of(path)
                )
        return found

    def _is_on_by_default(self, described: Descriptor) -> bool:
        default, is_feature = described.flag("EnabledByDefault"), described.flag("ExplicitlyLoaded")
        # A plugin's own repository is for projects that turn it on, and a game turns its features on in code.
        return default is None or default.is_on or not self._project.descriptor or bool(is_feature and is_feature.is_on)

    def _dependencies(self, name: str) -> set[str]:
        if name in self._own:
            return {item.name.lower() for item in self._own[name][1].plugins if item.is_on}
        return set(engine_plugins()[name].turns_on) if name in engine_plugins() else set()

    def _descriptors(self) -> Iterator[tuple[str, Descriptor]]:
        yield self._project.descriptor, self._project.described
        yield from self._own.values()

    @cached_property
    def _named_by_targets(self) -> set[str]:
        targets = sorted(path for path in self._project.build_rules if path.lower().endswith(".target.cs"))
        return {name for names in self._index.store.read(readers.TARGET_PLUGINS, targets).values() for name in names}

    @cached_property
    def _by_module(self) -> dict[str, str]:
        engines = {module: name for name, plugin in engine_plugins().items() for module in plugin.modules}
        own = {item.name.lower(): name for name, (_, described) in self._own.items() for item in described.modules}
        return engines | {item.name.lower(): "" for item in self._project.described.modules} | own

    @cached_property
    def _editor_folders(self) -> tuple[str, ...]:
        plugins = ((path, item.modules) for path, item in self._own.values() if item.modules)
        return tuple(
            folder_of(path) for path, modules in plugins if all(item.name.lower() in self.modules for item in modules)
        )

    @cached_property
    def _off_folders(self) -> tuple[str, ...]:
        return tuple(f"{item.folder}Content/" for item in self.unavailable.values() if item.folder is not None)
