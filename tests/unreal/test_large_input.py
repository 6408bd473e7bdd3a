"""Work grows in step with the input. It is counted in calls, which a busy machine does not change."""

import cProfile
import pstats

import pytest

from benchmarks.repositories import MISPLACED_ROOM, misplaced_doors
from flxgate.errors import ReadError
from flxgate.rooms import ini_settings, settings
from flxgate.unreal.ini import Setting, read_ini


def calls(function, *arguments):
    profile = cProfile.Profile()
    profile.runcall(function, *arguments)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("command", [("check", "--all"), ("show", MISPLACED_ROOM)], ids=["check", "show"])
def test_ten_times_the_boxes_and_misplaced_doors_are_not_a_hundred_times_the_work(tmp_path, command):
    small, large = (misplaced_doors(tmp_path / str(size), size, size) for size in (15, 150))
    assert "nearest valid place" in small.flxgate(*command).out
    assert calls(large.flxgate, *command) < 15 * calls(small.flxgate, *command)


def test_settings_are_read_one_at_a_time():
    found = read_ini("[A]\n\n+Key = 1 ; one ; two\r\n" + "b=\n" * 1000)
    assert calls(lambda: next(read_ini("b=\n" * 1000))) < 50
    assert [next(found), next(found)] == [Setting("a", "key", "1", 3), Setting("a", "b", "", 4)]


def test_an_endless_value_is_not_parsed():
    value = f"({'(),' * 100_000})"
    assert calls(ini_settings.default_room_classes, f"DefaultRoomDataClass={value}") < 100
    with pytest.raises(ReadError, match="not of the form") as raised:
        ini_settings.read_sizes(f"[/Script/ProceduralDungeon.ProceduralDungeonSettings]\nRoomUnit={value}")
    assert len(str(raised.value)) < len(value) / 10


def test_a_chain_of_redirects_is_walked_once():
    parents = {f"c{number}": f"c{number + 1}" for number in range(1000)} | {"c1000": "roomdata"}
    others = {"a": "b", "b": "a", "plain": "base", "base": "dataasset"}
    verdicts = dict.fromkeys([*parents, "roomdata"], True) | {"plain": False, "base": False}
    assert settings.room_classes(parents | others, []) == verdicts
    assert calls(settings.room_classes, parents, []) < 10 * len(parents)
