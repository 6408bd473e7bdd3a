"""Content that Git LFS has not fetched is never a pass, a stale export or a reason to delete."""

import http.server
import json
import re
import shlex
import shutil
import threading

import pytest

from tests.support.assets import asset_at, blueprint, call, enum, greeter, room, texture
from tests.support.fixtures import built_once, start_lfs
from tests.support.objects import Pin, Type
from tests.support.project import BLUEPRINTS, ROOMS, Project, rules_of
from tests.support.verdicts import brief

SOURCE = "Content/BP_Greeter.uasset"


def moody():
    mode = Type("byte", asset_at("/Game/E_Mood", "UserDefinedEnum"))
    return blueprint("/Game/BP_Moody", call("Feel", Pin("Mood", mode, default="NewEnumerator0")))


@built_once
def origin(repository):
    start_lfs(repository)
    for asset in (greeter(), moody(), enum("/Game/E_Mood", "Calm"), texture("/Game/Art/Rock, [big]"), room("/Game/DA")):
        repository.add(asset)
    repository.export_and_commit()


def test_the_index_is_read_from_the_store(origin):
    origin.git("add", origin.add(greeter(greeting="Bye")))
    (origin / SOURCE).unlink()
    assert rules_of(origin.index_findings()) == ["stale-export"]


def test_the_store_is_found_when_moved_and_from_a_linked_worktree(origin, tmp_path):
    shutil.move(origin / ".git/lfs", tmp_path / "store")
    origin.git("config", "lfs.storage", tmp_path / "store")
    origin.git("worktree", "add", tmp_path / "linked")
    assert Project(tmp_path / "linked").index_findings() == []


def test_real_bytes_under_an_lfs_attribute_are_read(origin):
    origin.git("lfs", "uninstall", "--local")
    origin.git("add", origin.add(greeter(greeting="Bye")))
    assert rules_of(origin.index_findings()) == ["not-in-lfs", "stale-export"]


def test_pointers_are_missing_content_until_the_command_in_the_message_is_run(origin, tmp_path):
    clone = origin.clone_pointers(tmp_path / "clone")
    before = clone.files()
    assert clone.flxgate("export").status == 1
    assert clone.files() == before
    assert {(finding["rule"], finding["severity"]) for finding in clone.index_findings()} == {
        ("lfs-missing", "warning")
    }
    findings = clone.findings()
    assert [(finding["rule"], finding["severity"]) for finding in findings] == [("lfs-missing", "error")] * 5
    assert clone.fetched() == []

    for finding in findings:
        clone.git(*shlex.split(re.search("`git (.*)`", finding["message"])[1]))
    assert clone.findings() == clone.index_findings() == []


def test_a_pointer_that_the_commit_moves_is_an_error_and_keeps_its_exports(origin, tmp_path):
    clone = origin.clone_pointers(tmp_path / "clone")
    clone.git("mv", SOURCE, "Content/Art/BP_Greeter.uasset")
    moved, others = (finding for finding in clone.index_findings() if finding["severity"] == "error")
    assert (moved["rule"], moved["path"]) == ("lfs-missing", "Content/Art/BP_Greeter.uasset")
    assert f"This change deletes {SOURCE}, which may break 4 files whose content is not here" in others["message"]
    clone.flxgate("export")
    assert (clone / BLUEPRINTS / "BP_Greeter/EventGraph.txt").exists()


def test_a_source_waits_for_the_pointer_that_holds_its_labels(origin, tmp_path):
    clone = origin.clone_pointers(tmp_path / "clone")
    clone.git("add", clone.add(moody()))
    [error] = [finding for finding in clone.index_findings() if finding["severity"] == "error"]
    assert (error["rule"], error["path"]) == ("lfs-missing", "Content/E_Mood.uasset")
    assert "BP_Moody" in error["message"]
    clone.flxgate("export")
    assert "Calm" in clone.graph("BP_Moody")


def test_what_the_cache_has_read_needs_no_content(origin):
    assert origin.index_findings() == []
    shutil.rmtree(origin / ".git/lfs/objects")
    shutil.rmtree(origin / "Content")
    assert origin.index_findings() == []
    assert rules_of(origin.index_findings("--no-cache")) == ["lfs-missing"] * 5


