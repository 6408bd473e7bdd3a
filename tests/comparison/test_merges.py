"""`flxgate conflicts`, `flxgate resolve` and `merge-dropped-work`"""

import json
import os
import re
import shlex

import pytest

from tests.support.assets import REAL, blueprint, call, chain, custom_event, data_asset, door, function, room, texture
from tests.support.diffs import ids
from tests.support.fixtures import copy_repository, start_lfs
from tests.support.merges import conflicts_of, diverge, dropped
from tests.support.objects import Guid, Pin, cells
from tests.support.project import BLUEPRINTS, CHECKOUT, Project, run_process

HERO = "Content/BP_Hero.uasset"
GUIDS = {name: f"{number:032X}" for number, name in enumerate(["Go", "Walk", "Jump", "Fire", "Wave", "Graph"], 1)}


def hero(*steps, speed="1", fresh=(), loose=(), functions=(), **options):
    """A Blueprint that walks, then takes these steps. Those in `fresh` have new GUIDs."""
    nodes = {"Go": custom_event("Go"), "Walk": call("Walk", Pin("Speed", REAL, default=speed))}
    nodes |= {step: call(step) for step in steps}
    for name in nodes.keys() - set(fresh):
        nodes[name].properties["NodeGuid"] = Guid(GUIDS[name])
    every = [*chain(*nodes.values()), *map(call, loose)]
    asset = blueprint("/Game/BP_Hero", *every, functions=[function(name) for name in functions])
    asset.objects[0].children[0].properties["GraphGuid"] = Guid(GUIDS["Graph"])
    return lambda project: project.add(asset, **options)


def delete(project):
    (project / HERO).unlink()


def nothing(project):
    pass


def adopt(repository):
    assert repository.flxgate("init", "--git-hook").status == 0


def adopt_with_lfs(repository):
    start_lfs(repository)
    adopt(repository)


@pytest.fixture(params=[adopt, adopt_with_lfs], ids=["plain", "lfs"])
def team(request, original, project):
    return copy_repository(original(request.param), project)


def merge(repository):
    assert repository.try_git("merge", "topic").status == 1


def test_from_conflict_to_commit(team):
    diverge(team, hero(), hero("Jump", speed="2"), hero("Fire", "Wave", speed="3", functions=["Reload"]))
    merge(team)
    [asset] = conflicts_of(team)
    assert (asset["path"], ids(asset["ours"], "added", "node")) == (HERO, {GUIDS["Jump"]})
    assert ids(asset["theirs"], "added", "node") > {GUIDS["Fire"], GUIDS["Wave"]}
    text = team.flxgate("conflicts").out
    assert "ours: main, by Programmer" in text
    assert "theirs: topic, by Designer" in text
    assert "Both changed node Walk." in text
    assert "Keep theirs" in text
    assert "UU" in team.git("status", "--porcelain")

    run = team.flxgate("resolve", HERO, "--keep", "ours")

    assert run.status == 0
    assert "+ node Fire" in run.out.partition("To redo in the editor, from theirs (topic, by Designer)")[2]
    assert team.git("diff", "HEAD") == team.git("status", "--porcelain") == ""
    commit = team.try_git("commit", "-m", "Merge")
    assert commit.status == 0
    assert "This merge lacks what topic (by Designer) did to it" in commit.text
    [finding] = dropped(team, "--since", "HEAD~2")
    assert (finding["path"], finding["severity"], finding["new"]) == (HERO, "warning", True)
    assert f"+ node Wave [{GUIDS['Wave']}]" in finding["message"]
    assert dropped(team) == dropped(team, "--since", "HEAD") == []


@pytest.mark.parametrize(
    ("start", "stop", "ours", "theirs"),
    [
        (
            "checkout topic",
            "rebase main",
            "main, which you are rebasing onto, by Programmer",
            "topic, which you are rebasing, by Designer",
        ),
        ("status", "cherry-pick topic", "main, by Programmer", "topic, which you are picking, by Designer"),
    ],
)
def test_a_rebase_and_a_cherry_pick(team, start, stop, ours, theirs):
    diverge(team, hero(), hero("Jump"), hero("Fire"))
    team.git(*start.split())
    assert team.try_git(*stop.split()).status == 1
    text = team.flxgate("conflicts").out
    assert re.search(f"ours: {ours}\n.*Jump.*theirs: {theirs}\n.*Fire", text, re.DOTALL)
    way_on = re.search("finish with `git (.*)`", team.flxgate("resolve", HERO, "--keep", "theirs").out)[1]
    team.git(*way_on.split(), env=os.environ | {"GIT_EDITOR": "true"})
    assert "Fire" in team.graph("BP_Hero")
    assert team.index_findings() == []


