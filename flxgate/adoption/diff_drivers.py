"""The attributes and git settings that keep exports at LF and make diffs readable."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from flxgate.adoption.ignore_lines import escaped
from flxgate.project.export_names import HEADING_WORDS
from flxgate.project.layout import Project
from flxgate.snapshot.git import Git, split_paths
from flxgate.snapshot.user_file import UserFile

_HEADING = "# flxgate: exports keep LF, and assets are shown as text in diffs."


def add_attributes(git: Git, project: Project) -> Iterator[str]:
    config = project.config
    # Only `diff` is set on assets, so whatever LFS has set still holds. A studio's JSON may be UTF-16, hence `auto`.
    wanted = {
        f"{_pattern(config.blueprint_folder, '**/*.txt')} text eol=lf diff=flxgate-export": (
            f"{config.blueprint_folder}/Blueprint/Graph.txt",
            "diff",
            "flxgate-export",
        ),
        f"{_pattern(config.room_folder, '*.json')} text=auto eol=lf": (f"{config.room_folder}/Room.json", "eol", "lf"),
        "*.uasset diff=flxgate": ("Asset.uasset", "diff", "flxgate"),
        "*.umap diff=flxgate": ("Map.umap", "diff", "flxgate"),
    }
    lines = [
        line
        for line, (sample, attribute, value) in wanted.items()
        if split_paths(git.run("check-attr", "-z", attribute, "--", project.folder + sample))[2] != value
    ]
    file = UserFile(git.root, f"{project.folder}.gitattributes")
    if lines and not set(lines) <= set(file.text.splitlines()[-len(wanted) :]):
        file.append([*[""] * bool(file.text), _HEADING, *lines])
        yield f"Added lines to {file.path}."


def configure_git(git: Git) -> Iterator[str]:
    """These name this machine's Python, so they go in the clone's own config, which is never committed."""
    python = Path(sys.executable).as_posix()
    headings = f"^(({'|'.join(HEADING_WORDS)}) .*)"
    settings = {
        "flxgate.python": python,
        "diff.flxgate.textconv": f"{shlex.quote(python)} -P -m flxgate show --textconv --",
        "diff.flxgate.xfuncname": headings,
        "diff.flxgate-export.xfuncname": headings,
    }
    changed = {name: value for name, value in settings.items() if git.line("config", "--local", "--get", name) != value}
    for name, value in changed.items():
        git.run("config", "--local", "--replace-all", name, value)
    if changed:
        yield f"Set {', '.join(changed)} in this clone's git config."


def _pattern(folder: str, files: str) -> str:
    pattern = f"/{escaped(folder)}/{files}"
    return '"{}"'.format(pattern.replace("\\", "\\\\")) if " " in pattern else pattern
