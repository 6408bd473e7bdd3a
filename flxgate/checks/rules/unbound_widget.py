"""A widget Blueprint that lacks a widget or an animation which its C++ parent requires."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.names.declarations import Declared
from flxgate.names.earlier import Earlier
from flxgate.project.config import ERROR, WARNING
from flxgate.unreal.paths import class_label, object_name
from flxgate.unreal.symbols import Member, WidgetTree

# Any other block may be left out of the editor's build.
_CONDITIONS = ("", "WITH_EDITOR", "WITH_EDITORONLY_DATA")
# The editor ignores a binding on anything but a pointer to one object.
_OBJECT = re.compile(r"U(\w++)\*|T(?:Weak|Soft)?ObjectPtr<U(\w++)>")


def check(evidence: Evidence) -> Iterator[Finding]:
    resolver = evidence.audit.resolver
    if not resolver.declarations.module_names:
        return
    for blueprint in resolver.declarations.blueprints:
        if blueprint.type.widgets is None:
            continue
        chain = resolver.chain("", blueprint.file)
        trees = [item.type.widgets for item in chain.types if item.type.widgets]
        for owner, member, wanted in _bindings(chain.types):
            fault = _fault(member, wanted, trees, blueprint.file, evidence)
            # A parent with the same fault has the finding.
            if fault and not (trees[1:] and fault == _fault(member, wanted, trees[1:], blueprint.file, evidence)):
                still_compiles = _is_optional(member) and "Transient" not in fault
                result, severity = ("it is not bound", WARNING) if still_compiles else ("it does not compile", "")
                message = f"{fault}, so {result}. {owner.type.name} binds it at {owner.place(member.line)}."
                yield Finding(
                    blueprint.file, message, subject=member.name.lower(), parts=parts_named(fault), severity=severity
                )


def effect(change: Earlier) -> Effect:
    for declared in (item for path in change.touched for item in change.now.declarations.in_file(path) if item.is_code):
        now, before = (
            {
                (member.name, wanted, member.specifiers)
                for _, member, wanted in _bindings(side.chain(declared.path, "").types)
            }
            for side in (change.now, change.before)
        )
        if now - before and change.before.declarations.header_of(declared.type.name):
            return Effect(Reach.SOURCES, "binds another widget in C++")
    return Effect()


def _bindings(types: tuple[Declared, ...]) -> Iterator[tuple[Declared, Member, str]]:
    """Each with the class that it wants."""
    for owner in types:
        if not owner.is_code:
            continue
        for member in owner.type.members:
            if any(word.startswith("bindwidget") for word in member.specifiers) and member.condition in _CONDITIONS:
                pointer = _OBJECT.fullmatch(member.type.text) if member.type else None
                if pointer and not member.is_deprecated:
                    yield owner, member, pointer[1] or pointer[2]


def _is_optional(member: Member) -> bool:
    return any(word.startswith("optional") or word.endswith("optional") for word in member.specifiers)


def _fault(member: Member, wanted: str, trees: list[WidgetTree], source: str, evidence: Evidence) -> str:
    name = member.name.lower()
    if any(word.startswith("bindwidgetanim") for word in member.specifiers):
        if "transient" not in member.specifiers:
            return f'The property of its animation "{member.name}" is not marked Transient'
        is_there = any(name == other.lower() for tree in trees for other in tree.animations)
        return "" if is_there or _is_optional(member) else f'It has no animation "{member.name}"'
    # The compiler looks in the first tree that is not empty, and in that one's parent.
    nearest = list(dropwhile(lambda tree: not tree.classes, trees))[:2]
    found = next((path for tree in nearest for other, path in tree.classes.items() if other.lower() == name), None)
    if found is None:
        return "" if _is_optional(member) else f'It has no {wanted} "{member.name}"'
    ancestry = evidence.fitting.types.ancestry
    if ancestry.descends(ancestry.named(found, source), ancestry.named(wanted, source)) is False:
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
