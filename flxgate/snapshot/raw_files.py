"""Finds the files that git's attributes send to LFS, and that the index holds raw."""

from collections.abc import Collection

from flxgate.snapshot.git import Git, join_lines
from flxgate.snapshot.lfs import LARGEST_POINTER


def raw_in_index(git: Git, paths: Collection[str]) -> list[str]:
    """No package is as small as a pointer, so a file's size tells which it is."""
    wanted = [path for path in sent_to_lfs(git, paths) if "\n" not in path]
    if not wanted:
        return []
    names = join_lines(f":0:{path}" for path in wanted)
    sizes = git.run("cat-file", "--batch-check=%(objectsize)", given=names).splitlines()
    return [path for path, size in zip(wanted, sizes, strict=True) if size.isdigit() and int(size) > LARGEST_POINTER]


def sent_to_lfs(git: Git, paths: Collection[str], commit: str = "") -> list[str]:
    """By the attributes of the index, or of a commit."""
    if not paths:
        return []
    if commit:
        with git.copy_of_index() as environment:
            git.run("read-tree", commit, environment=environment)
            filters = git.attributes(paths, "filter", is_staged=True, environment=environment)
    else:
        filters = git.attributes(paths, "filter", is_staged=True)
    return [path for path, [name] in filters.items() if name == "lfs"]
