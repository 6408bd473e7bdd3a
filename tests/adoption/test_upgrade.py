"""From one export format to the next.

Each `release_*.json` holds the example project as that release left it after `init`, with a config, a baseline and a
studio's own room JSON. That of 0.2.0 has only the files that differ from those of 0.1.0.
"""

import json
import sys
from pathlib import Path

import pytest

from flxgate.project.export_format import FORMAT
from tests.support.assets import greeter
from tests.support.other_assets import weapons
from tests.support.project import ASSETS, BLUEPRINTS, ROOMS, Project, rules_of, run_process

MEMBERS = f"{BLUEPRINTS}/BP_Torch/MEMBERS.txt"
TABLE = f"{ASSETS}/Content/Data/DT_Weapons.uasset.txt"


@pytest.fixture(params=[1, 2])
def old_format(request):
    return request.param


@pytest.fixture
def old(tmp_path, old_format):
    project = Project(tmp_path / "old")
    for release in ("0_1_0", "0_2_0")[:old_format]:
        for path, text in json.loads(Path(__file__).with_name(f"release_{release}.json").read_bytes()).items():
            project.write(path, text)
    project.add(weapons())
    project.git("init")
    project.commit_all()
    return project


def test_before_the_upgrade_everything_gives_one_message_and_writes_nothing(old, old_format):
    before = old.files()
    commands = (["check"], ["check", "--all"], ["check", "--since", "HEAD"], ["export"], ["export", "--stage"])
    hooks = ([sys.executable, "-P", "-m", "flxgate.hooks.plain"], ["flxgate-export"])
    runs = {*(old.flxgate(*command) for command in commands), *(run_process(hook, old.root) for hook in hooks)}
    [(status, out, err)] = runs
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"in format {old_format}" in err
    assert "`flxgate init`" in err
    assert (old.files(), old.git("status", "--porcelain")) == (before, "")


def test_init_upgrades_and_loses_nothing(old, old_format):
    before = old.files()
    assert old.flxgate("init", "--git-hook").status == 0
    after = old.files()
    changed = {path for path in before if before[path] != after.get(path) and not path.startswith((BLUEPRINTS, ASSETS))}
    assert changed == ({".flxgate.yaml", ".gitattributes", ".gitignore"} if old_format == 1 else {".flxgate.yaml"})
    assert after[".flxgate.yaml"] == before[".flxgate.yaml"].removesuffix(b"format: 2\r\n") + b"format: 3\r\n"
    assert after[".gitignore"].startswith(before[".gitignore"])
    assert after.keys() == before.keys() | {TABLE}
    assert old.read(TABLE).splitlines()[1] == old.read(MEMBERS).splitlines()[1] == "format 3"
    assert old.room("Studio")["lighting"] == "dim"

    old.git("add", "-A")
    old.git("commit", "-m", "Upgrade")
    assert old.findings() == old.findings("--since", "HEAD~") == []
    (old / ".flxgate-baseline.json").unlink()
    assert [finding["path"] for finding in old.findings()] == [f"{ROOMS}/Studio.json"]


def test_an_old_export_that_a_merge_brings_is_merely_stale(old):
    text = old.read(MEMBERS)
    old.flxgate("init", "--git-hook")
    old.write(MEMBERS, text)
    assert rules_of(old.findings()) == ["stale-export"]


def test_old_exports_of_tables_alone_ask_for_the_upgrade_too(repository):
    repository.add(weapons())
    repository.export()
    repository.edit(TABLE, f"format {FORMAT}", "format 2")
    assert "in format 2" in repository.flxgate("export").err
    assert repository.flxgate("init", "--git-hook").status == 0
    assert repository.findings() == []


@pytest.mark.parametrize("has_git", [False, True])
def test_a_fresh_project_needs_no_init(project, has_git):
    project.add(greeter())
    project.add(weapons())
    project.export()
    for _ in ("with no config", "with one of its own"):
        if has_git:
            project.git("init")
            project.commit_all()
            assert project.index_findings() == []
        assert project.findings() == []
        project.write(".flxgate.yaml", "exclude: [Content/Developers/]\n")


@pytest.mark.parametrize("command", [["check", "--all"], ["export"], ["init"]])
@pytest.mark.parametrize("where", ["config", "exports"])
def test_a_newer_format_asks_for_a_newer_flxgate(repository, command, where):
    repository.add(greeter())
    repository.export()
    if where == "config":
        repository.write(".flxgate.yaml", f"not-invented-yet: 1\nformat: {FORMAT + 1}\n")
    else:
        repository.edit(f"{BLUEPRINTS}/BP_Greeter/MEMBERS.txt", f"format {FORMAT}", f"format {FORMAT + 1}")
    before = repository.files()
    run = repository.flxgate(*command)
    assert (run.status, repository.files()) == (2, before)
    assert "Upgrade flxgate" in run.err


@pytest.mark.parametrize(
    "config", ["", "# Nothing yet.", "{engine: 5.4}", "Format: 1\n", "\ufeff---\nengine: 5.10\n...\n"]
)
def test_the_format_is_recorded_in_any_config(repository, config):
    repository.write(".flxgate.yaml", config)
    assert repository.flxgate("init", "--git-hook").status == 0
    assert repository.read(".flxgate.yaml").lower().count(f"format: {FORMAT}") == 1
    assert ("5.10" in config) == ("5.10" in repository.read(".flxgate.yaml"))
    assert repository.findings() == []
