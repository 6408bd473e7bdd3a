"""Finds the work on some assets that other branches have, and that a merge with this one would conflict on."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain, islice

from flxgate.errors import Failure, FatalError
from flxgate.index.indexer import Indexer
from flxgate.merges.records import File, WorkElsewhere
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.branches import Branch, active_branches, former_tips, holders
from flxgate.snapshot.cache import Memo
from flxgate.snapshot.git import Git
from flxgate.snapshot.history import Revision, next_author, revisions
from flxgate.snapshot.stored import StoredFiles
from flxgate.snapshot.trees import entries_at

# Any more than these are taken to be real edits, and a later run reads the next few.
_MOST_READ_AT_ONCE = 20
_ANSWERS_KEPT = 500


def find_work_elsewhere(git: Git, snapshot: Snapshot, indexer: Indexer, paths: Collection[str]) -> list[WorkElsewhere]:
    """By path, and then the latest first. Each version of an asset is given once, under one branch that has it."""
    branches = active_branches(git) if paths and git.has_commits else []
    found: list[WorkElsewhere] = []
    with suppress(FatalError):  # A clone without past trees cannot list them offline, and must still commit.
        if branches and (theirs := revisions(git, [*(branch.tip for branch in branches), f"^{git.head}"], paths)):
            found = _not_here_yet(list(_by_branch(git, branches, theirs)), git, snapshot)
            found = _without_resaves(found, git, snapshot, indexer)
    return sorted(found, key=lambda work: (work.path, -work.latest.time, work.branch))


def _by_branch(git: Git, branches: list[Branch], theirs: list[Revision]) -> Iterator[WorkElsewhere]:
    # Work that has landed on the trunk is on every branch made since. Failing a trunk, the first to have it made it.
    branches = sorted(branches, key=lambda branch: (not branch.is_trunk, branch.time, len(branch.name)))
    held = holders(git, [*(branch.tip for branch in branches), *former_tips(git)])
    me = next_author(git)

    def was_mine(revision: Revision) -> bool:
        return bool(held[revision.commit] >> len(branches)) and me is not None and me.is_same_person(revision.author)

    told: set[tuple[str, str]] = set()
    for place, branch in enumerate(branches):
        by_path: dict[str, list[Revision]] = {}
        for revision in theirs:
            if held[revision.commit] >> place & 1 and not (branch.is_upstream and was_mine(revision)):
                by_path.setdefault(revision.path, []).append(revision)
        for path, own in by_path.items():
            if own[0].new != own[-1].old and (path, own[0].new) not in told:
                told.update((path, item.new) for item in (own if branch.is_trunk else own[:1]))
                yield WorkElsewhere(path, branch.name, own[0], own[-1].old)


def _not_here_yet(works: list[WorkElsewhere], git: Git, snapshot: Snapshot) -> list[WorkElsewhere]:
    """A squash or a rebase brings the same bytes in another commit."""
    if not works:
        return []
    paths = {work.path for work in works}
    in_head = entries_at(git, git.head, paths)
    ours = revisions(git, [git.head], paths, min(work.latest.author.time for work in works))
    known = {(item.path, item.new) for item in ours} | {(path, in_head.get(path, "")) for path in paths}
    known |= {(path, snapshot.stamp(path)) for path in paths if path in snapshot.paths}
    return [work for work in works if (work.path, work.latest.new) not in known]


def _without_resaves(works: list[WorkElsewhere], git: Git, snapshot: Snapshot, indexer: Indexer) -> list[WorkElsewhere]:
    # Many branches may have a version of one asset, so all its answers are one entry of the cache.
    memo, key = Memo(indexer.cache, "resaves", dict[str, bool]), "any version"
    is_resave = {work.path: dict(memo.get(work.path, key) or {}) for work in works}
    unknown = [work for work in works if all(work.entries) and " ".join(work.entries) not in is_resave[work.path]]
    store = StoredFiles(git, {entry: entry for work in unknown for entry in work.entries})
    # Nothing is downloaded for the sake of a warning.
    at_hand = (work for work in unknown if not (git.promisor_remote or any(map(store.is_absent, work.entries))))
    if wanted := list(islice(at_hand, _MOST_READ_AT_ONCE)):
        from flxgate.comparison.contents import compare_contents
        from flxgate.merges.reading import PastReader

        files = {work: [File(work.path, entry) for entry in work.entries] for work in wanted}
        reader = PastReader(git, snapshot, indexer, chain.from_iterable(files.values()), fetch_lfs=False)
        for work in wanted:
            before, after = map(reader.past, files[work])
            if not (isinstance(before, Failure) or isinstance(after, Failure)):
                is_resave[work.path][" ".join(work.entries)] = not compare_contents(before, after)[0]
                memo.put(work.path, key, dict(list(is_resave[work.path].items())[-_ANSWERS_KEPT:]))
    return [work for work in works if not is_resave[work.path].get(" ".join(work.entries))]
