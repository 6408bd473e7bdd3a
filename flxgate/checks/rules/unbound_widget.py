"""A widget Blueprint that lacks a widget or an animation which its C++ parent requires."""

import re
from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.names.declarations import Declared
from flxgate.names.earlier import Earlier
from flxgate.names.resolver import Resolver
from flxgate.project.config import ERROR
from flxgate.unreal.engine import engine_ancestry, has_members
from flxgate.unreal.paths import class_label, object_name
from flxgate.unreal.symbols import Member, WidgetTree

# Any other block may be left out of the editor's build.
_CONDITIONS = ("", "WITH_EDITOR", "WITH_EDITORONLY_DATA")
# The editor ignores a binding on anything but a pointer to one object.
_OBJECT = re.compile(r"U(\w++)\*|T(?:Weak|Soft)?ObjectPtr<U(\w++)>")


def check(evidence: Evidence) -> Iterator[Finding]:
    resolver = evidence.audit.resolver
    for blueprint in resolver.declarations.blueprints if resolver.declarations.module_names else ():
        if blueprint.type.widgets is None or blueprint.type.widgets.is_abstract:
            continue
        chain = resolver.chain("", blueprint.file)
        trees = [item.type.widgets for item in chain.types if item.type.widgets]
        # A parent that must have them all has the finding.
        if any(not tree.is_abstract for tree in trees[1:]):
            continue
        for owner, member, wanted in _bindings(chain.types):
            if fault := _fault(member, wanted, trees, blueprint.file, resolver):
                message = f"{fault}, so it does not compile. {owner.type.name} binds it at {owner.file}:{member.line}."
                yield Finding(blueprint.file, message, subject=member.name.lower(), parts=parts_named(fault))


def effect(change: Earlier) -> Effect:
    for declared in (item for path in change.touched for item in change.now.declarations.in_file(path) if item.is_code):
        now, before = (
            {(member.name, wanted) for _, member, wanted in _bindings(side.chain(declared.path, "").types)}
            for side in (change.now, change.before)
        )
        if now - before and change.before.declarations.header_of(declared.type.name):
            return Effect(Reach.SOURCES, "binds another widget in C++")
    return Effect()


def _bindings(types: tuple[Declared, ...]) -> Iterator[tuple[Declared, Member, str]]:
    """Those that are not optional, each with the class that it wants."""
    for owner in types:
        for member in owner.type.members:
            words = member.specifiers
            if ("bindwidget" in words or "bindwidgetanim" in words) and member.condition in _CONDITIONS:
                is_optional = any(word.startswith("optional") or word.endswith("optional") for word in words)
                pointer = _OBJECT.fullmatch(member.type.text) if member.type else None
                if pointer and not (is_optional or member.is_deprecated):
                    yield owner, member, pointer[1] or pointer[2]


def _fault(member: Member, wanted: str, trees: list[WidgetTree], source: str, resolver: Resolver) -> str:
    name = member.name.lower()
    if "bindwidgetanim" in member.specifiers:
        is_there = any(name == other.lower() for tree in trees for other in tree.animations)
        return "" if is_there else f'It has no animation "{member.name}"'
    found = next((path for tree in trees for other, path in tree.classes.items() if other.lower() == name), None)
    if found is None:
        return f'It has no {wanted} "{member.name}"'
    chain = resolver.chain(found, source)
    ancestry = {*(item.type.name for item in chain.types), *(gap.name for gap in chain.gaps)}
    is_known = resolver.declarations.header_of(wanted) or (any(engine_ancestry(wanted)) and has_members(wanted))
    if is_known and "Widget" in ancestry and wanted not in ancestry:
        return f'Its "{member.name}" is a {class_label(object_name(found))}, not a {wanted}'
    return ""


RULE = Rule(
    "unbound-widget",
    ERROR,
    why="A widget Blueprint lacks a widget or an animation that its C++ parent requires with BindWidget.",
    mend="Add or rename the widget in the editor, or use BindWidgetOptional.",
    check=check,
    effect=effect,
    is_blamed=True,
)
