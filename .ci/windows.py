"""Proves flxgate on a Windows Python: installs it, runs each command as a user would, then runs the tests.

py .ci\\windows.py [--installed] [--only commands|tests] [PYTEST ARGUMENT...]
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
# A hook is started by git's `sh`, which can hang under an emulator.
COMMAND_SECONDS, TEST_SECONDS = 120, 300
TORCH, HALL = "Content/Blueprints/BP_Torch.t3d", "Content/Rooms/DA_GreatHall.t3d"
COPY = "Content/Двери/BP_Tür.t3d"


class Clone:
    """A repository made of the example project, and a count of the commands that went wrong in it."""

    def __init__(self, python: Path, folder: Path) -> None:
        self.root = folder / "Crypt ü"
        self.failures = 0
        self._python = python
        self._output = folder / "output.txt"
        shutil.copytree(CHECKOUT / "examples", self.root, ignore=shutil.ignore_patterns("Saved", "Intermediate"))

    def flxgate(self, *arguments: str, status: int = 0, says: str = "") -> None:
        self._run("flxgate", [str(self._python), "-P", "-m", "flxgate"], arguments, status, says)

    def git(self, *arguments: str, status: int = 0, says: str = "") -> None:
        identity = ["-c", "user.name=flxgate tests", "-c", "user.email=tests@example.invalid"]
        self._run("git", ["git", *identity], arguments, status, says)

    def edit(self, path: str, old: str, new: str) -> None:
        file = self.root / path
        file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))

    def expect(self, what: str, is_met: bool) -> None:
        self.failures += not is_met
        print("ok    " if is_met else "FAILED", what, flush=True)

    def expect_file(self, path: str, text: str) -> None:
        file = self.root / path
        self.expect(f"{path} holds {text}", file.is_file() and text.encode() in file.read_bytes())

    def _run(self, name: str, program: list[str], arguments: tuple[str, ...], status: int, says: str) -> None:
        # Not a pipe, which a hung hook would keep open after git was stopped.
        with self._output.open("wb") as output:
            try:
                ended: int | str = subprocess.call(
                    [*program, *arguments],
                    cwd=self.root,
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    timeout=COMMAND_SECONDS,
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                )
            except subprocess.TimeoutExpired:
                ended = f"none within {COMMAND_SECONDS} s"
        text = self._output.read_text("utf-8", "replace")
        is_met = ended == status and says in text
        self.expect(" ".join([name, *arguments]), is_met)
        if not is_met:
            print(f"Expected status {status} and {says!r}, but got {ended} and:\n{text}", flush=True)


def export_and_show(clone: Clone) -> None:
    clone.git("init")
    clone.git("checkout", "-b", "trunk")
    clone.flxgate("export", r"Content\Rooms\*.t3d", says="DA_Cell.json")
    (clone.root / COPY).parent.mkdir()
    shutil.copyfile(clone.root / TORCH, clone.root / COPY)
    clone.edit(COPY, "Blueprints/BP_Torch", "Двери/BP_Tür")
    clone.edit(COPY, "BP_Torch", "BP_Tür")
    clone.git("add", "-A")
    clone.flxgate("export", "--stage", says="BP_Tür/EventGraph.txt")
    clone.git("commit", "-m", "Start")
    clone.flxgate("show", r"Content\Двери\*.t3d", says="Event_Tick")
    clone.flxgate("show", HALL, "--json", says="Doors")
    clone.flxgate("show", TORCH, "--html", "../show.html")
    clone.expect_file("../show.html", "<svg")
    clone.flxgate("uses", "CryptRoomData", says="DA_GreatHall")
    clone.flxgate("rules", says="stale-export")
    clone.flxgate("blender-addon", "-o", "../addon.zip")
    clone.expect_file("../addon.zip", "blender_manifest.toml")


def check_and_diff(clone: Clone) -> None:
    clone.edit(HALL, "X=4", "X=3")
    clone.flxgate("check")
    found = {"status": 1, "says": "door-off-boundary"}
    clone.flxgate("check", "--all", "--junit", "../junit.xml", "--html", "../check.html", **found)
    for report in ("../junit.xml", "../check.html"):
        clone.expect_file(report, "door-off-boundary")
    for form in ("json", "github", "gitlab"):
        clone.flxgate("check", "--since", "HEAD", "--format", form, **found)
    clone.flxgate("diff", r"Content\Rooms\*.t3d", "--html", "../diff.html", says="DA_GreatHall")
    clone.expect_file("../diff.html", "<svg")
    clone.git("add", HALL)
    clone.flxgate("diff", "--staged", "--format", "markdown", says="GreatHall")
    clone.flxgate("diff", "--files", "NUL" if os.name == "nt" else os.devnull, HALL, "--format", "json", says="added")
    clone.flxgate("export", "--stage", says="Staged 1 export")
    clone.flxgate("check", "--all", "--update-baseline", "--no-cache", says="Commit it")
    clone.git("add", "-A")
    clone.flxgate("check")
    clone.git("reset", "--hard")


def merge(clone: Clone) -> None:
    for checkout, name in ((["-b", "topic"], "Gutter"), (["trunk"], "Blaze")):
        clone.git("checkout", *checkout)
        clone.edit(TORCH, '"Flicker"', f'"{name}"')
        clone.flxgate("export")
        clone.git("commit", "-am", name)
    clone.git("merge", "topic", status=1)
    clone.flxgate("conflicts", "--html", "../conflicts.html", says="Gutter")
    clone.flxgate("resolve", r"Content\Blueprints\*.t3d", "--keep", "theirs", says="No conflict is left")
    clone.expect_file("Saved/BlueprintExports/BP_Torch/EventGraph.txt", "Gutter")
    clone.git("commit", "-m", "Merge")


def commit_through_the_hook(clone: Clone) -> None:
    clone.flxgate("init", "--git-hook")
    clone.edit(TORCH, '"Gutter"', '"Smoulder"')
    clone.git("add", "-A")
    clone.git("commit", "-m", "Stale", status=1, says="stale-export")
    clone.flxgate("init", "--git-hook", "--stage", "--diff-driver")
    clone.git("commit", "-m", "Fresh", says="Staged")
    clone.git("show", "--", "Saved", says="Smoulder")


def run_commands(python: Path) -> bool:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        clone = Clone(python, Path(folder))
        for steps in (export_and_show, check_and_diff, merge, commit_through_the_hook):
            steps(clone)
    return not clone.failures


def run_tests(python: Path, arguments: list[str]) -> bool:
    # On Windows the time limit ends the whole process, so the tests run in workers, which are then replaced.
    limits = ["-n", "auto", f"--timeout={TEST_SECONDS}", "--max-worker-restart=100"]
    return subprocess.call([python, "-m", "pytest", *limits, *arguments], cwd=CHECKOUT) == 0


def install() -> Path:
    folder = CHECKOUT / ".venv" / "windows"
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    subprocess.run([python, "-m", "pip", "install", "-q", f"{CHECKOUT}[test]", "pytest-timeout"], check=True)
    return python


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("--installed", action="store_true", help="this Python has flxgate[test] and pytest-timeout")
    parser.add_argument("--only", choices=("commands", "tests"))
    options, for_pytest = parser.parse_known_args()
    sys.stdout.reconfigure(encoding="utf-8")
    python = Path(sys.executable) if options.installed else install()
    commands_passed = options.only == "tests" or run_commands(python)
    tests_passed = options.only == "commands" or run_tests(python, for_pytest)
    return 0 if commands_passed and tests_passed else 1


if __name__ == "__main__":
    raise SystemExit(main())
