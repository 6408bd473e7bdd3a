"""A node that uses a Blueprint's variable or function which is gone."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule, at_node
from flxgate.evidence.evidence import Evidence
from flxgate.index.classes import ResolvedUse
from flxgate.index.project_index import ProjectIndex
from flxgate.project.config import ERROR
from flxgate.unreal.paths import object_name, package_name
from flxgate.unreal.symbols import MemberKind

# A member of a Blueprint cannot have been moved into one of these.
_ENGINE_MODULES = "CoreUObject Engine UMG AIModule GameplayAbilities GameplayTasks Blutility CommonUI".split()


def check(evidence: Evidence) -> Iterator[Finding]:
    for resolved in evidence.index.member_uses:
        source, use, ancestry, found = resolved
        if found is None and (use.scope or _is_surely_gone(resolved, evidence.index)):
            holder = f"the function {use.scope}" if use.scope else ancestry.sources[0]
            message = f'uses the {use.kind} "{use.name}", which {holder} no longer has. Replace the node, or restore it'
            yield from (at_node(evidence, source, site, message, use.name) for site in use.sites)


def _is_surely_gone(resolved: ResolvedUse, index: ProjectIndex) -> bool:
    """False where the answer may lie in C++, or in a Blueprint that is not here."""
    _, use, ancestry, _ = resolved
    symbols = index.classes.symbols
    is_listed = use.kind is MemberKind.FUNCTION or all(symbols[path].lists_all_variables for path in ancestry.sources)
    own_roots = (root for root in ancestry.native_roots if object_name(package_name(root)) not in _ENGINE_MODULES)
    return (
        ancestry.is_complete and is_listed and not any(index.native.may_declare(root, use.name) for root in own_roots)
    )


RULE = Rule(
    "missing-member",
    ERROR,
    why="A node uses a Blueprint's variable or function that is gone.",
    mend="Replace the node, or restore the member.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin", "unresolved-wildcard"),
)
