"""A Blueprint's variable that repeats one of its parent's."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.project.config import WARNING
from flxgate.project.export_names import MEMBERS
from flxgate.unreal.paths import is_native
from flxgate.unreal.symbols import Sort


def check(evidence: Evidence) -> Iterator[Finding]:
    audit = evidence.audit
    for child in audit.declarations.blueprints:
        if is_native(child.type.parents[0]) or not audit.covers(child.file):
            continue
        parents = [item for item in audit.resolver.chain("", child.file).types[1:] if not item.is_code]
        for variable in (member for member in child.type.members if member.line):
            for parent in parents:
                repeated = audit.declarations.members(parent, variable.name.lower())
                if any(member.sort is Sort.PROPERTY and not member.scope for member in repeated):
                    message = (
                        f'The variable "{variable.name}" repeats one in its parent {parent.file}. Rename or delete it.'
                    )
                    path, line = evidence.inventory.place_of(child.file, MEMBERS, variable.line)
                    yield Finding(path, message, line, child.file, variable.name)
                    break


RULE = Rule(
    "variable-shadowed",
    WARNING,
    why="A Blueprint repeats a variable of its parent.",
    mend="Rename or delete the child's variable.",
    check=check,
)
