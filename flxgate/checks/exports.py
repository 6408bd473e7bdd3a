"""Rules on exports and dumps that have drifted from their sources."""

from collections.abc import Iterator

from flxgate.analysis.plan import Export, Plan
from flxgate.checks.findings import Finding
from flxgate.project.export_names import DETAILS
from flxgate.rooms.document import write_document
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.worktree import WorkingTree

_MOST_DIFFERENCES = 5


def check_exports(plan: Plan) -> Iterator[Finding]:
    judged = (export for export in plan.exports if plan.covers(export.path, export.source))
    exports = [export for export in judged if export.path not in plan.committed.failures]
    ignored = _ignored(plan, exports)
    sources = {export.path: export.source for export in exports}
    yield from (finding._replace(source=sources.get(finding.path, "")) for finding in ignored_exports(ignored))
    outdated = [export for export in exports if not export.is_current]
    advice = _advice(plan.analysis.snapshot)
    for export in outdated:
        if not export.exists and export.path not in ignored:
            message = f"{export.source} has no export here. {advice}"
            yield Finding("missing-export", export.path, message, source=export.source)
    stale = {(export.source, export.file): export for export in outdated if export.exists}
    for source, file in list(stale):
        stale.pop((source, f"{DETAILS}/{file}"), None)  # It changes with its graph, and would say nothing more.
    for export, text in plan.texts(list(stale.values())):
        yield _stale(plan, export, text, advice)
    for orphan in plan.orphans:
        origin = f"{orphan.source} no longer gives this export" if orphan.source else "This export has no source"
        yield Finding("orphan-export", orphan.path, f"{origin}. {advice}", source=orphan.source)


def check_dumps(plan: Plan) -> Iterator[Finding]:
    for dump, result in plan.analysis.results.items():
        if differences := result.get("differences"):
            more = len(differences) - _MOST_DIFFERENCES
            listed = "; ".join(differences[:_MOST_DIFFERENCES]) + (f"; and {more} more" if more > 0 else "")
            original = plan.analysis.jobs[dump].original
            message = f"It no longer matches {original}: {listed}. Export it from the editor again, or delete it."
            yield Finding("stale-dump", dump, message)


def _stale(plan: Plan, export: Export, text: str, advice: str) -> Finding:
    from flxgate.checks.diffs import unified_diff

    old = plan.committed.text_if_readable(export.path) or ""
    if not export.file and (document := plan.committed.rooms.get(export.path)):
        # A studio's tabs and line breaks are no difference.
        diff, line = unified_diff(write_document(document["data"]), text)
        line = line if write_document(document["data"]) == old else 1
    else:
        diff, line = unified_diff(old, text)
    message = f"It no longer matches {export.source}. {advice}"
    return Finding("stale-export", export.path, message, line, export.source, diff=diff)


def _advice(snapshot: Snapshot) -> str:
    if snapshot.git is None or isinstance(snapshot, WorkingTree):
        return "Run `flxgate export` and commit the result."
    if snapshot.git.is_committing_named_paths:
        return "Run `flxgate export`, and name the exports too: this commit leaves out other files, even staged ones."
    return "Run `flxgate export --stage`."


def _ignored(plan: Plan, exports: list[Export]) -> set[str]:
    snapshot = plan.analysis.snapshot
    if snapshot.git is None:
        return set()
    untracked = snapshot.untracked if isinstance(snapshot, WorkingTree) else set()
    candidates = {export.path for export in exports if not export.exists or export.path in untracked}
    return snapshot.git.ignored(candidates | untracked.intersection(plan.project.room_exports))


def ignored_exports(ignored: set[str]) -> Iterator[Finding]:
    """One finding for each export folder, since one line of `.gitignore` is the cause."""
    for suffix in (".txt", ".json"):
        if paths := sorted(path for path in ignored if path.lower().endswith(suffix)):
            others = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
            message = (
                f"Git ignores this export{others}, so no commit would hold {'them' if others else 'it'}. "
                "Run `flxgate init`, which adds the lines that .gitignore needs."
            )
            yield Finding("ignored-export", paths[0], message)
