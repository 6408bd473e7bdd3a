"""Who changed which files, and when."""

import re
from collections.abc import Collection
from typing import NamedTuple

from flxgate.snapshot.git import Git, join_lines

# Git tries each path on each file that differs, so past this many it is quicker to list them all.
_MOST_PATHS = 200
# Every option that a user's settings could change is spelt out.
_LOG = ("log", "-z", "--raw", "-c", "--no-abbrev", "--no-renames", "--no-follow", "--no-relative", "--topo-order")
_PLAIN = ("--no-show-signature", "--no-color", "--encoding=UTF-8", "--ignore-missing")
_FORMAT = "--format=%H%n%at%n%ct%n%aN%n%aE%n%an%n%ae%n%B"
_REVERT = re.compile(r'\A(?:Revert|Reapply) "|^This reverts commit [0-9a-f]{4}', re.MULTILINE)
# Git takes any number for a time, and Windows cannot show one past the year 3000.
_LAST_TIME = 32 * 10**9
_IDENTITY = re.compile(r"(.*?) ?<(.*)>")


class Author(NamedTuple):
    """Who made a commit, and when it was first made. A rebase changes neither."""

    name: str
    aliases: frozenset[str]
    """Names and addresses, in lower case, as they were written and as `.mailmap` has them."""
    time: int

    @property
    def date(self) -> str:
        """In ISO 8601, and in this machine's time zone."""
        from datetime import UTC, datetime

        return datetime.fromtimestamp(min(self.time, _LAST_TIME), UTC).astimezone().isoformat()

    def is_same_person(self, other: "Author") -> bool:
        return not self.aliases.isdisjoint(other.aliases)


class Revision(NamedTuple):
    """What one commit did to one file."""

    commit: str
    """Empty for the change that is not committed yet."""
    author: Author
    time: int
    """When it was committed, which is later than its author's time if it was rebased or picked."""
    path: str
    old: str
    """The file's entry in the first parent, as the index would write it. Empty if it was not there."""
    new: str
    """Empty if it was deleted, or is not committed yet."""
    is_merge: bool = False
    is_revert: bool = False
    subject: str = ""


def revisions(git: Git, commits: list[str], paths: Collection[str] = (), since: int = 0) -> list[Revision]:
    """The latest first. A merge counts only for the files that it has as neither parent does."""
    lines = list(commits)
    if 0 < len(paths) <= _MOST_PATHS:
        lines += ["--", *(f":(top,literal){path}" for path in paths if "\n" not in path)]
    output = git.run(*_LOG, *_PLAIN, _FORMAT, f"--max-age={max(since, 0)}", "--stdin", given=join_lines(lines))
    found = []
    fields = iter(output.decode("utf-8", "surrogateescape").split("\0"))
    for field in filter(None, (field.lstrip("\n") for field in fields)):
        if not field.startswith(":"):
            commit, written, committed, *names, message = field.split("\n", 7)
            author, is_revert = _author(names, int(written or 0)), bool(_REVERT.search(message))
            subject = message.strip().partition("\n")[0].strip()
            continue
        # A colon for each parent, then the modes and the ids, each with the parents' first.
        path, parents, words = next(fields), field.count(":"), field.lstrip(":").split()
        old, new = (f"{words[at]} {words[parents + 1 + at]} 0" if int(words[at]) else "" for at in (0, parents))
        if not paths or path in paths:
            found.append(Revision(commit, author, int(committed or 0), path, old, new, parents > 1, is_revert, subject))
    return found


def next_author(git: Git) -> Author | None:
    """Of the commit that is being made, which git tells its hooks. None where git knows of nobody."""
    answer = git.run("var", "GIT_AUTHOR_IDENT", accept=(0, 128)).decode("utf-8", "surrogateescape")
    if not (identity := _IDENTITY.match(answer)):
        return None
    mapped = _IDENTITY.match(git.line("check-mailmap", "--", identity[0])) or identity
    return _author([*mapped.groups(), *identity.groups()], int(answer.split()[-2]))


def _author(names: list[str], time: int) -> Author:
    return Author(names[0], frozenset(name.lower() for name in names if name), time)
