"""A stored value that the change makes the editor drop."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place
from flxgate.checks.gone_code import LOSES_A_VALUE, name_and_owner, on_gone_code
from flxgate.checks.rule import Rule
from flxgate.names.earlier import Earlier
from flxgate.names.lost_values import renamed_components
from flxgate.project.config import WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    for item in evidence.audit.breaks:
        if item.is_of_code and item.reference.how in LOSES_A_VALUE:
            name, owner = name_and_owner(item)
            subject = f"{owner} {name}".lower()
            yield from on_gone_code(
                evidence, item, subject, "Add a redirect to keep it.", "The editor will drop the value. "
            )
    for source, _, before, now in evidence.retyped_values:
        if now.owner and now.member and now.member.type and before.member and before.member.type:
            name = f"{now.owner.short_name}.{now.member.label}"
            change = f"was {before.member.type.text} and is now {now.member.type.text}"
            cause = f"{name}, at {now.owner.place(now.member.line)}, {change}"
            yield _dropped(source, name, cause, "Set it again in the editor, or convert it in PostLoad")
    for source, old, new, file in evidence.renamed_components:
        cause = f'The component "{old.name}" of {old.owner} is now made as "{new.name}", at {file}:{new.line}'
        yield _dropped(source, f"{old.owner} {old.name}", cause, "Keep the old name there, or set the values again")


def _dropped(source: str, subject: str, cause: str, mend: str) -> Finding:
    message = f"{cause}, so the editor will drop what is stored in it. {mend}."
    place = Place(source, None, "stores a value in it")
    return Finding(source, message, subject=subject.lower(), cause=Cause(cause, message, (place,)))


def effect(change: Earlier) -> Effect:
    return Effect(Reach.EVERYTHING, "renames a component") if renamed_components(change) else Effect()


RULE = Rule(
    "dropped-value",
    WARNING,
    why="The change removes, renames or retypes a property, or renames a C++ component, in which an asset stores a "
    "value. That is lost with no error.",
    mend="Add the redirect that the message gives, or set the value again. If it is not wanted, do nothing.",
    check=check,
    effect=effect,
)
