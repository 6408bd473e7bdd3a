"""Sorts a snapshot's files into projects, and by the part that each plays."""

import re
from collections.abc import Iterator

from flxgate import limits
from flxgate.errors import FatalError, ReadError
from flxgate.project.config import CONFIG_FILE, Config
from flxgate.snapshot.base import Snapshot, refuse_conflicts
from flxgate.snapshot.cache import Cache, FileMemo

PACKAGE_SUFFIXES = (".uasset", ".umap")
DUMP_SUFFIXES = (".t3d", ".copy")
USD_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
GEOMETRY_FOLDER = "Content/UsdAssets/Rooms/"

# Inside Content these are ordinary names.
_GENERATED = re.compile(r"(?:(?!content/)[^/]+/)*?(?:saved|intermediate|binaries|deriveddatacache)/")
_ROLES = {**dict.fromkeys(PACKAGE_SUFFIXES, "packages"), **dict.fromkeys(DUMP_SUFFIXES, "dumps"), ".uplugin": "plugins"}


class Project:
    def __init__(self, folder: str, config: Config, descriptor: str = "") -> None:
        self.folder = folder
        """Empty, or ends with a slash."""
        self.config = config
        self.descriptor = descriptor
        self.blueprint_folder = folder + config.blueprint_folder
        self.room_folder = folder + config.room_folder
        self.packages: list[str] = []
        self.dumps: list[str] = []
        self.plugins: list[str] = []
        self.headers: list[str] = []
        self.ini_files: list[str] = []
        self.geometry: list[str] = []
        self.blueprint_exports: list[str] = []
        self.room_exports: list[str] = []
        self.other_room_files: list[str] = []

    @property
    def sources(self) -> list[str]:
        return [*self.packages, *self.dumps]

    @property
    def files(self) -> Iterator[str]:
        """All that a check may read."""
        for files in (self.sources, self.headers, self.ini_files, self.geometry):
            yield from files
        yield from (*self.blueprint_exports, *self.room_exports, *self.other_room_files)

    def relative(self, path: str) -> str:
        return path[len(self.folder) :]

    def ini_file(self, name: str) -> str | None:
        """One of the project's own, not a plugin's."""
        return next((path for path in self.ini_files if self.relative(path).lower() == f"config/{name.lower()}"), None)

    def files_by_suffix(self, folder: str) -> dict[str, list[str]]:
        """For one of the project's folders, the list that a file with each suffix belongs in."""
        inside = self.relative(folder).lower()
        lists: dict[str, list[str]] = {}
        if not is_generated(inside):
            lists = {suffix: getattr(self, role) for suffix, role in _ROLES.items()}
            if "/source/" in f"/{inside}":
                lists[".h"] = self.headers
            if f"/{inside}".endswith("/config/"):
                lists[".ini"] = self.ini_files
            if inside.startswith(GEOMETRY_FOLDER.lower()):
                lists.update(dict.fromkeys(USD_SUFFIXES, self.geometry))
        if inside.startswith(f"{self.config.blueprint_folder.lower()}/"):
            lists[".txt"] = self.blueprint_exports
        if inside.startswith(f"{self.config.room_folder.lower()}/"):
            lists[".json"] = self.room_exports
        elif self.config.room_json:
            lists[".json"] = self.other_room_files
        return lists


def find_projects(snapshot: Snapshot, cache: Cache) -> list[Project]:
    memo = FileMemo(snapshot, cache, "configs")
    projects = {
        folder: Project(folder, _config_for(folder, snapshot, memo), descriptor)
        for folder, descriptor in _project_folders(snapshot).items()
    }
    for project in projects.values():
        snapshot.include_ignored(project.blueprint_folder)
        snapshot.include_ignored(project.room_folder)

    folders: dict[str, dict[str, list[str]]] = {}
    for path in snapshot.paths:
        folder = path[: path.rfind("/") + 1]
        lists = folders.get(folder)
        if lists is None:
            owner = next((projects[above] for above in folders_above(path) if above in projects), None)
            lists = folders[folder] = owner.files_by_suffix(folder) if owner else {}
        files = lists.get(path[path.rfind(".") :].lower())
        if files is not None:
            files.append(path)
    for project in projects.values():
        _apply_patterns(project)
        snapshot.prepare(project.files)
    return [project for project in projects.values() if not project.config.excluded.match(project.descriptor)]


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, each with its closing slash, down to the root's empty name."""
    end = len(path)
    while end > 0:
        end = path.rfind("/", 0, end)
        yield path[: end + 1]


def is_generated(path: str) -> bool:
    """Whether a path from a project's folder leads into one that Unreal fills."""
    return bool(_GENERATED.match(path.lower()))


def file_stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]


def _project_folders(snapshot: Snapshot) -> dict[str, str]:
    descriptors = sorted((path for path in snapshot.paths if path[-9:].lower() == ".uproject"), key=len)
    folders: dict[str, str] = {}
    for descriptor in descriptors:
        outer = next((above for above in folders_above(descriptor) if above in folders), None)
        if outer is None or not is_generated(descriptor[len(outer) :]):
            folders.setdefault(next(folders_above(descriptor)), descriptor)
    return dict(sorted(folders.items())) or {"": ""}


def _config_for(project_folder: str, snapshot: Snapshot, memo: FileMemo) -> Config:
    for folder in folders_above(project_folder + CONFIG_FILE):
        path = folder + CONFIG_FILE
        if path in snapshot.paths:
            return Config(memo.recall(path, lambda found: _read_config(found, snapshot)), folder)
        if (misnamed := f"{folder}.flxgate.yml") in snapshot.paths:
            raise FatalError(f"{misnamed} is not read under that name. Rename it to {CONFIG_FILE}")
    return Config()


def _read_config(path: str, snapshot: Snapshot) -> dict[str, object]:
    from flxgate.project.config_file import parse_config

    try:
        return parse_config(refuse_conflicts(snapshot.read_text(path, limits.SETTINGS_FILE_BYTES)))
    except ReadError as error:
        raise FatalError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from None


def _apply_patterns(project: Project) -> None:
    config = project.config
    project.other_room_files = list(filter(config.room_json.match, project.other_room_files))
    if config.excluded:
        for files in (
            project.packages,
            project.dumps,
            project.geometry,
            project.room_exports,
            project.other_room_files,
        ):
            files[:] = [path for path in files if not config.excluded.match(path)]
