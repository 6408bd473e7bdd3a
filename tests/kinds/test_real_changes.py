"""Real edits of assets that are not Blueprints, against what an independent reader saw."""

import json

import pytest

from flxgate.text.items import item_lines

# Each differs only in ids, caches or the editor's view.
RESAVES = """AnimMontage-02 ExternalActor-06 Material-02 MaterialFunction-01 MaterialInstanceConstant-03
    MaterialInstanceConstant-04 SoundCue-02 UserDefinedStruct-02 World-11 World-12""".split()


@pytest.fixture(scope="module")
def pairs(corpus, views_of):
    cases = map(json.loads, (corpus / "changes/expected.jsonl").read_text("utf-8").splitlines())
    return [
        (case, *(views_of(*(corpus / "changes" / case["case"] / side).iterdir())[0] for side in ("before", "after")))
        for case in cases
        if not case["class"].endswith("Blueprint") and not case["case"].startswith("Respelt")
    ]


def walk(items):
    for item in items:
        yield item
        yield from walk(item.children)


def test_an_edit_shows_and_a_resave_does_not(pairs):
    for case, before, after in pairs:
        is_same = before.text(for_diff=True) == after.text(for_diff=True)
        if case["case"] in RESAVES:
            assert is_same, case["case"]
        elif case.get("edited") and "nodes_added" not in case:
            assert not is_same, case["case"]


@pytest.mark.parametrize("kind", ["row", "actor"])
def test_rows_and_actors_are_known_by_their_names(pairs, kind):
    for case, *views in pairs:
        if case["class"] in ("DataTable", "World") or case["case"].startswith("ExternalActor"):
            before, after = ({item.id: item for item in walk(view.items()) if item.kind == kind} for view in views)
            assert after.keys() - before.keys() == set(case.get(f"{kind}s_added", ())), case["case"]
            assert before.keys() - after.keys() == set(case.get(f"{kind}s_removed", ())), case["case"]
            for name in (*case.get(f"{kind}s_changed", ()), *case.get(f"{kind}s_moved", ())):
                assert list(item_lines([before[name]])) != list(item_lines([after[name]])), case["case"]


def test_items_and_fields_are_unique_among_their_siblings(pairs):
    for case, _, view in pairs:
        for children in (view.items(), *(item.children for item in walk(view.items()))):
            assert len({(child.kind, child.id) for child in children}) == len(children), case["case"]
            assert all(len({field.name for field in child.fields}) == len(child.fields) for child in children)
