"""A package that is not where, or what, its name says."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.index.project_index import ProjectIndex
from flxgate.names.earlier import Earlier
from flxgate.names.references import References
from flxgate.phrases import first_few
from flxgate.project.config import ERROR, WARNING
from flxgate.project.paths import file_stem, location_of

_MOST_USERS = 5


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from _namesakes(evidence)
    for path in evidence.audit.odd_packages:
        if stranger := evidence.index.surveys[path].stranger:
            yield _on_stranger(path, stranger, evidence.audit.references)
        elif (loop := _loop(path, evidence.index)) and path == min(loop):
            users = {user for step in loop for user in evidence.audit.references.users_of(step)} - set(loop)
            way = f" through {first_few(loop[1:], _MOST_USERS)}" if loop[1:] else ""
            message = f"It is a redirector that leads back to itself{way}. Restore the asset from git."
            yield _finding(path, message, "loop", users)


def effect(change: Earlier) -> Effect:
    index = change.now.index
    for path in sorted(change.touched & index.surveys.keys()):
        if index.surveys[path].stranger or _loop(path, index):
            return Effect(Reach.EVERYTHING, f"misplaces {path}")
    return Effect()


def _on_stranger(path: str, stranger: str, references: References) -> Finding:
    name, users = file_stem(path), references.users_of(path) - {path}
    # A user that was given the asset under the name that it really has finds it.
    content = set(references.holding([stranger], users)).difference(references.holding([name, f"{name}_C"], users))
    fault = f"It holds {stranger}, and no {name}, as if it was copied or renamed outside the editor."
    return _finding(path, f"{fault} Restore it, and do that in the editor.", "stranger", users - content)


def _finding(path: str, message: str, subject: str, users: set[str]) -> Finding:
    if not users:
        return Finding(path, f"{message} Nothing needs it.", subject=subject, severity=WARNING)
    message = f"{message} Needed by {first_few(sorted(users), _MOST_USERS)}."
    return Finding(path, message, subject=f"{subject} {file_stem(path).lower()}", users=tuple(sorted(users)))


def _loop(start: str, index: ProjectIndex) -> list[str]:
    """The redirectors that lead from one back to itself, if they do."""
    passed: list[str] = []
    path: str | None = start
    while path and path not in passed and index.is_redirector(path):
        passed.append(path)
        path = index.catalogue.resolve(index.surveys[path].parent, path)
    return passed if passed and path == start else []


def _namesakes(evidence: Evidence) -> Iterator[Finding]:
    """Windows keeps one file of the two, and Unreal ignores case on every system."""
    project, by_location = evidence.index.project, evidence.index.catalogue.by_location
    if len(by_location) == len(project.packages) + len(project.dumps) + len(project.unjudged):
        return
    for path in project.packages:
        if (other := by_location[location_of(path)]) != path:
            first, second = sorted((path, other), key=evidence.changes.touched.__contains__)
            message = f"It names the same package as {first}, so only one of them loads. Remove the other."
            yield Finding(second, message, subject=path.lower(), users=(first, second))


RULE = Rule(
    "misplaced-package",
    ERROR,
    why="Two packages' paths differ only in case, a redirector leads to itself, or a file does not hold the asset of "
    "its name. The last two are warnings if nothing needs them.",
    mend="Restore the asset from git, and copy, move or rename it in the editor.",
    check=check,
    effect=effect,
    is_blamed=True,
)
