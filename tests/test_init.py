"""`flxgate init`"""

import json
import os
import shutil

import pytest
import yaml

from tests.support.assets import greeter, room
from tests.support.project import BLUEPRINTS, ROOMS

JUNK = ["Saved/Logs/Game.log", "Saved/Top.txt", "Intermediate/Build/a.json", "Saved/Kept/a.ini", "notes.txt"]


@pytest.fixture
def game(repository):
    repository.add(greeter())
    repository.add(room("/Game/DA"))
    return repository


def init(project, *options):
    run = project.flxgate("init", *options)
    assert run.status == 0, run.text
    return run.out


def untracked(project):
    return set(project.git("ls-files", "--others", "--exclude-standard").splitlines())


@pytest.mark.parametrize(
    "rules",
    [
        "Saved/*\nIntermediate/*\n",
        "# mine\r\nSaved/\r\nIntermediate/",
        "**/Saved\n/Intermediate\n",
        "Saved/**\nIntermediate/**\n",
        "Saved/*\n!Saved/Kept/\n",
        "*.txt\n*.json\nBP_Greeter/\n",
        "*\n!*/\n!*.uasset\n!*.uproject\n",
        "*.log\n",
    ],
)
def test_the_exports_are_let_through_and_nothing_else_changes(game, rules):
    game.write(".gitignore", rules)
    for path in JUNK:
        game.write(path, "")
    before = untracked(game)

    init(game, "--git-hook")

    exports = {f"{folder}/{path}" for folder in (BLUEPRINTS, ROOMS) for path in game.files(folder)}
    assert len(exports) == 4
    assert untracked(game) - {".flxgate.yaml", ".gitattributes"} == before | exports
    assert game.read(".gitignore").startswith(rules)
    assert ("\n" in game.read(".gitignore").replace("\r\n", "")) != ("\r" in rules)


def test_a_rule_that_cannot_be_overridden_is_named(game):
    game.write("Saved/.gitignore", "*\n")
    run = game.flxgate("init", "--git-hook")
    assert run.status == 2
    assert "Saved/.gitignore:1:*" in run.err


@pytest.mark.parametrize("options", [[], ["--git-hook"]])
def test_it_says_what_it_changed_and_changes_nothing_the_second_time(game, options):
    game.write(".gitignore", "Saved/\nIntermediate/\n")
    said = init(game, *options)
    assert all(name in said for name in (".flxgate.yaml", ".gitignore", ".gitattributes", "git config", "pre-commit"))

    def state():
        return game.files(), game.read(".git/config"), game.read(".git/hooks/pre-commit")

    before = state()
    assert "nothing was changed" in init(game, *options)
    assert state() == before


def test_the_starter_config_is_valid_with_every_line_switched_on(game):
    init(game, "--git-hook")
    game.write(".flxgate.yaml", "\n".join(line[2:] for line in game.read(".flxgate.yaml").splitlines()[1:]))
    assert game.findings() == []


@pytest.mark.parametrize(
    "existing",
    [
        "# Ours.\nrepos:\n# About meta.\n-   repo: meta\n    hooks:\n    -   id: identity\nfail_fast: true\n",
        "repos:  # Ours.\r\n    - repo: meta\r\n      hooks: [{id: identity}]",
        "# Ours.\nrepos: []\n",
        "# Ours.\nrepos:\nfail_fast: true\n",
        "# Ours.\n",
    ],
)
def test_the_users_pre_commit_config_is_kept(game, existing):
    game.write(".pre-commit-config.yaml", existing)
    init(game)
    text = game.read(".pre-commit-config.yaml")
    hooks = [hook["id"] for repo in yaml.safe_load(text)["repos"] for hook in repo["hooks"]]
    assert hooks == ["flxgate-export", "flxgate-check", *["identity"] * ("identity" in existing)]
    assert set(existing.splitlines()) - {"repos: []"} <= set(text.splitlines())


@pytest.mark.parametrize(
    "script", ["#!/bin/sh\ntouch ran\nexit 0\n", "#!/usr/bin/env python\nopen('ran', 'w').close()\n"]
)
def test_the_users_own_hook_still_runs(game, script):
    game.write(".git/hooks/pre-commit", script)
    (game / ".git/hooks/pre-commit").chmod(0o755)
    init(game, "--git-hook")
    game.git("add", "Content")
    assert game.try_git("commit", "-m", "Stale").status == 1
    game.git("add", "-A")
    game.git("commit", "-m", "Fresh")
    assert (game / "ran").exists()


def test_the_plain_hook_needs_no_virtual_environment_and_imports_nothing_from_the_repository(game):
    game.git("config", "core.hooksPath", "team-hooks")
    game.write("yaml.py", "raise SystemExit(9)")
    init(game)
    bare = os.environ | {"PATH": os.path.dirname(shutil.which("git"))}
    game.git("add", "Content", ".flxgate.yaml")
    assert "missing-export" in game.try_git("commit", "-m", "Stale", env=bare).text
    game.git("add", "-A")
    game.git("commit", "-m", "Fresh", env=bare)


@pytest.mark.parametrize("uses_lfs", [False, True])
def test_git_shows_assets_as_text_and_names_the_node(game, program, uses_lfs):
    if uses_lfs:
        program("git-lfs")
        game.use_lfs()
    init(game, "--git-hook")
    game.write("Content/Broken.uasset", b"garbage")
    game.commit_all()
    game.add(greeter(greeting="Bye"))
    game.flxgate("export")
    change = '-input String In_String = "Hello"\n+input String In_String = "Bye"\n'

    for path in ("Content", "Saved"):
        assert game.git("diff", "-U0", path).endswith(f"@@ node Print_String\n{change}")
    game.commit_all()
    assert change in game.git("log", "-p", "Content")
    assert game.git("cat-file", "-p", "HEAD:Content/DA.uasset").startswith("version https://git-lfs") == uses_lfs


def test_an_install_from_a_remote_repository_pins_the_hooks_to_it_without_its_token(game, tmp_path, monkeypatch):
    record = {"url": "https://token@example.invalid/flxgate.git", "vcs_info": {"vcs": "git", "commit_id": "1" * 40}}
    game.write("../site/flxgate-0.dist-info/direct_url.json", json.dumps(record))
    game.write("../site/flxgate-0.dist-info/METADATA", "Name: flxgate\nVersion: 0\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    game.write("Content/UsdAssets/Rooms/Crypt/DA.usd", "")
    init(game)
    assert yaml.safe_load(game.read(".pre-commit-config.yaml"))["repos"] == [
        {
            "repo": "https://example.invalid/flxgate.git",
            "rev": "1" * 40,
            "hooks": [
                {"id": "flxgate-export"},
                {"id": "flxgate-check", "additional_dependencies": ["usd-core", "numpy"]},
            ],
        }
    ]
