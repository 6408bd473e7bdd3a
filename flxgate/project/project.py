"""One Unreal project's files, by the part that each plays."""

from collections.abc import Iterator

from flxgate.project.config import Config
from flxgate.project.descriptor import Descriptor
from flxgate.project.export_folders import ROOMS, ExportFolder
from flxgate.project.paths import (
    DUMP_SUFFIXES,
    GEOMETRY_FOLDER,
    PACKAGE_SUFFIXES,
    USD_SUFFIXES,
    folders_above,
    is_generated,
)


class Project:
    """A folder with a `.uproject`, or the root of a repository that has none."""

    def __init__(self, folder: str, config: Config, descriptor: str = "", described: Descriptor | None = None) -> None:
        self.folder = folder
        """Empty, or ends with a slash."""
        self.config = config
        self.descriptor = descriptor
        self.described = described or Descriptor()
        self.outside_plugins: dict[str, Config] = {}
        """By folder, the plugins beside the project that are judged with it, each with the config nearest to it."""
        self.unjudged: list[str] = []
        """Sources that are excluded or another project's. They are read only for the sake of those that need them."""
        self.export_folders = {item: folder + place for item, place in config.export_folders.items()}
        self.packages: list[str] = []
        self.dumps: list[str] = []
        self.plugins: list[str] = []
        self.headers: list[str] = []
        self.other_code: list[str] = []
        self.build_rules: list[str] = []
        self.ini_files: list[str] = []
        self.deeper_ini_files: list[str] = []
        """Those in a folder below Config, such as a platform's or the gameplay tags'."""
        self.geometry: list[str] = []
        self.exports: dict[ExportFolder, list[str]] = {item: [] for item in self.export_folders}
        """The files in each export folder that have the suffix of its exports."""
        self.other_room_files: list[str] = []
        self._export_places = [
            (f"{place.lower()}/", item.suffix, self.exports[item]) for item, place in config.export_folders.items()
        ]

    @property
    def sources(self) -> list[str]:
        return [*self.packages, *self.dumps]

    @property
    def code_and_config(self) -> list[str]:
        return [*self.headers, *self.other_code, *self.ini_files, *self.deeper_ini_files]

    @property
    def files(self) -> Iterator[str]:
        """All that a check may read."""
        for files in (self.sources, self.unjudged, self.code_and_config, self.geometry, *self.exports.values()):
            yield from files
        yield from self.other_room_files

    def relative(self, path: str) -> str:
        """From the project's folder. That of a plugin beside the project starts with `../`."""
        if path.startswith(self.folder):
            return path[len(self.folder) :]
        shared = next(folder for folder in (*folders_above(self.folder), "") if path.startswith(folder))
        return "../" * self.folder.count("/", len(shared)) + path[len(shared) :]

    def from_root(self, path: str) -> str:
        """The reverse of `relative`."""
        folder = self.folder
        while folder and path.startswith("../"):
            folder, path = next(folders_above(folder[:-1]), ""), path[3:]
        return folder + path

    @property
    def engine(self) -> tuple[int, int] | None:
        """The major and minor version of the editor that the team uses, if anything says."""
        return self.config.settings.engine or self.described.engine

    def excludes(self, path: str) -> bool:
        return any(config.excluded.match(path) for config in (self.config, *self.outside_plugins.values()))

    def excludes_package(self, location: str) -> bool:
        """`location` is a package's path without its suffix."""
        return any(self.excludes(location + suffix) for suffix in PACKAGE_SUFFIXES)

    def ini_file(self, name: str) -> str | None:
        """One of the project's own, not a plugin's."""
        return next((path for path in self.ini_files if self.relative(path).lower() == f"config/{name.lower()}"), None)

    def files_by_suffix(self, folder: str) -> dict[str, list[str]]:
        """For one of the project's folders, the list that a file with each suffix belongs in."""
        inside = self.relative(folder).lower()
        lists: dict[str, list[str]] = {}
        if not is_generated(inside):
            lists = dict.fromkeys(PACKAGE_SUFFIXES, self.packages) | dict.fromkeys(DUMP_SUFFIXES, self.dumps)
            lists[".uplugin"] = self.plugins
            if "/source/" in f"/{inside}":
                lists |= {".h": self.headers, ".cs": self.build_rules}
                lists |= dict.fromkeys((".cpp", ".inl", ".hpp"), self.other_code)
            if f"/{inside}".endswith("/config/"):
                lists[".ini"] = self.ini_files
            elif "/config/" in f"/{inside}":
                lists[".ini"] = self.deeper_ini_files
            if inside.startswith(GEOMETRY_FOLDER.lower()):
                lists.update(dict.fromkeys(USD_SUFFIXES, self.geometry))
        if self.config.room_json:
            lists[ROOMS.suffix] = self.other_room_files
        for start, suffix, files in self._export_places:
            if inside.startswith(start):
                lists[suffix] = files
        return lists

    def borrow(self, owner: "Project", folder: str) -> None:
        """Lets this project's assets find those of a plugin that is judged with another."""

        def inside(paths: list[str]) -> list[str]:
            return [path for path in paths if path.startswith(folder) and not path.startswith(owner.folder)]

        self.unjudged += inside(owner.sources)
        self.plugins += inside(owner.plugins)
        self.headers += inside(owner.headers)
        self.other_code += inside(owner.other_code)
        self.build_rules += inside(owner.build_rules)
        self.ini_files += inside(owner.ini_files)
        self.deeper_ini_files += inside(owner.deeper_ini_files)

    def apply_patterns(self) -> None:
        """Leaves out what the config excludes, and JSON that it does not call a room's."""
        config = self.config
        self.other_room_files = list(filter(config.room_json.match, self.other_room_files))
        if config.excluded or self.outside_plugins:
            self.unjudged += filter(self.excludes, self.sources)
            for files in (self.packages, self.dumps, self.geometry, self.exports[ROOMS], self.other_room_files):
                files[:] = [path for path in files if not self.excludes(path)]
