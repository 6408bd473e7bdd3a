"""`--format github`, and the workflow that uses it."""

import os
import re
import sys
from urllib.parse import unquote

import pytest
import yaml

from flxgate.checks.findings import Finding, Report
from flxgate.reports.github import step_summary
from tests.support.assets import greeter, room, texture
from tests.support.project import CHECKOUT, run_process

WORKFLOW = CHECKOUT / "ci/github-actions.yml"


def commands(log):
    """What the runner would obey."""
    return re.sub(r"::stop-commands::(\S+)\n.*::\1::\n", "", log, flags=re.DOTALL).splitlines()


def test_annotations_and_summary_keep_names_as_text(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    repository.add(greeter("/Game/BP,100%"))
    repository.export_and_commit()
    repository.add(greeter("/Game/BP,100%", "```\n::error::<img> 50%0A \x07"))
    repository.add(room("/Game/DA"))
    repository.export("Content/DA.uasset")
    repository.write("Content/a&b.uasset", b"")

    log = repository.flxgate("check", "--since", "HEAD", "--format", "github").out

    unreadable, stale = commands(log)
    assert unreadable == (
        "::error file=Content/a&b.uasset,title=unreadable::Not read: it is empty. "
        "Save it again in the editor, restore it from git, or exclude it in .flxgate.yaml."
    )
    start = "::error file=Saved/BlueprintExports/BP%2C100%25/EventGraph.txt,line=6,title=stale-export::"
    assert stale.startswith(start)
    assert '\n+input String In_String = "```\\n::error::<img> 50%0A \\u0007"' in unquote(stale.removeprefix(start))
    summary = (tmp_path / "summary.md").read_text()
    assert "<li>Blueprint BP,100%</li><li>Room DA</li>" in summary
    assert "a&amp;b" in summary
    assert "\n````diff\n" in summary


def test_annotations_stop_at_githubs_limit(project):
    for number in range(12):
        project.write(f"Content/{number}.uasset", b"")
    log = project.flxgate("check", "--all", "--format", "github").out
    assert len(commands(log)) == 10
    assert log.count("[unreadable]") == 12


def test_the_summary_stays_under_githubs_limit():
    findings = [
        Finding("扉" * 100, "It differs.", rule="stale-export", severity="error", diff="+扉扉扉\n" * 100)
    ] * 5000
    summary = step_summary(Report(findings, {}, [], [f"Room {number}" for number in range(90_000)], []))
    assert len(summary.encode()) < 2**20
    assert summary.endswith("more, which do not fit here.\n")


def test_the_workflow_is_valid():
    run = run_process(["check-jsonschema", "--builtin-schema", "vendor.github-workflows", WORKFLOW], CHECKOUT)
    assert run.status == 0, run.text


def run_workflow(clone, environment):
    """Runs the shell steps as GitHub would, and returns whether the job passed."""
    has_failed = False
    for step in yaml.safe_load(WORKFLOW.read_text())["jobs"]["check"]["steps"]:
        if "run" in step and ("failure()" in step.get("if", "")) == has_failed:
            run = run_process(["bash", "-e", "-c", step["run"]], clone.root, env=environment)
            assert run.status == 0 or step.get("id") == "check", run.text
            has_failed |= run.status != 0
    return not has_failed


@pytest.fixture(scope="module")
def runner_path(tmp_path_factory):
    """A Python that does not have flxgate yet."""
    folder = tmp_path_factory.mktemp("runner")
    assert run_process([sys.executable, "-m", "venv", folder], folder).status == 0
    return f"{folder / 'bin'}{os.pathsep}{os.environ['PATH'].partition(os.pathsep)[2]}"


@pytest.mark.xdist_group("workflow")
@pytest.mark.parametrize(("is_stale", "has_base"), [(True, True), (False, True), (True, False)])
def test_the_workflows_steps(lfs_repository, published, program, runner_path, tmp_path, is_stale, has_base):
    program("bash")
    origin = lfs_repository
    origin.add(greeter())
    origin.add(texture("/Game/Rock"))
    origin.export_and_commit()
    base = origin.git("rev-parse", "HEAD").strip()
    origin.add(greeter(greeting="Bye"))
    origin.add(room("/Game/DA"))
    if not is_stale:
        origin.export()
    origin.commit_all()
    clone = origin.clone_pointers(tmp_path / "clone")
    environment = os.environ | {
        "PATH": runner_path,
        "FLXGATE_SOURCE": f"git+{published.root.as_uri().replace('file://', 'file://localhost')}",
        "BASE": base if has_base else "0" * 40,
        "RUNNER_TEMP": str(tmp_path),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md"),
    }

    assert run_workflow(clone, environment) != is_stale

    assert ("<failure" in (tmp_path / "report/flxgate.xml").read_text()) == is_stale
    assert len(clone.fetched()) == (2 if has_base else 3)
    assert (tmp_path / "exports.patch").exists() == is_stale
    if is_stale:
        origin.git("apply", tmp_path / "exports.patch")
        assert origin.findings() == []
