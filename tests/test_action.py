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
from tests.support.fixtures import built_once
from tests.support.project import CHECKOUT, Project, run_process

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


def test_the_gitlab_recipe_fits_its_schema_and_gives_the_target_branch_a_report(tmp_path):
    manual = (CHECKOUT / "docs/hooks-and-ci.md").read_text("utf-8")
    recipe = re.search("## GitLab.*?```yaml(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "ci.yml").write_text(recipe)
    run = run_process(["check-jsonschema", "--builtin-schema", "vendor.gitlab-ci", "ci.yml"], tmp_path)
    assert run.status == 0, run.text
    [target] = [job for job in yaml.safe_load(recipe).values() if "CI_DEFAULT_BRANCH" in job["rules"][0]["if"]]
    assert run_process(target["script"][0], tmp_path, shell=True).status == 0
    assert json.loads((tmp_path / target["artifacts"]["reports"]["codequality"]).read_text()) == []


class Job:
    """Runs the action's shell steps as the runner would."""

    def __init__(self, action, temporary):
        self.temporary = temporary
        self.values = {
            "steps.python.outputs.python-path": sys.executable,
            "steps.naming.outputs.name": "flxgate",
            "inputs.token": "secret",
            "github.ref": "refs/heads/main",
            "github.event.repository.default_branch": "main",
        }
        self.environment = {
            "GITHUB_ACTION_PATH": str(action),
            "GITHUB_JOB": "check",
            "RUNNER_TEMP": str(temporary),
            "GITHUB_OUTPUT": str(temporary / "output"),
            "GITHUB_STEP_SUMMARY": str(temporary / "summary.md"),
        }

    def run(self, name, folder, **environment):
        step = next(step for step in STEPS if step.get("name", "").startswith(name))
        given = {key: self.values.get(expression.strip("${} "), "") for key, expression in step.get("env", {}).items()}
        for file in ("output", "summary.md"):
            (self.temporary / file).write_text("")
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        run = run_process(command, folder, env=os.environ | self.environment | given | environment)
        for line in (self.temporary / "output").read_text("utf-8").splitlines():
            key, _, value = line.partition("=")
            self.values[f"steps.{step.get('id')}.outputs.{key}"] = value
        return run

    @property
    def summary(self):
        return (self.temporary / "summary.md").read_text("utf-8")

    def set_event(self, values):
        self.values |= {f"github.event.{name}": value for name, value in values.items()}

    def set_pull_request(self, origin):
        base, head = commit(origin, "main"), commit(origin, "topic")
        values = {"number": "7", "base.ref": "main", "base.sha": base, "head.sha": head}
        self.set_event({f"pull_request.{name}": value for name, value in values.items()})

    def use_python(self, script):
        """Both of the job's Pythons become this script, in a folder like setup-python's."""
        python = Project(self.temporary) / Project(self.temporary).write("x64/bin/python", f"#!/bin/bash\n{script}\n")
        python.chmod(0o755)
        self.values["steps.python.outputs.python-path"] = self.values["steps.install.outputs.python"] = str(python)


@pytest.fixture
def job(program, tmp_path):
    program("bash")
    created = Job(CHECKOUT, tmp_path)
    created.values["steps.install.outputs.python"] = sys.executable
    return created


def commit(repository, revision):
    return repository.git("rev-parse", revision).strip()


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


def test_what_the_action_installs_checks_a_repository_without_usd(published, lfs_repository, job, tmp_path):
    clone = pull_request(lfs_repository, tmp_path / "clone", is_stale=False)
    job.environment["GITHUB_ACTION_PATH"] = str(published.root)
    job.set_pull_request(lfs_repository)
    for step in ("Install", "Check"):
        run = job.run(step, clone.root)
        assert run.status == 0, run.text
    assert "0 errors" in job.summary
    assert not list((tmp_path / "flxgate").rglob("pxr"))


def test_a_runner_with_no_usd_wheel_still_installs(repository, job, tmp_path):
    repository.git("add", repository.write("Rooms/Hall.USDA", "#usda 1.0\n"))
    job.use_python('[ "$3" != venv ] || { mkdir "$4" && cp -R "${0%/*}" "$4"; }; [[ $* != *"[usd]" ]]')
    run = job.run("Install", repository.root)
    assert (run.status, "::warning title=flxgate::usd-core" in run.out) == (0, True)


@pytest.mark.parametrize("step", ["Install", "Check", "Comment"])
def test_every_step_tells_python_where_its_library_is(repository, job, tmp_path, step):
    repository.commit_all()
    job.use_python('echo "[$LD_LIBRARY_PATH]"; exit 1')
    assert f"[{tmp_path}/x64/lib:/own]" in job.run(step, repository.root, LD_LIBRARY_PATH="/own").out


@pytest.mark.parametrize(("event", "is_stale"), [("pull_request", True), ("merge_group", False), ("schedule", True)])
def test_the_steps(lfs_repository, job, tmp_path, event, is_stale):
    clone = pull_request(lfs_repository, tmp_path / "clone", is_stale)
    has_base = event != "schedule"
    if event == "pull_request":
        job.set_pull_request(lfs_repository)
    elif event == "merge_group":
        job.set_event({"merge_group.base_sha": commit(clone, "HEAD~")})

    run = job.run("Check", clone.root)

    pages, summary = tmp_path / "flxgate-pages", job.summary
    assert run.status == is_stale, run.text
    assert ("::error file=" in run.out) == ("<failure" in (pages / "flxgate.xml").read_text("utf-8")) == is_stale
    assert ("Content/Rock.uasset" not in clone.fetched()) == has_base
    assert ("<code>Content/Sand.uasset</code>" in summary) == ("&quot;Bye&quot;</code>" in summary) == has_base
    assert (pages / "changes.html").exists() == ("no fault counts as new" not in summary) == has_base
    assert (pages / "exports.patch").exists() == is_stale
    if is_stale:
        lfs_repository.git("apply", pages / "exports.patch")
        assert lfs_repository.findings() == []


NO_COMMIT, LOST_COMMIT = "0" * 40, "1" * 40


@built_once
def broken(repository):
    """`topic` deletes what another asset uses, then commits again. With no base, that is only an old warning."""
    rock = repository.add(texture("/Game/Rock"))
    repository.add(texture("/Game/Wall", "/Game/Rock"))
    repository.export_and_commit()
    repository.commit_all()
    repository.git("checkout", "-b", "topic")
    repository.git("rm", rock)
    repository.commit_all()
    repository.commit_all()


def assert_fails_against(job, clone, base, reason):
    run = job.run("Check", clone.root)
    assert (run.status, "error missing-reference" in job.summary) == (1, True), run.text
    assert re.search(f"Compared with {base[:10]}, .*{reason}", job.summary), job.summary


def assert_could_not_run(job, folder, mend):
    run = job.run("Check", folder)
    assert (run.status, job.summary.count("Could not run"), mend in job.summary) == (2, 1, True), run.text + job.summary
    assert job.values["steps.check.outputs.has-verdict"]


@pytest.mark.parametrize("event", ["pull_request", "merge_group.base_sha", "before", "new branch"])
def test_a_shallow_clone_never_passes_for_want_of_its_base(broken, job, tmp_path, event):
    if event == "pull_request":
        job.set_pull_request(broken)
    else:
        job.set_event({"before": NO_COMMIT} if event == "new branch" else {event: commit(broken, "main")})
    assert_could_not_run(job, broken.clone(tmp_path / "clone", "--depth=1").root, "fetch-depth: 0")


def test_a_pull_request_must_be_what_is_checked_out(broken, job, tmp_path):
    job.set_pull_request(broken)
    clone = broken.clone(tmp_path / "clone", "--branch=main")
    assert_could_not_run(job, clone.root, "pull_request_target")
    clone.git("checkout", "topic")
    assert_fails_against(job, clone, commit(broken, "main"), "target branch")


def test_a_pull_request_that_was_merged_meanwhile_is_still_judged(broken, job, tmp_path):
    job.set_pull_request(broken)
    base = commit(broken, "main")
    broken.git("branch", "--force", "main", "topic")
    assert_fails_against(job, broken.clone(tmp_path / "clone"), base, "pull request's base")


def test_a_push_is_compared_with_where_the_branch_was(broken, job):
    job.set_event({"before": commit(broken, "main")})
    assert_fails_against(job, broken, commit(broken, "main"), "before this push")


def test_a_forced_push_fetches_what_it_replaced(broken, job, tmp_path):
    replaced = broken.git("commit-tree", "-p", "main", "-m", "Replaced", "main^{tree}").strip()
    clone = broken.clone(tmp_path / "clone")
    assert clone.try_git("cat-file", "-e", replaced).status != 0
    job.set_event({"before": replaced})
    assert_fails_against(job, clone, commit(broken, "main"), "forced push kept")


@pytest.mark.parametrize(
    ("before", "branch", "first_pushed", "base", "reason"),
    [
        (NO_COMMIT, "topic", "topic", "main", "default branch, as the branch is new"),
        (LOST_COMMIT, "topic", "topic", "main", "default branch, as what this forced push replaced is gone"),
        (LOST_COMMIT, "main", "topic~", "main", "parent of the first commit pushed"),
        (LOST_COMMIT, "main", None, "main~", "the first of all"),
    ],
)
def test_a_push_with_no_earlier_state_takes_the_nearest_base(
    broken, job, tmp_path, before, branch, first_pushed, base, reason
):
    base = commit(broken, base)
    job.set_event({"before": before, "commits[0].id": commit(broken, first_pushed) if first_pushed else ""})
    job.values["github.ref"] = f"refs/heads/{branch}"
    broken.git("checkout", "-B", branch)
    assert_fails_against(job, broken.clone(tmp_path / "clone"), base, reason)


def test_a_new_branch_needs_the_default_one(broken, job, tmp_path):
    job.set_event({"before": NO_COMMIT})
    job.values["github.ref"] = "refs/heads/topic"
    assert_could_not_run(job, broken.clone(tmp_path / "clone", "--single-branch").root, "lacks the default branch")


def test_a_history_may_start_unjudged_but_may_not_be_replaced_so(repository, job):
    repository.commit_all()
    job.set_event({"before": NO_COMMIT, "commits[0].id": commit(repository, "HEAD")})
    assert (job.run("Check", repository.root).status, "starts a history" in job.summary) == (0, True)
    job.set_event({"before": LOST_COMMIT})
    assert_could_not_run(job, repository.root, "replaced the whole history")


def test_content_that_was_never_pushed_is_a_finding_in_the_summary(lfs_repository, job, tmp_path):
    clone = pull_request(lfs_repository, tmp_path / "clone", is_stale=False)
    oid = re.search("sha256:(.*)", clone.read("Content/Sand.uasset"))[1]
    next((lfs_repository / ".git/lfs").rglob(oid)).unlink()
    clone.git("config", "lfs.transfer.maxRetries", "1")
    job.set_pull_request(lfs_repository)
    assert job.run("Check", clone.root).status == 1
    assert re.search("1 error, 0 warnings.*Sand.uasset.*remote does not have.*Bye", job.summary, re.DOTALL)


def test_no_run_ends_without_a_verdict(repository, job, tmp_path):
    assert_could_not_run(job, tmp_path, "No repository")
    repository.write(".flxgate.yaml", "nonsense: 1\n")
    repository.commit_all()
    assert_could_not_run(job, repository.root, "nonsense")
    job.use_python("kill -KILL $$")
    assert_could_not_run(job, repository.root, "status 137")

    [last_resort] = [step for step in STEPS if step.get("if") == "${{ always() && !steps.check.outputs.has-verdict }}"]
    assert job.run(last_resort["name"], tmp_path).status == 0
    assert re.fullmatch("## flxgate\n+.*Could not run.*\n+.*the install.*\n+", job.summary)


BOT, PERSON = {"login": "github-actions[bot]", "type": "Bot"}, {"login": "ann", "type": "User"}


class Comments(http.server.BaseHTTPRequestHandler):
    """The calls of GitHub's API that the comment needs. The token says who calls, or how the call goes wrong."""

    @property
    def token(self):
        return self.headers["Authorization"].removeprefix("Bearer ")

    def answer(self, status, data):
        self.send_response(status)
        if self.token == "cut":
            self.send_header("Content-Length", "1000")
        self.end_headers()
        self.wfile.write(b"<html>" if self.token == "garbled" else json.dumps(data).encode())

    def do_GET(self):
        if self.token == "dropped":
            return None
        if self.path == "/user":
            return self.answer(200, PERSON) if self.token == "personal" else self.answer(403, {})
        page = int(self.path.rpartition("=")[2])
        return self.answer(200, self.server.comments[(page - 1) * 100 : page * 100])

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        if not (author := {"secret": BOT, "personal": PERSON}.get(self.token)):
            return self.answer(403, {})
        comments = self.server.comments
        number = int(self.path.rpartition("/")[2]) if self.command == "PATCH" else len(comments)
        comments[number : number + 1] = [{"id": number, "body": body, "user": author}]
        return self.answer(200, {})

    do_PATCH = do_POST


@pytest.fixture
def comments(job, tmp_path):
    """Those on the pull request, for a job that has come as far as its comment."""
    job.run("Say that", tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), Comments) as server:
        server.comments = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        job.environment |= {"GITHUB_API_URL": address, "GITHUB_REPOSITORY": "a/b", "no_proxy": "*"}
        job.set_event({"pull_request.number": "7"})
        yield server.comments
        server.shutdown()


