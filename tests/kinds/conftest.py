import io

import pytest

from flxgate.index.library import read_asset
from flxgate.kinds.kind import Subject
from flxgate.kinds.registry import read_views
from flxgate.project.paths import file_stem
from flxgate.rooms.settings import RoomSettings, Sizes
from flxgate.unreal.library import EmptyLibrary


class Alone(EmptyLibrary):
    def room_settings(self):
        return RoomSettings(Sizes(), {}, None)


@pytest.fixture(scope="session")
def views_of():
    def read(file):
        asset = read_asset(io.BytesIO(file.read_bytes()), file.name)
        subject = Subject(asset, asset.main.name if asset.main else file_stem(file.name), file.name, Alone())
        return [view for kind, view in read_views(subject) if kind.name != "Blueprint"]

    return read


@pytest.fixture
def body(project):
    """What `show` prints after an asset's name and class."""

    def show(asset, **options):
        run = project.flxgate("show", project.add(asset, **options))
        assert run.status == 0, run.text
        return run.out.split("\n", 2)[2].lstrip("\n")

    return show