def test_a_stash_pop(team):
    diverge(team, hero(), nothing, nothing)
    hero("Fire")(team)
    team.export()
    team.git("stash")
    hero("Jump")(team)
    team.export_and_commit()
    assert team.try_git("stash", "pop").status == 1
    assert re.search("theirs: your stashed changes.*Fire", team.flxgate("conflicts").out, re.DOTALL)
    assert team.flxgate("resolve", HERO, "--keep", "theirs").status == 0
    team.git("commit", "-m", "Stashed")
    assert "Fire" in team.graph("BP_Hero")


@pytest.mark.parametrize("keep", ["ours", "theirs"])
@pytest.mark.parametrize(
    "sides",
    [(hero(), delete, hero("Fire")), (hero(), hero("Jump"), delete), (nothing, hero("Jump"), hero("Fire"))],
    ids=["we deleted", "they deleted", "both added"],
)
def test_an_asset_that_one_side_deleted_or_both_added(team, sides, keep):
    diverge(team, *sides)
    merge(team)
    [asset] = conflicts_of(team)
    assert asset["ours"]
    assert asset["theirs"]
    assert team.flxgate("resolve", HERO, "--keep", keep).status == 0
    assert len(dropped(team)) == 1
    team.git("commit", "-m", "Merge")
    assert team.git("diff", "HEAD", "topic" if keep == "theirs" else "HEAD~") == team.git("status", "--porcelain") == ""


def test_resolve_refuses_to_overwrite_an_edit(team):
    diverge(team, hero(), hero("Jump"), hero("Fire"))
    merge(team)
    hero("Jump", "Fire")(team)
    before = team.files(), team.git("ls-files", "--stage")
    for path, cause in (
        (HERO, "has been edited"),
        (f"{BLUEPRINTS}/BP_Hero/EventGraph.txt", "is no asset"),
        ("Game.uproject", "not in conflict"),
    ):
        run = team.flxgate("resolve", path, "--keep", "ours")
        assert (run.status, cause in run.err) == (2, True)
    assert (team.files(), team.git("ls-files", "--stage")) == before


def test_the_suggested_command_works_from_a_subfolder_and_leaves_other_conflicts(repository):
    def with_room(change, length):
        return lambda project: change(project) and project.add(room("/Game/My Room", SecondPoint=cells(1, length, 1)))

    diverge(repository, with_room(hero(), 1), with_room(hero("Jump"), 2), with_room(hero("Fire", "Wave"), 3))
    merge(repository)
    inside = Project(repository / "Saved")
    first, second = re.findall("flxgate (resolve .*)", inside.flxgate("conflicts").out)
    assert "Still in conflict" in inside.flxgate(*shlex.split(first)).out
    assert "No conflict is left" in inside.flxgate(*shlex.split(second.replace("SIDE", "ours"))).out
    assert repository.git("diff") == ""


@pytest.mark.parametrize("side", ["--ours", "--theirs"])
def test_whatever_resolved_the_asset_export_stage_finishes_the_job(team, side):
    def version(change, *doors):
        return lambda project: (
            change(project) and project.add(room("/Game/DA", Doors=[door(0, 0, 0, way) for way in doors]))
        )

    ours, theirs = hero("Jump", functions=["Kept"]), hero("Fire", functions=["Reload"])
    diverge(team, version(hero(functions=["Reload", "Kept"]), "North"), version(ours, "East"), version(theirs, "West"))
    merge(team)
    team.git("checkout", side, "Content")
    team.git("add", "Content")
    team.export("--stage")
    assert team.git("ls-files", "--unmerged") == team.git("diff") == team.git("ls-files", "--others") == ""
    team.git("commit", "-m", "Merge")


def conclude(repository, result):
    merge(repository)
    result(repository)
    repository.git("add", HERO)
    repository.export("--stage")


@pytest.mark.parametrize(
    ("ours", "theirs", "result", "lost"),
    [
        (hero("Jump"), hero("Fire"), hero("Jump", "Fire", fresh=["Fire"]), None),
        (hero("Jump"), hero("Fire", "Wave"), hero("Jump", "Fire", fresh=["Fire"]), "+ node Wave"),
        (hero("Jump"), hero("Fire"), hero("Jump", loose=["Fire"]), "now goes to Fire"),
        (hero("Fire", fresh=["Fire"]), hero("Fire"), None, None),
        (hero("Jump"), hero(shuffle=list.reverse), None, None),
        (hero("Jump"), hero(speed="3"), None, "Speed was 1.0, is 3.0"),
        (hero("Jump"), hero(speed="3"), hero("Jump", speed="3"), None),
        (hero(speed="2"), hero(speed="3"), hero(speed="2.5"), None),
        (hero(speed="2"), hero(speed="3"), None, "Speed was 1.0, is 3.0"),
    ],
    ids=[
        "redone",
        "half redone",
        "not hooked up",
        "done by both",
        "resaved",
        "value",
        "value redone",
        "compromise",
        "value overruled",
    ],
)
def test_only_work_that_is_lacking_is_dropped(repository, ours, theirs, result, lost):
    diverge(repository, hero(), ours, theirs)
    conclude(repository, result or ours)
    findings = dropped(repository)
    assert len(findings) == bool(lost)
    assert all(lost in finding["message"] for finding in findings)


