"""What users meet on Windows: wildcards that no shell expands, files that are held open, junctions and code pages."""

import errno
import json
import os
import stat
import subprocess

import pytest

from flxgate.cli.console import run_command
from tests.support.assets import greeter
from tests.support.merges import diverge
from tests.support.project import BLUEPRINTS, FLXGATE, Project, rules_of, run_process
from tests.support.windows import held_open, make_symlink, move_behind_junction

ASSET, GRAPH = "Content/BP_Greeter.uasset", f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"
HINT = "has it open. Close it there, then try again"


@pytest.fixture
def doors(project):
    for name in ("Rooms [old]/BP_Arch", "Rooms [old]/BP_Gate", "Rooms [old]/Deep/BP_Trap", "BP_Hero"):
        project.add(greeter(f"/Game/{name}"), "dump")
    return project


@pytest.mark.parametrize(
    ("typed", "exported"),
    [
        (r"Content\Rooms [old]\*.t3d", {"BP_Arch", "BP_Gate"}),
        (r".\Content\Rooms*\BP_?ate.t3d", {"BP_Gate"}),
        (r"Content\**\BP_T*", {"BP_Trap"}),
        (r"{root}\Content\*.t3d", {"BP_Hero"}),
        (r'Content\Rooms [old]\Deep"', {"BP_Trap"}),
    ],
)
def test_export_expands_wildcards(doors, typed, exported):
    doors.export(typed.format(root=doors.root))
    assert {path.partition("/")[0] for path in doors.files(BLUEPRINTS)} == exported


def test_a_wildcard_that_matches_nothing_exports_nothing(doors):
    assert doors.flxgate("export", r"Content\*.umap") == (
        2,
        "",
        "flxgate: Content\\*.umap: no file or folder matches that\n",
    )
    assert not doors.files(BLUEPRINTS)


@pytest.mark.parametrize("command", [["show"], ["diff", "--files", r"Content\BP_Hero.t3d"]])
def test_a_command_for_one_file_takes_a_wildcard_that_matches_one(doors, command):
    named = doors.flxgate(*command, "Content/Rooms [old]/BP_Gate.t3d")
    assert named.status == 0
    assert doors.flxgate(*command, r"Content\*\BP_G*.t3d") == named
    several = doors.flxgate(*command, r"Content\Rooms*\*.t3d")
    assert several.status == 2
    assert "BP_Arch.t3d, Content/Rooms [old]/BP_Gate.t3d. Name one of them" in several.err


def test_diff_takes_wildcards_in_any_letter_case(doors):
    doors.git("init")
    doors.git("add", "-A")
    for typed in ([r"Content\*\BP_G*.t3d"], ["--", r"content\rooms [old]\bp_gate.t3d"]):
        assets = json.loads(doors.flxgate("diff", "--staged", "--format", "json", *typed).out)["assets"]
        assert [asset["path"] for asset in assets] == ["Content/Rooms [old]/BP_Gate.t3d"]


