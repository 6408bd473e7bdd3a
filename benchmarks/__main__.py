"""Prints flxgate's speed and memory against their targets: `python -m benchmarks CORPUS`."""

import argparse
import compileall
import itertools
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import median, run_once
from benchmarks.repositories import (
    MISPLACED_ROOM,
    VERSIONS,
    committed_corpus,
    committed_game,
    edited_graph,
    edited_level,
    largest_ini_files,
    many_merges,
    million_triangles,
    misplaced_doors,
    one_long_graph,
    renamed_names,
    with_art,
    with_headers,
    with_history,
)
from flxgate import limits
from tests.support.project import CHECKOUT

SCRIPTS = Path(sys.executable).parent
COLD = ("check", "--all", "--no-cache")
BASELINE = [
    SCRIPTS / "check-jsonschema",
    "--schemafile",
    CHECKOUT / "schemas/room.schema.json",
    CHECKOUT / "examples/Intermediate/RoomExport/DA_GreatHall.json",
]
TEN_POLICIES = """
policies:
  - {id: prints, why: Noise., except: [Developers/], forbid-nodes: [PrintString, PrintText]}
  - {id: widgets, why: Search., class: UserWidget, name: "WBP_*"}
  - {id: actors, why: Search., class: Actor, name: "BP_*"}
  - {id: places, why: Order., class: GameplayAbility, in: [Abilities/]}
  - {id: sandboxes, why: Not cooked., except: [Developers/], forbid-references: [Developers/]}
  - {id: textures, why: Memory., class: Texture2D, max: {width: 2048, height: 2048}}
  - {id: meshes, why: Speed., class: StaticMesh, max: {triangles: 50000}}
  - {id: graphs, why: Reading., max: {nodes: 200, empty-ticks: 0}}
  - {id: hud, why: Always loaded., paths: [UI/], max: {loads: 50MB}}
  - {id: tagged, why: Found by tag., class: GameplayAbility, require: [AbilityTags]}
"""


class Table:
    def __init__(self, runs):
        self.runs = runs
        self.misses = 0
        print(f"{'Case':60}{'Seconds':>8}{'Against':>8}{'Ratio':>7}{'Target':>7}{'MB':>6}{'Target':>7}")

    def row(self, name, case, most_times, most_megabytes=None, against=lambda: run_once(BASELINE, CHECKOUT, 0)):
        """The two are run by turns, so that a busy spell on the machine slows both."""
        pairs = [(against(), case()) for _ in range(self.runs + 1)][1:]
        reference, measured = (median(measures) for measures in zip(*pairs, strict=True))
        ratio = measured.seconds / reference.seconds
        is_met = ratio <= most_times and measured.megabytes <= (most_megabytes or float("inf"))
        self.misses += not is_met
        print(
            f"{name:60}{measured.seconds:8.2f}{reference.seconds:8.2f}{ratio:7.2f}{most_times:7}"
            f"{measured.megabytes:6.0f}{most_megabytes or '':>7}{'' if is_met else '  MISSED'}",
            flush=True,
        )


def flxgate(project, *arguments, status=0):
    return lambda: run_once([SCRIPTS / "flxgate", *arguments], project.root, status)


def blueprints_by_size(project):
    sources = (text.decode().split("\n")[0][7:] for path, text in project.files("Saved").items() if "MEMBERS" in path)
    return sorted(sources, key=lambda path: (project / path).stat().st_size)


