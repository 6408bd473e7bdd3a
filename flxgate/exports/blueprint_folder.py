"""The folder of Blueprint exports, which has a folder of files for each Blueprint."""

import re
from collections.abc import Callable
from typing import BinaryIO

from flxgate.exports.folder import Export, Orphan
from flxgate.exports.naming import allot_names
from flxgate.exports.text_folder import Committed, TextInventory, read_committed
from flxgate.index.project_index import ProjectIndex
from flxgate.project.export_folders import BLUEPRINTS
from flxgate.project.export_names import DETAILS, MEMBERS, folded

_GRAPH_LINE = re.compile(r"|node [^\s.]+|input \S+ \S+ = .+|return .+|goto(?:-if \S+)? \S+|//.*")
_DETAILS_LINE = re.compile(r"|\S+ = [0-9A-F]{32}")


class BlueprintInventory(TextInventory):
    """The Blueprints' exports."""

    folder = BLUEPRINTS
    label = "Blueprint"

    def __init__(self, index: ProjectIndex) -> None:
        super().__init__(index)
        from_root = index.project.from_root
        self.recorded = {
            from_root(item.source): path.split("/")[-2] for path, item in self.committed.items() if item.source
        }
        # The source of copied nodes is their folder, which is unread if a file in it is.
        folders = (path for path in self.recorded if path.endswith("/") and path not in index.readings)
        unread = index.unread | {path for path in folders if any(file.startswith(path) for file in index.failures)}
        self.names, is_kept = allot_names(self, unread)
        self._add_exports()
        self._find_orphans(is_kept)

    def path_of(self, source: str, file: str) -> str:
        return f"{self.root}/{self.names[source]}/{file}"

    def name_at(self, path: str) -> str:
        return path[len(self.root) + 1 :].partition("/")[0]

    def stale(self) -> list[Export]:
        stale = super().stale()
        # A DETAILS file changes with its graph, and would say nothing more.
        implied = {(export.source, f"{DETAILS}/{export.file}") for export in stale}
        return [export for export in stale if (export.source, export.file) not in implied]

    @staticmethod
    def read(stream: BinaryIO, path: str) -> Committed:
        return read_committed(stream, path, names_its_source=path.endswith(f"/{MEMBERS}"))

    def _find_orphans(self, is_kept: Callable[[str], bool]) -> None:
        in_use = {folded(name) for name in self.names.values()}
        owners = {folded(name): source for source, name in (*self.recorded.items(), *self.names.items())}
        for path in self._unclaimed:
            name = folded(self.name_at(path))
            is_spared = name not in in_use and is_kept(name)
            if not is_spared and path in self.committed and self._has_form_of_export(path, name in owners):
                self.orphans.append(Orphan(path, owners.get(name, "")))

    def _has_form_of_export(self, path: str, is_in_known_folder: bool) -> bool:
        parts = path[len(self.root) + 1 :].split("/")
        if len(parts) == 2 and parts[1] == MEMBERS:
            return bool(self.committed[path].source)
        is_details = len(parts) == 3 and parts[1] == DETAILS
        if (not is_details and len(parts) != 2) or (text := self.text_if_readable(path)) is None:
            return False
        lines = text.split("\n")
        if not all(map((_DETAILS_LINE if is_details else _GRAPH_LINE).fullmatch, lines)):
            return False
        if is_details:
            return any(lines) or is_in_known_folder
        # An empty graph, or one of comments alone, could be anybody's notes but for its DETAILS file.
        twin = f"{path.rpartition('/')[0]}/{DETAILS}/{parts[1]}"
        return twin in self.committed or (is_in_known_folder and any(line.startswith("node ") for line in lines))