@pytest.mark.parametrize(
    ("change", "needed"),
    [
        (lambda: greeter(greeting="Bye"), ["Content/BP_Greeter.uasset"]),
        (
            lambda: enum("/Game/E_Mood", "Angry"),
            [SOURCE, "Content/BP_Moody.uasset", "Content/DA.uasset", "Content/E_Mood.uasset"],
        ),
    ],
)
def test_fetch_lfs_takes_only_what_the_change_needs(origin, tmp_path, change, needed):
    origin.add(change())
    origin.commit_all()
    clone = origin.clone_pointers(tmp_path / "clone")

    assert rules_of(clone.findings("--since", "HEAD~")) == ["lfs-missing"]
    assert clone.fetched() == []
    assert set(rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs"))) == {"stale-export"}
    assert clone.fetched() == needed
    assert clone.git("status", "--porcelain") == ""


def impatient_clone(origin, folder):
    """Git LFS would spend seconds asking a folder again for what it lacks."""
    clone = origin.clone_pointers(folder)
    clone.git("config", "lfs.transfer.maxRetries", "1")
    return clone


def test_content_that_was_never_pushed_is_one_finding_until_the_command_in_it_is_run(origin, tmp_path):
    author = origin.clone_pointers(tmp_path / "author")
    author.add(greeter(greeting="Bye"))
    author.commit_all()
    author.git("push", "--no-verify", "origin", "HEAD:topic")
    origin.git("symbolic-ref", "HEAD", "refs/heads/topic")
    clone = impatient_clone(origin, tmp_path / "clone")

    for _ in ("cold", "cached"):
        [finding] = clone.findings("--since", "HEAD~", "--fetch-lfs")
        assert (finding["rule"], finding["path"], finding["severity"]) == ("lfs-missing", SOURCE, "error")
        assert "remote does not have its content" in finding["message"]
    diff = clone.flxgate("diff", "HEAD~", "HEAD", "--fetch-lfs")
    assert (diff.status, "remote does not have" in diff.out) == (1, True)

    author.git(*shlex.split(re.search("`git (.*)`", finding["message"])[1]))
    assert "git lfs fetch" in clone.findings("--since", "HEAD~")[0]["message"]
    assert rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs")) == ["stale-export"]


def test_a_bystander_that_was_never_pushed_is_named_when_the_change_may_break_it(origin, tmp_path):
    origin.git("rm", "Content/Art/Rock, [big].uasset")
    origin.commit_all()
    oid = re.search("sha256:(.*)", origin.git("show", f"HEAD:{SOURCE}"))[1]
    next((origin / ".git/lfs").rglob(oid)).unlink()
    clone = impatient_clone(origin, tmp_path / "clone")
    [finding] = clone.findings("--since", "HEAD~", "--fetch-lfs")
    assert (finding["path"], finding["severity"], "git lfs push" in finding["message"]) == (SOURCE, "error", True)


class EmptyServer(http.server.BaseHTTPRequestHandler):
    """An LFS server that refuses each object with the code in its address."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["objects"]
        error = {"code": int(self.path.split("/")[1]), "message": "No"}
        self.send_response(200)
        self.send_header("Content-Type", "application/vnd.git-lfs+json")
        self.end_headers()
        self.wfile.write(json.dumps({"objects": [item | {"error": error} for item in asked]}).encode())


@pytest.mark.parametrize(("code", "status"), [(404, 1), (410, 1), (403, 2)])
def test_only_a_server_that_lacks_the_content_blames_its_author(origin, tmp_path, monkeypatch, code, status):
    origin.add(texture("/Game/Sand"))
    origin.commit_all()
    clone = origin.clone_pointers(tmp_path / "clone")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), EmptyServer) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        clone.git("config", "lfs.url", f"http://127.0.0.1:{server.server_port}/{code}")
        run = clone.flxgate("check", "--since", "HEAD~", "--fetch-lfs")
        server.shutdown()
    assert (run.status, "git lfs push" in run.text) == (status, status == 1), run.text


def test_a_merge_is_not_blamed_for_the_other_sides_pointers(origin, tmp_path):
    clone = origin.clone_pointers(tmp_path / "clone")
    clone.flxgate("init", "--git-hook")
    clone.commit_all()
    origin.add(texture("/Game/Art/Sand"))
    origin.commit_all()
    assert "Files not read: 6 not fetched." in clone.try_git("pull", "--no-rebase", "--no-edit").text
    assert clone.git("rev-list", "--merges", "--count", "HEAD") == "1\n"


def test_a_change_of_sizes_fetches_the_asset_behind_a_studios_json(origin, tmp_path):
    origin.write(f"{ROOMS}/DA.json", json.dumps({k: v for k, v in origin.room("DA").items() if k != "source"}))
    origin.commit_all()
    origin.write("Config/DefaultGame.ini", "[/Script/ProceduralDungeon.ProceduralDungeonSettings]\nDoorOffset=0.5\n")
    origin.commit_all()
    clone = origin.clone_pointers(tmp_path / "clone")
    assert rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs")) == ["stale-export"]
    assert clone.fetched() == ["Content/DA.uasset"]


def test_after_a_prune_the_files_on_the_disk_are_read_unless_they_have_changed(origin):
    shutil.rmtree(origin / ".git/lfs/objects")
    origin.add(greeter(greeting="Howdy"))
    assert [(finding["rule"], finding["path"]) for finding in origin.index_findings()] == [("lfs-missing", SOURCE)]


@pytest.mark.parametrize(
    "command",
    [["rm", f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"], ["rm", "-r", f"{BLUEPRINTS}/BP_Greeter"], ["add", "-A"]],
)
def test_changing_the_exports_of_a_pointer_fails(origin, tmp_path, command):
    clone = origin.clone_pointers(tmp_path / "clone")
    clone.git("add", clone.write(f"{BLUEPRINTS}/notes.md", "text"))
    assert clone.flxgate("check").status == 0
    if command[0] == "add":
        clone.edit(f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt", "Hello", "Bye")
    clone.git(*command)
    assert brief(clone.index_findings(), "error") == [("lfs-missing", SOURCE)]


def test_a_kept_cache_spares_the_fetch_when_a_package_is_deleted(origin, tmp_path):
    origin.add(texture("/Game/Cliff", "/Game/E_Mood"))
    for name in ("Art/Rock, [big]", "E_Mood"):
        origin.commit_all()
        origin.git("rm", f"Content/{name}.uasset")
    origin.commit_all()
    first, second = (origin.clone_pointers(tmp_path / name) for name in ("first", "second"))
    first.git("checkout", "HEAD~")
    assert first.findings("--since", "HEAD~", "--fetch-lfs") == []
    assert "Content/Cliff.uasset" in first.fetched()

    shutil.copytree(first / ".git/flxgate", second / ".git/flxgate")
    [finding] = [item for item in second.findings("--since", "HEAD~", "--fetch-lfs") if "export" not in item["rule"]]
    assert finding["message"].endswith("Needed by Content/BP_Moody.uasset, Content/Cliff.uasset.")
    assert "Content/Cliff.uasset" not in second.fetched()


def test_a_clone_of_pointers_refuses_the_deletion_of_a_real_projects_generator(real_project, program, tmp_path):
    program("git-lfs")
    generator = "Content/Blueprints/Dungeon/BP_MyDungeonGenerator.uasset"
    real_project.git("init")
    real_project.use_lfs()
    real_project.export_and_commit()
    real_project.git("rm", generator)
    real_project.export_and_commit()
    clone = real_project.clone_pointers(tmp_path / "clone")
    assert brief(clone.findings("--since", "HEAD~", "--fetch-lfs")) == [("missing-reference", generator)]


def test_a_crowd_of_pointers_is_one_warning_unless_the_change_or_the_config_cares(repository):
    def pointer(number):
        return f"version https://git-lfs.github.com/spec/v1\noid sha256:{number:064x}\nsize 9000\n"

    for number in range(1100):
        repository.write(f"Content/T_{number}.uasset", pointer(number))
    repository.commit_all()
    repository.git("add", repository.write("Content/T_7.uasset", pointer(2000)))
    changed, others = repository.index_findings()
    assert (changed["path"], changed["severity"]) == ("Content/T_7.uasset", "error")
    assert (others["severity"], others["new"]) == ("warning", False)
    assert "1098 other files" in others["message"].replace(",", "")

    repository.git("add", repository.write(".flxgate.yaml", "rules: {lfs-missing: error}\n"))
    assert sum(finding["severity"] == "error" for finding in repository.index_findings()) >= 2
