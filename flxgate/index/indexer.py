"""Indexes snapshots, through one cache."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from flxgate.errors import FatalError
from flxgate.index.configs import read_config, read_descriptor
from flxgate.index.project_index import ProjectIndex
from flxgate.index.records import Inspection, Survey
from flxgate.index.store import Store
from flxgate.project.config import Config, Settings
from flxgate.project.layout import find_projects
from flxgate.project.project import Project
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache


class Indexer:
    """The cache, and the little that reading needs to know of the rules."""

    def __init__(self, cache: Cache, rule_names: Collection[str], inspections: tuple[Inspection, ...]) -> None:
        self.cache = cache
        self.rule_names = rule_names
        self.inspections = inspections

    def projects(self, snapshot: Snapshot, *, is_history: bool = False) -> list[Project]:
        """History cannot be mended, so there a config that is not valid counts as none."""
        store = Store(snapshot, self.cache)
        return find_projects(snapshot, partial(self._config, store, is_history), partial(read_descriptor, store))

    def index(
        self, snapshot: Snapshot, *, is_history: bool = False, at_hand: Mapping[str, Survey] | None = None
    ) -> list[ProjectIndex]:
        """`at_hand` has the surveys of files that are the same in another snapshot."""
        projects = self.projects(snapshot, is_history=is_history)
        return [ProjectIndex(project, snapshot, self.cache, self.inspections, at_hand) for project in projects]

    def config_of(self, snapshot: Snapshot) -> Callable[[str], Config]:
        """Gives the config that applies in a folder."""
        return partial(read_config, Store(snapshot, self.cache), self.rule_names)

    def _config(self, store: Store, is_history: bool, folder: str) -> Config:
        try:
            return read_config(store, self.rule_names, folder)
        except FatalError:
            if not is_history:
                raise
            return Config(Settings())
