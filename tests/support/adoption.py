"""Sets hooks up, and shows by a commit that they work."""

from tests.support.assets import greeter
from tests.support.project import run_process

RUNNERS = ["pre-commit", "prek"]
TEAM_CONFIG = """\
repos:
- repo: local
  hooks:
  - {id: team, name: team, entry: touch .git/team-ran, language: system, always_run: true, pass_filenames: false}
"""


def init(project, *options):
    run = project.flxgate("init", *options)
    assert run.status == 0, run.text
    return run.out


def succeed(project, *command):
    run = run_process(command, project.root)
    assert run.status == 0, run.text
    return run.out


def write_script(project, path, text):
    (project / project.write(path, text)).chmod(0o755)


def assert_gated(project):
    """A stale commit is refused, and a fresh one goes through."""
    project.commit_all()
    project.git("add", project.add(greeter(greeting=project.git("rev-parse", "HEAD").strip())))
    refused = project.try_git("commit", "-m", "Stale")
    assert refused.status == 1
    assert "[stale-export]" in refused.text
    project.export("--stage")
    project.git("commit", "-m", "Fresh")


def assert_team_hook_runs(project):
    """In a commit, and not before: the team's hooks in these tests leave a file behind."""
    assert not (project / ".git/team-ran").exists()
    assert_gated(project)
    (project / ".git/team-ran").unlink()
