"""What an export did."""

from flxgate.exports.edits import Applied, Spared
from flxgate.phrases import counted, printable

_MOST_LISTED = 20


def listed(verb: str, paths: list[str]) -> list[str]:
    lines = [f"{verb} {printable(path)}" for path in paths[:_MOST_LISTED]]
    return [*lines, f"... and {len(paths) - _MOST_LISTED} more"] if len(paths) > _MOST_LISTED else lines


def change_lines(applied: Applied) -> list[str]:
    return [*listed("wrote", applied.written), *listed("removed", applied.removed), *copy_lines(applied.spared)]


def copy_lines(spared: Spared) -> list[str]:
    return listed(
        "saved", [f"{path}, which had edits that git does not have, as {copy}" for path, copy in spared.copies.items()]
    )


def left_lines(paths: list[str]) -> list[str]:
    advice = "These look like exports that have lost their source, but may hold someone's work. Delete or move them:"
    return [advice, *listed("left", paths)] if paths else []


def refusal_lines(applied: Applied) -> list[str]:
    return listed("error: could not change", [f"{path}: {reason}" for path, reason in applied.refused.items()])


def export_log(applied: Applied, export_count: int) -> list[str]:
    written, removed, refused, spared = applied
    lines = [*change_lines(applied), *refusal_lines(applied), *left_lines(spared.left)]
    if not (export_count or removed):
        return [*lines, "Nothing to export: no Blueprint, room or data asset was read."]
    failed = f", {len(refused)} left as they were" if refused else ""
    return [*lines, f"{counted(export_count, 'exports')}: {len(written)} written, {len(removed)} removed{failed}."]
