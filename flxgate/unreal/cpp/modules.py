"""Which module a C++ file belongs to. Assets name a module's types `/Script/<Module>.<Type>`."""

from collections.abc import Iterable

from flxgate.project.paths import folders_above

RULES_SUFFIX = ".build.cs"


class Modules:
    """A module is the folder of a `<Module>.Build.cs`, with all below it."""

    def __init__(self, rules_files: Iterable[str]) -> None:
        parts = (path.rpartition("/") for path in rules_files if path.lower().endswith(RULES_SUFFIX))
        self.by_folder = {folder + slash: name[: -len(RULES_SUFFIX)] for folder, slash, name in parts}

    def of(self, path: str) -> str:
        """Empty for a file that is in no module, and so is never compiled."""
        return next((self.by_folder[folder] for folder in folders_above(path) if folder in self.by_folder), "")
