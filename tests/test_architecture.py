"""Data flows one way."""

import ast
import sys
from importlib import import_module

from flxgate.checks.registry import RULES
from flxgate.kinds.registry import KINDS
from tests.support.project import CHECKOUT

STAGES = [
    "errors", "limits", "phrases", "grouping", "walks", "programs", "crash_log", "workers", "snapshot", "project",
    "unreal", "text", "graphs", "blueprints", "assets", "rooms", "geometry", "blender", "kinds", "index", "exports",
    "comparison", "merges", "names", "shipping", "policies", "change", "uses",
    "checks", "reports", "adoption", "cli", "hooks", "__main__",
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


def test_a_rule_touches_no_file_and_asks_git_nothing():
    for file in (CHECKOUT / "flxgate/checks/rules").glob("*.py"):
        tree = ast.parse(file.read_bytes())
        attributes = {item.attr for item in ast.walk(tree) if isinstance(item, ast.Attribute)}
        assert not attributes & {"git", "lfs", "snapshot", "cache", "texts", "text_if_readable"}, file


def test_every_rule_and_kind_is_in_its_registry():
    def files(folder):
        return {file.stem for file in (CHECKOUT / "flxgate" / folder).glob("[a-z]*.py")}

    assert files("checks/rules") == {name.replace("-", "_") for name in RULES}
    modules = (import_module(f"flxgate.kinds.{name}") for name in files("kinds"))
    assert {module.KIND for module in modules if hasattr(module, "KIND")} == set(KINDS)


def test_every_public_class_says_what_it_is():
    for file in (CHECKOUT / "flxgate").rglob("*.py"):
        classes = (item for item in ast.parse(file.read_bytes()).body if isinstance(item, ast.ClassDef))
        assert [item.name for item in classes if item.name[0] != "_" and not ast.get_docstring(item)] == [], file
