"""flxgate's entry in the config of pre-commit or prek."""

import json
import re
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
EXPORT, CHECK = "flxgate-export", "flxgate-check"
USD_PACKAGES = ("usd-core", "numpy")


def checking_hook_id(root: Path, path: str) -> str | None:
    """The id of the config's hook that runs the check."""
    return next((str(hook.get("id")) for hook in hooks_in(SettingsFile(root, path)) if runs(hook, CHECK)), None)


def programs_on_path(root: Path, path: str) -> list[str]:
    """Those of flxgate's that the runner does not install itself."""
    hooks = hooks_in(SettingsFile(root, path))
    return [
        hook["entry"] for hook in hooks if hook.get("entry") in (EXPORT, CHECK) and hook.get("language") == "system"
    ]


def add_runner_entry(root: Path, path: str, *, needs_usd: bool) -> Iterator[str]:
    file = SettingsFile(root, path)
    hooks = hooks_in(file)
    if any(runs(hook, CHECK) for hook in hooks):
        return
    added = [CHECK] if any(runs(hook, EXPORT) for hook in hooks) else [EXPORT, CHECK]
    if file.data.get("repos"):
        # First, so that `fail_fast` cannot hide it; but a check comes after the export.
        file.data["repos"].insert(0 if EXPORT in added else len(file.data["repos"]), _entry(added, needs_usd))
    else:
        file.data["repos"] = [_entry(added, needs_usd)]
    installed = file.data.get("default_install_hook_types")
    if isinstance(installed, list):
        installed.extend(name for name in HOOK_TYPES if name not in installed)
    else:
        file.data["default_install_hook_types"] = list(HOOK_TYPES)
    file.save()
    yield f"Added {' and '.join(added)} to {path}."


def hooks_in(file: SettingsFile) -> list[Any]:
    def mappings(parent: Any, key: str) -> list[Any]:
        items = parent.get(key) or []
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise FatalError(f"`{key}` in {file.path} is not a list of entries. Mend it, then run this again")
        return items

    return [hook for repository in mappings(file.data, "repos") for hook in mappings(repository, "hooks")]


def runs(hook: Any, name: str) -> bool:
    """A local hook may have any id, and may call `flxgate check` as well as `flxgate-check`."""
    return hook.get("id") == name or name in str(hook.get("entry")).replace(" ", "-")


def _entry(names: list[str], needs_usd: bool) -> dict[str, Any]:
    if origin := installed_from():
        usd = {"additional_dependencies": list(USD_PACKAGES)} if needs_usd else {}
        hooks = [{"id": name, **(usd if name == CHECK else {})} for name in names]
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
        **({"verbose": True} if name == CHECK else {}),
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
