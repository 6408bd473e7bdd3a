"""A Blueprint's variable that repeats one of its parent's."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import WARNING
from flxgate.project.export_names import MEMBERS
from flxgate.unreal.symbols import MemberKind


def check(evidence: Evidence) -> Iterator[Finding]:
    classes = evidence.index.classes
    for source in classes.judged:
        ancestors = classes.ancestry(source).sources[1:]
        for member in classes.symbols[source].members if ancestors else ():
            if member.line and (found := classes.find(ancestors, MemberKind.VARIABLE, member.name)):
                message = f'The variable "{member.name}" repeats one in its parent {found.source}. Rename or delete it.'
                yield Finding(evidence.inventory.path_of(source, MEMBERS), message, member.line, source, member.name)


RULE = Rule(
    "variable-shadowed",
    WARNING,
    why="A Blueprint repeats a variable of its parent.",
    mend="Rename or delete the child's variable.",
    check=check,
)
