"""Which module a C++ file belongs to. Assets name a module's types `/Script/<Module>.<Type>`."""

from collections.abc import Iterable

from flxgate.project.paths import RULES_SUFFIX, folder_of, folders_above


class Modules:
    """A module is the folder of a `<Module>.Build.cs`, with all below it."""

    def __init__(self, rules_files: Iterable[str]) -> None:
        self.by_folder: dict[str, str] = {}
        for path in sorted(path for path in rules_files if path.lower().endswith(RULES_SUFFIX)):
            folder = folder_of(path)
            name = path[len(folder) : -len(RULES_SUFFIX)]
            # A folder may also have rules that are only shared by others. The module is the one that has its name.
            if folder not in self.by_folder or f"/{folder}".lower().endswith(f"/{name.lower()}/"):
                self.by_folder[folder] = name

    def of(self, path: str) -> str:
        """Empty for a file that is in no module, and so is never compiled."""
        return next((self.by_folder[folder] for folder in folders_above(path) if folder in self.by_folder), "")
