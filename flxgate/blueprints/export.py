"""The files that one Blueprint is exported as."""

from typing import NamedTuple

from flxgate.blueprints.graph_text import GraphText, write_graph
from flxgate.blueprints.members import MembersWriter
from flxgate.blueprints.model import UNLISTED, Blueprint, Graph
from flxgate.blueprints.node_notes import NodeNotes
from flxgate.blueprints.titles import Titles
from flxgate.project.export_names import DETAILS, MEMBERS, Claim, file_names
from flxgate.unreal.labels import Labels
from flxgate.unreal.library import Library


class BlueprintExport(NamedTuple):
    files: dict[str, str]
    """Text by path inside the Blueprint's folder."""
    graphs: dict[Graph, tuple[str, GraphText]]
    """Each graph's file, and what was written to it."""


def export_blueprint(blueprint: Blueprint, source: str, library: Library) -> BlueprintExport:
    labels = Labels(blueprint.asset, library)
    claims = [
        Claim(graph.name, graph.object.path.partition(":")[2], not graph.parent and graph.role != UNLISTED)
        for graph in blueprint.graphs
    ]
    names = file_names(claims, reserved=MEMBERS.removesuffix(".txt"))
    stems = {graph.object: name for graph, name in zip(blueprint.graphs, names, strict=True)}
    titles, notes = Titles(blueprint), NodeNotes(blueprint, labels, stems)
    texts = {graph: write_graph(graph, titles, notes, labels) for graph in blueprint.graphs}

    files = {MEMBERS: MembersWriter(blueprint, labels).write(source, stems, texts)}
    graphs = {}
    for graph, written in texts.items():
        file = f"{stems[graph.object]}.txt"
        files[file] = written.text
        files[f"{DETAILS}/{file}"] = written.details
        graphs[graph] = file, written
    return BlueprintExport(files, graphs)
