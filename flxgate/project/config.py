"""The settings of `.flxgate.yaml`."""

from collections.abc import Callable
from typing import Any

CONFIG_FILE = ".flxgate.yaml"
BASELINE_FILE = ".flxgate-baseline.json"


class Config:
    def __init__(self, settings: dict[str, Any] | None = None, folder: str = "") -> None:
        """`settings` is what `config_file.parse_config` gives. Its patterns start at `folder`."""
        settings = settings or {}
        exports, rooms, geometry = (settings.get(key, {}) for key in ("exports", "rooms", "geometry"))
        self.blueprint_folder: str = exports.get("blueprints", "Saved/BlueprintExports")
        self.room_folder: str = exports.get("rooms", "Intermediate/RoomExport")
        self.excluded = Patterns(settings.get("exclude", []), folder)
        self.room_classes: list[str] = rooms.get("classes", [])
        self.room_json = Patterns(rooms.get("json", []), folder)
        self.geometry_margin: float = geometry.get("margin", 50.0)
        self.geometry_waivers: list[str] = geometry.get("waive", [])
        self._severities: dict[str, str] = settings.get("rules", {})
        self._overrides = [(Patterns(item["paths"], folder), item["rules"]) for item in settings.get("overrides", [])]

    def severity(self, rule: str, *paths: str) -> str | None:
        """What the config sets for a finding about these paths, if anything. Later overrides win."""
        for patterns, severities in reversed(self._overrides):
            if rule in severities and any(map(patterns.match, paths)):
                return str(severities[rule])
        return self._severities.get(rule)


class Patterns:
    """Paths written as in a `.gitignore`, but without regard to case."""

    def __init__(self, patterns: list[str], folder: str) -> None:
        self._folder = folder
        self._match = compile_patterns(patterns) if patterns else None

    def __bool__(self) -> bool:
        return self._match is not None

    def match(self, path: str) -> bool:
        if self._match is None or not path.startswith(self._folder):
            return False
        return self._match(path[len(self._folder) :].lower())


def compile_patterns(patterns: list[str]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(pattern.lower() for pattern in patterns).match_file
