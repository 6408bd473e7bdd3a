"""What git does to assets after `flxgate init`: their line ends, diffs and patches."""

import pytest

from tests.support.adoption import init
from tests.support.assets import greeter

ASSET = "Content/BP_Greeter.uasset"
CHANGE = '@@ node PrintString\n-input String In_String = "Hello"\n+input String In_String = "Bye"\n'
ATTRIBUTES_OF_0_1_0 = """
# flxgate: exports keep LF, and assets are shown as text in diffs.
/Saved/BlueprintExports/**/*.txt text eol=lf diff=flxgate-export
/Intermediate/RoomExport/*.json text=auto eol=lf
*.uasset diff=flxgate
*.umap diff=flxgate
"""


def assert_a_patch_restores_the_asset(game):
    game.commit_all()
    edited = (game / game.add(greeter(greeting="Bye"))).read_bytes()
    game.git("diff", "--binary", "--output=../wip.patch")
    game.git("checkout", "--", ASSET)
    game.git("apply", "../wip.patch")
    assert (game / ASSET).read_bytes() == edited


@pytest.fixture(params=["git", "lfs"])
def stored(request, game, program):
    if request.param == "lfs":
        program("git-lfs")
        game.use_lfs()
    return game


def test_a_patch_restores_an_asset(stored):
    init(stored, "--git-hook")
    assert_a_patch_restores_the_asset(stored)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_driver_of_the_first_release_is_taken_out_and_nothing_else(game, line_end):
    mine = "*.png diff=exif\n"
    game.write(".gitattributes", (mine + ATTRIBUTES_OF_0_1_0 + "*.psd diff=exif\n").replace("\n", line_end))
    game.git("config", "diff.flxgate.textconv", "python -P -m flxgate show --textconv --")
    game.git("config", "diff.flxgate.xfuncname", "^node")
    game.git("config", "diff.exif.textconv", "exiftool")

    init(game, "--git-hook")

    lines = [line for line in game.read(".gitattributes").split(line_end) if line and line[0] != "#"]
    assert lines[:4] == ["*.png diff=exif", *ATTRIBUTES_OF_0_1_0.splitlines()[2:4], "*.psd diff=exif"]
    assert [line.split()[0] for line in lines[4:]] == [
        "/Saved/AssetExports/**/*.txt",
        "/Saved/BlueprintExports/*/DETAILS/*.txt",
    ]
    drivers = game.git("config", "--name-only", "--get-regexp", "^diff").split()
    assert drivers == ["diff.exif.textconv", "diff.flxgate-export.xfuncname"]
    assert_a_patch_restores_the_asset(game)


def test_the_users_own_driver_is_kept(game):
    game.write(".gitattributes", "*.uasset diff=flxgate\n")
    game.git("config", "diff.flxgate.textconv", "strings")
    init(game, "--git-hook")
    assert game.git("config", "diff.flxgate.textconv") == "strings\n"
    assert game.git("check-attr", "diff", ASSET).endswith("flxgate\n")


def test_the_chosen_driver_shows_assets_as_text_until_it_is_turned_down(stored):
    init(stored, "--git-hook", "--diff-driver")
    init(stored, "--git-hook")
    stored.write("Content/Broken.uasset", b"garbage")
    stored.commit_all()
    stored.add(greeter(greeting="Bye"))
    stored.flxgate("export")

    for path in ("Content", "Saved"):
        assert stored.git("diff", "-U0", path).endswith(CHANGE)
    stored.commit_all()
    assert CHANGE.partition("\n")[2] in stored.git("log", "-p", "Content")

    (stored / "Content/Broken.uasset").unlink()
    stored.add(greeter())
    init(stored, "--no-diff-driver")
    assert_a_patch_restores_the_asset(stored)


@pytest.mark.parametrize("rule", ["* text eol=crlf", "* eol=lf", "* crlf"])
@pytest.mark.parametrize("folder", ["", "Plugins/Doors/"])
def test_packages_and_usd_keep_their_bytes(game, tmp_path, rule, folder):
    game.write(f"{folder}.gitattributes", f"{rule}\n")
    game.write("Plugins/Doors/Doors.uplugin", "{}")
    init(game, "--git-hook")
    assert "nothing was changed" in init(game, "--git-hook")
    names = ["A.uasset", "B.UAsset", "C.UMAP", "D.usd", "E.Usdc", "F.usdz"]
    paths = [game.write(f"{top}Content/{name}", b"\0\r\n\n") for top in ("", "Plugins/Doors/") for name in names]
    game.commit_all()

    clone = game.clone(tmp_path / "clone")
    assert {(clone / path).read_bytes() for path in paths} == {b"\0\r\n\n"}


def test_a_rule_that_would_damage_packages_and_cannot_be_overridden_is_named(game):
    game.write(".git/info/attributes", "* text\n")
    run = game.flxgate("init", "--git-hook")
    assert run.status == 2
    assert ".git/info/attributes" in run.err
