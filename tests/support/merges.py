"""Makes real conflicts."""

import json

from tests.support.project import NO_HOOKS


def diverge(repository, base, ours, theirs, *, exports=True):
    """Each is a function that changes the working tree. Ours is on main, and theirs on topic."""
    for change, branch, author in ((base, "", "Base"), (theirs, "topic", "Designer"), (ours, "main", "Programmer")):
        if branch:
            repository.git(*NO_HOOKS, "checkout", *["-b"] * (branch == "topic"), branch)
        change(repository)
        if exports:
            repository.export()
        repository.commit_all(f"--author={author} <{author}@example.invalid>", message=author)


def conflicts_of(repository):
    run = repository.flxgate("conflicts", "--format", "json")
    assert run.status == 0, run.text
    return json.loads(run.out)["assets"]


def dropped(repository, *scope):
    return [finding for finding in repository.index_findings(*scope) if finding["rule"] == "merge-dropped-work"]
