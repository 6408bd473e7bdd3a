"""The git hooks that pre-commit and prek install."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from flxgate.adoption.hook_scripts import HOOK_TYPES, hooks_folder, is_runnable, read_script, runner_of
from flxgate.adoption.plain_hook import has_plain_hook, install_plain_hooks, make_way_for_runner
from flxgate.adoption.programs import require_success
from flxgate.adoption.runner_config import CONFIGS, DEFAULT_CONFIG
from flxgate.programs import find_program
from flxgate.snapshot.git import Git


class Runner(NamedTuple):
    """pre-commit or prek, as one hook script starts it."""

    name: str
    command: list[str]
    """Empty if the program is no longer there."""
    config: str
    selection: list[str]
    """The script's options that leave hooks out."""


def installed_runner(git: Git, hook: Path) -> Runner | None:
    if (name := runner_of(hook)) is None:
        return None
    script = os.fsdecode(read_script(hook))
    assigned = re.search(r"^(?:INSTALL_PYTHON|PREK)=(.+)", script, re.MULTILINE)
    program = find_program(shlex.split(assigned[1])[0]) if assigned else None
    arguments = ["-mpre_commit"] if name == "pre-commit" else []
    command = [program, *arguments] if program else _on_path(name)
    call = re.search(r"\bhook-impl (.*?)\)?\s*$", script, re.MULTILINE)
    options = shlex.split(call[1]) if call else []
    config = next((option.removeprefix("--config=") for option in options if option.startswith("--config=")), "")
    selection = [option for option in options if option.startswith("--skip=") or not option.startswith(("-", "$"))]
    return Runner(name, command, config or _first_config(git), selection)


def runner_configs(git: Git) -> list[str]:
    """Those that exist, by their usual names or as an installed hook names them."""
    runners = (installed_runner(git, hooks_folder(git) / name) for name in HOOK_TYPES)
    paths = ((git.root / path) for path in (*CONFIGS, *(runner.config for runner in runners if runner)))
    inside = (path for path in paths if path.is_file() and path.parent.resolve().is_relative_to(git.root))
    return list(dict.fromkeys(Path(os.path.relpath(path, git.root)).as_posix() for path in inside))


def install_runner_hooks(git: Git) -> Iterator[str]:
    hooks = [hooks_folder(git) / name for name in HOOK_TYPES]
    missing = [hook for hook in hooks if not _is_served(git, hook)]
    if not missing:
        return
    runner = _choose_runner(git, hooks[0])
    # Hooks in another folder belong to the team or to another tool, and pre-commit refuses to install there.
    if runner is None or git.line("config", "core.hooksPath"):
        yield "Neither pre-commit nor prek can be installed here, so plain git hooks will run the check."
        yield from install_plain_hooks(git, tuple(hook.name for hook in missing))
        return
    for hook in missing:
        make_way_for_runner(git, hook)
    finds_config = runner.config == (_first_config(git) if runner.name == "prek" else DEFAULT_CONFIG)
    options = [] if finds_config else [f"--config={runner.config}"]
    options += (f"--hook-type={hook.name}" for hook in missing)
    require_success(git, [*runner.command, "install", *options])
    yield f"Ran `{runner.name} install {' '.join(options)}`."


def _is_served(git: Git, hook: Path) -> bool:
    """By a runner that works, or by the plain hook alone."""
    runner = installed_runner(git, hook)
    if runner is None:
        return has_plain_hook(hook)
    return bool(runner.command and (git.root / runner.config).is_file() and is_runnable(hook))


def _choose_runner(git: Git, commit_hook: Path) -> Runner | None:
    installed = installed_runner(git, commit_hook)
    if installed and installed.command and (git.root / installed.config).is_file():
        return installed
    config = _first_config(git)
    names = ["pre-commit", "prek"] if config == DEFAULT_CONFIG else ["prek", "pre-commit"]
    usable = (name for name in names if _on_path(name) and (name == "prek" or not config.endswith(".toml")))
    return next((Runner(name, _on_path(name), config, []) for name in usable), None)


def _first_config(git: Git) -> str:
    return next((path for path in CONFIGS if (git.root / path).is_file()), DEFAULT_CONFIG)


def _on_path(name: str) -> list[str]:
    return [program] if (program := find_program(name)) else []
