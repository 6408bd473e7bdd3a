import contextlib
import importlib
import multiprocessing
import os
import shutil
import signal
import sys
import sysconfig
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from flxgate.cli import parser
from tests.support.cpp import add_module, armed_assets
from tests.support.fixtures import start_lfs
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
    # Git's own template has a dozen sample hooks, to be written for each repository and each copy of one.
    template = Project(home / "template")
    for path in ("hooks/pre-commit.sample", "info/exclude"):
        template.write(path, "")
    (home / "gitconfig").write_text(
        "[user]\nname = flxgate tests\nemail = tests@example.invalid\n[init]\ndefaultBranch = main\n"
        '[protocol "file"]\nallow = always\n[safe]\ndirectory = *\n'
        "[core]\nfsync = none\n[maintenance]\nauto = false\n[receive]\nautoGC = false\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT"))]:
            patch.delenv(name)
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Each of many processes would compile flxgate anew.
        patch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("GIT_TEMPLATE_DIR", str(template.root))
        patch.setenv("PIP_COMPILE", "0")  # Most of what pip installs here is never imported.
        patch.setenv("PRE_COMMIT_HOME", str(home / "pre-commit"))
        patch.setenv("XDG_STATE_HOME", str(home / "state"))
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "state"))
        patch.setenv("PREK_HOME", str(home / "prek"))
        for folder in {str(Path(sys.executable).parent), sysconfig.get_path("scripts")}:
            patch.setenv("PATH", folder, prepend=os.pathsep)
        yield


@pytest.fixture(autouse=True, scope="session")
def one_parser():
    """Thousands of commands run in this process, and each would build the same parser of options."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parser, "build_parser", cache(parser.build_parser))
        yield


@pytest.fixture(autouse=True, scope="session")
def usd_imported():
    """Each check of geometry forks a worker, which would take longer to import USD than to do its work.

    Only the import is shared. Opening a stage starts threads, which a fork would lose.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENBLAS_NUM_THREADS", "1")  # Or importing numpy starts threads too.
        if multiprocessing.get_start_method() == "fork":
            with contextlib.suppress(ImportError):
                importlib.import_module("flxgate.geometry.meshes")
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
def lfs_repository(repository, original):
    """Git LFS is slow to start, so what it set up in another repository is copied."""
    set_up = original(start_lfs)
    assert repository.files() == {"Game.uproject": b"{}"}, "ask for this fixture before any that fills the repository"
    shutil.copytree(set_up.root, repository.root, dirs_exist_ok=True)
    return repository


@pytest.fixture(scope="session")
def original(tmp_path_factory, isolated_git):
    """The repository that a function fills, made once. Tests change only copies of it."""

    @cache
    def built_by(build):
        created = Project(tmp_path_factory.mktemp(build.__name__) / "project")
        created.write("Game.uproject", "{}")
        created.git("init")
        build(created)
        return created

    return built_by


@pytest.fixture(scope="session")
def armoury(original):
    """A committed project with a C++ class, and assets that derive from it, call it and store its values."""

    def armed(repository):
        add_module(repository)
        for asset in armed_assets():
            repository.add(asset)
        repository.export_and_commit()
        assert repository.findings() == []

    return original(armed)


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
