"""The files that one Blueprint is exported as."""

from typing import NamedTuple

from flxgate.blueprints.graph_builder import BuiltGraph, build_graphs
from flxgate.blueprints.members import MembersText, MembersWriter
from flxgate.blueprints.stored import Blueprint
from flxgate.blueprints.titles import Titles
from flxgate.graphs.text import GraphText, write_graph
from flxgate.project.export_format import FORMAT_LINE
from flxgate.project.export_names import DETAILS, MEMBERS
from flxgate.text.identifiers import one_line
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import Library


class BlueprintExport(NamedTuple):
    """A Blueprint's graphs, and the text of them and of its class."""

    graphs: list[tuple[BuiltGraph, GraphText]]
    members: MembersText

    def files(self, source: str) -> dict[str, str]:
        """Text by path inside the Blueprint's folder."""
        files = {MEMBERS: f"source {one_line(source)}\n{FORMAT_LINE}\n{self.members.text}"}
        for _, written in self.graphs:
            files |= {written.file: written.text, f"{DETAILS}/{written.file}": written.details}
        return files


def export_blueprint(blueprint: Blueprint, library: Library) -> BlueprintExport:
    labels = Labels(blueprint.asset, library)
    graphs = build_graphs(blueprint, labels, Titles(blueprint))
    members = MembersWriter(blueprint, labels, graphs).write()
    return BlueprintExport([(built, write_graph(built.graph)) for built in graphs], members)
