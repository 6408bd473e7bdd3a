import pytest

from tests.support.assets import greeter, room


@pytest.fixture
def game(repository):
    repository.add(greeter())
    repository.add(room("/Game/DA"))
    return repository
