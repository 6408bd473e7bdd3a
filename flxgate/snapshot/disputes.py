"""The versions of each file that is in conflict, and taking one of them."""

from pathlib import Path
from typing import NamedTuple

from flxgate.errors import FatalError, LfsMissingError, ReadError
from flxgate.snapshot.changes import changes_between, merge_base
from flxgate.snapshot.conflict import Entries, Operation, Side, current_side
from flxgate.snapshot.git import Git, join_paths, split_paths
from flxgate.snapshot.index import Stage
from flxgate.snapshot.ledger import Ledger
from flxgate.snapshot.refusals import why_refused
from flxgate.snapshot.staging import refresh_index
from flxgate.snapshot.stored import StoredFiles
from flxgate.snapshot.trees import entries_at, list_tree, tree_of
from flxgate.snapshot.writer import delete_even_if_read_only, replace_even_if_read_only


class Dispute(NamedTuple):
    """One file in conflict. If each side moved it elsewhere, git lists it as three."""

    paths: dict[Stage, str]
    entries: Entries

    @property
    def path(self) -> str:
        return self.paths[Stage.BASE]


def find_disputes(git: Git, operation: Operation, files: dict[str, Entries]) -> list[Dispute]:
    alone = {stage: {path: item[stage] for path, item in files.items() if item.keys() == {stage}} for stage in Stage}
    disputes = []
    if all(alone.values()):
        # In such a move the index holds a blend of both sides, which can have markers in it.
        for stage, commit in operation.commits.items():
            if commit:
                alone[stage] |= entries_at(git, commit, alone[stage])
        ours, theirs = (_moves(git, alone[Stage.BASE], alone[stage]) for stage in (Stage.OURS, Stage.THEIRS))
        for path in ours.keys() & theirs.keys():
            paths = {Stage.BASE: path, Stage.OURS: ours[path], Stage.THEIRS: theirs[path]}
            disputes.append(Dispute(paths, {stage: alone[stage][paths[stage]] for stage in Stage}))
    moved = {path for dispute in disputes for path in dispute.paths.values()}
    disputes += [Dispute(dict.fromkeys(Stage, path), files[path]) for path in files.keys() - moved]
    return sorted(disputes, key=lambda dispute: dispute.path)


def foresee_merge(git: Git, revision: str) -> tuple[Operation, list[Dispute]]:
    """The files that HEAD and another commit have each changed in their own way."""
    base, theirs = merge_base(git, revision), git.commit(revision)
    operation = Operation("merge", base, current_side(git), Side(theirs, revision), "", is_foreseen=True)
    paths = changes_between(git, base, git.head).touched & changes_between(git, base, theirs).touched
    trees = {stage: entries_at(git, commit, paths) for stage, commit in operation.commits.items()}
    differing = (path for path in sorted(paths) if trees[Stage.OURS].get(path) != trees[Stage.THEIRS].get(path))
    return operation, [
        Dispute(dict.fromkeys(Stage, path), {stage: tree[path] for stage, tree in trees.items() if path in tree})
        for path in differing
    ]


def _moves(git: Git, gone: dict[str, str], come: dict[str, str]) -> dict[str, str]:
    """The new path by the old one, paired as the merge paired them: by git's own guess."""
    paths = [*gone, *come]
    old, new = ({str(at): files[path] for at, path in enumerate(paths) if path in files} for files in (gone, come))
    trees = tree_of(git, old), tree_of(git, new)
    fields = split_paths(git.run("diff-tree", "-z", "-M", "-l0", "--diff-filter=R", "--name-status", *trees))
    return {paths[int(first)]: paths[int(second)] for first, second in zip(fields[1::3], fields[2::3], strict=True)}


def side_of(git: Git, disputes: list[Dispute], stage: Stage) -> StoredFiles:
    return StoredFiles(git, {item.paths[stage]: item.entries[stage] for item in disputes if stage in item.entries})


def content_of(git: Git, dispute: Dispute, stage: Stage) -> bytes | None:
    """As a checkout would write it, through Git LFS and any other filter. None if that side deleted the file."""
    if stage not in dispute.entries:
        return None
    path, (mode, blob, _) = dispute.paths[stage], dispute.entries[stage].split()
    if not mode.startswith("100"):
        raise FatalError(f"{path} is a symbolic link or a submodule on that side. Resolve it with git")
    try:
        return git.run("cat-file", "--filters", f"--path={path}", blob)
    except FatalError as error:
        raise FatalError(f"could not get that side of {path}, so nothing was changed.\n{error}") from None


def copy_if_uncommitted(git: Git, operation: Operation, dispute: Dispute, stage: Stage) -> Path | None:
    """Saves a side that only the index may hold, and gives the copy's place."""
    path, commit = dispute.paths[stage], operation.commits[stage]
    if stage not in dispute.entries:
        return None
    # If the other side moved the file, this side's commit has it elsewhere.
    if commit and dispute.entries[stage] in list_tree(git, commit).values():
        return None
    try:
        return Ledger(side_of(git, [dispute], stage)).keep_copy(path)
    except LfsMissingError:
        return None  # Content that is not here was not made here.
    except ReadError as error:
        raise FatalError(f"could not save the other side of {path}, so nothing was changed: {error}") from None


def take_side(git: Git, dispute: Dispute, stage: Stage, content: bytes | None) -> None:
    """Puts one side on the disk and in the index. Until the file is written whole, nothing else is changed."""
    rows = [f"0 {'0' * len(git.head)}\t{path}" for path in set(dispute.paths.values())]
    unwanted = set(dispute.paths.values())
    if content is not None:
        path, entry = dispute.paths[stage], dispute.entries[stage]
        _write(git.root, path, content, is_executable=entry.startswith("100755"))
        rows.append(f"{entry}\t{path}")
        unwanted.remove(path)
    for path in unwanted:
        delete_even_if_read_only(git.root / path)
    git.run("update-index", "-z", "--index-info", given=join_paths(rows))
    refresh_index(git)


def _write(root: Path, path: str, content: bytes, *, is_executable: bool) -> None:
    file = root / path
    try:
        replace_even_if_read_only(file, content)
    except OSError as error:
        raise FatalError(f"could not change {path}, which is as it was: {why_refused(file, error)}") from None
    mode = file.stat().st_mode
    file.chmod(mode | 0o111 if is_executable else mode & ~0o111)
