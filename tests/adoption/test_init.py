"""`flxgate init`"""

import pytest

from tests.support.adoption import init
from tests.support.assets import greeter
from tests.support.project import BLUEPRINTS, ROOMS

JUNK = ["Saved/Logs/Game.log", "Saved/Top.txt", "Intermediate/Build/a.json", "Saved/Kept/a.ini", "notes.txt"]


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
    assert untracked(game) == before | exports | {".flxgate.yaml", ".gitattributes", ".gitignore"}
    assert game.read(".gitignore").startswith(rules)
    assert ("\n" in game.read(".gitignore").replace("\r\n", "")) != ("\r" in rules)


def test_a_rule_that_cannot_be_overridden_is_named(game):
    game.write("Saved/.gitignore", "*\n")
    run = game.flxgate("init", "--git-hook")
    assert run.status == 2
    assert "Saved/.gitignore:1:*" in run.err


@pytest.mark.parametrize("options", [[], ["--git-hook"], ["--git-hook", "--stage", "--diff-driver"]])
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
    game.write(
        ".flxgate.yaml", "\n".join(line.removeprefix("# ") for line in game.read(".flxgate.yaml").splitlines()[1:])
    )
    # Its example of an engine is older than the one that saved these packages.
    assert {finding["rule"] for finding in game.findings()} == {"engine-version", "prints-that-run"}


@pytest.mark.parametrize("folder", ["", "Game/"])
def test_an_allow_list_lets_the_config_and_the_baseline_through(repository, folder):
    (repository / "Game.uproject").unlink()
    repository.write(f"{folder}Game.uproject", "{}")
    repository.add(greeter(), folder=folder)
    repository.write(".gitignore", "/*\n!/Game/\n")
    repository.write(f"{folder}.gitignore", "/*\n!/Content/\n!/*.uproject\n")
    repository.write(f"{folder}.flxgate.yaml", "exports: {blueprints: Text}\n")
    repository.write("notes.txt", "")

    init(repository)
    repository.flxgate("check", "--all", "--update-baseline")

    assert not (repository / f"{folder}Saved").exists()
    settings = {".flxgate-baseline.json", ".pre-commit-config.yaml", f"{folder}.flxgate.yaml", f"{folder}.gitignore"}
    assert settings | {f"{folder}.gitattributes", f"{folder}Text/BP_Greeter/EventGraph.txt"} <= untracked(repository)
    assert "notes.txt" not in untracked(repository)
    assert "nothing was changed" in init(repository)
