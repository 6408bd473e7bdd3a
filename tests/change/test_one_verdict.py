"""The hook, `--all` and a clone of LFS pointers agree on what a change breaks."""

import os
import random
import shutil

import pytest

from tests.support import random_names
from tests.support.assets import (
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
    greeter,
    level,
    redirector,
    room,
    texture,
)
from tests.support.cpp import WEAPON, add_module
from tests.support.objects import Enum, Import, Soft, cells
from tests.support.verdicts import new_errors

# More make a longer search: FLXGATE_VERDICT_SEEDS=20 pytest tests/change/test_one_verdict.py
SEEDS = range(int(os.environ.get("FLXGATE_VERDICT_SEEDS", "2")))
COMMITS = 12


def makers(chance):
    number = chance.randrange(1, 3)
    jump = call("Jump", owner=class_of("/Game/BP_Child"), guid="12" * 16)
    return [
        lambda: greeter("/Game/BP_Greeter", "Hi" * number),
        lambda: enum("/Game/E_Gait", "Walk" * number),
        lambda: blueprint("/Game/BP_Walker", defaults={"Gait": Enum("E_Gait", "NewEnumerator0")}),
        lambda: blueprint("/Game/BP_Hero", functions=[function("Jump" * number)]),
        lambda: blueprint("/Game/BP_Child", parent=class_of("/Game/BP_Hero")),
        lambda: blueprint(f"/Game/BP_User{number}", *chain(custom_event("Go"), jump)),
        lambda: blueprint("/Game/BP_Room", parent=Import(ROOM_DATA), defaults={"SecondPoint": cells(number, 1, 1)}),
        lambda: data_asset("/Game/DT", "/Script/ProceduralDungeon.DoorType", bCompatibleWithItself=number == 1),
        lambda: room("/Game/DA", class_of("/Game/BP_Room").path, Doors=[door(0, 0, 0, "North", asset_at("/Game/DT"))]),
        lambda: level("/Game/Maps/Hall", "/Game/DA" if number == 1 else None),
        lambda: level("/Game/Maps/Menu"),
        lambda: texture("/Game/Art/Rock"),
        lambda: texture(
            f"/Game/Art/Cliff{number}", chance.choice(["/Game/Art/Rock", "/Game/Old/Rock", "/Game/BP_Hero"])
        ),
        lambda: redirector("/Game/Old/Rock", asset_at("/Game/Art/Rock")),
        lambda: data_asset("/Game/Art/Lazy", "/Script/Engine.Texture2D", Later=Soft("/Game/Art/Cliff1.Cliff1")),
    ]


def change(project, chance):
    packages = [f"Content/{path}" for path in sorted(project.files("Content"))]
    package, step = chance.choice(packages), chance.randrange(40)
    if step >= 20:
        random_names.change(project, chance)
    elif step < 10:
        project.add(chance.choice(makers(chance))())
    elif step < 14:
        (project / package).unlink()
    elif step == 14:
        project.write(f"Content/Moved/{package.rpartition('/')[2]}", (project / package).read_bytes())
        if chance.random() < 0.5:
            (project / package).unlink()
    elif step == 15:
        project.write(package, (project / package).read_bytes()[:-9])
    elif step == 16:
        offset = f"DoorOffset={chance.random()}"
        project.write("Config/DefaultGame.ini", f"[/Script/ProceduralDungeon.ProceduralDungeonSettings]\n{offset}")
    elif step == 17:
        line = f'+PackageRedirects=(OldName="/Game/Art/Rock",NewName="/Game/{chance.choice(["Moved", "Art"])}/Rock")'
        project.write("Config/DefaultEngine.ini", f"[CoreRedirects]\n{line * chance.randrange(2)}")
    elif step == 18:
        project.write(".flxgate.yaml", chance.choice(["", "exclude: [BP_Hero.uasset, E_Gait.uasset]"]))
    elif exports := sorted(project.files("Saved")):
        (project / "Saved" / chance.choice(exports)).unlink()


def sound_change(project, chance):
    """A merge's hook forgives what a branch had broken by itself, and CI does not. So a branch breaks nothing."""
    random_names.change(project, chance)
    project.flxgate("export")
    project.git("add", "-A")
    if new_errors(project.index_findings()):
        project.git("reset", "--hard")


@pytest.mark.parametrize("seed", SEEDS)
def test_random_commits(lfs_repository, tmp_path, seed):
    origin, chance = lfs_repository, random.Random(seed)
    for make in makers(chance):
        origin.add(make())
    random_names.start(origin, chance)
    origin.export_and_commit()
    clone = origin.clone_pointers(tmp_path / "clone")
    rules = set()
    for _ in range(COMMITS):
        if chance.random() < 0.25:
            random_names.merge_a_branch(origin, chance, lambda: sound_change(origin, chance))
        else:
            for _ in range(chance.randrange(1, 3)):
                change(origin, chance)
        origin.git("add", "-A")
        if chance.random() < 0.7:
            origin.flxgate("export")
            origin.git("add", "-A")
        in_hook, before_the_commit = new_errors(origin.index_findings()), new_errors(origin.findings())
        origin.commit_all()

        # Each run of CI starts with no content, and some with the cache of the last.
        clone.git("pull")
        for folder in (".git/lfs/objects", *[".git/flxgate"] * chance.randrange(2)):
            shutil.rmtree(clone / folder, ignore_errors=True)
        in_ci = new_errors(clone.findings("--since", "HEAD~", "--fetch-lfs"))

        assert in_hook == before_the_commit == in_ci, origin.git("show", "--stat")
        rules.update(rule for rule, _ in in_hook)
    assert len(rules) >= 2 or seed >= 2  # A longer search meets seeds that happen to break nothing.


def test_a_header_that_is_mended_and_turns_out_to_have_lost_a_class(lfs_repository, tmp_path):
    origin = lfs_repository
    add_module(origin, WEAPON.removesuffix("};\n"))
    user = origin.add(data_asset("/Game/DA_Pistol", "/Script/Game.Weapon"))
    origin.export_and_commit()
    add_module(origin, WEAPON.replace("AWeapon", "AGun"))
    origin.git("add", "-A")
    in_hook = new_errors(origin.index_findings())
    origin.commit_all()
    in_ci = new_errors(origin.clone_pointers(tmp_path / "clone").findings("--since", "HEAD~", "--fetch-lfs"))
    assert in_hook == in_ci == [("missing-code", user)]
