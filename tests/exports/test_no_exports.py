"""`init --no-exports`: the gate with no generated files."""

import pytest

from tests.support.adoption import init
from tests.support.assets import blueprint, call, chain, class_of, door, event, function, greeter, room
from tests.support.merges import conflicts_of, diverge
from tests.support.objects import Guid
from tests.support.project import BLUEPRINTS, ROOMS, rules_of
from tests.support.studio import studio_door, studio_room
from tests.support.usd import GEOMETRY, block, layer, prims
from tests.support.verdicts import brief, errors_everywhere, users_of

OFF = "commit-exports: false\n"


def generated(project):
    return [*project.files("Saved"), *project.files("Intermediate")]


@pytest.fixture
def game(repository):
    repository.write(".flxgate.yaml", OFF)
    opening = call("Open", owner=class_of("/Game/Owner"), guid=Guid("A" * 32))
    caller = blueprint("/Game/User", *chain(event("ReceiveBeginPlay"), opening))
    for asset in (greeter(), room("/Game/Hall"), blueprint("/Game/Owner", functions=[function("Open")]), caller):
        repository.add(asset)
    repository.commit_all()
    return repository


@pytest.fixture
def lfs_game(lfs_repository, game):
    return game


def test_a_commit_writes_stages_and_demands_nothing(repository):
    repository.add(greeter())
    repository.add(room("/Game/Hall"))
    init(repository, "--no-exports", "--git-hook", "--stage")
    assert "Already set up" in init(repository)
    repository.git("add", "-A")
    repository.git("commit", "-m", "First")
    assert repository.git("ls-files").split() == [
        ".flxgate.yaml",
        "Content/BP_Greeter.uasset",
        "Content/Hall.uasset",
        "Game.uproject",
    ]
    assert generated(repository) == []


def test_switching_off_keeps_what_flxgate_did_not_write_and_can_be_undone(repository):
    repository.add(greeter())
    repository.add(room("/Game/Hall"))
    repository.write(f"{ROOMS}/Crypt.json", studio_room(doors=[studio_door(9, 9, 0, "North")]))
    init(repository, "--git-hook")
    repository.commit_all()
    before = repository.files("Saved") | repository.files("Intermediate")
    edited = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"
    repository.write(edited, repository.read(edited) + "// Mine\n")

    assert f"left {edited}" in init(repository, "--no-exports")
    assert generated(repository) == ["BlueprintExports/BP_Greeter/EventGraph.txt", "RoomExport/Crypt.json"]
    assert brief(repository.findings(), "error") == [("door-off-boundary", f"{ROOMS}/Crypt.json")]

    init(repository, "--exports")
    assert repository.files("Saved") | repository.files("Intermediate") == before


def test_a_studios_file_for_an_asset_is_compared_and_never_written(game):
    path = game.write(f"{ROOMS}/Hall.json", text := studio_room(room_name="Hall"))
    game.export()
    assert game.read(path) == text
    assert ("stale-export", path) in brief(game.findings(), "warning")


def test_a_finding_is_on_the_asset_and_names_the_graph_and_the_node(game):
    game.add(blueprint("/Game/Owner"))
    assert errors_everywhere(game) == [("missing-member", "Content/User.uasset")]
    [finding] = (item for item in game.findings() if item["severity"] == "error")
    assert finding["line"] is None
    assert "Open in EventGraph" in finding["message"]
    assert list(users_of(game, "Owner")) == ["User"]


def test_a_rooms_doors_are_judged_and_drawn(game, tmp_path):
    game.add(room("/Game/Hall", Doors=[door(9, 9, 0, "North")]))
    assert errors_everywhere(game) == [("door-off-boundary", "Content/Hall.uasset")]
    game.flxgate("check", "--html", tmp_path / "report.html")
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")


def outgrow_the_room(game):
    pytest.importorskip("pxr")
    game.write(f"{GEOMETRY}/Hall.usda", layer(prims({"Floor": block((-500, -500, -20), (1500, 500, 0))})))


def take_a_function_away(game):
    game.add(blueprint("/Game/Owner"))


@pytest.mark.parametrize("change", [outgrow_the_room, take_a_function_away])
def test_a_clone_of_pointers_never_passes_what_it_has_not_read(lfs_game, tmp_path, change):
    change(lfs_game)
    errors = brief(lfs_game.findings(), "error")
    assert errors
    lfs_game.commit_all()
    clone = lfs_game.clone_pointers(tmp_path / "clone")
    assert "lfs-missing" in rules_of(item for item in clone.findings("--since", "HEAD~") if item["severity"] == "error")
    assert brief(clone.findings("--since", "HEAD~", "--fetch-lfs"), "error") == errors


def test_a_change_that_reaches_nothing_else_fetches_only_itself(lfs_game, tmp_path):
    path = lfs_game.add(greeter(greeting="Bye"))
    lfs_game.commit_all()
    clone = lfs_game.clone_pointers(tmp_path / "clone")
    assert brief(clone.findings("--since", "HEAD~", "--fetch-lfs"), "error") == []
    assert clone.fetched() == [path]
    assert "Bye" in clone.flxgate("diff", "HEAD~", "HEAD", "--fetch-lfs").out


def test_switching_on_without_the_exports_fails_in_a_clone_of_pointers(lfs_game, tmp_path):
    lfs_game.write(".flxgate.yaml", "")
    lfs_game.commit_all()
    clone = lfs_game.clone_pointers(tmp_path / "clone")
    assert "missing-export" in rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs"))


def test_a_conflict_is_explained_and_resolved(game):
    sides = (lambda project, word=word: project.add(greeter(greeting=word)) for word in ("Base", "Ours", "Theirs"))
    diverge(game, *sides, exports=False)
    assert game.try_git("merge", "topic").status == 1
    [conflict] = conflicts_of(game)
    run = game.flxgate("resolve", conflict["path"], "--keep", "ours")
    assert run.status == 0
    assert "Theirs" in run.out
    assert "export" not in run.out
    assert generated(game) == []
