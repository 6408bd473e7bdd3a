"""Asks `flxgate diff`, and cuts its answer down to what a test compares."""

import json


def assets_of(project, *arguments, status=0):
    run = project.flxgate("diff", "--format", "json", *arguments)
    assert run.status == status, run.text
    return json.loads(run.out)["assets"]


def changes_between(project, before, after, **options):
    """Of two descriptions of one asset, with no repository."""
    names = [project.add(asset, folder=folder, **options) for asset, folder in ((before, "old/"), (after, "new/"))]
    return [change for asset in assets_of(project, "--files", *names) for change in asset["changes"]]


def edits(changes):
    return [(item["action"], item["kind"], item["name"], item["field"], item["old"], item["new"]) for item in changes]


def ids(changes, action, kind):
    return {item["id"] for item in changes if (item["action"], item["kind"]) == (action, kind)}
