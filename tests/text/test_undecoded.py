"""The hash of a value that is not decoded follows what it means, in any kind of asset."""

import pytest

from tests.comparison.test_undecoded import in_a_component, in_a_node, in_an_array, in_defaults, renumbered, secret
from tests.support.assets import data_asset
from tests.support.objects import Raw, Soft


def in_a_data_asset(value):
    return data_asset("/Game/DA", "/Script/Game.Data", Held=value)


@pytest.fixture(params=[in_defaults, in_an_array, in_a_component, in_a_node, in_a_data_asset])
def lines(request, project):
    def of(value, saved=lambda asset: asset, **options):
        shown = project.flxgate("show", project.add(saved(request.param(value)), **options)).out
        found = [line for line in shown.splitlines() if "<Secret, not decoded: " in line]
        assert found
        return found

    return of


@pytest.mark.parametrize("edit", [{"number": 2}, {"name": "Elm"}, {"mesh": "/Game/Tree"}], ids=str)
def test_an_edit_changes_it(lines, edit):
    assert lines(secret()) != lines(secret(**edit))


def test_so_does_a_soft_path_that_takes_the_place_of_another(lines):
    rock, tree = (Raw("Secret", [b"\xfe\xfd\xfc", Soft(path)]) for path in ("/Game/Rock.Rock", "/Game/Tree.Tree"))
    assert lines(rock) != lines(tree)


def test_a_save_that_renumbers_names_and_imports_does_not(lines):
    assert lines(secret()) == lines(secret(), renumbered) == lines(secret(), renumbered, shuffle=list.reverse)
