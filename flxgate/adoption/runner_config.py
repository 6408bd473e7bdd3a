"""flxgate's entry in the config of pre-commit or prek."""

import json
import re
import shlex
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from flxgate.adoption.hook_scripts import HOOK_TYPES
from flxgate.adoption.settings_file import SettingsFile
from flxgate.errors import FatalError

DEFAULT_CONFIG = ".pre-commit-config.yaml"
# prek reads the first of these that exists. pre-commit reads only the default, unless it is given another.
CONFIGS = ("prek.toml", DEFAULT_CONFIG, ".pre-commit-config.yml")
_EXPORT, _CHECK = "flxgate-export", "flxgate-check"


def checking_hook_id(root: Path, path: str) -> str | None:
    """The id of the config's hook that runs the check."""
    return next((str(hook.get("id")) for hook in _hooks(SettingsFile(root, path)) if _runs(hook, _CHECK)), None)


def holds_only_flxgate(root: Path, path: str) -> bool:
    return all(_runs(hook, _CHECK) or _runs(hook, _EXPORT) for hook in _hooks(SettingsFile(root, path)))


def add_runner_entry(root: Path, path: str, *, needs_usd: bool) -> Iterator[str]:
    file = SettingsFile(root, path)
    hooks = _hooks(file)
    if any(_runs(hook, _CHECK) for hook in hooks):
        return
    added = [_CHECK] if any(_runs(hook, _EXPORT) for hook in hooks) else [_EXPORT, _CHECK]
    if file.data.get("repos"):
        # First, so that `fail_fast` cannot hide it; but a check comes after the export.
        file.data["repos"].insert(0 if _EXPORT in added else len(file.data["repos"]), _entry(added, needs_usd))
    else:
        file.data["repos"] = [_entry(added, needs_usd)]
    installed = file.data.get("default_install_hook_types")
    if isinstance(installed, list):
        installed.extend(name for name in HOOK_TYPES if name not in installed)
    else:
        file.data["default_install_hook_types"] = list(HOOK_TYPES)
    file.save()
    yield f"Added {' and '.join(added)} to {path}."


def drop_staging(root: Path, path: str) -> Iterator[str]:
    if b"--stage" not in (root / path).read_bytes():
        return
    file = SettingsFile(root, path)
    before = repr(file.data)
    for hook in (hook for hook in _hooks(file) if _runs(hook, _EXPORT)):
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


def _hooks(file: SettingsFile) -> list[Any]:
    def mappings(parent: Any, key: str) -> list[Any]:
        items = parent.get(key) or []
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise FatalError(f"`{key}` in {file.path} is not a list of entries. Mend it, then run this again")
        return items

    return [hook for repository in mappings(file.data, "repos") for hook in mappings(repository, "hooks")]


def _runs(hook: Any, name: str) -> bool:
    """A local hook may have any id, and may call `flxgate check` as well as `flxgate-check`."""
    return hook.get("id") == name or name in str(hook.get("entry")).replace(" ", "-")


def _entry(names: list[str], needs_usd: bool) -> dict[str, Any]:
    if origin := installed_from():
        usd = {"additional_dependencies": ["usd-core", "numpy"]} if needs_usd else {}
        hooks = [{"id": name, **(usd if name == _CHECK else {})} for name in names]
        return {"repo": origin[0], "rev": origin[1], "hooks": hooks}
    return {"repo": "local", "hooks": [_local_hook(name) for name in names]}


def _local_hook(name: str) -> dict[str, Any]:
    return {
        "id": name,
        "name": name.replace("-", " "),
        "entry": name,
        "language": "system",
        "always_run": True,
        "pass_filenames": False,
        **({"verbose": True} if name == _CHECK else {}),
        "stages": list(HOOK_TYPES),
    }


def installed_from() -> tuple[str, str] | None:
    """The repository and commit that flxgate was installed from, if teammates can reach them too."""
    try:
        record = json.loads(metadata.distribution("flxgate").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    if "vcs_info" not in record or record["url"].startswith("file:"):
        return None
    return re.sub(r"(?<=^https://)[^/@]*@", "", record["url"]), record["vcs_info"]["commit_id"]