def test_a_node_that_both_sides_added_and_then_set_differently(repository):
    diverge(repository, lambda project: project.add(texture("/Game/Rock")), hero(speed="2"), hero(speed="3"))
    merge(repository)
    assert "Both changed node Walk." in repository.flxgate("conflicts").out
    assert "Speed was 2.0, is 3.0" in repository.flxgate("resolve", HERO, "--keep", "ours").out
    assert "Speed was 2.0, is 3.0" in dropped(repository)[0]["message"]


def test_a_loss_leads_the_summary_until_a_later_commit_redoes_it(lfs_repository, tmp_path, monkeypatch):
    origin = lfs_repository
    diverge(origin, hero(), ours := hero("Jump"), hero("Fire"))
    conclude(origin, ours)
    origin.add(texture("/Game/Cliff", "/Game/Absent"))
    origin.commit_all()
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    clone = origin.clone_pointers(tmp_path / "clone")
    assert "was not read" in dropped(clone, "--since", "HEAD~2")[0]["message"]
    clone.flxgate("check", "--since", "HEAD~2", "--fetch-lfs", "--format", "github")
    summary = (tmp_path / "summary.md").read_text("utf-8")
    assert summary.index("+ node Fire") < summary.index("missing-reference")

    hero("Jump", "Fire", fresh=["Fire"])(origin)
    origin.export_and_commit()
    assert dropped(origin, "--since", "HEAD~3") == []


def test_a_merge_that_throws_a_side_away_with_no_conflict(repository):
    def table(damage):
        asset = data_asset("/Game/DT", "/Script/Engine.DataTable")
        asset.objects[0].rows = {"Sword": {"Damage": damage}}
        return lambda project: project.add(asset)

    diverge(repository, table(1), hero(), table(2))
    repository.git("merge", "--no-commit", "topic")
    assert dropped(repository) == []
    repository.git("merge", "--abort")
    repository.git("merge", "--no-commit", "--strategy=ours", "topic")
    assert "row Sword: Damage was 1, is 2" in dropped(repository)[0]["message"]


def test_an_edit_that_git_carries_through_a_move_is_not_dropped(repository):
    def move(project):
        project.write("Content/Moved/BP_Hero.uasset", (project / HERO).read_bytes())
        delete(project)

    diverge(repository, hero(), move, hero("Fire"), exports=False)
    repository.git("merge", "--no-commit", "topic")
    assert dropped(repository) == []


# Each side replaced one event with the same new one, so the result lacks only a GUID.
DONE_BY_BOTH = ("01",)


@pytest.mark.parametrize("case", [f"{number:02}" for number in range(1, 16)])
def test_real_conflicts(team, corpus, case):
    cases = map(json.loads, (corpus / "merges/expected.jsonl").read_text("utf-8").splitlines())
    expected = next(item for item in cases if item["case"] == case)
    path, kept = expected["path"], expected["kept"]

    def version(side):
        return lambda project: project.write(path, next((corpus / "merges" / case / side).iterdir()).read_bytes())

    diverge(team, *map(version, ("base", "ours", "theirs")))
    merge(team)
    [asset] = conflicts_of(team)
    assert ids(asset["theirs" if kept == "ours" else "ours"], "added", "node") >= set(expected["nodes_lost"])
    assert team.flxgate("resolve", path, "--keep", kept).status == 0
    findings = dropped(team)
    lost = [] if case in DONE_BY_BOTH else expected["nodes_lost"]
    assert len(findings) == bool(lost)
    assert all(guid in findings[0]["message"] for guid in lost)
    team.git("commit", "-m", "Merge")


def test_the_designers_page_leads_from_conflict_to_commit(team, program):
    program("sh")
    diverge(team, hero(), hero("Jump"), hero("Fire", "Wave"))
    merge(team)
    blocks = re.findall(r"```sh\n(.*?)```", (CHECKOUT / "docs/merges.md").read_text(encoding="utf-8"), re.DOTALL)
    for block in blocks:
        if block.startswith("git add"):
            hero("Fire", "Wave", "Jump", fresh=["Jump"])(team)
        run = run_process(["sh", "-e", "-c", block], team.root)
        assert run.status == 0, run.text
    assert "no problems" in run.text
    assert team.git("rev-list", "--merges", "--count", "HEAD") == "1\n"
