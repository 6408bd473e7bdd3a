"""Data flows one way."""

import ast
import sys

from tests.support.project import CHECKOUT

STAGES = [
    "errors", "limits", "rules", "snapshot", "project", "unreal", "blueprints", "rooms", "geometry", "blender",
    "analysis", "checks", "reports", "adoption", "cli", "hooks", "__main__",
]  # fmt: skip


def imported(file):
    for statement in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(statement, ast.Import):
            yield from (alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            yield from (f"{statement.module}.{alias.name}" for alias in statement.names)


def test_no_stage_imports_a_later_one_and_only_the_snapshot_imports_git():
    for file in (CHECKOUT / "flxgate").rglob("*.py"):
        stage = file.relative_to(CHECKOUT / "flxgate").parts[0].removesuffix(".py")
        for top, *rest in (name.split(".") for name in imported(file)):
            assert top != "git" or stage == "snapshot", file
            if top == "flxgate" and rest != ["__version__"]:
                assert STAGES.index(rest[0]) <= STAGES.index(stage), (file, rest)


def test_the_add_on_needs_only_blender_and_the_standard_library():
    for file in (*(CHECKOUT / "flxgate/blender").glob("*.py"), CHECKOUT / "flxgate/rooms/grid.py"):
        ast.parse(file.read_bytes(), feature_version=(3, 10))
        assert {name.partition(".")[0] for name in imported(file)} <= {*sys.stdlib_module_names, "bpy", "bpy_extras"}
