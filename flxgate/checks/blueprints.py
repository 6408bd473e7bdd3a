"""Rules on Blueprints' members and pins. They keep quiet where the answer lies in C++ or in a missing package."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from flxgate.analysis.cpp_and_redirects import CppAndRedirects
from flxgate.analysis.plan import Plan
from flxgate.checks.classes import Ancestry, Classes
from flxgate.checks.findings import Finding
from flxgate.project.export_names import MEMBERS
from flxgate.unreal.paths import is_native, object_name, package_name

if TYPE_CHECKING:
    from flxgate.blueprints.symbols import Site, TypeFacts, Use

# A member of a Blueprint cannot have been moved into one of these.
_ENGINE_MODULES = "CoreUObject Engine UMG AIModule GameplayAbilities GameplayTasks Blutility CommonUI".split()


def check_blueprints(plan: Plan, elsewhere: CppAndRedirects) -> Iterator[Finding]:
    classes = Classes(plan.analysis)
    for source in filter(plan.covers, plan.blueprint_folders):
        yield from _Rules(plan, source, classes, elsewhere).findings()


class _Rules:
    def __init__(self, plan: Plan, source: str, classes: Classes, elsewhere: CppAndRedirects) -> None:
        self.source = source
        self.folder = plan.blueprint_folders[source]
        self.symbols = classes.symbols[source]
        self.classes = classes
        self.elsewhere = elsewhere

    def findings(self) -> Iterator[Finding]:
        for use in self.symbols["uses"]:
            yield from self._of_use(use)
        yield from self._shadowed()
        for site, pin in self.symbols["orphaned_pins"]:
            message = f"no longer has the pin {pin}, but it is still linked. Break the link, or move it to another pin"
            yield self._at(site, "orphaned-pin", message, pin)
        for site, pins in self.symbols["wildcards"]:
            message = f"has no type on its linked wildcard {pins}. Link a pin that has a type, or refresh the node"
            yield self._at(site, "unresolved-wildcard", message, "")

    def _at(self, site: Site, rule: str, message: str, subject: str) -> Finding:
        file, line, node, guid = site
        return Finding(
            rule, f"{self.folder}/{file}", f"{node} {message}.", line, self.source, f"{guid} {subject}".strip()
        )

    def _of_use(self, use: Use) -> Iterator[Finding]:
        is_local = use["owner"].startswith(":")
        owner = self.source if is_local else self.classes.file_of(use["owner"], self.source)
        if owner is None or owner not in self.classes.symbols:
            return
        ancestry = Ancestry([owner], [], True) if is_local else self.classes.ancestry(owner)
        found = self.classes.find(ancestry.sources, use["owner"] if is_local else use["kind"], use["name"], use["guid"])
        if found is None and self._is_surely_gone(use, ancestry):
            holder = f"the function {use['owner'][1:]}" if is_local else owner
            message = (
                f'uses the {use["kind"]} "{use["name"]}", which {holder} no longer has. Replace the node, or restore it'
            )
            yield from (self._at(site, "missing-member", message, use["name"]) for site in use["sites"])
        elif (
            found
            and use["type"]
            and (declared := found.member.get("type"))
            and self._differ(use["type"], declared, found.source)
        ):
            message = (
                f'takes "{use["name"]}" for {use["type"][0]}, but in {found.source} it is {declared[0]}. '
                "Refresh the node and check its links, then compile and save"
            )
            yield from (self._at(site, "variable-type", message, use["name"]) for site in use["sites"])

    def _is_surely_gone(self, use: Use, ancestry: Ancestry) -> bool:
        if use["owner"].startswith(":"):
            return True
        is_listed = use["kind"] != "variable" or all(
            self.classes.symbols[s]["lists_all_variables"] for s in ancestry.sources
        )
        own_roots = (root for root in ancestry.native_roots if object_name(package_name(root)) not in _ENGINE_MODULES)
        return (
            ancestry.is_complete
            and is_listed
            and not any(self.elsewhere.may_declare(root, use["name"]) for root in own_roots)
            and not self.elsewhere.is_redirected(use["name"])
        )

    def _differ(self, used: TypeFacts, declared: TypeFacts, owner: str) -> bool:
        if used[1] != declared[1]:
            return True
        for in_pin, in_variable in zip(used[2], declared[2], strict=True):
            if "-" in (in_pin, in_variable):  # A byte has no class, and nor has a pin whose class was deleted.
                differs = in_pin != in_variable and "byte" in used[1]
            elif is_native(in_pin) and is_native(in_variable):
                differs = object_name(in_pin).lower() != object_name(in_variable).lower()
            else:
                files = [
                    path if is_native(path) else self.classes.file_of(path, at)
                    for path, at in ((in_pin, self.source), (in_variable, owner))
                ]
                differs = None not in files and files[0] != files[1]
            if differs and not any(self.elsewhere.is_redirected(object_name(path)) for path in (in_pin, in_variable)):
                return True
        return False

    def _shadowed(self) -> Iterator[Finding]:
        ancestors = self.classes.ancestry(self.source).sources[1:]
        for key, member in self.symbols["members"].items() if ancestors else ():
            name = member.get("declared", "")
            if name and key.startswith("variable ") and (found := self.classes.find(ancestors, "variable", name, "")):
                message = f'The variable "{name}" repeats one in its parent {found.source}. Rename or delete it.'
                yield Finding(
                    "variable-shadowed", f"{self.folder}/{MEMBERS}", message, member.get("line"), self.source, name
                )
