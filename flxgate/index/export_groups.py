"""Decides which assets are exported, of the kinds that not every project exports."""

from functools import cached_property

from flxgate.index.catalogue import Catalogue
from flxgate.index.records import Survey
from flxgate.project.export_folders import OWN_CLASSES
from flxgate.project.modules import module_files
from flxgate.unreal.paths import is_native, package_name


class ExportGroups:
    """The groups that one project exports: those of `exports.also`, and the instances of its own classes."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue

    def include(self, path: str, survey: Survey) -> bool:
        if survey.group != OWN_CLASSES:
            return survey.group in self._catalogue.project.config.settings.also_exported
        catalogue = self._catalogue
        package = package_name(catalogue.redirects.path(survey.class_path))
        if not is_native(package):
            return bool(catalogue.mounts.possible_location(package, catalogue.mounts.home(path)))
        # A module that was never added must not change what a committed file exports.
        is_tracked = self.modules.get(package.rpartition("/")[2].lower())
        return is_tracked is not None and (is_tracked or path in catalogue.untracked)

    @cached_property
    def modules(self) -> dict[str, bool]:
        """By the name of each of the project's C++ modules, whether git has any of its files."""
        modules: dict[str, bool] = {}
        for name, path in module_files(self._catalogue.project):
            modules[name] = modules.get(name, False) or path not in self._catalogue.untracked
        return modules
