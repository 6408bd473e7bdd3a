"""Where a package such as `/Game/Maps/Hall` is among a project's files."""

from flxgate.project.paths import file_stem, folder_of
from flxgate.project.project import Project

_CONTENT = "Content/"
_ENGINE_MOUNTS = ("engine", "script", "temp", "memory")


class Mounts:
    """The Content folders behind `/Game` and each plugin. Names ignore case, so compare locations in lower case."""

    def __init__(self, project: Project) -> None:
        self._folder = project.folder
        self._roots = {file_stem(path).lower(): folder_of(path) + _CONTENT for path in project.plugins}
        self._spellings = {file_stem(path).lower(): file_stem(path) for path in project.plugins}
        if project.descriptor or project.folder + _CONTENT not in self._roots.values():
            self._roots["game"] = project.folder + _CONTENT
        self._declared = {root.lower() for root in self._roots.values() if project.descriptor or project.plugins}
        self._homes: dict[str, str] = {}

    def home(self, path: str) -> str:
        """The Content folder that a file is in, if no `.uproject` or `.uplugin` stands beside that folder."""
        folder = folder_of(path)
        if folder not in self._homes:
            start = f"/{folder}".lower().find("/content/", len(self._folder)) if folder.startswith(self._folder) else -1
            home = folder[: start + len(_CONTENT)] if start >= 0 else ""
            self._homes[folder] = "" if home.lower() in self._declared else home
        return self._homes[folder]

    def location(self, package: str, home: str = "") -> str:
        """The package's file without its suffix. Empty for the engine's, or a plugin's that is not here."""
        mount, _, rest = package[1:].partition("/")
        mount = mount.lower()
        root = home if home and mount == "game" else self._roots.get(mount)
        return root + rest if root and rest else ""

    def start_of(self, partial: str, home: str = "") -> str:
        """In lower case, how the files start of all packages whose names start so. Empty as for `location`."""
        # The star stands for the rest, as a bare `/Game/` has no location.
        return self.location(f"{partial}*", home).removesuffix("*").lower()

    def package_at(self, path: str) -> str:
        """The reverse of `location`, for a file. Empty if it is in no Content folder."""
        roots = self._roots | {"game": home} if (home := self.home(path)) else self._roots
        for mount, root in roots.items():
            if path.lower().startswith(root.lower()):
                return f"/{self._spellings.get(mount, 'Game')}/{path[len(root) :].rpartition('.')[0]}"
        return ""

    def possible_location(self, package: str, home: str) -> str:
        """As `location`, but a Content folder with nothing beside it may be any plugin's."""
        mount, _, rest = package[1:].partition("/")
        return self.location(package, home) or (home + rest if home and mount.lower() not in _ENGINE_MOUNTS else "")