@pytest.mark.parametrize("token", ["secret", "personal"])
def test_one_comment_is_updated_in_place_and_no_one_elses(lfs_repository, job, comments, tmp_path, token):
    authors = [{"login": "bob", "type": "User"}, None] * 50
    others = [{"id": number, "body": "<!-- flxgate --> Nice", "user": user} for number, user in enumerate(authors)]
    comments += others
    job.run("Comment", tmp_path, TOKEN=token)
    assert "Could not run" in comments[100]["body"]

    clone = pull_request(lfs_repository, tmp_path / "clone", is_stale=True)
    job.set_pull_request(lfs_repository)
    job.run("Check", clone.root)
    assert job.run("Comment", clone.root, TOKEN=token) == (0, "", "")
    assert comments[:-1] == others
    assert re.search("stale-export.*Changes to assets.*Bye", comments[100]["body"], re.DOTALL)


@pytest.mark.parametrize("token", ["read-only", "dropped", "cut", "garbled"])
def test_a_comment_that_cannot_be_written_fails_nothing(job, comments, tmp_path, token):
    run = job.run("Comment", tmp_path, TOKEN=token)
    assert (run.status, run.out.startswith("::warning"), comments) == (0, True, []), run.text
    assert ("pull-requests: write" in run.out) == (token == "read-only")


def test_each_job_of_a_matrix_has_its_own_artifact_and_comment(job, comments, tmp_path):
    names = []
    for matrix in [None, {"engine": "5.4"}, {"engine": "5/4"}, {"engine": "--> @ann é"}] * 2:
        job.run("Name", tmp_path, LABEL=json.dumps(matrix, indent=2, ensure_ascii=False))
        job.run("Comment", tmp_path)
        names.append(job.values["steps.naming.outputs.name"])
    assert (names[0], len(set(names)), len(comments)) == ("flxgate", 4, 4)
    assert all(re.fullmatch("flxgate(-[a-z0-9]+)*", name) for name in names)
    [upload] = [step for step in STEPS if step.get("id") == "pages"]
    assert upload["with"]["name"] == "${{ steps.naming.outputs.name }}"
