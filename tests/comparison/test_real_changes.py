"""`flxgate diff` on real edits, against what an independent reader saw."""

import json

from tests.support.diffs import assets_of, ids


def test_every_node_actor_and_row_is_found_and_no_node_or_row_is_invented(corpus, project):
    cases = [json.loads(line) for line in (corpus / "changes/expected.jsonl").read_text("utf-8").splitlines()]
    assert len(cases) > 100
    for case in cases:
        files = [next((corpus / "changes" / case["case"] / side).iterdir()) for side in ("before", "after")]
        [asset] = assets_of(project, "--files", *files)
        changes = asset["changes"]
        for action in ("added", "removed"):
            assert ids(changes, action, "node") == set(case.get(f"nodes_{action}", ())), case["case"]
            assert ids(changes, action, "row") == set(case.get(f"rows_{action}", ())), case["case"]
            assert ids(changes, action, "actor") >= set(case.get(f"actors_{action}", ())), case["case"]
        assert ids(changes, "changed", "row") >= set(case.get("rows_changed", ())), case["case"]
        assert ids(changes, "changed", "actor") >= set(case.get("actors_moved", ())), case["case"]
        assert asset["status"] == "modified" or not case.get("edited"), case["case"]
