"""`flxgate diff` on real edits, against what an independent reader saw."""

import json

from flxgate.comparison.assets import asset_change
from flxgate.comparison.events import placeholders
from flxgate.reports.diff_json import changes_json
from tests.support.diffs import assets_of, ids
from tests.support.real_versions import contents_in


def explained(before, after):
    """The nodes that a review may take otherwise than their GUIDs say: placeholders, and those made again."""
    pairs = asset_change(None, "", before, after, True, for_review=True).drawable.graphs
    remade = {node.guid for pair in pairs[:1] for node, other in pair.counterparts.items() if node.guid != other.guid}
    return remade | {node.guid for side in (before, after) for graph in side.graphs for node in placeholders(graph)}


def test_every_node_actor_and_row_is_found_and_no_node_or_row_is_invented(corpus, project):
    cases = [json.loads(line) for line in (corpus / "changes/expected.jsonl").read_text("utf-8").splitlines()]
    assert len(cases) > 100
    for case in cases:
        files = [next((corpus / "changes" / case["case"] / side).iterdir()) for side in ("before", "after")]
        [asset] = assets_of(project, "--files", *files)
        changes = asset["changes"]
        before, after = (contents_in(file.parent) for file in files)
        strict = changes_json(asset_change(None, "", before, after, False))
        renames = [item for item in changes if (item["kind"], item["field"]) == ("row", "name")]
        for action, side in (("added", "new"), ("removed", "old")):
            nodes, rows = (set(case.get(f"{kind}_{action}", ())) for kind in ("nodes", "rows"))
            assert ids(strict, action, "node") == nodes, case["case"]
            assert ids(changes, action, "node") ^ nodes <= explained(before, after), case["case"]
            assert ids(changes, action, "row") | {item[side] for item in renames} == rows, case["case"]
            assert ids(changes, action, "actor") >= set(case.get(f"actors_{action}", ())), case["case"]
        assert ids(changes, "changed", "row") >= set(case.get("rows_changed", ())), case["case"]
        assert ids(changes, "changed", "actor") >= set(case.get("actors_moved", ())), case["case"]
        assert asset["status"] == "modified" or not case.get("edited"), case["case"]
