"""The cache and the workers can change the time, and never the verdict."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from flxgate.index import source_reader
from tests.support import random_names
from tests.support.assets import (
    INT,
    REAL,
    ROOM_DATA,
    asset_at,
    blueprint,
    call,
    chain,
    class_of,
    custom_event,
    data_asset,
    door,
    enum,
    function,
    get,
    greeter,
    level,
    redirector,
    room,
    texture,
    variable,
)
from tests.support.objects import Enum, Import, cells
from tests.support.project import CHECKOUT, FLXGATE, rules_of, run_process
from tests.support.verdicts import SCOPES

CACHE = ".git/flxgate"
# More make a longer search: FLXGATE_CACHE_SEEDS=20 pytest tests/index/test_cache.py
SEEDS = range(int(os.environ.get("FLXGATE_CACHE_SEEDS", "2")))


def random_asset(chance):
    folder, number = chance.choice(["/Game", "/Game/Sub"]), chance.randrange(1, 3)
    guid = f"{number:032X}"
    doors = [door(0, 0, 0, "North", asset_at("/Game/DT"))]
    return chance.choice([
        lambda: greeter(f"{folder}/BP_Greeter", "Hi" * number),
        lambda: enum(f"{folder}/E_Gait", "Walk" * number),
        lambda: redirector("/Game/E_Gait", asset_at("/Game/Sub/E_Gait")),
        lambda: blueprint(f"{folder}/BP_Walker", defaults={"Gait": Enum("E_Gait", "NewEnumerator0")}),
        lambda: blueprint("/Game/BP_Owner", variables=[variable(f"V{number}", chance.choice([REAL, INT]), guid)]),
        lambda: blueprint("/Game/BP_User", get("V1", owner=class_of("/Game/BP_Owner"), guid=f"{1:032X}")),
        lambda: blueprint("/Game/BP_Room", parent=Import(ROOM_DATA), defaults={"SecondPoint": cells(number, 1, 1)}),
        lambda: data_asset("/Game/DT", "/Script/ProceduralDungeon.DoorType", bCompatibleWithItself=number == 1),
        lambda: room(f"{folder}/DA", class_of("/Game/BP_Room").path, Doors=doors),
        lambda: level("/Game/Maps/Hall", f"{folder}/DA"),
        lambda: texture(f"{folder}/T", "/Game/Sub/T"),
    ])()  # fmt: skip


def random_step(project, chance):
    files = sorted(path for path in project.files() if path != "Game.uproject")
    file = chance.choice(files)
    step = chance.randrange(26)
    if step >= 24:
        random_names.merge_a_branch(project, chance, lambda: random_names.change(project, chance))
    elif step >= 16:
        random_names.change(project, chance)
    elif step < 6:
        asset = random_asset(chance)
        project.add(
            asset, "dump" if step == 0 and len(asset.objects) == 1 and not asset.objects[0].destination else "package"
        )
    elif step < 9:
        project.git("add", "-A", chance.choice([".", ".", file]))
    elif step < 11:
        project.flxgate("export")
    elif step == 11:
        (project / file).unlink()
    elif step == 12 and (project / file).suffix != ".yaml":
        (project / file).rename((project / file).with_stem(chance.choice(["E_Gait", "BP_Room", "Renamed"])))
    elif step == 13 and (project / file).suffix != ".yaml":
        project.write(file, (project / file).read_bytes()[:-9])
    elif step == 14:
        project.write(
            "Config/DefaultGame.ini",
            f"[/Script/ProceduralDungeon.ProceduralDungeonSettings]\nDoorOffset={chance.random()}",
        )
    else:
        project.write(".flxgate.yaml", chance.choice(["", "exclude: Content/Sub", "rules: {missing-export: off}"]))
        project.commit_all()


@pytest.fixture
def settled(monkeypatch):
    """Lets the cache trust a file at once, as it would two seconds later."""
    monkeypatch.setattr("flxgate.snapshot.worktree._SETTLING_NANOSECONDS", 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_work_gets_the_same_verdict_with_and_without_the_cache(repository, settled, seed):
    chance = random.Random(seed)
    for _ in range(15):
        repository.add(random_asset(chance))
    random_names.start(repository, chance)
    repository.export_and_commit()
    rules = set()
    for _ in range(40):
        random_step(repository, chance)
        scope = chance.choice(SCOPES)
        cached = repository.index_findings(*scope)
        assert cached == repository.index_findings(*scope, "--no-cache")
        rules.update(rules_of(cached))
    assert len(rules) >= 4


@pytest.mark.parametrize("scope", [[], ["--all"]])
def test_a_damaged_enum_that_is_taken_out_of_exclude(repository, settled, scope):
    path = repository.add(enum("/Game/E_Gait", "Walk"))
    repository.write(path, (repository / path).read_bytes()[:-9])
    repository.add(blueprint("/Game/BP_Walker", defaults={"Gait": Enum("E_Gait", "NewEnumerator0")}))
    for config in ("exclude: [E_Gait.uasset]", "", "exclude: [E_Gait.uasset]"):
        repository.write(".flxgate.yaml", config)
        repository.flxgate("export")
        repository.git("add", "-A")
        assert repository.index_findings(*scope) == repository.index_findings(*scope, "--no-cache")
        assert ("unreadable" in rules_of(repository.index_findings(*scope))) == (not config)
        repository.commit_all()


@pytest.fixture
def stale(repository):
    for number in range(30):
        repository.add(greeter(f"/Game/BP_{number}"))
    repository.export_and_commit()
    repository.git("add", repository.add(greeter("/Game/BP_7", "Bye")))
    return repository


def test_a_warm_check_reads_only_the_blueprint_whose_diff_it_shows(stale, settled, monkeypatch):
    cold = stale.index_findings(), stale.findings()
    read = []
    real = source_reader.read_source
    monkeypatch.setattr(source_reader, "read_source", lambda context, one: read.append(one.path) or real(context, one))
    assert (stale.index_findings(), stale.findings()) == cold
    assert read == ["Content/BP_7.uasset"] * 2


def test_a_warm_check_imports_no_reader(stale):
    stale.add(room("/Game/DA", Doors=[door(5, 0, 0, "North")]))
    stale.write("Source/Game/Thing.h", "UCLASS() class UThing : public UObject { GENERATED_BODY() };")
    stale.write(".flxgate.yaml", "rules: {door-off-boundary: warning}")
    stale.export_and_commit()
    stale.git("add", stale.write("notes.md", "text"))
    script = "import sys; from flxgate.cli.main import main; main(['check']); print(*sys.modules)"
    shutil.rmtree(stale / CACHE)
    cold, warm = (run_process([sys.executable, "-P", "-c", script], stale.root).out.split() for _ in range(2))
    readers = {
        "flxgate.unreal.package.header",
        "flxgate.blueprints",
        "flxgate.graphs",
        "flxgate.kinds.registry",
        "yaml",
    }
    assert readers <= set(cold)
    assert not {*readers, "jsonschema"} & set(warm)


def test_an_edit_that_keeps_size_and_time_is_seen(stale, settled):
    stale.exported_findings()
    before = (stale / "Content/BP_3.uasset").stat()
    stale.add(greeter("/Game/BP_3", "Howdy"))
    os.utime(stale / "Content/BP_3.uasset", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert rules_of(stale.findings()) == ["stale-export"]


def flip_a_digit(file):
    data = file.read_bytes()
    file.write_bytes(data[:40] + data[40:].replace(b"1", b"2"))


@pytest.mark.parametrize(
    "damage",
    [
        flip_a_digit,
        lambda file: file.write_bytes(b""),
        lambda file: file.unlink(),
        lambda file: (file.unlink(), file.mkdir()),
    ],
)
def test_a_damaged_cache_changes_nothing(stale, damage):
    expected = stale.index_findings()
    for file in list((stale / CACHE).iterdir()):
        damage(file)
    assert stale.index_findings() == stale.index_findings() == expected


def test_a_cache_that_cannot_be_written_changes_nothing(stale):
    shutil.rmtree(stale / CACHE)
    stale.write(CACHE, "")
    assert rules_of(stale.index_findings()) == ["stale-export"]


def test_runs_at_the_same_time_agree(stale):
    shutil.rmtree(stale / CACHE)
    runs = [subprocess.Popen([*FLXGATE, "check"], cwd=stale.root, stdout=subprocess.PIPE) for _ in range(4)]
    assert {run.communicate()[0].decode() for run in runs} == {stale.flxgate("check").out}


def test_other_code_does_not_use_this_codes_cache(stale, tmp_path):
    assert len(stale.index_findings()) == 1
    for folder in ("flxgate", "schemas"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "other" / folder, ignore=shutil.ignore_patterns("__pycache__"))
    names = tmp_path / "other/flxgate/blueprints/display_names.tsv"
    names.write_text(names.read_text("utf-8").replace("\nPrintString\n", "\nPrintString\tSay\n"))
    run = run_process([*FLXGATE, "check"], stale.root, env=os.environ | {"PYTHONPATH": str(tmp_path / "other")})
    assert run.out.count("[stale-export]") == 30


def test_an_edit_to_the_code_that_keeps_its_size_drops_the_cache(stale, tmp_path):
    for folder in ("flxgate", "schemas"):
        shutil.copytree(CHECKOUT / folder, tmp_path / "other" / folder, ignore=shutil.ignore_patterns("__pycache__"))
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "other")}
    names = tmp_path / "other/flxgate/blueprints/display_names.tsv"
    names.write_text(names.read_text("utf-8").replace("\nPrintString\n", "\nPrintStrinX\tSay\n"), "utf-8")
    run_process([*FLXGATE, "check"], stale.root, env=environment)
    names.write_text(names.read_text("utf-8").replace("PrintStrinX", "PrintString"), "utf-8")
    assert run_process([*FLXGATE, "check"], stale.root, env=environment).out.count("[stale-export]") == 30


def test_the_cache_forgets_files_that_are_gone(repository):
    sizes = []
    for number in range(10, 16):
        shutil.rmtree(repository / "Content", ignore_errors=True)
        repository.add(greeter(f"/Game/BP_{number}"))
        repository.git("add", "-A")
        repository.index_findings()
        sizes.append(sum(f.stat().st_size for f in (repository / CACHE).iterdir()))
    assert len(set(sizes)) == 1


@pytest.mark.parametrize("scope", [[], ["--all"]])
def test_spawned_workers_give_the_same_verdict(stale, scope):
    """Spawning is how Windows and macOS start them."""
    stale.git("add", stale.write(".flxgate.yaml", "exclude: [Content/BP_1.uasset]"))
    script = stale.write(
        "../spawning.py",
        "import multiprocessing, os, sys\nfrom flxgate import workers\nfrom flxgate.cli.main import main\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    workers._worker_count = lambda seconds: 2\n"
        "    sys.exit(main(sys.argv[1:]))\n",
    )
    assert run_process([sys.executable, script, "check", "--no-cache", *scope], stale.root) == stale.flxgate(
        "check", *scope
    )


def test_progress_shows_on_a_terminal_only(tmp_path):
    script = (
        "import time; from flxgate.workers import run_all\n"
        "list(run_all(lambda _, seconds: time.sleep(seconds), None, [0.04] * 25, 1e-9))"
    )
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run([sys.executable, "-c", script], stderr=theirs, check=True)
    assert b"Reading" in os.read(ours, 4096)
    assert run_process([sys.executable, "-c", script], tmp_path) == (0, "", "")


def test_a_blueprint_that_was_sound_is_judged_again_once_what_it_uses_changes(repository):
    def save(*names):
        repository.add(blueprint("/Game/BP_Door", functions=list(map(function, names))))
        repository.export()
        repository.git("add", "-A")

    def verdict():
        return [(item["rule"], item["severity"]) for item in repository.index_findings()]

    opening = call("Open", owner=class_of("/Game/BP_Door"), guid="1" * 32)
    repository.add(blueprint("/Game/BP_Hero", *chain(custom_event("Go"), opening)))
    save("Open")
    repository.commit_all()
    assert verdict() == []
    assert b"BP_Hero" in (repository / ".git/flxgate/sound-blueprints").read_bytes()
    save("Shut")
    assert verdict() == [("missing-member", "error")]
    repository.commit_all()
    assert verdict() == [("missing-member", "warning")]


def test_one_new_file_among_many_does_not_rewrite_the_table_and_is_remembered(repository):
    for number in range(120):
        repository.add(texture(f"/Game/T_{number}"))
    repository.commit_all()
    repository.index_findings()
    table = (repository / CACHE / "surveys").read_bytes()
    repository.git("add", repository.add(texture("/Game/T_New", "/Game/Gone")))
    found = repository.index_findings()
    assert (rules_of(found), (repository / CACHE / "surveys").read_bytes()) == (["missing-reference"], table)
    repository.commit_all()
    blob = repository.git("rev-parse", "HEAD:Content/T_New.uasset").strip()
    (repository / f".git/objects/{blob[:2]}/{blob[2:]}").unlink()
    assert rules_of(repository.index_findings()) == ["missing-reference"]
