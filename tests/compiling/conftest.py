from tests.support.fixtures import built_once
from tests.support.turret import add_turret


@built_once
def game(repository):
    """A committed project that compiles, saved by Unreal 5.4."""
    add_turret(repository)
    repository.export_and_commit()
    assert repository.findings() == []
