"""Where a package such as `/Game/Maps/Hall` is among a project's files."""

from flxgate.project.layout import Project, file_stem

_ENGINE_MOUNTS = ("engine", "script", "temp", "memory")


class Mounts:
    """Every path here is in lower case, since package names ignore it."""

    def __init__(self, project: Project) -> None:
        self._folder = project.folder.lower()
        self._roots = {
            file_stem(path).lower(): f"{path[: path.rfind('/') + 1].lower()}content/" for path in project.plugins
        }
        own_content = f"{self._folder}content/"
        if project.descriptor or own_content not in self._roots.values():
            self._roots["game"] = own_content
        self._declared = set(self._roots.values()) if project.descriptor or project.plugins else set()
        self._homes: dict[str, str] = {}

    def home(self, path: str) -> str:
        """The Content folder that a file is in, if no `.uproject` or `.uplugin` stands beside that folder."""
        folder = path[: path.rfind("/") + 1]
        if folder not in self._homes:
            lowered = folder.lower()
            start = f"/{lowered}".find("/content/", len(self._folder))
            home = lowered[: start + len("content/")] if start >= 0 else ""
            self._homes[folder] = "" if home in self._declared else home
        return self._homes[folder]

    def location(self, package: str, home: str = "") -> str | None:
        """The package's file without its suffix. None for the engine's, or a plugin's that is not here."""
        mount, _, rest = package.lower()[1:].partition("/")
        root = home if home and mount == "game" else self._roots.get(mount)
        return root + rest if root and rest else None

    def possible_location(self, package: str, home: str) -> str | None:
        """As `location`, but a Content folder with nothing beside it may be any plugin's."""
        mount, _, rest = package.lower()[1:].partition("/")
        return self.location(package, home) or (home + rest if home and mount not in _ENGINE_MOUNTS else None)
