"""The two scripts that a team commits, with which a teammate installs flxgate and sets a clone up."""

import hashlib
import os
import re
import shlex
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from flxgate import __version__
from flxgate.adoption.clone_settings import wants_staging
from flxgate.adoption.diff_driver import has_diff_driver
from flxgate.adoption.runner_config import USD_PACKAGES
from flxgate.errors import FatalError
from flxgate.project.paths import with_slashes
from flxgate.snapshot.git import Git
from flxgate.snapshot.user_file import UserFile

SCRIPTS = WINDOWS_SCRIPT, SHELL_SCRIPT = "flxgate-setup.cmd", "flxgate-setup.sh"
RUN_THE_SCRIPT = f"Double-click {WINDOWS_SCRIPT} (on macOS or Linux, run: sh {SHELL_SCRIPT}), then commit again."
_SIGNATURE = re.compile(r"Written by `flxgate init --setup-script`, for flxgate (\S+)\.")


def require_writable_scripts(root: Path, source: str) -> None:
    # cmd has no way to quote a double quote, and reads other letters than ASCII's in each machine's own code page.
    if not re.fullmatch(r"[ -~]+", source) or '"' in source or source.endswith("\\") or source.strip()[:1] in ("", "-"):
        raise FatalError(
            "--setup-script needs something that pip can install flxgate from, in plain ASCII, with no double quote, "
            "no dash at its start and no backslash at its end"
        )
    if re.search(r"://[^/@:]*:[^/@]*@", source):
        raise FatalError("--setup-script was given a URL with a password, which would be committed. Leave that out")
    for path in SCRIPTS:
        if (text := UserFile(root, path).text) and not _SIGNATURE.search(text):
            raise FatalError(f"{path} is not flxgate's, and would be lost. Move it away, then run this again")


def write_setup_scripts(git: Git, source: str, *, needs_usd: bool) -> Iterator[str]:
    """They repeat this clone's choices. The hook is the plain one, as a GUI client's PATH has no flxgate."""
    source = _for_any_clone(git.root, source)
    choices = {"--stage": wants_staging(git), "--diff-driver": has_diff_driver(git)}
    values = {
        "VERSION": __version__,
        # A folder for each source, as a user's other repositories may need other releases.
        "FOLDER": f"{__version__}-{hashlib.sha256(source.encode()).hexdigest()[:8]}",
        "EXTRAS": " ".join(USD_PACKAGES) if needs_usd else "",
        "OPTIONS": " ".join(["--clone-only", "--git-hook", *(option for option, is_on in choices.items() if is_on)]),
    }
    texts = {
        WINDOWS_SCRIPT: _filled("setup.cmd", values | {"SOURCE": source.replace("%", "%%")}).replace("\n", "\r\n"),
        SHELL_SCRIPT: _filled("setup.sh", values | {"SOURCE": shlex.quote(source)}),
    }
    for path, text in texts.items():
        file = UserFile(git.root, path)
        if file.text != text:
            file.save(text)
            yield f"Wrote {path}."
    script = git.root / SHELL_SCRIPT
    script.chmod(script.stat().st_mode | 0o111)


def release_of_scripts(root: Path) -> str:
    """The version of flxgate that they install. Empty if there are none."""
    script = root / SHELL_SCRIPT
    signature = _SIGNATURE.search(script.read_text("utf-8", "replace")) if script.is_file() else None
    return signature[1] if signature else ""


def other_release_note(root: Path) -> str:
    """Empty unless the scripts would give teammates another release than this one."""
    if (release := release_of_scripts(root)) in ("", __version__):
        return ""
    return (
        f"The setup scripts install flxgate {release}, and this is {__version__}. "
        "To move the team to this one, run `flxgate init --setup-script SOURCE`."
    )


def _for_any_clone(root: Path, source: str) -> str:
    """Spells a path in the repository so that it works in each teammate's clone, on each system."""
    path = Path(os.path.normpath(root / with_slashes(source)))
    if not (path.is_relative_to(root) and _is_installable(path)):
        return source
    # Without the dot, pip takes a folder's name for a package's, and downloads whatever has that name.
    return f"./{path.relative_to(root).as_posix()}"


def _is_installable(path: Path) -> bool:
    return os.path.isfile(path / "pyproject.toml") or (path.suffix in (".whl", ".gz", ".zip") and os.path.isfile(path))


def _filled(template: str, values: dict[str, str]) -> str:
    text = resources.files("flxgate.adoption").joinpath(template).read_text("utf-8")
    return re.sub(r"@([A-Z]+)@", lambda name: values[name[1]], text)
