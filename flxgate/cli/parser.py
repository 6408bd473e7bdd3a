"""The commands and their options."""

import argparse
from pathlib import Path

from flxgate import __version__
from flxgate.errors import FatalError
from flxgate.project.policy import PRESETS


def parse(arguments: list[str]) -> argparse.Namespace:
    try:
        parsed = _parse_with_paths(arguments)
        if not (folder := Path(*parsed.folders)).is_dir():
            raise FatalError(f"-C {folder}: there is no such folder")
    except (SystemExit, FatalError) as stop:
        if stop.args != (0,):  # As after --help.
            from flxgate.cli.report_files import after_bad_usage

            after_bad_usage(arguments, "Its command line was refused. The log says why.")
        raise
    return parsed


def _parse_with_paths(arguments: list[str]) -> argparse.Namespace:
    """As in git, what follows `--` in a diff is paths. argparse would take them for more revisions."""
    parser = build_parser()
    if "--" in arguments and "diff" in arguments[: (cut := arguments.index("--"))]:
        parsed, rest = parser.parse_known_args(arguments[:cut])
        if parsed.command == "diff" and not rest:
            parsed.paths = arguments[cut + 1 :]
            return parsed
    return parser.parse_args(arguments)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="flxgate",
        description="Checks that an Unreal project still compiles, loads and packages, and explains its assets.",
        epilog="Exit status: 0 no errors, 1 errors found, 2 could not run.",
    )
    parser.add_argument("--version", action="version", version=f"flxgate {__version__}")
    parser.add_argument(
        "-C", dest="folders", action="append", default=[], metavar="DIR", help="run as if started in DIR"
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    init = command("init", "set a repository up: config, ignore and attribute lines, hooks, first export")
    init.add_argument("--git-hook", action="store_true", help="install a plain git hook instead of a pre-commit entry")
    switch = argparse.BooleanOptionalAction
    init.add_argument("--stage", action=switch, help="with --git-hook, have each commit export and stage")
    init.add_argument("--diff-driver", action=switch, help="show assets as text in `git diff`, which spoils patches")
    init.add_argument("--exports", action=switch, help="whether the team commits exports, as it does by default")
    init.add_argument(
        "--setup-script", metavar="SOURCE", help="also write scripts that install flxgate from SOURCE for a teammate"
    )
    init.add_argument("--clone-only", action="store_true", help="set up only this clone's hooks and git config")
    init.add_argument(
        "--github",
        nargs="?",
        const="",
        metavar="OWNER/REPO@REF",
        help="also write a workflow that uses flxgate's action",
    )

    export = command("export", "regenerate the exports, and remove those that have lost their source")
    export.add_argument("paths", nargs="*", metavar="PATH", help="only the sources at or under these paths")
    mode = export.add_mutually_exclusive_group()
    mode.add_argument("--stage", action="store_true", help="also add the exports of what is staged")
    mode.add_argument("--watch", action="store_true", help="repeat on every save")

    check = command("check", "judge the git index: all that the commit would hold")
    scope = check.add_mutually_exclusive_group()
    scope.add_argument("--all", action="store_true", help="judge the working tree instead")
    scope.add_argument("--since", metavar="REF", help="as --all, for what changed since the merge base with REF")
    check.add_argument("--fetch-lfs", action="store_true", help="with --since, download the LFS content that it needs")
    check.add_argument("--format", choices=("text", "json", "github", "gitlab"), default="text")
    check.add_argument("--junit", metavar="FILE", help="also write a JUnit XML report")
    check.add_argument("--html", metavar="FILE", help="also write a page with the findings and a plan of every room")
    check.add_argument("--update-baseline", action="store_true", help="with --all, accept today's findings")
    check.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")

    diff = command("diff", "say what changed in every asset: `diff [A [B]] [-- PATH...]`, as in git")
    diff.add_argument("revisions", nargs="*", metavar="REVISION", help="none, one, two, A..B or A...B")
    diff.add_argument("--staged", "--cached", action="store_true", help="compare with the index")
    diff.add_argument("--files", nargs=2, metavar=("OLD", "NEW"), help="compare two files, with no repository")
    diff.set_defaults(paths=[])
    conflicts = command("conflicts", "say what each side of a conflict did to each asset, and which to keep")
    conflicts.add_argument(
        "ref", nargs="?", metavar="REF", help="say what merging it would conflict on, and merge nothing"
    )
    for comparing in (diff, conflicts):
        comparing.add_argument("--format", choices=("text", "markdown", "json"), default="text")
        comparing.add_argument("--html", metavar="FILE", help="also write a page that draws the changes")
        comparing.add_argument("--fetch-lfs", action="store_true", help="download the LFS content that it needs")

    resolve = command("resolve", "take one side of a conflicted asset, stage its exports, and list what to redo")
    resolve.add_argument("path", metavar="PATH")
    resolve.add_argument("--keep", required=True, type=str.lower, choices=("ours", "theirs"))

    show = command("show", "print an asset, a dump or a room as text")
    show.add_argument("file", metavar="FILE")
    part = show.add_mutually_exclusive_group()
    part.add_argument("--graphs", action="store_true", help="list its graphs")
    part.add_argument("--graph", metavar="NAME", help="print only that graph")
    part.add_argument("--json", action="store_true", help="print its stored properties")
    show.add_argument("--html", metavar="OUT", help="also write a page that draws its graphs, room, level or table")
    show.add_argument("--textconv", action="store_true", help="as git's diff driver: never fail, and name no path")

    uses = command("uses", "list what uses an asset, a class, a member, a gameplay tag or a table's row")
    uses.add_argument(
        "name", metavar="NAME", help="such as BP_Door, /Game/Maps/Hall, AWeapon, Weapon.Fire or State.Hot"
    )
    deps = command("deps", "list what loads with an asset in the game, and what cutting each reference would save")
    deps.add_argument("--soft", action="store_true", help="also what it may load later")
    deps.add_argument("--html", metavar="FILE", help="also write a page with a size map")
    why = command("why", "say whether an asset ships, and through what")
    why.add_argument("--from", dest="start", metavar="ASSET", help="give the chain from this asset")
    facts = command("facts", "print an asset's facts, under the names that policies use")
    log = command("log", "say what each commit did to an asset, through renames")
    for asking in (deps, why, facts, log):
        asking.add_argument("asset", metavar="ASSET", help="such as BP_Door, /Game/Maps/Hall or a file")
    log.add_argument("name", nargs="?", metavar="NAME", help="only this node, member, row, actor or field")
    log.add_argument("--fetch-lfs", action="store_true", help="download the LFS content that it needs")
    who = command("who", "say who has changed some assets on branches that are not merged here")
    who.add_argument("paths", nargs="*", metavar="PATH", help="assets or folders. With none, those edited here")
    unused = command("unused", "list the packages that nothing uses, by folder and size")
    unused.add_argument("paths", nargs="*", metavar="PATH", help="only those at or under these paths")
    for asking in (uses, deps, why, facts, unused, log, who):
        asking.add_argument("--format", choices=("text", "json"), default="text")

    rules = command("rules", "list the rules and the team's policies, or print a preset to copy")
    rules.add_argument(
        "preset", nargs="?", type=str.lower, choices=PRESETS, metavar="PRESET", help=" or ".join(PRESETS)
    )

    addon = command("blender-addon", "write the Blender add-on")
    addon.add_argument("-o", "--output", required=True, metavar="FILE.zip")
    return parser
