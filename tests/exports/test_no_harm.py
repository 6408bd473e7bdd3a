"""An export loses no one's work, and is not misled by files that are not part of the commit."""

import os
import re
import shlex
import signal
import sys
from pathlib import Path

import pytest

from tests.support.assets import blueprint, enum, greeter, room, texture
from tests.support.dump_writer import to_dump
from tests.support.fixtures import built_once
from tests.support.objects import Enum
from tests.support.project import BLUEPRINTS, ROOMS, Project, rules_of, run_process

GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"


@built_once
def exported(repository):
    repository.add(greeter())
    repository.add(room("/Game/DA"))
    repository.export_and_commit()


@pytest.mark.parametrize("has_git", [True, False])
def test_drafts_that_began_as_exports_are_reported_and_left(project, has_git):
    project.add(greeter())
    project.add(room("/Game/DA"))
    project.export()
    if has_git:
        project.git("init")
        project.commit_all()
    drafts = [
        project.write(f"{ROOMS}/DA_Draft.json", project.read(f"{ROOMS}/DA.json").replace("North", "East")),
        project.write(f"{BLUEPRINTS}/BP_Greeter/EventGraph - Copy.txt", project.read(GRAPH) + "\n// Ask why\n"),
        project.write(f"{BLUEPRINTS}/BP_Idea/MEMBERS.txt", project.read(f"{BLUEPRINTS}/BP_Greeter/MEMBERS.txt")),
    ]
    before = project.files()
    log = project.export().out
    assert project.files() == before
    assert all(f"left {path}" in log for path in drafts)


def test_a_draft_that_is_staged_survives_staging_the_exports(exported):
    draft = exported.write(f"{ROOMS}/DA_Draft.json", exported.read(f"{ROOMS}/DA.json").replace("North", "East"))
    exported.git("add", draft)
    exported.export("--stage")
    assert "East" in exported.git("show", f":{draft}")
    assert "East" in exported.read(draft)


def test_an_orphan_goes_only_if_it_is_as_committed_or_as_written(exported, tmp_path):
    clone = exported.clone(tmp_path / "clone")
    clone.add(greeter("/Game/BP_New"))
    clone.git("add", "Content")
    clone.export("--stage")
    clone.add(greeter("/Game/BP_New", "Changed"))
    clone.export()
    clone.write(GRAPH, clone.read(GRAPH) + "\n// My note\n")
    clone.git("rm", "-f", "Content/BP_Greeter.uasset", "Content/BP_New.uasset")

    clone.export("--stage")

    assert list(clone.files(BLUEPRINTS)) == ["BP_Greeter/EventGraph.txt"]
    assert clone.git("ls-files", BLUEPRINTS) == ""


def test_edits_in_an_export_are_saved_before_it_is_replaced(exported):
    edited = exported.read(GRAPH) + "\n// My note\n"
    exported.write(GRAPH, edited)
    log = exported.export().out
    assert "My note" not in exported.read(GRAPH)
    assert Path(re.search("saved .* as (.*)", log)[1]).read_text("utf-8") == edited

    exported.add(greeter(greeting="Bye"))
    assert "saved" not in exported.export().out


def test_the_next_export_removes_what_a_killed_one_left(repository):
    repository.add(greeter())
    script = (
        "import os, signal; from flxgate.cli.main import main\n"
        "replace = os.replace\n"
        "die = lambda: os.kill(os.getpid(), signal.SIGTERM)\n"
        "os.replace = lambda old, new: die() if new.suffix == '.txt' else replace(old, new)\n"
        "main(['export'])"
    )
    assert run_process([sys.executable, "-P", "-c", script], repository.root).status in (
        -signal.SIGTERM,
        signal.SIGTERM,
    )
    assert [path for path in repository.files() if path.endswith(".tmp")]
    repository.export()
    assert not [path for path in repository.files() if path.endswith(".tmp")]


def test_untracked_copies_change_no_tracked_export(exported):
    exported.add(enum("/Game/A/E_Gait", "Walk"))
    exported.add(blueprint("/Game/BP_Walker", defaults={"Gait": Enum("E_Gait", "NewEnumerator0")}))
    exported.export_and_commit()
    assert "Walk\n" in exported.graph("BP_Walker", "MEMBERS")
    for copy in (greeter("/Game/Copy/BP_Greeter"), room("/Game/Copy/DA"), enum("/Game/Copy/E_Gait", "Run")):
        exported.add(copy)

    exported.export()

    assert exported.git("status", "--porcelain", "--untracked-files=no") == ""
    exported.git("add", "Content/Copy")
    exported.export("--stage")
    assert exported.index_findings() == []
    assert exported.git("status", "--porcelain").count("??") == 0


