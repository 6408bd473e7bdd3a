"""Every rule, in the order that the manual lists them. The order changes no finding."""

from importlib import import_module

from flxgate.checks.rule import Rule
from flxgate.index.records import Inspection
from flxgate.project.config import ERROR

_MODULES = (
    "stale_export",
    "missing_export",
    "orphan_export",
    "ignored_export",
    "stale_dump",
    "unreadable",
    "lfs_missing",
    "unsupported_asset",
    "room_schema",
    "room_bounds",
    "grid_alignment",
    "door_off_boundary",
    "door_duplicate",
    "room_no_doors",
    "door_unmatchable",
    "room_level",
    "room_custom_data",
    "geometry_bounds",
    "geometry_scale",
    "geometry_orientation",
    "geometry_marker",
    "doorway_blocked",
    "missing_reference",
    "missing_member",
    "missing_code",
    "dropped_value",
    "bad_redirect",
    "unbound_widget",
    "undefined_tag",
    "missing_row",
    "engine_version",
    "plugin_unavailable",
    "editor_only",
    "not_cooked",
    "misplaced_package",
    "not_in_lfs",
    "signature",
    "not_accessible",
    "variable_type",
    "pin_type",
    "lost_type",
    "variable_shadowed",
    "orphaned_pin",
    "unresolved_wildcard",
    "merge_dropped_work",
    "changed_elsewhere",
)

_ALL: list[Rule] = [import_module(f"flxgate.checks.rules.{module}").RULE for module in _MODULES]
RULES = {rule.name: rule for rule in _ALL}
POLICY = Rule("", ERROR, "", "", check=lambda evidence: evidence.breaches, is_blamed=True)
"""It stands for each of a team's own rules, whose findings come with their names."""
INSPECTIONS = tuple(Inspection(rule.name, rule.check_graph) for rule in _ALL if rule.check_graph)


def rule_named(name: str) -> Rule:
    return RULES.get(name, POLICY)
