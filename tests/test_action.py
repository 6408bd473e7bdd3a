"""The GitHub action and the workflow that uses it, with their steps run on local clones."""

import http.server
import json
import os
import re
import shutil
import sys
import threading

import pytest
import yaml

from tests.support.assets import greeter, room, texture
from tests.support.project import CHECKOUT, run_process

WORKFLOW = ".github/workflows/flxgate.yml"
STEPS = yaml.safe_load((CHECKOUT / "action.yml").read_text("utf-8"))["runs"]["steps"]


def test_init_writes_a_workflow_that_actionlint_passes(repository, program):
    assert repository.flxgate("init", "--git-hook", "--github", "studio/flxgate@v1").status == 0
    assert "- uses: studio/flxgate@v1" in repository.read(WORKFLOW)
    assert run_process([program("actionlint")], repository.root) == (0, "", "")

    # It checks the inputs of an action only when that is in the same repository.
    shutil.copy(CHECKOUT / "action.yml", repository.root)
    repository.edit(WORKFLOW, "studio/flxgate@v1", "./")
    assert run_process([program("actionlint")], repository.root) == (0, "", "")


def test_the_action_fits_githubs_schema():
    run = run_process(["check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"], CHECKOUT)
    assert run.status == 0, run.text


def test_init_moves_the_pin_and_keeps_a_teams_edits(repository):
    assert "Put flxgate's own repository" in repository.flxgate("init", "--git-hook", "--github").out
    repository.edit(WORKFLOW, "comment: false", "comment: true")
    repository.flxgate("init", "--git-hook", "--github", "studio/flxgate@v2")
    assert re.search(r"studio/flxgate@v2.*comment: true", repository.read(WORKFLOW), re.DOTALL)

    repository.write(WORKFLOW, "name: ours")
    assert repository.flxgate("init", "--git-hook", "--github").status == 2
    assert repository.read(WORKFLOW) == "name: ours"


class Job:
    """Runs the action's shell steps as the runner would."""

    def __init__(self, action, temporary):
        self.temporary = temporary
        self.values = {"steps.python.outputs.python-path": sys.executable, "inputs.token": "secret"}
        self.environment = {
            "GITHUB_ACTION_PATH": str(action),
            "RUNNER_TEMP": str(temporary),
            "GITHUB_OUTPUT": str(temporary / "output"),
            "GITHUB_STEP_SUMMARY": str(temporary / "summary.md"),
        }

    def run(self, name, folder, **environment):
        step = next(step for step in STEPS if step.get("name", "").startswith(name))
        given = {key: self._value(expression) for key, expression in step["env"].items()}
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        run = run_process(command, folder, env=os.environ | self.environment | given | environment)
        for line in (self.temporary / "output").read_text("utf-8").splitlines():
            key, _, value = line.partition("=")
            self.values[f"steps.{step.get('id')}.outputs.{key}"] = value
        return run

    def _value(self, expression):
        choices = (self.values.get(name.strip()) for name in expression.strip("${} ").split("||"))
        return next(filter(None, choices), "")


@pytest.fixture(scope="module")
def installed(published, program, tmp_path_factory):
    program("bash")
    job = Job(published.root, tmp_path_factory.mktemp("runner"))
    run = job.run("Install", job.temporary)
    assert run.status == 0, run.text
    return job.values["steps.install.outputs.python"]


@pytest.fixture
def job(published, installed, tmp_path):
    created = Job(published.root, tmp_path)
    created.values["steps.install.outputs.python"] = installed
    return created


def pull_request(origin, folder, is_stale):
    origin.add(greeter())
    origin.add(texture("/Game/Rock"))
    origin.export_and_commit()
    origin.git("checkout", "-b", "topic")
    origin.add(greeter(greeting="Bye"))
    origin.add(room("/Game/DA"))
    origin.add(texture("/Game/Sand"))
    if not is_stale:
        origin.export()
    origin.commit_all()
    return origin.clone_pointers(folder)


@pytest.mark.xdist_group("action")
@pytest.mark.parametrize(
    ("event", "is_stale"), [("pull_request.base.ref", True), ("merge_group.base_sha", False), ("before", True)]
)
def test_the_steps(lfs_repository, job, tmp_path, event, is_stale):
    clone = pull_request(lfs_repository, tmp_path / "clone", is_stale)
    bases = {"pull_request.base.ref": "main", "merge_group.base_sha": clone.git("rev-parse", "HEAD~").strip()}
    has_base = event in bases
    job.values[f"github.event.{event}"] = bases.get(event, "0" * 40)

    run = job.run("Check", clone.root)

    pages, summary = tmp_path / "flxgate-pages", (tmp_path / "summary.md").read_text("utf-8")
    assert run.status == is_stale, run.text
    assert ("::error file=" in run.out) == ("<failure" in (pages / "flxgate.xml").read_text("utf-8")) == is_stale
    assert ("Content/Rock.uasset" not in clone.fetched()) == has_base
    assert ("<code>Content/Sand.uasset</code>" in summary) == ("&quot;Bye&quot;</code>" in summary) == has_base
    assert (pages / "changes.html").exists() == has_base
    assert (pages / "exports.patch").exists() == is_stale
    if is_stale:
        lfs_repository.git("apply", pages / "exports.patch")
        assert lfs_repository.findings() == []


class Comments(http.server.BaseHTTPRequestHandler):
    """The three calls of GitHub's API that the comment needs."""

    def answer(self, status, data):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())

    def do_GET(self):
        page = int(self.path.rpartition("=")[2])
        self.answer(200, self.server.comments[(page - 1) * 100 : page * 100])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if self.headers["Authorization"] != "Bearer secret":
            return self.answer(403, {})
        comments = self.server.comments
        number = int(self.path.rpartition("/")[2]) if self.command == "PATCH" else len(comments)
        comments[number : number + 1] = [{"id": number, "body": body}]
        return self.answer(200, {})

    do_PATCH = do_POST


@pytest.mark.xdist_group("action")
def test_one_comment_is_updated_in_place_and_a_forks_token_fails_nothing(lfs_repository, job, tmp_path):
    clone = pull_request(lfs_repository, tmp_path / "clone", is_stale=True)
    job.values |= {"github.event.pull_request.base.ref": "main", "github.event.pull_request.number": "7"}
    job.run("Check", clone.root)
    with http.server.HTTPServer(("127.0.0.1", 0), Comments) as server:
        server.comments = [{"id": number, "body": "> <!-- flxgate --> Nice"} for number in range(100)]
        threading.Thread(target=server.serve_forever, daemon=True).start()
        github = {
            "GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}",
            "GITHUB_REPOSITORY": "a/b",
            "no_proxy": "*",
        }
        runs = [job.run("Comment", clone.root, **github, TOKEN=token) for token in ("secret", "secret", "read-only")]
        server.shutdown()
    assert [(run.status, "::warning" in run.out) for run in runs] == [(0, False), (0, False), (0, True)]
    [own] = server.comments[100:]
    assert re.search("stale-export.*Changes to assets.*Bye", own["body"], re.DOTALL)
