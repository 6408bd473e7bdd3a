"""The repositories that the benchmark runs on."""

import hashlib
import itertools
import random
import shutil
import subprocess
import time

from flxgate import limits
from tests.support.assets import REAL, blueprint, call, chain, custom_event, data_asset, link, output, texture
from tests.support.objects import Import, Pin, Type
from tests.support.other_assets import actor, world
from tests.support.package_writer import to_package
from tests.support.project import ROOMS, Project, copy_writable
from tests.support.studio import studio_door, studio_room, xyz
from tests.support.usd import GEOMETRY

MISPLACED_ROOM = f"{ROOMS}/Misplaced.json"
VERSIONS = ("Old/Asset.uasset", "New/Asset.uasset")


def _start_git(project):
    project.git("init")
    project.git("config", "user.name", "Benchmark")
    project.git("config", "user.email", "benchmark@example.invalid")
    project.git("config", "gc.auto", "0")


def committed_corpus(corpus, folder, copies=1):
    project = Project(folder)
    for number in range(copies):
        copy_writable(corpus / "blueprints", folder / f"Copy{number}" if copies > 1 else folder)
    _start_git(project)
    project.flxgate("export")
    project.commit_all()
    return project


def committed_game(original, folder):
    shutil.copytree(original, folder, ignore=shutil.ignore_patterns(".git", ".gitattributes", ".gitignore"))
    project = Project(folder)
    _start_git(project)
    project.flxgate("export")
    project.commit_all()
    return project


