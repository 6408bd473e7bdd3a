"""What the cook takes: its roots, all that they reach, and what it must leave out."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from flxgate.index import readers
from flxgate.index.records import Part
from flxgate.names.ancestry import Ancestry
from flxgate.names.resolver import Resolver
from flxgate.phrases import located
from flxgate.project.paths import folder_of, is_map, is_package, location_of
from flxgate.shipping.loads import Loads, map_of_external
from flxgate.shipping.plugins import Loading, Plugins
from flxgate.unreal.cook_settings import CookSettings, Scan
from flxgate.unreal.paths import is_native, module_of, package_name
from flxgate.unreal.symbols import How, Reference, Sort
from flxgate.walks import reached_from

_LABEL = "/Script/Engine.PrimaryAssetLabel"
_WHILE_DEVELOPING = (
    "developmentalwayscook",
    "developmentalwaysproductionnevercook",
    "developmentalwaysproductionunknowncook",
)
_NOT_IN_PRODUCTION = (
    "developmentcook",
    "productionnevercook",
    "developmentalwayscook",
    "developmentalwaysproductionnevercook",
)


class Reason(NamedTuple):
    """The setting, or the line of C++, that has a say in whether a package is cooked."""

    what: str
    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.what} at {located(self.file, self.line)}" if self.file else self.what


class Cook:
    """One version of a project, cooked with no maps named on the command line."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._index = resolver.index
        self.loads = Loads.of(resolver.index)
        self.settings: dict[str, CookSettings] = resolver.index.cook_settings

    @cached_property
    def plugins(self) -> Plugins:
        return Plugins(self._index)

    @cached_property
    def ancestry(self) -> Ancestry:
        return Ancestry(self._resolver)

    @cached_property
    def packages(self) -> list[str]:
        project = self._index.project
        return [*project.packages, *(path for path in project.unjudged if is_package(path))]

    @property
    def leaves_anything_out(self) -> bool:
        return bool(self._never_folders or self._never_scans)

    def never_cooked(self, path: str) -> Reason | None:
        lowered = path.lower()
        if found := next((reason for folder, reason in self._never_folders if lowered.startswith(folder)), None):
            return found
        return next((reason for scan, reason in self._never_scans if self.is_scanned(path, scan)), None)

    def may_be_never_cooked(self, path: str) -> bool:
        """By its place alone, for a package whose class may not be known here."""
        folders = (folder for folder, _ in self._never_folders)
        return path.lower().startswith(tuple(folders)) or any(
            self._is_in_scan(path, scan) for scan, _ in self._never_scans
        )

    def is_for_the_editor(self, path: str) -> bool:
        """Whether its class, or its Blueprint's, is one that only the editor has, so that the cook passes over it."""
        return self.is_editor_utility(path) or any(
            self.plugins.modules.get(module.lower()) for module in self.modules_of(path)
        )

    def is_editor_utility(self, path: str) -> bool:
        engines = (module for module in self.modules_of(path) if module.lower() not in self.plugins.modules)
        is_built_on_editor = any(self.plugins.loading_of(module).loading is Loading.EDITOR for module in engines)
        return is_built_on_editor or self.plugins.is_for_the_editor(path)

    def modules_of(self, path: str) -> list[str]:
        """Those of the C++ classes that an asset is, or that its Blueprint derives from."""
        survey = self._index.surveys.get(path)
        if survey is None or survey.part is Part.REDIRECTOR:
            return []
        chain = self._resolver.chain(survey.parent or survey.class_path, path)
        classes = [*(item.path for item in chain.types if item.type.sort is Sort.CLASS), *chain.roots]
        is_utility = "Utility" in survey.class_path or not survey.parent
        return [module_of(item) for item in (*classes, survey.class_path if is_utility else "") if is_native(item)]

    @cached_property
    def chosen(self) -> dict[str, Reason]:
        """The roots that someone has listed. With none, the cook takes everything."""
        roots: dict[str, Reason] = {}
        listed = [(file, entry) for file, item in self.settings.items() for entry in item.maps]
        if not any(entry.key == "MapsToCook" for _, entry in listed):
            listed += ((file, entry) for file, item in self.settings.items() for entry in item.all_maps)
        for file, entry in listed:
            roots.setdefault(self.map_named(entry.path, file) or entry.path, Reason(entry.key, file, entry.line))
        for file, item in self.settings.items():
            for entry in item.always:
                folder, reason = self._folder(entry.path), Reason(entry.key, file, entry.line)
                inside = (path for path in self.packages if folder and path.lower().startswith(folder))
                roots |= {path: reason for path in inside if path not in roots and not is_map(path)}
            for scan in (scan for scan in item.scans if self._is_always_cooked(scan.rule) and not scan.is_editor_only):
                reason = Reason(f"the rule for the primary asset type {scan.type}", file, scan.line)
                roots |= {path: reason for path in self.packages if path not in roots and self.is_scanned(path, scan)}
        return dict(self._labelled()) | roots

    @cached_property
    def takes_everything(self) -> Reason | None:
        if file := next((file for file, item in self.settings.items() if "bcookall" in item.flags), None):
            return Reason("bCookAll", file)
        return None if self.chosen else Reason("the cook of everything, as no map or folder is listed")

    @cached_property
    def roots(self) -> dict[str, Reason]:
        """Those that are taken whether or not everything is."""
        roots = {path: reason for path, reason in self._at_start() if path} | self.chosen
        return {
            path: reason
            for path, reason in roots.items()
            if path in self._index.snapshot.paths and self._may_ship(path)
        }

    @cached_property
    def needed(self) -> dict[str, str]:
        """By each package that the roots reach, the one before it."""
        return reached_from(self.roots, self._edges)

    @cached_property
    def shipped(self) -> dict[str, str]:
        """Likewise, with all else that the cook takes."""
        if not self.takes_everything:
            return self.needed
        only_maps = any("bcookmapsonly" in item.flags for item in self.settings.values())
        taken = (path for path in self.packages if is_map(path) or not (only_maps or map_of_external(path)))
        return reached_from(filter(self._may_ship, taken), self._edges) | self.needed

    def map_named(self, name: str, source: str) -> str:
        """The file of a map that is given by its path or its short name."""
        reference = Reference(Sort.MAP, How.OPEN, name)
        return self._resolver.resolve(reference, source).file

    def is_scanned(self, path: str, scan: Scan) -> bool:
        survey = self._index.surveys.get(path)
        if survey is None or not self._is_in_scan(path, scan):
            return False
        is_level = is_map(path)
        own = self.ancestry.named(survey.class_path if is_level else survey.parent or survey.class_path, path)
        base = self.ancestry.named(scan.base_class or "Object", path)
        # The engine's own classes of asset are not all known, and hardly any derives from another.
        is_plain = survey.class_path.startswith("/Script/Engine.") and (is_level or not survey.parent)
        descends = self.ancestry.descends(own, base)
        return base.key == path or bool(descends) or (descends is None and not is_plain)

    def _is_in_scan(self, path: str, scan: Scan) -> bool:
        location = self._index.catalogue.mounts.location
        folders = tuple(filter(None, map(self._folder, scan.folders)))
        assets = (location(package_name(asset)).lower() for asset in scan.assets)
        return path.lower().startswith(folders) or location_of(path) in assets

    def _edges(self, path: str) -> list[str]:
        return list(filter(self._may_ship, self.loads.in_game(path)))

    def _may_ship(self, path: str) -> bool:
        return not (self.plugins.is_off(path) or self.never_cooked(path) or self.is_for_the_editor(path))

    def _at_start(self) -> Iterator[tuple[str, Reason]]:
        declarations, resolve = self._resolver.declarations, self._index.catalogue.resolve
        folders = tuple(self._folder(entry.path) for item in self.settings.values() for entry in item.cue_folders)
        for cue in (item for item in declarations.blueprints if item.type.cue):
            if cue.file.lower().startswith(tuple(filter(None, folders)) or ""):
                yield cue.file, Reason(f"the gameplay cue {cue.type.cue}")
        for file, symbols in declarations.strings.items():
            for item in symbols.references:
                if item.name in symbols.found_at_start:
                    yield resolve(item.name, file) or "", Reason("a constructor's finder", file, item.sites[0].line)
        for file, item_settings in self.settings.items():
            yield from (
                (resolve(entry.path, file) or "", Reason(entry.key, file, entry.line)) for entry in item_settings.starts
            )

    def _labelled(self) -> Iterator[tuple[str, Reason]]:
        labels = [path for path, survey in self._index.surveys.items() if survey.class_path == _LABEL]
        for label, (rule, takes_folder) in self._index.store.read(readers.LABEL, labels).items():
            if self._is_always_cooked(rule):
                folder = folder_of(label)
                inside = (path for path in self.packages if takes_folder and path.startswith(folder) and path != label)
                yield from ((path, Reason("the label", label)) for path in (*inside, *self.loads.of_any_kind(label)))

    def _is_always_cooked(self, rule: str) -> bool:
        return rule == "alwayscook" or (rule in _WHILE_DEVELOPING and not self._is_production)

    @cached_property
    def _is_production(self) -> bool:
        return any("bonlycookproductionassets" in item.flags for item in self.settings.values())

    @cached_property
    def _never_folders(self) -> list[tuple[str, Reason]]:
        entries = ((file, entry) for file, item in self.settings.items() for entry in item.never)
        return [
            (folder, Reason(entry.key, file, entry.line))
            for file, entry in entries
            if (folder := self._folder(entry.path))
        ]

    @cached_property
    def _never_scans(self) -> list[tuple[Scan, Reason]]:
        return [
            (scan, Reason(f"the rule for the primary asset type {scan.type}", file, scan.line))
            for file, item in self.settings.items()
            for scan in item.scans
            if scan.rule == "nevercook" or (scan.rule in _NOT_IN_PRODUCTION and self._is_production)
        ]

    def _folder(self, path: str) -> str:
        """As a setting gives it, to its place in lower case. Empty if it is not here."""
        return self._index.catalogue.mounts.start_of(f"{path}/" if path.startswith("/") else f"/Game/{path}/")
