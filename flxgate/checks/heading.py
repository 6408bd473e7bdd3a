"""Names what a check was of: the project, the commit and the files."""

from flxgate.checks.case import Case
from flxgate.checks.findings import Heading
from flxgate.phrases import first_few
from flxgate.project.paths import file_stem
from flxgate.snapshot.worktree import WorkingTree

_SHORT_ID = 8
_MOST_PROJECTS = 3


def heading_of(case: Case, since: str | None) -> Heading:
    """`since` is the revision as the user gave it."""
    snapshot, git = case.snapshot, case.snapshot.git
    descriptors = [item.index.project.descriptor for item in case.evidence]
    project = first_few([file_stem(path) for path in descriptors if path], _MOST_PROJECTS) or snapshot.root.name
    base = case.bases[0].changes.base[:_SHORT_ID] if case.bases else ""
    if since is not None:
        judged = f"what changed since {since} ({base}), and what that affects"
    else:
        judged = (
            "the whole working tree" if isinstance(snapshot, WorkingTree) else "all that the next commit would hold"
        )

    commit = ""
    if git and git.has_commits:
        branch = git.branch
        subject = git.line("log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%s", git.head, "--")
        commit = f"{git.head[:_SHORT_ID]}{f' on {branch}' if branch else ''}: {subject}"
    return Heading(project, commit, judged, base)