def with_art(original, folder, count, *, in_lfs, is_fetched=True):
    """Each asset has content of its own and needs two others. They go straight into the index."""
    shutil.copytree(original.root, folder)
    project = Project(folder)
    names = [f"/Game/Art/Set{number // 100}/T_Surface_{number}" for number in range(count)]
    stream = [b"commit refs/heads/art\ncommitter Benchmark <benchmark@example.invalid> 0 +0000\ndata 0\nfrom HEAD\n"]
    for number, name in enumerate(names):
        data = to_package(texture(name, names[number // 2], names[number // 100]), padding=2048)
        if in_lfs:
            oid = hashlib.sha256(data).hexdigest()
            if is_fetched:
                project.write(f".git/lfs/objects/{oid[:2]}/{oid[2:4]}/{oid}", data)
            data = f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {len(data)}\n".encode()
        stream.append(b"M 100644 inline Content/%s.uasset\ndata %d\n%s\n" % (name[6:].encode(), len(data), data))
    subprocess.run(["git", "fast-import", "--quiet"], input=b"".join(stream), cwd=folder, check=True)
    project.git("reset", "--quiet", "--no-refresh", "art")
    return project


def with_history(original, folder, path, *, versions, branches):
    """A Blueprint gets that many commits. Each branch has five, to other Blueprints but for one branch in twenty."""
    shutil.copytree(original.root, folder)
    project, stream, now = Project(folder), [], int(time.time())
    trunk = project.git("symbolic-ref", "HEAD").strip()
    others = sorted(name for name in project.files() if name.endswith(".uasset") and name != path)

    def commit(ref, file, number, start):
        data = (project / file).read_bytes().replace(b"EventGraph\0", b"Graph%05d\0" % number) + bytes(file != path)
        stream.append(f"commit {ref}\ncommitter Designer <designer@example.invalid> {now} +0000\ndata 0\n".encode())
        stream.append(f"from {start}\n".encode() if start else b"")
        stream.append(b"M 100644 inline %s\ndata %d\n%s\n" % (file.encode(), len(data), data))

    for number in range(versions):
        commit(trunk, path, number, "" if number else f"{trunk}^0")
    for number in range(branches * 5):
        file = path if number % 100 == 0 else others[number % len(others)]
        commit(f"refs/remotes/origin/topic{number // 5}", file, versions + number, "" if number % 5 else trunk)
    subprocess.run(["git", "fast-import", "--quiet"], input=b"".join(stream), cwd=folder, check=True)
    project.git("reset", "--quiet", "--hard")
    project.flxgate("export")
    project.commit_all()
    return project


def many_merges(folder, merges, art):
    """In each merge two people have edited one Blueprint, and one side is kept. `start` is the commit before them."""
    project = Project(folder)
    project.write("Game.uproject", "{}")
    project.git("init", "--initial-branch=main")
    stream, marks = [], itertools.count(1)

    def commit(author, files, *parents):
        mark = next(marks)
        stream.append(f"commit refs/heads/main\nmark :{mark}\n".encode())
        stream.append(f"committer {author} <{author}@example.invalid> {10**9 + 600 * mark} +0000\ndata 0\n".encode())
        stream.extend(f"{word} :{parent}\n".encode() for word, parent in zip(("from", "merge"), parents, strict=False))
        for name, data in files.items():
            stream.append(b"M 100644 inline Content/%s.uasset\ndata %d\n%s\n" % (name[6:].encode(), len(data), data))
        return mark

    graphs = {
        f"/Game/BP_{number}": chain(
            custom_event("Go"), *(call("Step", Pin("Speed", REAL, default="0")) for _ in range(100))
        )
        for number in range(30)
    }
    assets = {name: blueprint(name, *nodes) for name, nodes in graphs.items()}

    def with_speeds(name, *speeds):
        for step, speed in zip(graphs[name][1:], speeds, strict=False):
            next(pin for pin in step.pins if pin.name == "Speed").default = str(speed)
        return {name: to_package(assets[name])}

    names = (f"/Game/Art/Set{number // 100}/T_Surface_{number}" for number in range(art))
    files = {name: to_package(texture(name)) for name in names}
    tip = commit("Founder", files | {name: to_package(asset) for name, asset in assets.items()})
    stream.append(b"reset refs/tags/start\nfrom :1\n")
    for number, name in zip(range(1, merges + 1), itertools.cycle(assets)):
        theirs, ours = with_speeds(name, number, max(number - len(assets), 0)), with_speeds(name, 0, number)
        tip = commit("Programmer", {}, commit("Programmer", ours, tip), commit("Designer", theirs, tip))
    subprocess.run(["git", "fast-import", "--quiet"], input=b"".join(stream), cwd=folder, check=True)
    project.git("reset", "--quiet", "--hard")
    project.flxgate("export")
    return project


def renamed_names(folder, what, count):
    """Each tag or class is used by an asset of its own, and the index has them all under other names."""
    folder.mkdir()
    project = Project(folder)
    _start_git(project)
    project.write("Game.uproject", "{}")
    project.write("Source/Game/Game.Build.cs", "")
    tag = Import("/Script/GameplayTags.GameplayTag", "ScriptStruct")

    def declare(root):
        if what == "tags":
            lines = (f'+GameplayTagList=(Tag="{root}.Item{number}")' for number in range(count))
            project.write("Config/Tags/All.ini", "\n".join(["[/Script/GameplayTags.GameplayTagsList]", *lines]))
        for number in range(count if what == "classes" else 0):
            header = f"UCLASS() class U{root}Item{number} : public UDataAsset {{ UPROPERTY() int Size; }};"
            project.write(f"Source/Game/Item{number}.h", header)

    declare("Old")
    module = "Game" if what == "classes" else "Other"
    for number in range(count):
        asset = data_asset(f"/Game/DA_{number}", f"/Script/{module}.OldItem{number}", Size=1)
        asset.searchable_names = {tag: [f"Old.Item{number}"]} if what == "tags" else {}
        project.add(asset)
    project.export_and_commit()
    declare("New")
    project.git("add", "-A")
    return project


def one_long_graph(folder, nodes, form):
    project = Project(folder)
    project.add(blueprint("/Game/BP_Long", *chain(custom_event("Go"), *(call("Step") for _ in range(nodes)))), form)
    project.export()
    return project


def edited_graph(folder, nodes):
    """Two versions of a Blueprint, between which one node in ten has another value."""
    steps = [call("Step", Pin("Speed", REAL, default="1")) for _ in range(nodes)]
    asset = blueprint("/Game/BP_Long", *chain(custom_event("Go"), *steps))
    project = Project(folder)
    project.write(VERSIONS[0], to_package(asset))
    for step in steps[::10]:
        next(pin for pin in step.pins if pin.name == "Speed").default = "2"
    project.write(VERSIONS[1], to_package(asset))
    return project


def edited_level(folder, actors):
    """Two versions of a level, between which one actor in ten has moved."""
    project = Project(folder)
    for rise, path in enumerate(VERSIONS):
        places = ((100 * (n % 100), 100 * (n // 100), 300 * rise * (n % 10 == 0)) for n in range(actors))
        placed = (actor(f"StaticMeshActor_{n}", f"Crate{n}", place) for n, place in enumerate(places))
        project.write(path, to_package(world("/Game/Yard", *placed)))
    return project


def misplaced_doors(folder, boxes, doors):
    """A room of overlapping boxes on four floors, with its doors strewn over and around them."""
    choose = random.Random(1)
    lows = [(choose.randrange(200), choose.randrange(200), choose.randrange(4)) for _ in range(boxes)]
    room = studio_room(
        boxes=[
            {"min": xyz(x, y, z), "max": xyz(x + choose.randint(3, 20), y + choose.randint(3, 20), z + 1)}
            for x, y, z in lows
        ],
        doors=[
            studio_door(choose.randrange(220), choose.randrange(220), choose.randrange(4), direction)
            for direction in choose.choices(["North", "East", "South", "West"], k=doors)
        ],
    )
    project = Project(folder)
    project.write(MISPLACED_ROOM, room)
    return project


def largest_ini_files(folder):
    """Three at the size limit: of the shortest settings, of one endless value, and of a chain of redirects."""
    size = limits.SETTINGS_FILE_BYTES - 100
    redirects = "".join(f"+ClassRedirects=(OldName=C{number},NewName=C{number + 1})\n" for number in range(size // 40))
    project = Project(folder)
    project.write("Game.uproject", "{}")
    project.write("Config/DefaultGame.ini", "ab=\n" * (size // 4))
    project.write("Config/DefaultEditor.ini", f"+ClassRedirects=({'(),' * (size // 3)})")
    project.write("Config/DefaultEngine.ini", redirects[:size])
    return project


def million_triangles(folder):
    """A room of four doors whose floor and walls are dense grids of quads, with the doorways left out."""
    import numpy as np
    from pxr import Usd, UsdGeom, Vt

    project = Project(folder)
    doors = [
        studio_door(2, 1, 0, "North"),
        studio_door(1, 2, 0, "East"),
        studio_door(0, 1, 0, "South"),
        studio_door(1, 0, 0, "West"),
    ]
    project.write(
        f"{ROOMS}/Hall.json",
        studio_room(room_name="Hall", first_point=xyz(0, 0, 0), second_point=xyz(3, 3, 1), doors=doors),
    )
    stage = Usd.Stage.CreateNew(str(project / project.write(f"{GEOMETRY}/Hall.usd", b"")))
    UsdGeom.SetStageUpAxis(stage, "Z")
    UsdGeom.SetStageMetersPerUnit(stage, 1)
    side = 237
    u, v = (axis.ravel() for axis in np.meshgrid(*[np.linspace(0, 1, side)] * 2, indexing="ij"))
    sheets = [(30 * u - 5, 5 - 30 * v, 0 * u)]
    for along, across in itertools.product((11.8 * u, 18.2 + 11.8 * u), (0 * u, 0 * u + 30)):
        sheets += [(along - 5, 5 - across, 4 * v), (across - 5, 5 - along, 4 * v)]
    first = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    triangles = np.stack([first, first + 1, first + side, first + 1, first + side + 1, first + side], axis=1).ravel()
    assert len(sheets) * len(triangles) // 3 >= 1_000_000
    for number, sheet in enumerate(sheets):
        mesh = UsdGeom.Mesh.Define(stage, f"/Sheet{number}")
        mesh.CreatePointsAttr(Vt.Vec3fArray.FromNumpy(np.stack(sheet, axis=1).astype(np.float32)))
        mesh.CreateFaceVertexIndicesAttr(Vt.IntArray.FromNumpy(triangles.astype(np.int32)))
        mesh.CreateFaceVertexCountsAttr([3] * (len(triangles) // 3))
    stage.Save()
    return project


def with_headers(original, folder, count):
    """Each header has a class of thirty members, and a .cpp beside it. Fifty Blueprints use the first class."""
    shutil.copytree(original.root, folder)
    project = Project(folder)
    project.write("Source/Game/Game.Build.cs", "")
    for number in range(count):
        members = "".join(
            f'    /** A setting. */\n    UPROPERTY(EditAnywhere, Category = "Part")\n'
            f"    float Value{item}Of{number} = 1.f;\n\n"
            f"    UFUNCTION(BlueprintCallable)\n    bool Act{item}Of{number}(FVector Where, int32 Times = 1);\n\n"
            for item in range(15)
        )
        parent = f"APart{number // 10}" if number else "AActor"
        header = f"#pragma once\nUCLASS()\nclass GAME_API APart{number} : public {parent}\n{{\n{members}}};\n"
        project.write(f"Source/Game/Part{number}.h", header)
        project.write(f"Source/Game/Part{number}.cpp", f'void APart{number}::Load() {{ Log(TEXT("Part")); }}\n' * 50)
    for number in range(50):
        vector = Type("struct", Import("/Script/CoreUObject.Vector", "ScriptStruct"))
        start = custom_event("Go", output("Spot", vector))
        nodes = chain(start, call("Act0Of0", Pin("Where", vector), owner=Import("/Script/Game.Part0")))
        link(start["Spot"], nodes[1]["Where"])
        parent = Import(f"/Script/Game.Part{number * count // 50}")
        project.add(blueprint(f"/Game/Parts/BP_Part{number}", *nodes, parent=parent, defaults={"Value0Of0": 2.0}))
    project.flxgate("export")
    project.commit_all()
    return project
