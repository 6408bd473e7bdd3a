"""What an export did."""

from flxgate.analysis.applying import Applied
from flxgate.reports.wording import counted, printable

_MOST_LISTED = 20


def listed(verb: str, paths: list[str]) -> list[str]:
    lines = [f"{verb} {printable(path)}" for path in paths[:_MOST_LISTED]]
    return [*lines, f"... and {len(paths) - _MOST_LISTED} more"] if len(paths) > _MOST_LISTED else lines


def change_lines(applied: Applied) -> list[str]:
    return [*listed("wrote", applied.written), *listed("removed", applied.removed)]


def refusal_lines(applied: Applied) -> list[str]:
    return listed("error: could not change", [f"{path}: {reason}" for path, reason in applied.refused.items()])


def export_log(applied: Applied, export_count: int) -> list[str]:
    written, removed, refused = applied
    lines = [*change_lines(applied), *refusal_lines(applied)]
    if not (export_count or removed):
        return [*lines, "Nothing to export: no Blueprint or room was read."]
    failed = f", {len(refused)} left as they were" if refused else ""
    return [*lines, f"{counted(export_count, 'exports')}: {len(written)} written, {len(removed)} removed{failed}."]