@pytest.mark.parametrize("arguments", [["rules"], ["--help"], ["show", "Absent.uasset"]])
def test_output_that_nobody_reads_ends_quietly(project, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    complaints = writing if "show" in arguments else subprocess.PIPE
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    done = subprocess.run([*FLXGATE, *arguments], cwd=project.root, env=buffered, stdout=writing, stderr=complaints)
    os.close(writing)
    assert (done.returncode, done.stderr or b"") == (0 if "--help" in arguments else 2, b"")


def test_another_invalid_argument_is_not_taken_for_a_closed_pipe(capsys):
    def command():
        raise OSError(errno.EINVAL, "Invalid argument")

    assert run_command(command) == 2
    assert "Invalid argument" in capsys.readouterr().err


def test_redirected_output_keeps_every_letter(repository):
    repository.add(greeter("/Game/Двери/BP_Tür扉"))
    run = run_process(
        [*FLXGATE, "export", r"Content\Двери\*"], repository.root, env=os.environ | {"PYTHONIOENCODING": "cp1252"}
    )
    assert run.status == 0
    assert f"wrote {BLUEPRINTS}/BP_Tür扉/EventGraph.txt" in run.out


@pytest.mark.parametrize("is_deleted", [False, True])
def test_an_export_that_is_held_open_is_left_whole_with_a_hint(project, is_deleted):
    project.add(greeter())
    project.export()
    before = project.read(GRAPH)
    project.add(greeter(greeting="Bye"))
    if is_deleted:
        (project / ASSET).unlink()
    with held_open(project / GRAPH):
        run = project.flxgate("export")
    assert (run.status, project.read(GRAPH)) == (1, before)
    assert f"could not change {GRAPH}: another program" in run.out
    assert not [path for path in project.files() if path.endswith(".tmp")]
    project.export()


@pytest.mark.parametrize(
    "command",
    [["check", "--all", "--junit"], ["check", "--all", "--html"], ["show", ASSET, "--html"], ["blender-addon", "-o"]],
)
def test_an_output_file_that_is_held_open_is_named_with_a_hint(project, command):
    project.add(greeter())
    project.flxgate(*command, "out.zip")
    with held_open(project / "out.zip"):
        run = project.flxgate(*command, "out.zip")
    assert run.status == 2
    assert f"{project / 'out.zip'}: another program" in run.err


def conflict(repository, theirs):
    diverge(repository, lambda it: it.add(greeter()), lambda it: it.add(greeter(greeting="Ours")), theirs)
    assert repository.try_git("merge", "topic").status == 1


def test_resolve_waits_for_the_editor_and_keeps_a_lockable_asset_read_only(repository):
    conflict(repository, lambda it: it.add(greeter(greeting="Theirs")))
    with held_open(repository / ASSET):
        run = repository.flxgate("resolve", ASSET, "--keep", "theirs")
    assert run.status == 2
    assert HINT in run.err
    assert f"UU {ASSET}" in repository.git("status", "--porcelain")

    (repository / ASSET).chmod(0o444)
    run = repository.flxgate("resolve", r"content\*.uasset", "--keep", "theirs")
    assert run.status == 0
    assert "Theirs" in repository.read(GRAPH)
    assert "git lfs lock" in run.out
    assert not (repository / ASSET).stat().st_mode & stat.S_IWUSR


def test_resolve_deletes_a_read_only_asset(repository):
    conflict(repository, lambda it: (it / ASSET).unlink())
    (repository / ASSET).chmod(0o444)
    assert repository.flxgate("resolve", ASSET, "--keep", "theirs").status == 0
    assert not (repository / ASSET).exists()


@pytest.mark.parametrize("folder", ["Saved", f"{BLUEPRINTS}/BP_Greeter", "Content"])
def test_a_junction_is_a_folder(project, tmp_path, monkeypatch, folder):
    project.add(greeter())
    project.export()
    move_behind_junction(project / folder, tmp_path / "elsewhere", monkeypatch)
    project.add(greeter(greeting="Bye"))
    assert set(rules_of(project.findings())) == {"stale-export"}
    project.export(ASSET)
    assert "Bye" in project.read(GRAPH)
    assert project.findings() == []
    assert "Bye" in project.flxgate("show", ASSET).out

    (project / ASSET).unlink()
    project.export()
    assert not (project / GRAPH).exists()
    assert (project / folder).is_dir()


def test_a_symbolic_link_behind_a_junction_is_still_refused(project, tmp_path, monkeypatch):
    project.add(greeter())
    (project / "Saved").mkdir()
    move_behind_junction(project / "Saved", tmp_path / "elsewhere", monkeypatch)
    outside = Project(tmp_path / "outside")
    outside.root.mkdir()
    make_symlink(project / BLUEPRINTS, outside.root)
    run = project.flxgate("export")
    assert (run.status, outside.files()) == (1, {})
    assert "symbolic link" in run.out
