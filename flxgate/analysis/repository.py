"""Analyses every project in a snapshot."""

from collections.abc import Iterable

from flxgate.analysis.plan import Plan
from flxgate.analysis.project import ProjectAnalysis
from flxgate.analysis.results import Failure
from flxgate.analysis.surveying import survey_all
from flxgate.errors import LfsMissingError
from flxgate.project.layout import Project, find_projects
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache
from flxgate.snapshot.changes import Changes


def plan_everything(snapshot: Snapshot, cache: Cache, *, with_geometry: bool = False) -> list[Plan]:
    plans = []
    for project in find_projects(snapshot, cache):
        analysis = ProjectAnalysis(project, snapshot, cache, *survey_all(project.sources, snapshot, cache))
        analysis.read(analysis.jobs)
        plans.append(plan := Plan(analysis))
        if with_geometry and project.geometry:
            from flxgate.analysis.geometry import read_geometry

            plan.geometry = read_geometry(plan, project.geometry)
    return plans


def plan_changes(snapshot: Snapshot, cache: Cache, changes: Changes, *, fetch_lfs: bool) -> list[Plan]:
    """Reads only what the changes can affect, and what that needs in turn."""
    return [_plan_changes(project, snapshot, cache, changes, fetch_lfs) for project in find_projects(snapshot, cache)]


def _plan_changes(project: Project, snapshot: Snapshot, cache: Cache, changes: Changes, fetch_lfs: bool) -> Plan:
    from flxgate.analysis.scope import affected_files

    surveys, failures = survey_all(project.sources, snapshot, cache)
    fetched: set[str] = set()
    scope: set[str] = set()
    while True:
        analysis = ProjectAnalysis(project, snapshot, cache, surveys, failures)
        scope |= affected_files(analysis, changes)
        analysis.read(scope & analysis.jobs.keys())
        needed = analysis.read_classes_used().union(scope, *analysis.dependencies.values())
        absent = (_absent(failures.values()) & needed) - fetched
        if not (fetch_lfs and absent and snapshot.lfs):
            plan = Plan(analysis, scope)
            _add_affected_geometry(plan, scope, changes, fetch_lfs)
            return plan
        # What has just arrived may need more, so this goes round until nothing does.
        snapshot.lfs.fetch(sorted(absent))
        fetched |= absent
        arrived, still_failing = survey_all(sorted(absent), snapshot, cache)
        surveys = surveys | arrived
        failures = {path: failure for path, failure in failures.items() if path not in absent} | still_failing


def _add_affected_geometry(plan: Plan, scope: set[str], changes: Changes, fetch_lfs: bool) -> None:
    if not plan.project.geometry:
        return
    from flxgate.analysis.geometry import affected_geometry, read_geometry

    snapshot = plan.analysis.snapshot
    paths = affected_geometry(plan, changes)
    fetched: set[str] = set()
    while True:
        plan.geometry = read_geometry(plan, paths)
        absent = _absent(plan.geometry.failures.values()) - fetched
        if not (fetch_lfs and absent and snapshot.lfs):
            break
        snapshot.lfs.fetch(sorted(absent))
        fetched |= absent
    rooms = {entry.path for entry in plan.rooms if plan.covers(entry.path, entry.source)}
    scope.update(plan.geometry.failures)
    for path, measured in plan.geometry.measured.items():
        if not (rooms.isdisjoint(measured["verdicts"]) and changes.touched.isdisjoint(measured["layers"])):
            scope.add(path)


def _absent(failures: Iterable[Failure]) -> set[str]:
    return {failure.path for failure in failures if failure.rule == LfsMissingError.rule}
