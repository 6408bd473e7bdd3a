"""A bad file is one finding that names its cause, and nothing outside the export folders is ever at risk."""

import io
import os
import re
import struct
import sys

import pytest

from flxgate import limits
from flxgate.unreal.package.header import Header
from tests.support.assets import (
    asset_at,
    blueprint,
    class_of,
    data_asset,
    door,
    function,
    greeter,
    redirector,
    room,
    texture,
)
from tests.support.dump_writer import to_dump
from tests.support.objects import Struct
from tests.support.package_writer import to_package
from tests.support.project import BLUEPRINTS, FLXGATE, ROOMS, Project, rules_of, run_process
from tests.support.windows import make_symlink

SOUND = to_package(greeter("/Game/Bad"), "5.3")
DUMP = to_dump(greeter("/Game/Bad"))
GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"


def patched(data, offset, number):
    return data[:offset] + struct.pack("<i", number) + data[offset + 4 :]


def outer_loop():
    exports = Header(io.BytesIO(SOUND)).summary.exports
    return patched(SOUND, exports.offset + 12, 2)


def nested(depth):
    value = Struct("S")
    for _ in range(depth):
        value = Struct("S", Inner=value)
    return value


def node_with_more_bytes():
    asset = greeter("/Game/Bad")
    asset.objects[0].children[0].children[1].rows = {"Extra": {}}
    return to_package(asset)


