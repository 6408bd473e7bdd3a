"""flxgate's entry in `.pre-commit-config.yaml`, and the runner's own git hooks."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from importlib import metadata

import yaml

from flxgate.adoption.plain_hook import HOOK_TYPES, MARK, hooks_folder, install_plain_hooks
from flxgate.errors import FatalError
from flxgate.snapshot.git import Git
from flxgate.snapshot.user_file import UserFile

_CONFIG = ".pre-commit-config.yaml"
_HOOKS = ("flxgate-export", "flxgate-check")
_STAGES = f"[{', '.join(HOOK_TYPES)}]"


def add_runner_entry(git: Git, *, needs_usd: bool) -> Iterator[str]:
    file = UserFile(git.root, _CONFIG)
    if re.search(r"^[^#\n]*\bid:\s*['\"]?flxgate-", file.text, re.MULTILINE):
        return
    keys = _top_level(file)
    if "repos" not in keys:
        file.append(["repos:", *_entry("  ", needs_usd)])
    else:
        key, repos = keys["repos"]
        line_start = file.text.rfind("\n", 0, repos.start_mark.index) + 1
        if repos.value and isinstance(repos, yaml.SequenceNode) and not repos.flow_style:
            after_key = file.text.index("\n", key.end_mark.index) + 1
            file.replace(after_key, after_key, _entry(file.text[line_start : repos.start_mark.index], needs_usd))
        elif not repos.value:
            file.replace(key.start_mark.index, repos.end_mark.index, ["repos:", *_entry("  ", needs_usd)])
        else:
            raise FatalError(f"{_CONFIG} has `repos` on one line. Write it with a dash for each, then run this again")
    if "default_install_hook_types" not in keys:
        file.append([f"default_install_hook_types: {_STAGES}"])
    yield f"Added {' and '.join(_HOOKS)} to {_CONFIG}."


def install_runner_hooks(git: Git) -> Iterator[str]:
    hooks = [hooks_folder(git) / name for name in HOOK_TYPES]
    scripts = [hook.read_bytes() if hook.is_file() else b"" for hook in hooks]
    if all(b"hook-impl" in script or MARK in script for script in scripts):
        return
    runner = shutil.which("pre-commit") or shutil.which("prek")
    # The runners refuse to install where core.hooksPath is set.
    if runner is None or git.line("config", "core.hooksPath"):
        yield "Neither pre-commit nor prek can be installed here, so plain git hooks will run the check."
        yield from install_plain_hooks(git)
        return
    command = [runner, "install", *(f"--hook-type={name}" for name in HOOK_TYPES)]
    done = subprocess.run(command, cwd=git.root, capture_output=True, errors="replace", check=False)
    if done.returncode:
        raise FatalError(f"`{' '.join(command)}` failed: {done.stdout}{done.stderr}")
    yield f"Ran `{' '.join(command)}`."


def _top_level(file: UserFile) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    try:
        document = yaml.compose(file.text, yaml.BaseLoader)
    except yaml.YAMLError:
        raise FatalError(f"{_CONFIG} is not valid YAML. Mend it, then run this again") from None
    if document and (not isinstance(document, yaml.MappingNode) or document.flow_style):
        raise FatalError(f"{_CONFIG} does not start with keys such as `repos:`")
    return {str(key.value): (key, value) for key, value in document.value} if document else {}


def _entry(indent: str, needs_usd: bool) -> list[str]:
    if origin := _origin():
        lines = [f"- repo: {json.dumps(origin[0])}", f'  rev: "{origin[1]}"', "  hooks:"]
        lines += [f"    - id: {hook}" for hook in _HOOKS]
        lines += ["      additional_dependencies: [usd-core, numpy]"] * needs_usd
    else:
        lines = ["- repo: local", "  hooks:"]
        for hook in _HOOKS:
            lines += [f"    - id: {hook}", f"      name: {hook.replace('-', ' ')}", f"      entry: {hook}"]
            lines += [f"      {line}" for line in ("language: system", "always_run: true", "pass_filenames: false")]
            lines += ["      verbose: true"] * (hook == "flxgate-check") + [f"      stages: {_STAGES}"]
    return [indent + line for line in lines]


def _origin() -> tuple[str, str] | None:
    """The repository and commit that flxgate was installed from, if teammates can reach them too."""
    try:
        record = json.loads(metadata.distribution("flxgate").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        return None
    if "vcs_info" not in record or record["url"].startswith("file:"):
        return None
    return re.sub(r"(?<=^https://)[^/@]*@", "", record["url"]), record["vcs_info"]["commit_id"]
