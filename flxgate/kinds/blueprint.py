"""Blueprints: a class with its graphs, a level's script, or nodes that were copied from either."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Self

from flxgate.blueprints.comparison import differences
from flxgate.blueprints.export import BlueprintExport, export_blueprint
from flxgate.blueprints.references import on_nodes, read_references
from flxgate.blueprints.stored import Blueprint, read_blueprint, read_selections
from flxgate.blueprints.symbols import read_class
from flxgate.blueprints.wiring import read_wiring
from flxgate.graphs.model import Node
from flxgate.graphs.text import GraphText
from flxgate.kinds.facts import Facts
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View
from flxgate.project.export_folders import BLUEPRINTS
from flxgate.project.export_names import MEMBERS
from flxgate.snapshot.ledger import text_digest
from flxgate.text.items import Item
from flxgate.unreal.model import BLUEPRINT_MARK, BLUEPRINT_SIGNS
from flxgate.unreal.symbols import Reference, Site, Symbols, Type


class BlueprintView(View):
    """A Blueprint's members and graphs."""

    def __init__(self, blueprint: Blueprint, subject: Subject) -> None:
        self._blueprint = blueprint
        self._subject = subject

    @cached_property
    def _export(self) -> BlueprintExport:
        return export_blueprint(self._blueprint, self._subject.project)

    @cached_property
    def _class(self) -> Type:
        return read_class(self._blueprint, self._export, self._subject.name)

    @cached_property
    def _unsettled(self) -> dict[Node, list[Reference]]:
        return on_nodes(self._blueprint, self._export, self._class, is_whole=False)

    def text(self, *, for_diff: bool) -> str:
        parts = {MEMBERS.removesuffix(".txt"): self._export.members.text if for_diff else self.files()[MEMBERS]}
        parts |= {written.graph.name: written.text for written in self.graphs()}
        return "\n".join(f"== {name} ==\n{text}" for name, text in parts.items())

    def files(self) -> dict[str, str]:
        return self._export.files(self._subject.source)

    def items(self) -> list[Item]:
        return self._export.members.items

    def graphs(self) -> list[GraphText]:
        return [written for _, written in self._export.graphs]

    def symbols(self, *, is_whole: bool) -> Symbols:
        by_node = on_nodes(self._blueprint, self._export, self._class, is_whole=True) if is_whole else self._unsettled
        return Symbols((self._class,), read_references(self._blueprint, self._export, by_node))

    def facts(self) -> Facts:
        export = self._export
        counts = (
            (built.graph.name, sum(stored.has_block or stored.is_inlined_get for stored in built.stored.nodes))
            for built, _ in export.graphs
        )
        return Facts(
            public_digest=text_digest(export.members.text),
            largest_graph=max(counts, key=lambda item: item[1], default=("", 0)),
            empty_ticks=tuple(_empty_ticks(export)),
            wiring=read_wiring(self._blueprint, export, self._unsettled),
        )

    def differences(self, dump: Self) -> Iterable[str]:
        return differences(dump._blueprint, self._blueprint)


def _empty_ticks(export: BlueprintExport) -> Iterator[Site]:
    """The placeholder that the editor puts into a new Blueprint is disabled, and is not one."""
    for built, text in export.graphs:
        if built.stored.role != "graph":
            continue
        for node, stored in built.origins.items():
            is_tick = stored.kind == "Event" and stored.member_name("EventReference") in ("ReceiveTick", "Tick")
            if is_tick and not node.is_disabled and not any(port.wires for port in node.ports if port.is_exec):
                yield text.site(node)


def _recognise(glance: Glance) -> Match:
    if glance.is_selection:
        return Match.MAYBE  # A material's nodes can be copied too.
    # One of the engine's own classes is a Blueprint whatever it stores, so that a gutted one is reported.
    if glance.class_path.startswith(("/Script/Engine.", "/Script/UMGEditor.")) and glance.class_path.endswith(
        "Blueprint"
    ):
        return Match.SURELY
    holds_one = BLUEPRINT_MARK in glance.names or (
        any(sign in glance.names for sign in BLUEPRINT_SIGNS)
        and any(class_path.endswith("Blueprint") for class_path in glance.object_classes)
    )
    return Match.SURELY if holds_one else Match.NO


def _read(subject: Subject) -> View | None:
    asset = subject.asset
    blueprint = read_selections([asset, *subject.companions]) if asset.is_selection else read_blueprint(asset)
    return BlueprintView(blueprint, subject) if blueprint else None


KIND = Kind("Blueprint", BLUEPRINTS, _recognise, _read)
