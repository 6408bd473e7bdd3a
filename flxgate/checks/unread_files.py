"""What the rules on files that could not be read share. None of those files is ever a pass."""

from collections.abc import Iterator, Set

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.errors import Failure, LfsMissingError, ReadError, UnsupportedError
from flxgate.phrases import first_few
from flxgate.project.paths import DUMP_SUFFIXES, PACKAGE_SUFFIXES, USD_SUFFIXES
from flxgate.snapshot.lfs import fetch_pattern

_USUAL_MENDS = {
    PACKAGE_SUFFIXES: "Save it again in the editor, restore it from git, or exclude it in .flxgate.yaml",
    DUMP_SUFFIXES: "Export it from the editor again, or exclude it in .flxgate.yaml",
    USD_SUFFIXES: "Export it again, or exclude it in .flxgate.yaml",
    (".json", ".ini"): "Correct it, or restore it from git",
}


def unread_files(evidence: Evidence, rule: str, without: Set[str] = frozenset()) -> Iterator[Finding]:
    """A finding for each file that failed in this way."""
    index, inventory = evidence.index, evidence.inventory
    # A clone may have tens of thousands of pointers, so they are picked or left out as a set.
    paths = index.absent if rule == LfsMissingError.rule else index.failures.keys() - index.absent
    in_index = {path: index.failures[path] for path in sorted(paths - without)}
    failures = {
        path: item
        for found in (in_index, inventory.failures)
        for path, item in found.items()
        if path not in without and _rule(item, evidence) == rule
    }
    waiting: dict[str, list[str]] = {}
    if failures:
        for source, needed in index.dependencies.items():
            for path in (needed & failures.keys()) - {source}:
                waiting.setdefault(path, []).append(source)
    replaceable = {export.path for export in inventory.exports} if inventory.failures else set()
    for path, failure in failures.items():
        message = _message(failure, "`flxgate export` writes it anew" if path in replaceable else "")
        if others := sorted(waiting.get(path, [])):
            message += f" Without it, {first_few(others, 1)} could not be checked in full."
        yield Finding(path, message, failure.line)

    held_up = {failure.path: (path, failure) for path, failure in reversed(evidence.geometry.failures.items())}
    for source, failure in held_up.values():
        if failure.rule == rule:
            yield Finding(failure.path, _message(failure, ""), failure.line, source)


def _rule(failure: Failure, evidence: Evidence) -> str:
    """A package that was never readable is no one's fault. One that is put over a readable one is."""
    if failure.rule != UnsupportedError.rule:
        return failure.rule
    base = evidence.base
    was_read = base is not None and failure.path in base.surveys and failure.path not in base.failures
    has_exports = any(failure.path in folder.recorded for folder in evidence.inventory.folders)
    # With no exports, nothing says that an earlier version which is only a pointer was unreadable too.
    is_in_doubt = not evidence.inventory.is_committed and base is not None and failure.path in base.absent
    return ReadError.rule if was_read or has_exports or is_in_doubt else failure.rule


def _message(failure: Failure, further_mend: str) -> str:
    if failure.pointer and not failure.mend:
        return f'Not read: {failure.cause}. Run `git lfs fetch --include="{fetch_pattern(failure.path)}"`.'
    usual = next((mend for suffixes, mend in _USUAL_MENDS.items() if failure.path.lower().endswith(suffixes)), "")
    mends = [mend for mend in (failure.mend, further_mend) if mend] or [usual]
    return f"Not read: {'. '.join(filter(None, (failure.cause, *mends)))}."
