"""The `.gitignore` lines that let the exports and the settings through, and nothing else."""

import contextlib
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from flxgate.errors import FatalError
from flxgate.grouping import grouped
from flxgate.project.config import BASELINE_FILE, CONFIG_FILE
from flxgate.project.export_folders import ROOMS
from flxgate.project.paths import folder_of, folders_above
from flxgate.project.project import Project
from flxgate.snapshot.git import Git
from flxgate.snapshot.links import is_behind_link
from flxgate.snapshot.user_file import UserFile

_HEADING = "# flxgate's exports are committed."
_SETTINGS_HEADING = "# flxgate's settings are committed."


def escaped(folder: str) -> str:
    return re.sub(r"[\[\]]", r"\\\g<0>", folder)


def unignore_exports(git: Git, project: Project, exports: Collection[str]) -> Iterator[str]:
    file = UserFile(git.root, f"{project.folder}.gitignore")
    before = file.text
    for kind, folder in project.export_folders.items():
        # With exports off, only a studio's own room files are still committed.
        if not project.config.settings.commits_exports and not (kind == ROOMS and project.exports[ROOMS]):
            continue
        samples = [
            f"{folder}/{kind.sample}",
            *(path for path in exports if path.lower().startswith(f"{folder.lower()}/")),
        ]
        if not git.ignored(samples, even_if_tracked=True):
            continue
        lines = _lines_for(git, project, folder, kind.suffix)
        if lines[-1] not in file.text.splitlines()[-12:]:
            file.append_section(_HEADING, lines)
        _require_visible(git, samples, folder)
    if file.text != before:
        yield f"Added lines to {file.path}, so that git no longer ignores the exports."


def unignore_settings(git: Git, paths: Collection[str], others: Collection[str] = ()) -> Iterator[str]:
    """Lets through the config, the baseline that may come later, git's own settings, and `others`."""
    folders = {above for path in paths if path.lower().endswith(".uproject") for above in folders_above(path)}
    names = (CONFIG_FILE, ".flxgate.yml", ".gitattributes", ".gitignore")
    candidates = [*others, *(folder + name for folder in {"", *folders} for name in names)]
    wanted = [CONFIG_FILE, BASELINE_FILE, *(path for path in candidates if (git.root / path).is_file())]
    by_folder = grouped((folder_of(path), path) for path in sorted(git.ignored(wanted)))
    for folder, ignored in by_folder.items():
        file = UserFile(git.root, f"{folder}.gitignore")
        ignored = sorted({*ignored, *git.ignored([file.path])})
        file.append_section(_SETTINGS_HEADING, [f"!/{escaped(path.removeprefix(folder))}" for path in ignored])
        _require_visible(git, ignored, ", ".join(ignored))
        yield f"Added lines to {file.path}, so that git no longer ignores {', '.join(ignored)}."


def _require_visible(git: Git, paths: list[str], name: str) -> None:
    if still_ignored := sorted(git.ignored(paths, even_if_tracked=True)):
        rule = git.line("check-ignore", "--no-index", "-v", "--", still_ignored[0]).partition("\t")[0]
        raise FatalError(f"git still ignores {name}, because of {rule}. Remove that line, then run this again")


def _lines_for(git: Git, project: Project, folder: str, suffix: str) -> list[str]:
    parts = project.relative(folder).split("/")
    above = ["/".join(parts[:count]) for count in range(1, len(parts))]
    with _existing(git.root, folder):
        ignored = git.ignored((project.folder + path for path in above), even_if_tracked=True)
    # Git does not look inside an ignored folder, so each is let through and its other contents ignored again.
    lines = [
        line
        for path in above
        if project.folder + path in ignored
        for line in (f"!/{escaped(path)}/", f"/{escaped(path)}/*")
    ]
    own = escaped("/".join(parts))
    return [*lines, f"!/{own}/", f"!/{own}/**/", f"!/{own}/**/*{suffix}"]


@contextlib.contextmanager
def _existing(root: Path, folder: str) -> Iterator[None]:
    """A pattern that ends with a slash matches only a folder that exists."""
    if is_behind_link(root, folder):
        raise FatalError(f"{folder} is a symbolic link, or lies behind one")
    created = [path for path in (root / folder, *(root / folder).parents) if not path.exists()]
    (root / folder).mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        for path in created:
            path.rmdir()
