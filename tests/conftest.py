import os
import shutil
import signal
import sys
import sysconfig
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.project import CHECKOUT, Project, copy_writable

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell starts background jobs with Ctrl-C ignored, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FLXGATE_FORBID_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True, scope="session")
def isolated_git(tmp_path_factory):
    """Keeps the machine's git settings, and any hook that runs these tests, out of them."""
    home = tmp_path_factory.mktemp("home")
    (home / "gitconfig").write_text(
        "[user]\nname = flxgate tests\nemail = tests@example.invalid\n[init]\ndefaultBranch = main\n"
        '[protocol "file"]\nallow = always\n[safe]\ndirectory = *\n'
    )
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT"))]:
            patch.delenv(name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Each of many processes would compile flxgate anew.
        patch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("PRE_COMMIT_HOME", str(home / "pre-commit"))
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "state"))
        patch.setenv("PREK_HOME", str(home / "prek"))
        for folder in {str(Path(sys.executable).parent), sysconfig.get_path("scripts")}:
            patch.setenv("PATH", folder, prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def corpus():
    folder = Path(os.environ.get("FLXGATE_CORPUS", CHECKOUT.parent / "shared" / "corpus"))
    if not folder.is_dir():
        pytest.skip("the corpus of real assets is not here: set FLXGATE_CORPUS")
    return folder


@pytest.fixture(scope="session")
def program():
    def find(name):
        return shutil.which(name) or pytest.skip(f"{name} is not installed")

    return find


@pytest.fixture
def project(tmp_path):
    created = Project(tmp_path / "project")
    created.write("Game.uproject", "{}")
    return created


@pytest.fixture
def repository(project):
    project.git("init")
    return project


@pytest.fixture
def lfs_repository(repository, program):
    program("git-lfs")
    repository.use_lfs()
    return repository


@pytest.fixture
def real_project(corpus, tmp_path):
    copy_writable(corpus / "project", tmp_path / "real")
    return Project(tmp_path / "real")


@pytest.fixture(params=["package", "dump"])
def form(request):
    return request.param


@pytest.fixture(scope="session")
def published(tmp_path_factory, isolated_git):
    """A repository that holds flxgate as it is on disk now, committed or not."""
    copy = Project(tmp_path_factory.mktemp("flxgate"))
    for folder in ("flxgate", "schemas", "ci"):
        shutil.copytree(CHECKOUT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(CHECKOUT / name, copy / name)
    copy.git("init")
    copy.commit_all()
    return copy
