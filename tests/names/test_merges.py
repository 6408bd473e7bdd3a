"""One branch takes a name away, and another starts to use it. Each is sound, and together they are not."""

import os

import pytest

from tests.support.assets import blueprint, call, chain, custom_event, data_asset, get, link, texture
from tests.support.cpp import WEAPON_H, add_module
from tests.support.fixtures import copy_repository, start_lfs
from tests.support.names import CODE, TAGS, WEAPON_CLASS, cue, loot, naming, tag_list
from tests.support.objects import Enum, Name, Pin, Soft, Type
from tests.support.project import NO_HOOKS, Project
from tests.support.verdicts import new_errors, places

RULES = ["missing-code", "missing-reference", "missing-row", "undefined-tag"]


def start(project):
    add_module(project)
    project.edit(WEAPON_H, "(EditAnywhere) float Damage", "(EditAnywhere, BlueprintReadOnly) float Damage")
    project.write(TAGS, tag_list("State.Hot", "State.Cold"))
    for asset in (loot("Sword", "Axe"), texture("/Game/Rock"), texture("/Game/Sand")):
        project.add(asset)


def remove(project):
    project.edit(WEAPON_H, "UPROPERTY(EditAnywhere, BlueprintReadOnly) float Range;", "")
    project.write(TAGS, tag_list("State.Cold"))
    project.add(loot("Axe"))
    (project / "Content/Rock.uasset").unlink()


def use(project, names=("Range", "State.Hot", "Sword", "/Game/Rock.Rock")):
    member, tag, row, package = names
    aim, read = call("Aim", Pin("Far", Type("real"))), get(member)
    link(read[member], aim["Far"])
    project.add(blueprint("/Game/BP_Bow", *chain(custom_event("Go"), aim), read, parent=WEAPON_CLASS))
    project.add(naming("/Game/Chest", [tag], [row]))
    project.add(data_asset("/Game/Lazy", "/Script/Engine.Texture2D", Later=Soft(package)))


def use_others(project):
    use(project, ("Damage", "State.Cold", "Axe", "/Game/Sand.Sand"))


def unrelated(project):
    project.write(f"Docs/{project.git('rev-parse', 'HEAD').strip()}.md", "")


class History(Project):
    """Its commits are an hour apart."""

    def __init__(self, root, hours):
        super().__init__(root)
        self.hours = hours

    def step(self, branch, change):
        self.git(*NO_HOOKS, "checkout", branch)
        change(self)
        self.export()
        self.git("add", "-A")
        self.later(*NO_HOOKS, "commit", "-m", "Change")

    def later(self, *arguments):
        self.hours += 1
        date = f"{1_700_000_000 + 3600 * self.hours} +0000"
        self.git(*arguments, env=os.environ | {"GIT_AUTHOR_DATE": date, "GIT_COMMITTER_DATE": date})


def first_hour(repository):
    project = History(repository.root, hours=0)
    start_lfs(project)
    start(project)
    project.export()
    project.git("add", "-A")
    project.later("commit", "--no-verify", "-m", "Start")
    project.git("branch", "topic")


@pytest.fixture
def history(original, project):
    return copy_repository(original(first_hour), History(project.root, hours=1))


def rules(findings):
    return sorted({rule for rule, _ in new_errors(findings)})


def in_ci(project, folder, base):
    return rules(project.clone_pointers(folder / "clone").findings("--since", base, "--fetch-lfs"))


ORDERS = [(remove, use, RULES), (use, remove, RULES), (remove, use_others, []), (use_others, remove, [])]


@pytest.mark.parametrize(("on_main", "on_topic", "expected"), ORDERS)
def test_the_merge(history, tmp_path, on_main, on_topic, expected):
    history.step("topic", on_topic)
    history.step("main", on_main)
    history.git("merge", "--no-commit", "topic")
    assert rules(history.index_findings()) == rules(history.findings()) == expected
    history.later("commit", "--no-verify", "--no-edit")
    assert in_ci(history, tmp_path, "HEAD~") == expected


@pytest.mark.parametrize(("on_main", "on_topic", "expected"), ORDERS[:3])
@pytest.mark.parametrize("catch_up", [["merge", "--no-edit"], ["rebase"]], ids=["merged", "rebased"])
def test_a_branch_that_caught_up_with_main(history, tmp_path, catch_up, on_main, on_topic, expected):
    history.step("topic", on_topic)
    history.step("main", on_main)
    history.git("checkout", "topic")
    history.later(*catch_up, "main")
    history.step("topic", unrelated)
    assert in_ci(history, tmp_path, "origin/main") == expected


