"""Which of a project's files a change can affect.

An LFS pointer hides what its package needs, so for those the committed exports are searched instead.
"""

import re
from collections.abc import Iterable, Iterator

from flxgate.analysis.project import ProjectAnalysis
from flxgate.analysis.results import BLUEPRINT, DATA, REDIRECTOR, SELECTION
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.export_names import DETAILS, untagged
from flxgate.project.layout import DUMP_SUFFIXES, PACKAGE_SUFFIXES, file_stem
from flxgate.snapshot.changes import Changes
from flxgate.unreal.paths import class_label, object_name

_SETS_UP_PROJECTS = (CONFIG_FILE, BASELINE_FILE, ".uproject", ".uplugin", ".gitignore")


def affected_files(analysis: ProjectAnalysis, changes: Changes) -> set[str]:
    return _Scope(analysis, changes).files()


def _asset_name(reference: str) -> str:
    return class_label(object_name(reference)).lower()


class _Scope:
    def __init__(self, analysis: ProjectAnalysis, changes: Changes) -> None:
        self.analysis = analysis
        self.project = project = analysis.project
        self.changes = changes
        self.touched = {path for path in changes.touched if path.startswith(project.folder)}
        self.folders = analysis.committed.blueprint_folders()
        # A studio's JSON records no source, so its asset is known by name.
        named = {file_stem(path).lower(): path for path in project.room_exports}
        stems = ((path, file_stem(path).lower()) for path in (*analysis.failures, *analysis.jobs))
        self.rooms = {path: named[stem] for path, stem in stems if stem in named} | analysis.committed.room_files()
        self.members = {project.folder + text.source: text for text in analysis.committed.texts.values() if text.source}

    def files(self) -> set[str]:
        analysis, project = self.analysis, self.project
        if any(path.endswith(_SETS_UP_PROJECTS) for path in self.changes.touched):
            sources = (*analysis.jobs, *analysis.surveys, *self.folders, *self.rooms)
            return {*self.touched, *sources, *project.room_exports, *project.other_room_files, *project.geometry}

        assets = [path for path in self.touched if path.lower().endswith(PACKAGE_SUFFIXES + DUMP_SUFFIXES)]
        names = self._with_heirs({name for path in assets for name in self._names_of(path)})
        files = {*self.touched, *self._users(names), *self._namesakes(names | set(self._names_of_touched_exports()))}
        if self._may_change_every_room(assets, names):
            files |= {*self.rooms, *project.room_exports, *project.other_room_files}
            files |= {source for source in analysis.jobs if not self._is_blueprint(source)}
        return files

    def _is_blueprint(self, source: str) -> bool:
        survey = self.analysis.surveys.get(source)
        return survey is None or survey.kind == BLUEPRINT

    def _names_of(self, path: str) -> Iterator[str]:
        yield file_stem(path).lower()
        if survey := self.analysis.surveys.get(path):
            yield survey.name.lower() or file_stem(path).lower()
        may_be_copied_nodes = survey.kind == SELECTION if survey else path.lower().endswith(DUMP_SUFFIXES)
        if may_be_copied_nodes and "/" in path:
            yield path.split("/")[-2].lower()
        if path in self.folders:
            yield untagged(self.folders[path]).lower()

    def _names_of_touched_exports(self) -> Iterator[str]:
        for folder in (self.project.blueprint_folder, self.project.room_folder):
            for path in self.touched:
                if path.lower().startswith(f"{folder.lower()}/"):
                    name = path[len(folder) + 1 :].partition("/")[0].removesuffix(".json")
                    yield untagged(name).lower()

    def _parents(self) -> dict[str, str]:
        """By name, what each Blueprint derives from and what each redirector leads to."""
        parents = {source: text.parent for source, text in self.members.items()}
        surveys = self.analysis.surveys.items()
        parents |= {path: survey.parent for path, survey in surveys if survey.kind in (BLUEPRINT, REDIRECTOR)}
        return {path: _asset_name(parent) for path, parent in parents.items()}

    def _with_heirs(self, names: set[str]) -> set[str]:
        parents = self._parents()
        while heirs := {name for path in parents if parents[path] in names for name in self._names_of(path)} - names:
            names |= heirs
        return names

    def _namesakes(self, names: set[str]) -> Iterator[str]:
        """They share export names, or are each other's dumps."""
        yield from (source for source, job in self.analysis.jobs.items() if job.name.lower() in names)
        yield from (path for path in self.analysis.failures if file_stem(path).lower() in names)
        exported = (*self.folders.items(), *((source, file_stem(path)) for source, path in self.rooms.items()))
        yield from (source for source, name in exported if untagged(name).lower() in names)

    def _users(self, names: set[str]) -> Iterator[str]:
        analysis = self.analysis
        for path, survey in analysis.surveys.items():
            if any(package.rpartition("/")[2].lower() in names for package in survey.imports):
                yield path
        yield from (source for source, job in analysis.jobs.items() if self._imports_any(job.files, names))
        for source, text in self.members.items():
            if any(name.lower() in names for name in text.labels_from):
                yield source
        if not names:
            return
        # An export writes other characters as underscores.
        spellings = (re.sub(r"[\W_]+", r"[\\W_]+", name) for name in sorted(names))
        mention = re.compile(rf"(?<![^\W_])(?:{'|'.join(spellings)})(?![^\W_])", re.IGNORECASE)
        for source, path in self._searchable_exports():
            if mention.search(analysis.committed.text_if_readable(path) or ""):
                yield source

    def _imports_any(self, files: Iterable[str], names: set[str]) -> bool:
        surveys = self.analysis.surveys
        return any(
            _asset_name(package) in names for path in files if path in surveys for package in surveys[path].imports
        )

    def _searchable_exports(self) -> Iterator[tuple[str, str]]:
        """Every room's, as a room does not import its level, and those of Blueprints that cannot be read."""
        yield from self.rooms.items()
        unread = {name: source for source, name in self.folders.items() if source in self.analysis.failures}
        start = len(self.project.blueprint_folder) + 1
        for path in self.project.blueprint_exports:
            folder, _, file = path[start:].partition("/")
            if folder in unread and not file.startswith(f"{DETAILS}/"):
                yield unread[folder], path

    def _may_change_every_room(self, assets: list[str], names: set[str]) -> bool:
        """A room's JSON does not name its class, its settings asset or the redirectors on the way to them."""
        settings = {*self.project.headers, *self.project.ini_files, *self.changes.deleted} & self.touched
        if any(path.lower().endswith((".h", ".ini")) for path in settings) or self._has_room_class(names):
            return True
        # Readable rooms tell what they need by their imports.
        if not any(source in self.analysis.failures for source in self.rooms):
            return False
        data = {path for path, survey in self.analysis.surveys.items() if survey.kind == DATA} - self.rooms.keys()
        return any(path in self.changes.deleted or path in data for path in assets)

    def _has_room_class(self, names: set[str]) -> bool:
        parents = {file_stem(path).lower(): parent for path, parent in self._parents().items()}
        ancestors = set(names)
        while further := {parents[name] for name in ancestors if name in parents} - ancestors:
            ancestors |= further
        return any(map(self.analysis.room_settings.classes.get, ancestors))