def median_blueprint(project):
    by_size = blueprints_by_size(project)
    return next(path for path in by_size[len(by_size) // 2 :] if b"ReceiveBeginPlay" in (project / path).read_bytes())


def with_one_change(project, *arguments, status=0):
    """Stages another version of a Blueprint of median size before each run, with its export left stale."""
    path = median_blueprint(project)
    original = (project / path).read_bytes()
    letters = itertools.cycle(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ")

    def case():
        project.git("add", project.write(path, original.replace(b"EventGraph\0", b"EventGrap%c\0" % next(letters))))
        return flxgate(project, *arguments, status=status)()

    return case


def after_commits_by_another(project):
    """Each of their versions is read, to tell whether the change undoes it."""
    case = with_one_change(project, "check", status=1)
    for _ in range(5):
        case()
        project.git("commit", "--no-verify", "-m", "Edit", "--author=Another <another@example.invalid>")
    return case


def code_rows(table, project):
    header, numbers = "Source/Game/Part0.h", itertools.count()
    original = project.read(header)

    def staging(old, new, status):
        def case():
            project.git("add", project.write(header, original.replace(old, f"{new}{next(numbers)}", 1)))
            return flxgate(project, "check", status=status)()

        return case

    table.row("2,000 headers, one changed", staging("A setting.", "Setting ", 0), 2)
    # Taking a name away is an error here, as the corpus holds an LFS pointer that could use it.
    table.row("2,000 headers, a used function renamed", staging("Act0Of0", "Do", 1), 2)
    table.row("2,000 headers, a stored property renamed", staging("Value0Of0", "Amount", 1), 2)
    table.row("2,000 headers, a linked parameter renamed", staging("Where", "Place", 1), 2)
    retyping = staging("FVector Where, int32 Times = 1", "bool Where, int32 Times = ", 1)
    table.row("2,000 headers, a linked parameter retyped", retyping, 2)
    project.git("reset", "--hard")
    time.sleep(2)
    # The corpus holds files that cannot be read, which `uses` reports by its status.
    for name in ("Part0.Act0Of0", "Value0Of0", "BP_Part7"):
        table.row(f"2,000 headers, uses {name}, warm", flxgate(project, "uses", name, status=1), 2)


def door_rows(table, folder):
    few, many = (misplaced_doors(folder / f"doors-{doors}", 200, doors) for doors in (200, 2_000))
    largest = misplaced_doors(folder / "largest-room", limits.ROOM_BOXES, limits.ROOM_DOORS)
    for name, arguments, status in (
        ("check", COLD, 1),
        ("check, GitHub and JUnit", (*COLD, "--format", "github", "--junit", "report.xml"), 1),
        ("check, HTML", (*COLD, "--html", "report.html"), 1),
        ("show", ("show", MISPLACED_ROOM), 0),
    ):
        against = flxgate(few, *arguments, status=status)
        table.row(
            f"2,000 misplaced doors against 200, {name}", flxgate(many, *arguments, status=status), 11, against=against
        )
        table.row(f"a room at the limits, {name}", flxgate(largest, *arguments, status=status), 40, 300)


def hook_rows(table, project):
    # The corpus holds one LFS pointer, which is an error in a working tree.
    table.row("check --all --no-cache", flxgate(project, *COLD, status=1), 7, 200)
    table.row("check, warm", flxgate(project, "check"), 0.7)
    table.row("check, warm, one Blueprint changed", with_one_change(project, "check", status=1), 1.2)
    project.git("reset", "--hard")
    table.row("the same, after five commits to it by someone else", after_commits_by_another(project), 2)
    project.git("reset", "--hard", "HEAD~5")
    table.row("diff of one Blueprint", with_one_change(project, "diff", "--staged"), 1.5)
    project.git("reset", "--hard")


def crowd_rows(table, project, folder):
    for name, count, most_times, options in (
        ("more art assets", 50_000, 2, {"in_lfs": False}),
        ("more art assets in LFS", 50_000, 2.5, {"in_lfs": True}),
        ("LFS pointers with no content", 60_000, 2.5, {"in_lfs": True, "is_fetched": False}),
    ):
        crowded = with_art(project, folder / name, count, **options)
        table.row(f"check, warm, {count:,} {name}", flxgate(crowded, "check"), most_times, 300)
        if not options["in_lfs"]:
            table.row("the same, one Blueprint changed", with_one_change(crowded, "check", status=1), 2.5, 300)


def history_rows(table, project, folder):
    path = median_blueprint(project)
    branched = with_history(project, folder / "branches", path, versions=0, branches=200)
    table.row("check, warm, one Blueprint changed, 200 branches", with_one_change(branched, "check", status=1), 1.7)
    edited = with_history(project, folder / "versions", path, versions=100, branches=0)
    table.row("log over 100 versions of that Blueprint, warm", flxgate(edited, "log", path), 10)


def tenfold_rows(table, folder):
    def row(name, small, large, *arguments):
        table.row(name, flxgate(large, *arguments), 11, against=flxgate(small, *arguments))

    for form in ("package", "dump"):
        graphs = (one_long_graph(folder / f"{form}-{nodes}", nodes, form) for nodes in (2_000, 20_000))
        row(f"a graph of 20,000 nodes against 2,000, as a {form}", *graphs, *COLD)
    graphs = [edited_graph(folder / f"edited-{nodes}", nodes) for nodes in (1_000, 10_000)]
    levels = [edited_level(folder / f"level-{actors}", actors) for actors in (1_000, 10_000)]
    row("a level of 10,000 actors against 1,000, show", *levels, "show", VERSIONS[0])
    for name, pair in (("a graph of 10,000 nodes", graphs), ("a level of 10,000 actors", levels)):
        row(f"{name} against 1,000, diff", *pair, "diff", "--files", *VERSIONS)
        row(f"{name} against 1,000, diff --html", *pair, "diff", "--files", *VERSIONS, "--html", "changes.html")


def rename_rows(table, folder):
    for what in ("tags", "classes"):
        few, many = (renamed_names(folder / f"{what}-{count}", what, count) for count in (200, 2_000))
        name = f"2,000 renamed {what} against 200"
        table.row(name, flxgate(many, "check", status=1), 11, against=flxgate(few, "check", status=1))


def merge_rows(table, folder):
    project = many_merges(folder / "merges", 300, 10_000)
    table.row("--since over 300 merges, among 10,000 assets", flxgate(project, "check", "--since", "start"), 300, 400)


def game_rows(table, original, folder):
    plain, policed = (committed_game(original, folder / name) for name in ("plain", "policed"))
    policed.write(".flxgate.yaml", TEN_POLICIES)
    policed.commit_all()
    time.sleep(2)
    largest = blueprints_by_size(plain)[-1]
    for query in (("deps", largest), ("why", largest), ("facts", largest), ("unused",)):
        table.row(f"a real game, {query[0]}, warm", flxgate(plain, *query, status=None), 3)
    with_ten, with_none = (with_one_change(project, "check", status=1) for project in (policed, plain))
    table.row("a real game, one Blueprint changed, ten policies against none", with_ten, 1.2, against=with_none)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("corpus", type=Path, nargs="?")
    what.add_argument("--merges", action="store_true", help="run only the row on merges, which needs no corpus")
    what.add_argument("--game", type=Path, help="run only the rows on queries and policies, on a copy of this project")
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, medians of {options.runs}"
    )
    compileall.compile_dir(CHECKOUT / "flxgate", quiet=1)  # As installing it does.
    table = Table(options.runs)

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        if options.game:
            game_rows(table, options.game, folder)
            return bool(table.misses)
        merge_rows(table, folder)
        if options.merges:
            return bool(table.misses)
        project = committed_corpus(options.corpus, folder / "corpus")
        time.sleep(2)  # Files saved a moment ago are never cached.
        hook_rows(table, project)
        history_rows(table, project, folder)
        crowd_rows(table, project, folder)
        code_rows(table, with_headers(project, folder / "headers", 2_000))
        tenfold = committed_corpus(options.corpus, folder / "tenfold", copies=10)
        against = flxgate(project, *COLD, status=1)
        table.row("ten times the Blueprints, cold", flxgate(tenfold, *COLD, status=1), 11, against=against)
        tenfold_rows(table, folder)
        rename_rows(table, folder)
        table.row(
            "a room of a million triangles and four doors", flxgate(million_triangles(folder / "usd"), *COLD), 15, 1024
        )
        door_rows(table, folder)
        table.row("three ini files of 16 MB", flxgate(largest_ini_files(folder / "ini"), *COLD), 60, 300)
    return bool(table.misses)


sys.exit(main())
