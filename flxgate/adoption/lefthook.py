"""flxgate's command in lefthook's config. Lefthook rewrites its hook scripts, so lines added there would not last."""

import json
import os
import re
from collections.abc import Iterator

from flxgate.adoption.hook_scripts import HOOK_TYPES, hooks_folder, is_lefthooks, is_runnable, read_script
from flxgate.adoption.plain_hook import COMMAND, has_plain_hook
from flxgate.adoption.programs import require_success
from flxgate.adoption.settings_file import SettingsFile
from flxgate.errors import FatalError
from flxgate.programs import find_program
from flxgate.snapshot.git import Git

# Lefthook stashes unstaged edits, so nothing may be staged under it.
CHECK_COMMAND = f"{COMMAND} --no-stage"
_CONFIGS = [
    f"{stem}.{suffix}" for suffix in ("yml", "yaml", "toml") for stem in ("lefthook", ".lefthook", ".config/lefthook")
]
_CONDITIONS = ("skip", "only", "glob", "files", "file_types", "exclude", "root")


def install_lefthook_command(git: Git) -> Iterator[str]:
    path = next((path for path in _CONFIGS if (git.root / path).is_file()), None)
    if path is None:
        raise FatalError("lefthook runs the hooks, and has no config in YAML or TOML to which flxgate can be added")
    file = SettingsFile(git.root, path)
    if missing := [name for name in HOOK_TYPES if "flxgate" not in ((file.data.get(name) or {}).get("commands") or {})]:
        for name in missing:
            file.data[name] = file.data.get(name) or {}
            file.data[name]["commands"] = file.data[name].get("commands") or {}
            file.data[name]["commands"]["flxgate"] = {"run": CHECK_COMMAND}
        file.save()
        yield f"Added the check to {path}."
    hooks = [hooks_folder(git) / name for name in HOOK_TYPES]
    if absent := [hook for hook in hooks if not (is_lefthooks(hook) and is_runnable(hook))]:
        if in_the_way := [
            hook for hook in absent if hook.exists() and not (is_lefthooks(hook) or has_plain_hook(hook))
        ]:
            raise FatalError(f"lefthook would switch {in_the_way[0]} off. Call it from {path}, then delete it")
        require_success(git, [_program(git), "install", *(hook.name for hook in absent)])
        yield "Ran `lefthook install`."


def configured_command(git: Git, hook_type: str) -> str:
    """What lefthook runs for flxgate, once it has merged all its config files."""
    if os.environ.get("LEFTHOOK") in ("0", "false"):
        raise FatalError("the variable LEFTHOOK switches lefthook off")
    hook = json.loads(require_success(git, [_program(git), "dump", "--format", "json"])).get(hook_type, {})
    command = hook.get("commands", {}).get("flxgate", {})
    if "run" not in command:
        raise FatalError(f"lefthook has no `flxgate` command for {hook_type}")
    if hook.get("skip") is True or any(command.get(key) for key in _CONDITIONS):
        raise FatalError(f"lefthook's config skips the `flxgate` command for {hook_type}, always or for some commits")
    return str(command["run"])


def _program(git: Git) -> str:
    script = os.fsdecode(read_script(hooks_folder(git) / HOOK_TYPES[0]))
    named = re.findall(r"^\s*elif (\S+) -h ", script, re.MULTILINE)
    for name in (os.environ.get("LEFTHOOK_BIN", "lefthook"), *named, str(git.root / "node_modules/.bin/lefthook")):
        if program := find_program(name):
            return program
    raise FatalError("lefthook runs the hooks, and is not on the PATH")
