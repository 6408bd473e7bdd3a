"""A few files out of a commit, and a tree out of a few files. An entry is "mode id 0", as the index writes it."""

from collections.abc import Iterable, Sequence

from flxgate.snapshot.git import Git, join_paths, split_paths

# Windows allows a command 32,000 characters.
_PATHS_IN_A_COMMAND = 100


def entries_at(git: Git, commit: str, paths: Iterable[str]) -> dict[str, str]:
    """Of those paths that the commit has."""
    pathspecs = [f":(top,literal){path}" for path in paths]
    entries: dict[str, str] = {}
    for start in range(0, len(pathspecs), _PATHS_IN_A_COMMAND):
        entries |= list_tree(git, commit, pathspecs[start : start + _PATHS_IN_A_COMMAND])
    return entries


def list_tree(git: Git, revision: str, pathspecs: Sequence[str] = ()) -> dict[str, str]:
    listing = git.run("ls-tree", "-r", "-z", "--full-tree", revision, "--", *pathspecs)
    rows = (row.partition("\t") for row in split_paths(listing))
    # A row starts with "mode type id".
    return {path: f"{row[:6]} {row[row.rindex(' ') + 1 :]} 0" for row, _, path in rows}


def tree_of(git: Git, entries: dict[str, str]) -> str:
    """For the commands that take only a tree. Each entry is given by a name with no slash."""
    rows = (f"100644 blob {entry.split()[1]}\t{name}" for name, entry in entries.items())
    return git.line("mktree", "-z", "--missing", given=join_paths(rows))
