"""The settings of `.flxgate.yaml`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from flxgate.project.export_folders import ASSETS, EXPORT_FOLDERS
from flxgate.project.policy import Policy

CONFIG_FILE = ".flxgate.yaml"
BASELINE_FILE = ".flxgate-baseline.json"
COMMIT_EXPORTS = "commit-exports"

ERROR, WARNING, OFF = "error", "warning", "off"


class Override(NamedTuple):
    """Severities, by rule, for some paths."""

    paths: tuple[str, ...]
    rules: dict[str, str]


class Settings(NamedTuple):
    """What a config file says."""

    export_folders: tuple[tuple[str, str], ...] = ()
    """The key and the place of each that it moves."""
    also_exported: tuple[str, ...] = ()
    commits_exports: bool = True
    """False for a team that keeps no generated files."""
    format: int | None = None
    """The format of the exports, as `init` recorded it."""
    engine: tuple[int, int] | None = None
    """The version of Unreal that the team uses, in place of the `.uproject`'s."""
    engine_classes: tuple[tuple[str, str], ...] = ()
    """Each class or struct that is not in the repository, with its parent."""
    engine_conversions: tuple[tuple[str, str], ...] = ()
    exclude: tuple[str, ...] = ()
    room_classes: tuple[str, ...] = ()
    room_json: tuple[str, ...] = ()
    geometry_margin: float = 50.0
    geometry_waivers: tuple[str, ...] = ()
    severities: tuple[tuple[str, str], ...] = ()
    overrides: tuple[Override, ...] = ()
    presets: tuple[str, ...] = ()
    policies: tuple[Policy, ...] = ()
    """The presets' too."""


class Config:
    """Settings, applied to the paths of a repository."""

    def __init__(self, settings: Settings, folder: str = "") -> None:
        """The patterns start at `folder`, where the config file is."""
        self.settings = settings
        moved = dict(settings.export_folders)
        self.export_folders = {item: moved.get(item.key, item.default) for item in EXPORT_FOLDERS}
        """Each one's place, from the project's folder."""
        # A config may have given this default to another export folder before there was a use for it.
        if ASSETS.key not in moved and any(overlap(ASSETS.default, place) for place in moved.values()):
            self.export_folders[ASSETS] = ASSETS.default.rpartition("/")[2]
        self.folder = folder
        self.excluded = Patterns(settings.exclude, folder)
        self.room_json = Patterns(settings.room_json, folder)
        self._severities = dict(settings.severities)
        self._overrides = [(Patterns(item.paths, folder), item.rules) for item in settings.overrides]

    def severity(self, rule: str, *paths: str) -> str | None:
        """What the config sets for a finding about these paths, if anything. Later overrides win."""
        for patterns, severities in reversed(self._overrides):
            if rule in severities and any(map(patterns.match, paths)):
                return severities[rule]
        return self._severities.get(rule)

    def mentions(self, rule: str) -> bool:
        """Whether it sets the rule's severity for any path."""
        return rule in self._severities or any(rule in severities for _, severities in self._overrides)


class Patterns:
    """Paths written as in a `.gitignore`, but without regard to case."""

    def __init__(self, patterns: Sequence[str], folder: str) -> None:
        self._folder = folder
        self._match = compile_patterns(patterns) if patterns else None

    def __bool__(self) -> bool:
        return self._match is not None

    def match(self, path: str) -> bool:
        if self._match is None or not path.startswith(self._folder):
            return False
        return self._match(path[len(self._folder) :].lower())


def overlap(first: str, second: str) -> bool:
    """Whether two folders are the same, or one lies inside the other."""
    first, second = f"{first.lower()}/", f"{second.lower()}/"
    return first.startswith(second) or second.startswith(first)


def compile_patterns(patterns: Sequence[str]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(pattern.lower() for pattern in patterns).match_file
