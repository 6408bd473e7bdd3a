"""Whether the team commits exports. The config holds the choice, so that every clone and CI agree."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from flxgate.adoption.settings_file import SettingsFile
from flxgate.project.config import COMMIT_EXPORTS, CONFIG_FILE
from flxgate.project.project import Project


def choose_exports(root: Path, projects: Iterable[Project], are_wanted: bool) -> Iterator[str]:
    """The nearest config applies alone, so each project's gets the choice."""
    configs = (project.config for project in projects)
    for folder in sorted({config.folder for config in configs if config.settings.commits_exports != are_wanted}):
        file = SettingsFile(root, folder + CONFIG_FILE)
        file.set(COMMIT_EXPORTS, are_wanted)
        yield f"Switched the exports {'on' if are_wanted else 'off'} in {file.path}."
