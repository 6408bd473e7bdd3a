"""Findings on the files that could not be read. None of them is ever a pass."""

from collections.abc import Callable, Iterator

from flxgate.analysis.plan import Plan
from flxgate.analysis.results import Failure
from flxgate.checks.findings import Finding
from flxgate.checks.wording import first_few
from flxgate.errors import LfsMissingError
from flxgate.project.layout import DUMP_SUFFIXES, PACKAGE_SUFFIXES, USD_SUFFIXES
from flxgate.rules import ERROR, WARNING
from flxgate.snapshot.changes import Changes
from flxgate.snapshot.index import Index
from flxgate.snapshot.lfs import fetch_pattern

_MENDS = {
    PACKAGE_SUFFIXES: "Save it again in the editor, restore it from git, or exclude it in .flxgate.yaml",
    DUMP_SUFFIXES: "Export it from the editor again, or exclude it in .flxgate.yaml",
    USD_SUFFIXES: "Export it again, or exclude it in .flxgate.yaml",
    (".json", ".ini"): "Correct it, or restore it from git",
}


def check_unread(plan: Plan, changes: Callable[[], Changes]) -> Iterator[Finding]:
    failures = plan.analysis.failures | plan.committed.failures
    waiting: dict[str, list[str]] = {}
    for source, needed in plan.analysis.dependencies.items():
        for path in (needed & failures.keys()) - {source}:
            waiting.setdefault(path, []).append(source)
    replaceable = {export.path for export in plan.exports} if plan.committed.failures else set()
    for path, failure in failures.items():
        others = sorted(filter(plan.covers, waiting.get(path, [])))
        if path in replaceable and failure.rule != LfsMissingError.rule:
            failure = failure._replace(message=f"{failure.message}. `flxgate export` writes it anew")
        finding = unread_finding(failure, plan, changes, others)
        message = finding.message
        if others:
            message += f" Without it, {first_few(others, 1)} could not be checked in full."
        yield finding._replace(message=message, source=others[0] if others and not plan.covers(path) else "")


def unread_finding(failure: Failure, plan: Plan, changes: Callable[[], Changes], waiting: list[str]) -> Finding:
    if failure.rule != LfsMissingError.rule:
        return Finding(failure.rule, failure.path, f"Not read: {_with_mend(failure)}.", failure.line)
    message = f'Not read: {failure.message}. Run `git lfs fetch --include="{fetch_pattern(failure.path)}"`.'
    is_excused = isinstance(plan.analysis.snapshot, Index) and changes().touched.isdisjoint([failure.path, *waiting])
    return Finding(failure.rule, failure.path, message, severity=WARNING if is_excused else ERROR)


def _with_mend(failure: Failure) -> str:
    """A reader that knows a better mend gives it as a second sentence."""
    mend = next((mend for suffixes, mend in _MENDS.items() if failure.path.lower().endswith(suffixes)), "")
    return f"{failure.message}. {mend}" if mend and ". " not in failure.message else failure.message
