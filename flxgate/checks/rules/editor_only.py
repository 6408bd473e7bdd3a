"""An asset that runs in the game, and needs C++ that only the editor has."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.causes import with_cause
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.names.earlier import Earlier
from flxgate.names.signatures import CALLS
from flxgate.project.config import ERROR
from flxgate.project.paths import DESCRIPTOR_SUFFIXES
from flxgate.shipping.cook import Cook
from flxgate.shipping.plugins import Loading, ModuleLoading, Plugins
from flxgate.unreal.engine import is_editors
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.symbols import NO_SITE, How, Site

_MEND = "Move that C++ to a Runtime module, or take the use out."


def check(evidence: Evidence) -> Iterator[Finding]:
    cook = evidence.cook
    findings = [*_calls(evidence), *_editor_only_functions(evidence)]
    if cook.plugins.modules:
        findings += (*_components(evidence), *_nodes(evidence))
    # The editor's own tools may use it freely.
    yield from (item for item in findings if not _is_tool(item.source or item.path, cook))
    if cook.plugins.modules:
        yield from _classes(evidence)


def effect(change: Earlier) -> Effect:
    if not any(path.lower().endswith(DESCRIPTOR_SUFFIXES) for path in change.touched):
        return Effect()
    before = Plugins(change.before.index)
    then, now = before.modules, Plugins(change.now.index).modules
    known = change.before.declarations.module_names | before.listed_modules
    moved = [
        item.name
        for name, item in now.items()
        if name in known and (name not in then or then[name].loading != item.loading)
    ]
    return Effect(Reach.EVERYTHING, f"keeps the module {moved[0]} out of the game") if moved else Effect()


def wants(evidence: Evidence) -> set[str]:
    """A changed asset may have begun to use a Blueprint that derives from an editor's class."""
    if not evidence.cook.plugins.modules:
        return set()
    inventory = evidence.inventory
    # With no exports to say which pointers are Blueprints, any may be.
    blueprints = inventory.blueprints.recorded if inventory.is_committed else evidence.index.absent
    return {
        path for source in evidence.changes.touched for path in evidence.cook.loads.hard(source) if path in blueprints
    }


def _is_tool(path: str, cook: Cook) -> bool:
    return cook.is_for_the_editor(path) or cook.plugins.is_off(path) or cook.never_cooked(path) is not None


def _calls(evidence: Evidence) -> Iterator[Finding]:
    modules: dict[str, ModuleLoading] = {}
    for source, reference in evidence.audit.at_hand:
        if reference.how is How.CALL and reference.owner:
            if reference.owner not in modules:
                modules[reference.owner] = evidence.cook.plugins.loading_of(
                    evidence.audit.resolver.module_today(reference.owner)
                )
            if (module := modules[reference.owner]).loading is not Loading.EVERYWHERE:
                name = f"{object_name(reference.owner)}.{reference.name}"
                yield from (_in_module(evidence, source, site, f"calls {name}", module) for site in reference.sites)


def _editor_only_functions(evidence: Evidence) -> Iterator[Finding]:
    declarations = evidence.audit.declarations
    for item in evidence.fitting.bound:
        owner, member = item.found.owner, item.found.member
        if not (owner and member and member.is_editor_only and item.use.form in CALLS):
            continue
        # Another arm of the #if may declare it for the game.
        if all(other.is_editor_only for other in declarations.members(owner, member.name.lower())):
            cause = f"{item.signature.name}, at {item.signature.place}, is under `#if WITH_EDITOR`."
            cause += " The game does not have it. Take it out of that block, or take the calls out."
            for site in item.reference.sites:
                yield with_cause(evidence, item.source, site, "calls it", "calls it", cause)


def _components(evidence: Evidence) -> Iterator[Finding]:
    for blueprint in evidence.audit.declarations.blueprints:
        for member in blueprint.type.members:
            path = member.type.classes[0] if member.type and "part" in member.specifiers else None
            if path and (module := _left_out(evidence, path)):
                yield _in_module(
                    evidence, blueprint.file, NO_SITE, f'has "{member.name}", a {object_name(path)}', module
                )


def _nodes(evidence: Evidence) -> Iterator[Finding]:
    """Standalone play compiles a Blueprint from its nodes, and loads no module of the type Editor."""
    for source, wiring in evidence.fitting.wirings.items():
        for site, path in wiring.plugin_nodes:
            module = _left_out(evidence, path)
            if module and module.loading is Loading.EDITOR:
                cause = f"{_named(module)} has graph nodes, and standalone play does not load it."
                use = f"is a {object_name(path)}"
                yield with_cause(evidence, source, site, use, use, f"{cause} Give it the type UncookedOnly.")


def _classes(evidence: Evidence) -> Iterator[Finding]:
    """An asset of an editor's class is taken for a tool, unless the game needs it, or had it until now."""
    cook, index, change = evidence.cook, evidence.index, evidence.change
    before = Cook(change.before) if change else None
    named = (row for row in evidence.audit.references.all_at_hand if row.reference.how in (How.DERIVE, How.IMPORT))
    for source, reference in (row for row in named if is_native(row.reference.name) and row.source in index.surveys):
        module = _left_out(evidence, reference.name)
        survey = index.surveys[source]
        if not module or reference.name != (survey.parent or survey.class_path):
            continue
        if cook.is_editor_utility(source) or cook.plugins.is_off(source) or cook.never_cooked(source):
            continue
        use = f"{'derives from' if survey.parent else 'is a'} {object_name(reference.name)}"
        users = [
            path
            for path in evidence.audit.references.users_of(source)
            if source in cook.loads.hard(path) and not _is_tool(path, cook)
        ]
        if users:
            yield _in_module(evidence, source, NO_SITE, f"{use}, and {min(users)} needs it", module)._replace(
                users=(source, *sorted(users))
            )
        elif change and before and source in change.before.index.surveys and not before.is_for_the_editor(source):
            yield _in_module(evidence, source, NO_SITE, use, module)


def _left_out(evidence: Evidence, path: str) -> ModuleLoading | None:
    """The module of a C++ type, if it is one of the repository's that the packaged game does not have."""
    return evidence.cook.plugins.modules.get(evidence.audit.resolver.module_today(path).lower())


def _named(module: ModuleLoading) -> str:
    if not module.file:
        return f"The engine's module {module.name}"
    return f"The module {module.name}, whose type is {module.type} at {module.file}:{module.line},"


def _in_module(evidence: Evidence, source: str, site: Site, use: str, module: ModuleLoading) -> Finding:
    mend = "Take the use out, or move it to an editor utility." if is_editors(module.name) else _MEND
    cause = f"{_named(module)} is not in the packaged game. {mend}"
    return with_cause(evidence, source, site, use, use.partition(", and ")[0], cause)


RULE = Rule(
    "editor-only",
    ERROR,
    why="An asset that runs in the game has a parent, a component, a call or a node that only the editor loads.",
    mend="Move the C++ to a Runtime module, or a graph node to an UncookedOnly one. Or take the use out.",
    check=check,
    effect=effect,
    wants=wants,
    is_blamed=True,
)
