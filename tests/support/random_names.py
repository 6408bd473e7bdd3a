"""Random edits of C++, config, tags, tables and exclusions, and of the assets that use their names."""

from tests.support.assets import blueprint, data_asset, enum, get
from tests.support.cpp import WEAPON, WEAPON_H, add_module, add_redirects, armed_assets
from tests.support.names import CODE, TAGS, WEAPON_CLASS, compiled, cue, effect, loot, naming, redirect, tag_list
from tests.support.objects import Enum, Name, Soft
from tests.support.package_writer import to_package

_TAGS, _ROWS = ["State.Hot", "State.Cold", "GameplayCue.Hit"], ["Sword", "Axe"]
_RENAMES = {"AWeapon": "AGun", "Fire": "Shoot", "Range": "Reach", "Damage": "Harm", "Burst": "Volley"}
_ALTERATIONS = [
    ("Fire()", "Fire(const FAmmo& With)"),
    ("void OnEmpty", "bool OnEmpty"),
    (", BlueprintReadOnly", ""),
    ("float Range", "FAmmo Range"),
    ("float Damage", "FName Damage"),
]
_REDIRECTS = [
    redirect("Class", "/Script/Game.Weapon", "/Script/Game.Gun"),
    redirect("Function", "Weapon.Fire", "Shoot"),
    redirect("Property", "Weapon.Range", "Reach"),
    redirect("Package", "/Game/Loot", "/Game/Nowhere"),
]
_LITERALS = [
    'UE_DEFINE_GAMEPLAY_TAG(Hot, "State.Hot");',
    'RequestGameplayTag("State.Cold");',
    'Load(TEXT("/Game/Loot"));',
    'List.Emplace(ECoreRedirectFlags::Type_Function, "Weapon.Fire", "Shoot");',
]
_EXCLUDED = ["E_Mood.uasset", "Loot.uasset", "BP_Rifle.uasset", "Source/", "Config/"]


def _some(chance, items):
    return [item for item in items if chance.random() < 0.5]


def _assets(chance):
    number, member = chance.randrange(2), chance.choice(["Range", "Damage"])
    return [
        naming(f"/Game/Tagged{number}", tags=_some(chance, _TAGS)),
        naming(f"/Game/Chest{number}", rows=_some(chance, _ROWS)),
        effect(f"/Game/GE_{number}", member),
        cue("/Game/GC_Hit", chance.choice(["GameplayCue.Hit", "GameplayCue.Miss"])),
        compiled(blueprint(f"/Game/BP_Bow{number}", get(member), parent=WEAPON_CLASS), member, WEAPON_CLASS),
        data_asset(f"/Game/Rig{number}", "/Script/Other.Rig", Of=WEAPON_CLASS, Reads=Name(member)),
        data_asset(f"/Game/Lazy{number}", "/Script/Engine.Texture2D", Later=Soft("/Game/Loot.Loot")),
        blueprint("/Game/BP_Moody", defaults={"Mood": Enum("E_Mood", "NewEnumerator0")}),
    ]


def start(project, chance):
    add_module(project)
    project.write(TAGS, tag_list(*_TAGS))
    for asset in (*armed_assets(), loot(*_ROWS), enum("/Game/E_Mood", "Calm"), *_assets(chance)):
        project.add(asset)


def change(project, chance):
    step = chance.randrange(15)
    if step < 3:
        old = chance.choice(list(_RENAMES))
        project.write(WEAPON_H, chance.choice([WEAPON, WEAPON[:-3], *[WEAPON.replace(old, _RENAMES[old])] * 4]))
    elif step == 14:
        project.write(WEAPON_H, WEAPON.replace(*chance.choice(_ALTERATIONS)))
    elif step == 3:
        add_redirects(project, *_some(chance, _REDIRECTS))
    elif step == 4:
        project.write(CODE, "\n".join(_some(chance, _LITERALS)))
    elif step == 5:
        lines = ['+GameplayTagRedirects=(OldTagName="State.Hot",NewTagName="State.Cold")']
        project.write(TAGS, tag_list(*_some(chance, _TAGS)) + "".join(_some(chance, lines)))
    elif step == 6:
        project.add(loot(*_some(chance, _ROWS)))
    elif step == 7:
        lines = ["First=/Game/Loot.Loot", "Second=/Script/Game.Weapon"]
        project.write("Config/DefaultGame.ini", "\n".join(["[Shop]", *_some(chance, lines)]))
    elif step == 8:
        project.write(".flxgate.yaml", f"exclude: {chance.sample(_EXCLUDED, chance.randrange(3))}")
    elif step == 9:
        data = to_package(enum("/Game/E_Mood", "Calm"))
        project.write("Content/E_Mood.uasset", chance.choice([data, data[:-9]]))
    else:
        project.add(chance.choice(_assets(chance)))


def merge_a_branch(project, chance, edit):
    """Leaves the merge staged, of a branch that left main up to three commits ago and was edited twice."""
    if project.git("status", "--porcelain") or (project / ".git/MERGE_HEAD").exists():
        project.commit_all()
    project.git(
        "checkout", "-B", "topic", chance.choice(project.git("rev-list", "--first-parent", "-4", "HEAD").split())
    )
    for _ in range(2):
        edit()
        project.commit_all()
    project.git("checkout", "main")
    project.try_git("merge", "--no-ff", "--no-commit", "--strategy-option=theirs", "topic")
    project.git("add", "-A")
