"""Analyses every project in a snapshot."""

from flxgate.analysis.plan import Plan
from flxgate.analysis.project import ProjectAnalysis
from flxgate.project.layout import find_projects
from flxgate.snapshot.base import Snapshot
from flxgate.snapshot.cache import Cache


def plan_everything(snapshot: Snapshot, cache: Cache) -> list[Plan]:
    plans = []
    for project in find_projects(snapshot, cache):
        analysis = ProjectAnalysis(project, snapshot, cache)
        analysis.read(analysis.jobs)
        plans.append(Plan(analysis))
    return plans