@pytest.mark.parametrize(("lenient", "status"), [("One", 1), ("Two", 0)])
def test_each_project_judges_its_own_ignored_exports(tmp_path, lenient, status):
    root = Project(tmp_path)
    root.git("init")
    for folder in ("One/", "Two/"):
        root.write(f"{folder}Game.uproject", "{}")
        root.add(greeter(), folder=folder)
    root.write("Two/.gitignore", "Saved/")
    root.write(f"{lenient}/.flxgate.yaml", "rules: {ignored-export: off}")
    root.git("add", "-A")
    assert root.flxgate("export", "--stage").status == status


def test_exports_that_lfs_tracks_are_staged_as_pointers(lfs_repository):
    lfs_repository.git("lfs", "track", "*.txt", "*.json")
    lfs_repository.add(room("/Game/DA"))
    lfs_repository.add(greeter(greeting="Staged"))
    lfs_repository.git("add", "-A")
    lfs_repository.add(greeter(greeting="Later"))

    lfs_repository.export("--stage")

    for path in (GRAPH, f"{ROOMS}/DA.json"):
        assert lfs_repository.git("cat-file", "blob", f":{path}").startswith("version https://git-lfs")
    assert lfs_repository.index_findings() == []
    assert lfs_repository.git("diff", "--name-only").split() == ["Content/BP_Greeter.uasset", GRAPH]


@pytest.mark.parametrize("content", [b"[Section]\nKey=1\n", b"", b"\x89PNG\0\xff", b"; Begin Object was here\n"])
def test_a_backup_that_is_called_copy_is_no_dump(repository, content):
    repository.git("add", repository.write("Config/DefaultGame.ini.copy", content))
    assert repository.flxgate("check") == (0, "Nothing to check: no package, dump or room file was found.\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_damaged_dump_that_is_called_copy_is_still_unreadable(repository, encoding):
    repository.write("Content/BP.copy", to_dump(greeter())[:300].encode(encoding))
    assert rules_of(repository.findings()) == ["unreadable"]


@pytest.mark.parametrize("name", ["Rock", "My Rock [1]"])
def test_a_suggested_git_add_works_from_any_folder(repository, name):
    repository.git("add", repository.add(texture("/Game/Maps/Cliff", f"/Game/{name}")))
    needed = repository.add(texture(f"/Game/{name}"))
    repository.add(texture("/Game/My Rock 1"))
    [finding] = repository.index_findings()
    Project(repository / "Content/Maps").git(*shlex.split(re.search("`git (.*)`", finding["message"])[1]))
    assert repository.git("ls-files").splitlines() == ["Content/Maps/Cliff.uasset", needed]


@pytest.mark.parametrize("scope", [[], ["--all"]])
@pytest.mark.parametrize("name", [".flxgate.yaml", ".flxgate-baseline.json"])
def test_settings_that_git_ignores_are_not_passed_over_in_silence(exported, scope, name):
    exported.write(".gitignore", name)
    exported.write(name, "")
    assert f"{name} was not read, as git ignores it. Run `git add -f :/{name}`" in exported.flxgate("check", *scope).out


@pytest.fixture
def blobless(exported, tmp_path):
    for number in range(10):
        exported.add(greeter(f"/Game/BP_{number}", str(number)))
    exported.export_and_commit()
    exported.git("config", "uploadpack.allowFilter", "true")
    return exported.clone(tmp_path / "clone", "--filter=blob:none", "--sparse")


@pytest.mark.parametrize("scope", [[], ["--all"]])
def test_a_blobless_clone_fetches_in_batches(blobless, tmp_path, monkeypatch, scope):
    monkeypatch.setenv("GIT_TRACE", str(tmp_path / "trace"))
    assert blobless.index_findings(*scope) == []
    assert 1 <= (tmp_path / "trace").read_text("utf-8").count("git upload-pack") <= 3


def test_a_blobless_clone_that_is_offline_says_so_once(blobless, exported, tmp_path):
    os.rename(exported.root, tmp_path / "away")
    run = blobless.flxgate("check")
    assert run.status == 2
    assert run.text.count("partial clone") == 1
    assert "fsck" not in run.text
