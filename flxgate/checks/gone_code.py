"""How the rules on C++ names word a name that is gone."""

from collections.abc import Iterator

from flxgate.checks.causes import at_each_place
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import advice_on
from flxgate.names.audit import Break
from flxgate.unreal.paths import module_of, object_name
from flxgate.unreal.symbols import TYPES, How, Sort

LOSES_A_VALUE = (How.STORE_IN, How.STORE_OF)


def name_and_owner(item: Break) -> tuple[str, str]:
    """As it was declared, where that is known, and what no longer has it."""
    before, reference = item.before, item.reference
    if reference.sort in TYPES:
        path = before.name if before else item.now.name
        return object_name(path), f"the module {module_of(path) or _module_before(item)}"
    in_code = [declared.type.name for declared in item.now.chain.types if declared.is_code]
    if before and before.owner and before.member:
        # A new parent can put a member out of reach, though its own class still has it.
        is_still_above = before.owner.type.name in in_code or not in_code
        return before.member.name, before.owner.type.name if is_still_above else in_code[0]
    declarers = [name for name in in_code if name in map(object_name, reference.declared_in)]
    return reference.name, next(iter(declarers or in_code), object_name(reference.owner))


def on_gone_code(evidence: Evidence, item: Break, subject: str, otherwise: str, harm: str = "") -> Iterator[Finding]:
    """`otherwise` is the advice if no redirect is known, and `harm` a sentence to put before any advice."""
    name, owner = name_and_owner(item)
    advice = advice_on(item, evidence.audit, otherwise)
    advice = advice._replace(sentence=harm + advice.sentence)
    if any(line.startswith("+PackageRedirects") for line in advice.paste):
        return at_each_place(evidence, item, owner, "which has another name now", advice, subject)
    return at_each_place(
        evidence, item, f'the C++ {_sort(item)} "{name}"', f"which {owner} no longer has", advice, subject
    )


def _sort(item: Break) -> Sort:
    if item.before and item.before.member:
        return item.before.member.sort
    declared = item.earlier.before.declared(item.before) if item.earlier and item.before else None
    return declared.type.sort if declared else item.reference.sort


def _module_before(item: Break) -> str:
    """A stored struct is named without its module."""
    return item.earlier.before.declarations.modules.of(item.before.file) if item.earlier and item.before else ""
