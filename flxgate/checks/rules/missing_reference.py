"""A package that an asset needs and the commit lacks."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence
from flxgate.phrases import first_few
from flxgate.project.config import ERROR, WARNING
from flxgate.project.paths import PACKAGE_SUFFIXES
from flxgate.snapshot.git import add_command

_MOST_USERS = 10


def check(evidence: Evidence) -> Iterator[Finding]:
    packages = (path for path in evidence.changes.deleted if path.lower().endswith(PACKAGE_SUFFIXES))
    deleted = {path.rpartition(".")[0].lower(): path for path in packages}
    for location, name, users in evidence.index.missing_packages:
        unadded = evidence.unadded.get(location)
        path = unadded.path if unadded else deleted.get(location.lower())
        if unadded and unadded.is_ignored:
            command = add_command(unadded.path, is_ignored=True)
            state = f"is on disk, but git ignores it. Run `{command}`, or exclude it in .flxgate.yaml"
        elif unadded:
            state = f"is on disk, but not in the commit. Run `{add_command(unadded.path)}`"
        elif path:
            state = "is deleted by this change. Restore it, or take the references out in the editor"
        else:
            state = "is not in the repository. Add it, or take the references out in the editor"
        yield Finding(
            path or f"{location}.uasset",
            f"{name} {state}. Needed by {first_few(users, _MOST_USERS)}.",
            source=users[0],
            subject=name.lower(),
            users=tuple(users),
            severity=ERROR if path else WARNING,
        )


RULE = Rule(
    "missing-reference",
    ERROR,
    why="An asset needs a project package that the commit lacks. It is a warning unless the package is on disk "
    "but not added, or this change deletes it.",
    mend="Add or restore the package, or take the reference out in the editor.",
    check=check,
)
