"""`flxgate init` and the config files of pre-commit and prek."""

import json

import pytest
import yaml

from flxgate.adoption.runner_config import add_runner_entry
from tests.support.adoption import TEAM_CONFIG, assert_team_hook_runs, init, succeed

CONFIG = ".pre-commit-config.yaml"
META = "- repo: meta\n  hooks:\n  - id: identity\n"
TEAM_HOOK = 'id = "team", name = "team", entry = "touch .git/team-ran", language = "system", pass_filenames = false'


@pytest.mark.parametrize(
    "existing",
    [
        "# Ours.\nrepos:\n# About meta.\n-   repo: meta\n    hooks:\n    -   id: identity\nfail_fast: true\n",
        "repos:  # Ours.\r\n    - repo: meta\r\n      hooks: [{id: identity}]",
        "# Ours.\nrepos: []\n",
        "# Ours.\nrepos:\nfail_fast: true\n",
        "# Ours.\n",
        f"# Ours.\n---\n# Inside.\nrepos:\n{META}...\n# The end.\n",
        f"repos: &anchor\n{META}",
        f"\ufeff# Ours.\nfail_fast: yes\nexclude: '^a$'\nrepos:\n{META}",
        f"default_install_hook_types:\n- pre-push\nrepos:\n{META}",
        "exclude: |\n  (?x)^(\n    a  # Ours.\n  )$\nrepos:\n  - repo: meta\n    hooks:\n      - id: identity\n",
    ],
)
def test_the_users_lines_are_kept(project, existing):
    project.write(CONFIG, existing)
    assert list(add_runner_entry(project.root, CONFIG, needs_usd=False))
    text = project.read(CONFIG)
    hooks = [hook["id"] for repo in yaml.safe_load(text)["repos"] for hook in repo["hooks"]]
    assert hooks == ["flxgate-export", "flxgate-check", *["identity"] * ("identity" in existing)]
    assert set(existing.splitlines()) - {"repos: []"} <= set(text.splitlines())
    assert "pre-merge-commit" in yaml.safe_load(text)["default_install_hook_types"]
    assert ("\n" in text.replace("\r\n", "")) != ("\r" in existing)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (CONFIG, "".join(f"  {line}\n" for line in TEAM_CONFIG.splitlines())),
        (CONFIG, json.dumps(yaml.safe_load(TEAM_CONFIG))),
        (".pre-commit-config.yml", TEAM_CONFIG),
        ("prek.toml", f'# Ours.\n[[repos]]\nrepo = "local"\nhooks = [{{{TEAM_HOOK}}}]\n'),
        ("prek.toml", f'repos = [{{repo = "local", hooks = [{{{TEAM_HOOK}}}]}}]\n'),
    ],
    ids=["indented", "flow", "yml", "toml", "inline toml"],
)
def test_the_config_that_the_team_has_is_the_one_that_runs(game, path, text):
    game.write(path, text)
    init(game)
    assert (game / CONFIG).exists() == (path == CONFIG)
    assert_team_hook_runs(game)


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_a_config_that_the_installed_hook_names_is_used(game, runner):
    game.write("Tools/my hooks.yaml", TEAM_CONFIG)
    succeed(game, runner, "install", "--config", "Tools/my hooks.yaml")
    init(game)
    assert not (game / CONFIG).exists()
    assert_team_hook_runs(game)


@pytest.mark.parametrize("text", ["repos: [\n", "- a\n", "repos: 3\n", "repos: []\nrepos: []\n"])
def test_a_broken_config_is_named_and_left_alone(game, text):
    game.write(CONFIG, text)
    run = game.flxgate("init")
    assert run.status == 1
    assert CONFIG in run.err
    assert game.read(CONFIG) == text


def test_a_config_of_the_first_release_that_hides_the_teams_is_named(game):
    init(game)
    game.write(".pre-commit-config.yml", TEAM_CONFIG)
    assert "hides your hooks" in game.flxgate("init").err
    (game / CONFIG).unlink()
    init(game)
    assert_team_hook_runs(game)


def test_an_install_from_a_remote_repository_pins_the_hooks_to_it_without_its_token(project, tmp_path, monkeypatch):
    record = {"url": "https://token@example.invalid/flxgate.git", "vcs_info": {"vcs": "git", "commit_id": "1" * 40}}
    project.write("../site/flxgate-0.dist-info/direct_url.json", json.dumps(record))
    project.write("../site/flxgate-0.dist-info/METADATA", "Name: flxgate\nVersion: 0\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert list(add_runner_entry(project.root, CONFIG, needs_usd=True))
    assert yaml.safe_load(project.read(CONFIG))["repos"] == [
        {
            "repo": "https://example.invalid/flxgate.git",
            "rev": "1" * 40,
            "hooks": [
                {"id": "flxgate-export"},
                {"id": "flxgate-check", "additional_dependencies": ["usd-core", "numpy"]},
            ],
        }
    ]