@pytest.mark.parametrize(
    ("suffix", "data", "words"),
    [
        (".uasset", b"", "it is empty"),
        (".uasset", b"<html>", "not an Unreal package"),
        (".uasset", SOUND[:40], "the summary"),
        (".uasset", SOUND[: len(SOUND) // 2], "truncated"),
        (".uasset", SOUND[:-1], "truncated"),
        (".uasset", to_package(texture("/Game/Bad"))[:-30], "truncated"),
        (".uasset", patched(SOUND, 16, 1019), "newer than Unreal 5.8"),
        (".uasset", patched(SOUND, 24, 2**31 - 1), "a count of 2147483647"),
        (".uasset", patched(SOUND, SOUND.rindex(b"Hello") - 4, 5), "a string does not end"),
        (".uasset", outer_loop(), "loop"),
        (".uasset", to_package(data_asset("/Game/Bad", "/Script/Engine.Blueprint")), "none of its objects is one"),
        (".uasset", node_with_more_bytes(), "the node K2Node_CallFunction_1"),
        (".uasset", to_package(greeter("/Game/Bad", NewVariables=[7])), "NewVariables holds the wrong type"),
        (".uasset", to_package(greeter("/Game/Bad", defaults={"Deep": nested(80)})), "more than 64 deep"),
        (".uasset", b"version https://git-lfs.github.com/spec/v1\n<<<<<<< HEAD\noid sha256:", "conflict markers"),
        (".t3d", b"", "it is empty"),
        (".t3d", b"\xff\xd8\xff\xe0 picture", "neither UTF-8 nor UTF-16"),
        (".t3d", b"Dear team,", "not a T3D dump"),
        (".t3d", DUMP[: DUMP.rindex("End Object")], "truncated"),
        (".t3d", DUMP.replace('"Hello"', '"Hello'), "no closing quote"),
        (".t3d", DUMP.replace("   Parent", "<<<<<<< HEAD\n   Parent"), "conflict markers"),
        (".t3d", DUMP.replace("Nodes(1)", "Nodes(999999999)"), "does not follow"),
        (".t3d", DUMP.replace("Version=2", "Version=" + "(" * 9999), "more than 64 deep"),
        (".t3d", 'Begin Object Name="A"\n' * 9999, "more than 64 deep"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_is_one_finding_and_the_run_goes_on(project, suffix, data, words):
    project.write(f"Content/Bad{suffix}", data)
    project.add(greeter())
    assert project.flxgate("export").status == 1
    [finding] = project.findings()
    assert (finding["rule"], finding["path"]) == ("unreadable", f"Content/Bad{suffix}")
    assert words in finding["message"]
    assert re.search(r"\. (Save|Export|Upgrade|Take|Resolve) ", finding["message"]), "it says what to do"


def test_a_loop_of_parents_is_one_finding(project):
    project.add(blueprint("/Game/A", parent=class_of("/Game/B")))
    project.add(blueprint("/Game/B", parent=class_of("/Game/A")))
    project.add(room("/Game/DA", class_of("/Game/B").path))
    project.flxgate("export")
    [finding] = project.findings()
    assert (finding["rule"], finding["path"]) == ("unreadable", "Content/A.uasset")
    assert "loop" in finding["message"]


def test_a_loop_of_redirectors_ends(project):
    project.add(redirector("/Game/A", asset_at("/Game/B")))
    project.add(redirector("/Game/B", asset_at("/Game/A")))
    project.add(room("/Game/DA", Doors=[door(0, 0, 0, "North", asset_at("/Game/A"))]))
    assert [finding["rule"] for finding in project.exported_findings()] == ["misplaced-package"]


def test_a_cooked_package_is_a_warning(project):
    project.add(greeter(), flags=0x80000000)
    assert [(f["rule"], f["severity"]) for f in project.exported_findings()] == [("unsupported-asset", "warning")]


def test_past_the_size_limit_a_file_is_refused_unread(project):
    with (project / project.write("Huge.t3d", b"")).open("wb") as stream:
        stream.truncate(limits.TEXT_FILE_BYTES + 1)
    [finding] = project.findings()
    assert "past the limit of 256 MB" in finding["message"]


@pytest.mark.skipif(os.name == "nt", reason="needs sparse files")
def test_only_the_header_of_art_is_read(project):
    """A terabyte of nothing, which no test would live to read."""
    file = project / project.add(texture("/Game/Sky"))
    tag = file.read_bytes()[:4]
    os.truncate(file, 2**40)
    with file.open("ab") as stream:
        stream.write(tag)
    findings = project.findings()
    file.unlink()
    assert findings == []


@pytest.mark.parametrize(
    "name", ["../../../Escaped", "..", "/tmp/Escaped", "C:\\Escaped", "..\\..\\Escaped", "NUL", "a\nb"]
)
def test_no_name_in_an_asset_leaves_the_export_folder(project, tmp_path, name):
    for asset, file in ((greeter(functions=[function(name)]), "A.t3d"), (room("/Game/DA"), "B.t3d")):
        asset.objects[0].name = name
        project.write(
            file, to_dump(asset, "4.19").replace("a\nb", "a\\nb").replace("\\E", "\\\\E").replace("\\.", "\\\\.")
        )
    before = Project(tmp_path).files().keys()
    assert project.exported_findings() == []
    written = Project(tmp_path).files().keys() - before
    assert written
    assert all(path.startswith((f"project/{BLUEPRINTS}/", f"project/{ROOMS}/")) for path in written)
    assert not any(set(path) & set("\\:\n") or "/NUL" in path.replace("NUL~", "") for path in written)


@pytest.mark.parametrize(
    "folder", [".", "Content", "content/", "../Out", "/tmp/out", "C:/Out", ".git/hooks", "A/../.."]
)
def test_an_export_folder_that_is_not_its_own_is_refused(project, folder):
    project.add(greeter())
    project.write(".flxgate.yaml", f"exports: {{blueprints: '{folder}'}}")
    before = project.files()
    assert project.flxgate("export").status == 2
    assert project.files() == before


@pytest.mark.parametrize("link_path", ["Saved", BLUEPRINTS, f"{BLUEPRINTS}/BP_Greeter", GRAPH])
def test_a_symbolic_link_is_never_written_or_deleted_through(repository, tmp_path, link_path):
    repository.add(greeter())
    repository.add(greeter("/Game/BP_Gone"))
    repository.export_and_commit()
    outside = Project(tmp_path / "outside")
    outside.root.mkdir()
    (repository / link_path).rename(outside / "moved")
    make_symlink(repository / link_path, outside / "moved")
    repository.add(greeter(greeting="Bye"))
    (repository / "Content/BP_Gone.uasset").unlink()
    before = outside.files()

    for _ in ("untracked", "committed"):
        run = repository.flxgate("export")
        assert run.status == 1
        assert "symbolic link" in run.out
        assert outside.files() == before
        assert repository.flxgate("check", "--all").status == 1
        repository.commit_all()


@pytest.mark.parametrize("path", ["Content/Secret.t3d", f"{ROOMS}/Secret.json", GRAPH])
def test_a_symbolic_link_is_never_read(repository, tmp_path, path):
    repository.add(greeter())
    repository.export()
    (tmp_path / "secret").write_text("password")
    (repository / repository.write(path, "")).unlink()
    make_symlink(repository / path, tmp_path / "secret")
    repository.commit_all()
    for findings in (repository.findings(), repository.index_findings()):
        assert rules_of(findings) == ["unreadable"]
        assert "password" not in str(findings)


@pytest.fixture
def outdated(project):
    project.add(greeter())
    project.export()
    project.add(greeter(greeting="Bye" * 1000))
    return project


def test_a_read_only_export_is_left_whole(outdated):
    (outdated / GRAPH).chmod(0o444)
    before = outdated.files()
    run = outdated.flxgate("export")
    assert (run.status, outdated.files()) == (1, before)
    assert f"could not change {GRAPH}: it is read-only" in run.out


def test_a_write_that_runs_out_of_room_leaves_the_old_export_whole(outdated):
    resource = pytest.importorskip("resource")
    before = outdated.files()
    run = run_process(
        [*FLXGATE, "export"],
        outdated.root,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # The limit would cut Python's own compiled files short.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert (run.status, run.err, outdated.files()) == (1, "", before)
    assert f"could not change {GRAPH}" in run.out


def test_ctrl_c_in_the_middle_of_a_write_leaves_the_old_export_whole(outdated):
    before = outdated.files()
    script = (
        "import signal, sys; from flxgate.cli.main import main\n"
        "sys.addaudithook(lambda event, _: event == 'os.rename' and signal.raise_signal(signal.SIGINT))\n"
        "sys.exit(main(['export']))"
    )
    assert run_process([sys.executable, "-B", "-c", script], outdated.root) == (130, "", "")
    assert outdated.files() == before
