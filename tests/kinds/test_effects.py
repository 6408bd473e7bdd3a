"""Niagara and Cascade systems are shown and compared by their emitters and modules."""

import pytest

from fuzz.asset_seeds import cascade_system, niagara_system
from tests.support.diffs import changes_between


def test_a_niagara_system_is_its_parameters_modules_and_renderers(project):
    text = project.flxgate("show", project.add(niagara_system())).out
    assert "parameter User.Size\n  Value = 2\n" in text
    assert "  stage Emitter Update\n    module Spawn Rate\n      Script = /Niagara/SpawnRate\n" in text
    assert "      Local = true\n      Rate = 10\n  renderer Sprite\n    Material = /Game/M_Spark\n" in text
    assert "\nnot shown: scratch modules, notes and other data, 1 object, hash " in text
    assert "Zoom" not in text


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ({"rate": 20}, [("module", "Spawn Rate", "Sparks > Emitter Update", "Rate")]),
        ({"space": "false"}, [("module", "Spawn Rate", "Sparks > Emitter Update", "Local")]),
        ({"size": 3}, [("parameter", "User.Size", None, "Value")]),
        ({"scratch": "b"}, [("data", "scratch modules, notes and other data", None, "Hash")]),
        ({"zoom": 2}, []),
    ],
)
def test_an_edit_to_a_niagara_system_is_one_change(project, edit, expected):
    changes = changes_between(project, niagara_system(), niagara_system(**edit))
    assert [(item["kind"], item["name"], item["where"], item["field"]) for item in changes] == expected


def test_an_edit_to_a_cascade_module_comes_without_what_is_baked_from_it(project):
    [change] = changes_between(project, cascade_system(2), cascade_system(3))
    assert (change["name"], change["where"], change["field"]) == ("Lifetime", "Smoke > LOD 0", "Lifetime.Constant")


@pytest.mark.parametrize("make", [niagara_system, cascade_system])
def test_an_effect_is_not_exported(repository, make):
    repository.add(make())
    repository.export()
    assert list(repository.root.rglob("Asset*.txt")) == []
