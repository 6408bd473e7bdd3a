"""Brings what an earlier release set up in a repository or a clone up to date, as a step of `init`."""

import shlex
from collections.abc import Iterable, Iterator

from flxgate.adoption.attributes import EXPORTS_HEADING
from flxgate.adoption.diff_driver import ATTRIBUTE_LINES
from flxgate.adoption.hook_scripts import HOOK_TYPES, hooks_folder, lasting_script, read_script, require_own_folder
from flxgate.adoption.plain_hook import forwarding
from flxgate.adoption.runner_config import CHECK, CONFIGS, DEFAULT_CONFIG, EXPORT, hooks_in, runs
from flxgate.adoption.runner_hooks import runner_configs
from flxgate.adoption.settings_file import SettingsFile
from flxgate.errors import FatalError
from flxgate.project.config import CONFIG_FILE
from flxgate.project.export_format import FORMAT
from flxgate.project.project import Project
from flxgate.snapshot.git import Git
from flxgate.snapshot.user_file import UserFile
from flxgate.snapshot.writer import replace_file

# What release 0.1.0 wrote: above the diff driver in each project's attributes, and at the end of a plain hook.
_DRIVER_HEADING = "# flxgate: exports keep LF, and assets are shown as text in diffs."
_FORWARDING = b'[ ! -x "$0.before-flxgate" ] || exec "$0.before-flxgate" "$@"\n'


def upgrade_projects(git: Git, projects: list[Project]) -> Iterator[str]:
    yield from _record_format(git, projects)
    for project in projects:
        yield from _remove_committed_driver(git, f"{project.folder}.gitattributes")


def upgrade_hooks(git: Git) -> Iterator[str]:
    configs = runner_configs(git)
    for path in configs:
        yield from _drop_staging(git, path)
    _refuse_hidden_config(git, configs)
    for name in HOOK_TYPES:
        yield from _renew_plain_hook(git, name)


def _record_format(git: Git, projects: Iterable[Project]) -> Iterator[str]:
    """In the config, it stops a release that would write another. The nearest config applies alone, so each gets it."""
    for folder in sorted({project.config.folder for project in projects if project.config.settings.format != FORMAT}):
        file = SettingsFile(git.root, folder + CONFIG_FILE)
        if file.set("format", FORMAT):
            yield f"Recorded export format {FORMAT} in {file.path}. Older releases of flxgate now refuse to run here."


def _remove_committed_driver(git: Git, path: str) -> Iterator[str]:
    file = UserFile(git.root, path)
    if _DRIVER_HEADING in file.text:
        file.remove_from_section(_DRIVER_HEADING, ATTRIBUTE_LINES)
        file.save(file.text.replace(_DRIVER_HEADING, EXPORTS_HEADING))
        yield f"Took the diff driver out of {path}, so that patches hold assets again. `--diff-driver` brings it back."


def _drop_staging(git: Git, path: str) -> Iterator[str]:
    if b"--stage" not in (git.root / path).read_bytes():
        return
    file = SettingsFile(git.root, path)
    before = repr(file.data)
    for hook in (hook for hook in hooks_in(file) if runs(hook, EXPORT)):
        if isinstance(arguments := hook.get("args"), list) and "--stage" in arguments:
            arguments.remove("--stage")
        if "--stage" in str(hook.get("entry")).split():
            hook["entry"] = shlex.join(word for word in shlex.split(hook["entry"]) if word != "--stage")
    if repr(file.data) != before:
        file.save()
        yield (
            f"Took --stage out of {path}, because staging under a runner can lose unstaged work. "
            "To have each commit stage its exports, run `flxgate init --git-hook --stage`."
        )


def _refuse_hidden_config(git: Git, configs: list[str]) -> None:
    """Release 0.1.0 wrote its own config beside a team's `.yml`, which prek then no longer read."""
    if {DEFAULT_CONFIG, CONFIGS[-1]} <= set(configs):
        hooks = hooks_in(SettingsFile(git.root, DEFAULT_CONFIG))
        if all(runs(hook, CHECK) or runs(hook, EXPORT) for hook in hooks):
            raise FatalError(f"{DEFAULT_CONFIG} hides your hooks in {CONFIGS[-1]}. Delete it, then run this again")


def _renew_plain_hook(git: Git, name: str) -> Iterator[str]:
    script = lasting_script(hooks_folder(git) / name)
    text = read_script(script)
    if _FORWARDING in text:
        require_own_folder(git)
        kept = forwarding(git, script.with_name(f"{name}.before-flxgate"), name)
        replace_file(script, text.replace(_FORWARDING, kept))
        script.chmod(script.stat().st_mode | 0o111)
        yield f"Upgraded the plain {name} hook."
