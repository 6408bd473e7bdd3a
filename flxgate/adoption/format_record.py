"""Records the exports' format in the config, where it stops a release that would write another."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from flxgate.adoption.settings_file import SettingsFile
from flxgate.project.config import CONFIG_FILE
from flxgate.project.export_format import FORMAT
from flxgate.project.project import Project


def record_format(root: Path, projects: Iterable[Project]) -> Iterator[str]:
    """The nearest config applies alone, so each that a project has is given it."""
    for folder in sorted({project.config.folder for project in projects if project.config.settings.format != FORMAT}):
        file = SettingsFile(root, folder + CONFIG_FILE)
        key = next((key for key in file.data if str(key).lower() == "format"), "format")
        if file.data.get(key) != FORMAT:
            file.data[key] = FORMAT
            file.save()
            yield f"Recorded export format {FORMAT} in {file.path}. Older releases of flxgate now refuse to run here."
