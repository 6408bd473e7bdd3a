import pytest

from tests.support.fixtures import copy_repository


@pytest.fixture
def game(armoury, project):
    return copy_repository(armoury, project)
