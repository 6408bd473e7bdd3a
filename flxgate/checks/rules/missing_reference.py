"""A package that an asset needs and the commit lacks."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import BrokenReference, Evidence
from flxgate.phrases import first_few
from flxgate.project.config import ERROR
from flxgate.snapshot.git import add_command

_MOST_USERS = 10


def check(evidence: Evidence) -> Iterator[Finding]:
    for broken in evidence.broken_references:
        package, users, deleted, unadded = broken
        yield Finding(
            unadded.path if unadded else deleted or f"{package.location}.uasset",
            f"{_state(broken, 'take the references out in the editor')}. Needed by {first_few(users, _MOST_USERS)}.",
            source=users[0],
            subject=package.name.lower(),
            users=tuple(users),
            severity=ERROR if unadded else "",
        )
    for file, line, broken in evidence.broken_mentions:
        message, subject = f"{_state(broken, 'correct this line')}.", broken.package.name.lower()
        yield Finding(file, message, line, subject=subject, severity=ERROR if broken.unadded else "")


def _state(broken: BrokenReference, other_mend: str) -> str:
    package, _, deleted, unadded = broken
    if unadded and unadded.is_ignored:
        command = add_command(unadded.path, is_ignored=True)
        state = f"is on disk, but git ignores it. Run `{command}`, or exclude it in .flxgate.yaml"
    elif unadded:
        state = f"is on disk, but not in the commit. Run `{add_command(unadded.path)}`"
    elif deleted:
        state = f"is deleted by this change. Restore it, or {other_mend}"
    elif package.old_name:
        state = "is not in the repository. Add it, or correct the redirect"
    else:
        state = f"is not in the repository. Add it, or {other_mend}"
    name = f"{package.name}, to which {package.old_name} is redirected," if package.old_name else package.name
    return f"{name} {state}"


RULE = Rule(
    "missing-reference",
    ERROR,
    why="An asset, an ini value or a path in C++ needs a project package that the commit lacks. One that is on disk "
    "but not added is always an error.",
    mend="Add or restore the package, or take the reference out in the editor.",
    check=check,
    is_blamed=True,
)
