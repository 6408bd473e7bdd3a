"""Asks the git program."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from flxgate.errors import FatalError
from flxgate.grouping import grouped
from flxgate.programs import find_program

# Some git clients turn these on for their hooks, and `git check-ignore` refuses to run under them.
_ENVIRONMENT = {f"GIT_{mode}_PATHSPECS": "0" for mode in ("LITERAL", "GLOB", "NOGLOB", "ICASE")} | {"LC_ALL": "C"}


def find_repository(start: Path) -> "Git | None":
    """Looks for `.git` itself: in a linked worktree's hook, git takes any folder for the top."""
    for folder in (start, *start.parents):
        if (folder / ".git").exists():
            return Git(folder) if find_program("git") else None
    return None


def add_command(path: str, *, is_ignored: bool = False) -> str:
    """The `git add` for a file, which works from any folder."""
    pathspec = f":(top,literal){path}" if set(path) & set("*?[\\") or path[0] in "!^:" else f":/{path}"
    return f"git add {'-f ' if is_ignored else ''}{shell_argument(pathspec)}"


def shell_argument(text: str) -> str:
    """Quoted so that sh, PowerShell and cmd agree, where they can."""
    text = f"./{text}" if text.startswith("-") else text
    quoted = shlex.quote(text)
    return quoted if quoted == text or set(text) & set('"$`\\!%') else f'"{text}"'


def split_paths(output: bytes) -> list[str]:
    return output.decode("utf-8", "surrogateescape").split("\0")[:-1]


def join_paths(paths: Iterable[str]) -> bytes:
    return "".join(f"{path}\0" for path in paths).encode("utf-8", "surrogateescape")


def join_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape")


class Git:
    """One repository, as the git program sees it from the root of its working tree."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.never_pushed: set[str] = set()
        """The ids of the LFS content that the remote has said, in this run, that it lacks."""

    def start(
        self, *arguments: str, environment: dict[str, str] | None = None, folder: Path | None = None
    ) -> "subprocess.Popen[bytes]":
        # Every commit asks a few questions, and importing GitPython would take longer than they all do.
        return subprocess.Popen(
            [find_program("git") or "git", *arguments],
            cwd=folder or self.root,
            env=os.environ | _ENVIRONMENT | (environment or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def download(self, *arguments: str, given: bytes = b"") -> None:
        """Runs a command that reaches a remote."""
        from git.cmd import Git as CommandRunner

        runner: Any = CommandRunner(self.root)
        process = runner.execute([find_program("git"), *arguments], as_process=True, istream=subprocess.PIPE)
        _answer(process, arguments, given, accept=(0,))

    def run(
        self,
        *arguments: str,
        given: bytes = b"",
        accept: tuple[int, ...] = (0,),
        environment: dict[str, str] | None = None,
        folder: Path | None = None,
    ) -> bytes:
        process = self.start(*arguments, environment=environment, folder=folder)
        return _answer(process, arguments, given, accept)

    def run_together(self, *commands: tuple[str, ...]) -> list[bytes]:
        """As `run` for each, with all of them working at the same time."""
        with ExitStack() as running:
            processes = [running.enter_context(self.start(*command)) for command in commands]
            return [_answer(*started, b"", (0,)) for started in zip(processes, commands, strict=True)]

    def line(self, *arguments: str, given: bytes = b"") -> str:
        """The answer to a question that git may decline with status 1."""
        return os.fsdecode(self.run(*arguments, given=given, accept=(0, 1))).rstrip("\r\n")

    @cached_property
    def common_dir(self) -> Path:
        """The `.git` folder, which linked worktrees share."""
        return self.root / self._basics[0]

    @cached_property
    def own_dir(self) -> Path:
        return self.root / self._basics[1]

    @cached_property
    def _basics(self) -> list[str]:
        """The two git folders, then HEAD's commit if there is one. Each question would cost a process."""
        answer = self.line("rev-parse", "--git-common-dir", "--git-dir", "--verify", "--quiet", "HEAD^{commit}")
        return answer.split("\n")

    @cached_property
    def promisor_remote(self) -> str:
        """In a partial clone, the remote that has the files which were left out."""
        if not any((self.common_dir / "objects" / "pack").glob("*.promisor")):
            return ""
        names = self.line("config", "--name-only", "--get-regexp", r"^remote\..*\.promisor$", "true").splitlines()
        return names[0][len("remote.") : -len(".promisor")] if names else self.line("config", "extensions.partialClone")

    def commit(self, revision: str) -> str:
        """Its id, or nothing if there is no such commit."""
        return self.line("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    @cached_property
    def head(self) -> str:
        """Before the first commit, the empty tree."""
        return self._head_commit or self.line("hash-object", "-t", "tree", "--stdin")

    @property
    def branch(self) -> str:
        """The one that is checked out. Empty if HEAD is detached."""
        return self.line("symbolic-ref", "--quiet", "--short", "HEAD")

    @property
    def is_shallow(self) -> bool:
        return self.line("rev-parse", "--is-shallow-repository") == "true"

    @property
    def has_commits(self) -> bool:
        return bool(self._head_commit)

    @property
    def _head_commit(self) -> str:
        return "".join(self._basics[2:])

    @property
    def index_file(self) -> Path:
        """A hook may be given another one than the repository's own."""
        return self.root / os.environ.get("GIT_INDEX_FILE", self.own_dir / "index")

    @property
    def is_committing_named_paths(self) -> bool:
        """`git commit PATH` gives its hooks an index of HEAD and those paths alone."""
        return Path(os.environ.get("GIT_INDEX_FILE", "")).name.startswith("next-index-")

    @contextmanager
    def copy_of_index(self) -> Iterator[dict[str, str]]:
        """The environment for a command that would otherwise rewrite the index."""
        import tempfile

        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "index")
            if self.index_file.exists():
                shutil.copy2(self.index_file, copy)
            yield {"GIT_INDEX_FILE": str(copy)}

    def attributes(
        self, paths: Iterable[str], *names: str, is_staged: bool = False, environment: dict[str, str] | None = None
    ) -> dict[str, list[str]]:
        """By path, the value of each of some attributes: as the working tree sets them, or else as the index does."""
        command = ("check-attr", *(["--cached"] if is_staged else []), "-z", "--stdin", *names)
        fields = split_paths(self.run(*command, given=join_paths(dict.fromkeys(paths)), environment=environment))
        return grouped(zip(fields[::3], fields[2::3], strict=True))

    def ignored(self, paths: Iterable[str], *, even_if_tracked: bool = False) -> set[str]:
        given = join_paths(f"./{path}" for path in paths)
        if not given:
            return set()
        options = ["--no-index"] if even_if_tracked else []
        # Status 128 is a path beyond a symbolic link, which is reported where it is read or written.
        output = self.run("check-ignore", "-z", "--stdin", *options, given=given, accept=(0, 1, 128))
        return {path.removeprefix("./") for path in split_paths(output)}


def _answer(
    process: "subprocess.Popen[bytes]", arguments: tuple[str, ...], given: bytes, accept: tuple[int, ...]
) -> bytes:
    output, complaint = process.communicate(given)
    if process.returncode not in accept:
        command = arguments[2] if arguments[0] == "-c" else arguments[0]
        raise FatalError(f"`git {command}` failed: {complaint.decode(errors='replace').strip()}")
    return output
