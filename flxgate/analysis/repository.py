"""Analyses every project in a snapshot."""

from flxgate.analysis.plan import Plan
from flxgate.analysis.project import ProjectAnalysis
from flxgate.analysis.surveying import survey_all
from flxgate.errors import LfsMissingError
from flxgate.project.layout import Project, find_projects
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache
from flxgate.snapshot.changes import Changes


def plan_everything(snapshot: Snapshot, cache: Cache) -> list[Plan]:
    plans = []
    for project in find_projects(snapshot, cache):
        analysis = ProjectAnalysis(project, snapshot, cache, *survey_all(project.sources, snapshot, cache))
        analysis.read(analysis.jobs)
        plans.append(Plan(analysis))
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
        needed = scope.union(*analysis.dependencies.values())
        absent = {path for path in needed & failures.keys() if failures[path].rule == LfsMissingError.rule} - fetched
        if not (fetch_lfs and absent and snapshot.lfs):
            return Plan(analysis, scope)
        # What has just arrived may need more, so this goes round until nothing does.
        snapshot.lfs.fetch(sorted(absent))
        fetched |= absent
        arrived, still_failing = survey_all(sorted(absent), snapshot, cache)
        surveys = surveys | arrived
        failures = {path: failure for path, failure in failures.items() if path not in absent} | still_failing
