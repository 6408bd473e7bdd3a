"""The GitHub workflow that runs flxgate's action."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from flxgate import __version__
from flxgate.adoption.runner_config import installed_from
from flxgate.errors import FatalError
from flxgate.snapshot.git import Git
from flxgate.snapshot.writer import write_file

WORKFLOW = ".github/workflows/flxgate.yml"

_ACTION = re.compile(r"[\w.-]+/[\w.-]+@[\w./-]+")
_USES = re.compile(r"(?<=- uses: )\S+(?= +# flxgate)")
_ON_GITHUB = re.compile(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$")


def write_workflow(git: Git, action: str) -> Iterator[str]:
    """`action` is OWNER/REPO@REF, or empty for wherever this flxgate was installed from."""
    if action and not _ACTION.fullmatch(action):
        raise FatalError(f"--github takes where flxgate is on GitHub, as OWNER/REPO@REF, and not `{action}`")
    action = action or _own_action()
    file = git.root / WORKFLOW
    old = file.read_text("utf-8", "surrogateescape") if file.exists() else ""
    if old and not _USES.search(old) and not _is_committed(git):
        raise FatalError(f"{WORKFLOW} is in the way, and git has no copy of it. Commit or move it, then run this again")
    text = old if _USES.search(old) else _template(git)
    text = _USES.sub(lambda match: action or match[0], text, count=1)
    if text != old:
        write_file(git.root, WORKFLOW, text)
        yield f"Wrote {WORKFLOW}."
        if "OWNER/" in text:
            command = f"flxgate init --github OWNER/flxgate@v{__version__}"
            yield f"Put flxgate's own repository on its `uses:` line, or run `{command}`."


def _own_action() -> str:
    origin = installed_from()
    match = _ON_GITHUB.search(origin[0]) if origin else None
    return f"{match[1]}@{origin[1]}" if origin and match else ""


def _is_committed(git: Git) -> bool:
    return git.line("rev-parse", "--verify", "--quiet", f"HEAD:{WORKFLOW}") == git.line("hash-object", "--", WORKFLOW)


def _template(git: Git) -> str:
    """The wheel has it beside this module, and a checkout has it in `ci/`."""
    shipped = Path(__file__).with_name("github-actions.yml")
    text = (shipped if shipped.exists() else Path(__file__).parents[2] / "ci" / shipped.name).read_text("utf-8")
    default = git.line("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD").removeprefix("origin/")
    branches = [default] if re.fullmatch(r"[\w./-]+", default) else ["main", "master"]
    return text[text.index("name:") :].replace("[main]", json.dumps(branches))
