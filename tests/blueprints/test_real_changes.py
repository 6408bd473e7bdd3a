"""Real edits of Blueprints, each as the file before and after."""

import json
import re
from functools import cache

from flxgate.errors import UnsupportedError
from tests.support.blueprint_views import export_of_bytes, text_of


@cache
def pairs(corpus):
    cases = map(json.loads, (corpus / "changes/expected.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        (case, *(exported(corpus / "changes" / case["case"] / side) for side in ("before", "after")))
        for case in cases
        if "Blueprint" in case["class"]
    ]


def exported(folder):
    [file] = folder.rglob("*.uasset")
    return export_of_bytes(file.read_bytes())


def bare_names(export):
    graphs = (built.graph for built, _ in export.graphs)
    return {(graph.id, node.guid): re.sub(r"(_\d+)+$", "", node.name) for graph in graphs for node in graph.blocks}


def test_every_edit_changes_the_text(corpus):
    edited = {case["case"]: text_of(old) != text_of(new) for case, old, new in pairs(corpus) if case.get("edited")}
    assert len(edited) > 30
    assert [case for case, differs in edited.items() if not differs] == []


def test_an_editor_that_respells_titles_renames_no_node(corpus):
    respelt = [(bare_names(old), bare_names(new)) for case, old, new in pairs(corpus) if "Respelt" in case["case"]]
    assert len(respelt) == 6
    for old, new in respelt:
        kept = old.keys() & new.keys()
        assert kept
        assert {key: old[key] for key in kept} == {key: new[key] for key in kept}


def test_ids_and_field_names_are_unique(corpus):
    def check(items):
        assert len({(item.kind, item.id) for item in items}) == len(items)
        for item in items:
            assert len({field.name for field in item.fields}) == len(item.fields)
            check(item.children)

    for _, _, export in pairs(corpus):
        check(export.members.items)
        assert len({built.graph.id for built, _ in export.graphs}) == len(export.graphs)
        for node in (node for built, _ in export.graphs for node in built.graph.nodes):
            assert len({field.name for field in node.settings}) == len(node.settings)


def test_a_search_for_a_projects_function_finds_each_call(corpus):
    calls = 0
    for _, _, export in pairs(corpus):
        for built, written in export.graphs:
            blocks = {block.split()[1]: block for block in written.text.split("\n\n") if block.startswith("node ")}
            for node, stored in built.origins.items():
                owner = stored.properties.struct("FunctionReference").ref("MemberParent")
                is_projects = owner and owner.path.startswith(("/Script/VRExp", "/Script/GASShooter", "/Script/Xsolla"))
                if is_projects and stored.kind == "CallFunction":
                    calls += 1
                    assert stored.member_name("FunctionReference") in blocks[node.name]
    assert calls > 50


def test_the_real_dumps_that_had_wrong_titles(corpus):
    titles = []
    for file in sorted((corpus / "faults/titles").iterdir()):
        try:
            titles.append(export_of_bytes(file.read_bytes(), file.name).graphs[0][0].graph.nodes[0].title)
        except UnsupportedError:
            titles.append("too old")
    assert titles == ["1", "too old", "Line Trace By Profile", "Line Trace Component", "Num +"]
