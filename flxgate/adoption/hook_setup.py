"""Chooses how commits will reach flxgate, going by what already runs the repository's hooks."""

from collections.abc import Iterator

from flxgate.adoption.clone_settings import choose_staging
from flxgate.adoption.hook_scripts import HOOK_TYPES, hooks_folder, is_huskys, is_lefthooks, require_own_folder
from flxgate.adoption.lefthook import install_lefthook_command
from flxgate.adoption.plain_hook import has_plain_hook, install_plain_hooks
from flxgate.adoption.reach import calls_flxgate_itself
from flxgate.adoption.runner_config import DEFAULT_CONFIG, add_runner_entry
from flxgate.adoption.runner_hooks import install_runner_hooks, runner_configs
from flxgate.errors import FatalError
from flxgate.snapshot.git import Git


def set_up_hooks(git: Git, *, wants_plain_hook: bool, should_stage: bool | None, needs_usd: bool) -> Iterator[str]:
    configs = runner_configs(git)
    hooks = [hooks_folder(git) / name for name in HOOK_TYPES]
    unhooked = tuple(hook.name for hook in hooks if not calls_flxgate_itself(hook))
    if should_stage and (is_lefthooks(hooks[0]) or hooks[0].name not in unhooked):
        raise FatalError("--stage needs the plain hook, but lefthook or your own script runs flxgate. Leave it out")
    if should_stage is not None:
        yield from choose_staging(git, should_stage)

    if not unhooked:
        return
    keeps_plain_hook = not configs and (has_plain_hook(hooks[0]) or is_huskys(hooks[0]))
    if is_lefthooks(hooks[0]):
        require_own_folder(git)
        yield from install_lefthook_command(git)
    elif wants_plain_hook or keeps_plain_hook or unhooked != HOOK_TYPES:
        yield from install_plain_hooks(git, unhooked)
    else:
        for path in configs or [DEFAULT_CONFIG]:
            yield from add_runner_entry(git.root, path, needs_usd=needs_usd)
        if plain := tuple(hook.name for hook in hooks if has_plain_hook(hook)):
            yield from install_plain_hooks(git, plain)
        yield from install_runner_hooks(git)
