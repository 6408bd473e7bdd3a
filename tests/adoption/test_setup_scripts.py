"""`init --setup-script`, and the shell script that it writes."""

import os
import shutil
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from flxgate import __version__
from flxgate.adoption import programs
from tests.support.adoption import init
from tests.support.assets import greeter
from tests.support.project import BLUEPRINTS, CHECKOUT, run_process

CMD, SH = "flxgate-setup.cmd", "flxgate-setup.sh"


def write_wheel(project, folder):
    """It lends the checkout and the tests' libraries to whoever installs it, so that pip downloads nothing."""
    path = f"{folder}/flxgate-{__version__}-py3-none-any.whl"
    info = f"flxgate-{__version__}.dist-info"
    with zipfile.ZipFile(project / project.write(path, ""), "w") as wheel:
        wheel.writestr("flxgate.pth", f"{CHECKOUT}\n{sysconfig.get_path('purelib')}\n")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: flxgate\nVersion: {__version__}\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return path


@pytest.mark.skipif(os.name == "nt", reason="Windows has the other script")
def test_the_shell_script_sets_a_clone_up_as_the_leads_is(game, tmp_path):
    source = write_wheel(game, "it's $(touch ran) & `touch ran` @OPTIONS@")
    init(game, "--git-hook", "--stage", "--diff-driver", "--setup-script", source)
    game.commit_all()
    clone = game.clone(tmp_path / "the clone")
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "my data"), "PIP_USER": "1"}

    run = run_process(["sh", clone / SH], tmp_path, env=environment)

    assert run.status == 0, run.text
    assert "It worked" in run.out
    assert clone.git("status", "--porcelain") == ""
    assert Path(clone.git("config", "flxgate.python").strip()).is_relative_to(tmp_path / "my data/flxgate")
    assert clone.git("config", "flxgate.diffDriver") == "true\n"
    clone.git("add", clone.add(greeter(greeting="Bye")))
    clone.git("commit", "-m", "Bye")
    assert "Bye" in clone.git("show", f"HEAD:{BLUEPRINTS}/BP_Greeter/EventGraph.txt")

    (clone / source).unlink()
    again = run_process(["sh", SH], clone.root, env=environment)
    assert again.status == 0, again.text
    assert "installed earlier" in again.out


@pytest.mark.skipif(os.name == "nt", reason="Windows has the other script")
def test_the_shell_script_says_what_is_lacking(game, tmp_path):
    init(game, "--git-hook", "--setup-script", "flxgate.whl")
    (tmp_path / "bin").mkdir()
    for name in ("git", "mkdir"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    run = run_process([shutil.which("sh"), SH], game.root, env={"PATH": str(tmp_path / "bin"), "HOME": str(tmp_path)})
    assert run.status == 1
    assert "It did not work. No Python 3.11" in run.out


@pytest.mark.skipif(os.name == "nt", reason="Windows has the other script")
def test_the_shell_script_installs_nothing_outside_a_clone(game, tmp_path):
    init(game, "--git-hook", "--setup-script", "flxgate.whl")
    (download := tmp_path / "download").mkdir()
    shutil.copy(game / SH, download)
    run = run_process(["sh", SH], download, env=os.environ | {"XDG_DATA_HOME": str(tmp_path / "data")})
    assert run.status == 1
    assert "Run the script in a clone" in run.out
    assert not (tmp_path / "data").exists()


@pytest.mark.skipif(os.name == "nt", reason="Windows has the other script")
def test_the_shell_script_does_not_blame_python_for_a_folder_it_cannot_write(game):
    init(game, "--git-hook", "--setup-script", "flxgate.whl")
    run = run_process(["sh", SH], game.root, env=os.environ | {"XDG_DATA_HOME": str(game / game.write("file", ""))})
    assert run.status == 1
    assert "It did not work. The folder for flxgate cannot be written" in run.out


@pytest.mark.parametrize(
    ("source", "written"),
    [
        ("gate", "./gate"),
        ("Tools\\flxgate.whl", "./Tools/flxgate.whl"),
        ("{root}/Tools/flxgate.whl", "./Tools/flxgate.whl"),
        ("Tools", "Tools"),
        ("git+https://example.invalid/gate@v1", "git+https://example.invalid/gate@v1"),
    ],
)
def test_a_source_in_the_repository_is_written_for_any_clone(game, source, written):
    game.write("gate/pyproject.toml", "")
    game.write("Tools/flxgate.whl", "")
    init(game, "--git-hook", "--setup-script", source.format(root=game.root))
    assert f"\nsource={written}\n" in game.read(SH)
    assert f'set "SOURCE={written}"' in game.read(CMD)


def test_a_hook_that_hangs_does_not_hang_init(game, monkeypatch):
    init(game, "--git-hook")
    game.edit(".git/hooks/pre-commit", "\n", "\necho Waiting; exec sleep 20\n")
    monkeypatch.setattr(programs, "_MINUTES", 0.05)
    run = game.flxgate("init", "--clone-only", "--git-hook")
    assert run.status == 1
    assert "did not end within" in run.err
    assert "Waiting" in run.err


def test_init_does_not_wait_for_what_a_hook_leaves_running(game):
    init(game, "--git-hook")
    game.edit(".git/hooks/pre-commit", "\n", "\n(sleep 20; touch .git/ended) &\n")
    init(game, "--clone-only", "--git-hook")
    assert not (game / ".git/ended").exists()


def test_each_script_is_checked_out_with_its_own_line_ends(game, tmp_path):
    game.write(".gitignore", "*.cmd\n")
    init(game, "--git-hook", "--setup-script", "My%20Tools & Co/flxgate.whl")
    assert "Already set up" in init(game, "--setup-script", "My%20Tools & Co/flxgate.whl")
    game.commit_all()
    for setting in ("true", "false"):
        clone = game.clone(tmp_path / setting, "-c", f"core.autocrlf={setting}")
        assert "\r" not in clone.read(SH)
        assert "\n" not in clone.read(CMD).replace("\r\n", "")
    assert 'set "SOURCE=My%%20Tools & Co/flxgate.whl"' in game.read(CMD)


@pytest.mark.parametrize(
    "source", ["", 'a" & b', "a\nb", "-r x", "Tür.whl", "C:\\x\\", "https://me:pw@example.invalid"]
)
def test_a_source_that_cannot_be_written_is_refused_before_any_change(game, source):
    before = game.files()
    assert game.flxgate("init", "--git-hook", f"--setup-script={source}").status == 2
    assert game.files() == before


def test_a_teams_own_script_is_not_replaced(game):
    game.write(SH, "echo mine\n")
    assert "would be lost" in game.flxgate("init", "--setup-script", "flxgate.whl").err
    assert game.read(SH) == "echo mine\n"


def test_init_tells_of_scripts_for_another_release(game):
    init(game, "--git-hook", "--setup-script", "flxgate.whl")
    game.edit(SH, f"for flxgate {__version__}", "for flxgate 0.0.1")
    assert "install flxgate 0.0.1" in init(game)


def test_clone_only_changes_no_file_and_refuses_a_newer_repository(game):
    before = game.files()
    assert "Commits and merges reach flxgate" in init(game, "--clone-only", "--git-hook")
    assert game.files() == before
    assert game.git("config", "flxgate.python").strip() == Path(sys.executable).as_posix()
    game.write(".flxgate.yaml", "format: 999\n")
    assert game.flxgate("init", "--clone-only", "--git-hook").status == 2