def test_a_branch_that_took_main_in_many_times(history, tmp_path):
    """The names are newer than the branch, and went long before it last took main in."""
    history.step("main", remove)
    history.git("branch", "-f", "topic")
    history.step("topic", unrelated)
    for change in (start, remove, unrelated, unrelated, unrelated):
        history.step(
            "main", lambda project, change=change: (change(project), project.write("Count", str(project.hours)))
        )
        history.git("checkout", "topic")
        history.later("merge", "--no-edit", "main")
        if change is start:
            history.step("topic", use)
    assert in_ci(history, tmp_path, "origin/main") == RULES


@pytest.mark.parametrize(("on_main", "on_topic", "expected"), ORDERS[:3])
def test_a_squashed_merge_in_the_hook(history, on_main, on_topic, expected):
    history.step("topic", on_topic)
    history.step("main", on_main)
    history.git("merge", "--squash", "topic")
    assert rules(history.index_findings()) == expected


def test_a_branch_is_not_blamed_for_what_main_broke(history, tmp_path):
    """It saves the same assets again, with the uses that they had."""
    history.step("main", use)
    history.git("branch", "-f", "topic")
    history.step("topic", lambda project: [project.add(naming("/Game/Chest", ["State.Hot", "State.Cold"], ["Sword"]))])
    history.step("main", remove)
    history.git("merge", "--no-commit", "topic")
    assert rules(history.index_findings()) == []
    history.later("commit", "--no-verify", "--no-edit")
    assert in_ci(history, tmp_path, "HEAD~") == []


def use_outside_graphs(project):
    project.write(CODE, 'RequestGameplayTag("State.Hot");')
    project.write("Config/DefaultGame.ini", "[Shop]\nIcon=/Game/Rock.Rock\n")
    project.add(data_asset("/Game/DA_Bow", WEAPON_CLASS.path, Range=1.0))
    project.add(data_asset("/Game/DA_Gun", WEAPON_CLASS.path, Mode=Enum("EMode", "Burst")))
    project.add(data_asset("/Game/Rig", "/Script/Rigs.Rig", Of=WEAPON_CLASS, Reads=Name("Range")))
    project.add(naming("/Game/Blow", ["GameplayCue.Hit"]))


def remove_more(project):
    remove(project)
    project.edit(WEAPON_H, ", Burst", "")
    (project / "Content/GC_Hit.uasset").unlink()


@pytest.mark.parametrize(
    ("on_main", "on_topic"), [(remove_more, use_outside_graphs), (use_outside_graphs, remove_more)]
)
def test_uses_in_code_config_and_stored_values(history, tmp_path, on_main, on_topic):
    history.step("main", lambda project: project.add(cue("/Game/GC_Hit", "GameplayCue.Hit")))
    history.git("branch", "-f", "topic")
    history.step("topic", on_topic)
    history.step("main", on_main)
    history.git("merge", "--no-commit", "topic")
    in_hook = places(item for item in history.index_findings() if item["new"])
    history.later("commit", "--no-verify", "--no-edit")
    findings = history.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs")
    assert in_hook == places(item for item in findings if item["new"])
    names = ["DA_Bow", "DA_Gun", "Rig", "Blow"]
    assert {path for _, path in in_hook} == {CODE, "Config/DefaultGame.ini", *(f"Content/{n}.uasset" for n in names)}


def test_the_branch_that_takes_main_in_is_told_by_its_hook(history):
    history.step("topic", use)
    history.step("main", remove)
    history.git("checkout", "topic")
    history.git("merge", "--no-commit", "main")
    assert rules(history.index_findings()) == RULES


def test_a_name_that_came_and_went_on_main_while_a_branch_used_it(history, tmp_path):
    """The branch's first commit is older than the name, and it was rebased twice."""
    history.step("main", remove)
    history.git("branch", "-f", "topic")
    history.step("topic", unrelated)
    history.step("main", start)
    history.later("rebase", "main", "topic")
    history.step("topic", use)
    history.step("main", remove)
    history.later("rebase", "main", "topic")
    assert in_ci(history, tmp_path, "origin/main") == RULES
