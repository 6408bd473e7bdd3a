"""flxgate's processes run none of the repository's code, and end together."""

import multiprocessing
import os
import signal
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.assets import blueprint, call, chain, custom_event
from tests.support.project import ROOMS, run_process
from tests.support.studio import studio_room
from tests.support.usd import GEOMETRY

METHODS = multiprocessing.get_all_start_methods()
UNFORKED = [method for method in METHODS if method != "fork"]
SCRIPTS = Path(sysconfig.get_path("scripts"))
MODULES = "random signal socket struct threading multiprocessing argparse json git yaml jsonschema numpy".split()


@pytest.fixture
def with_scripts(repository, tmp_path):
    """A repository whose own scripts are named like modules that flxgate uses. Each leaves a file if it runs."""
    (tmp_path / "ran").mkdir()
    for name in MODULES:
        repository.write(f"{name}.py", f"open({str(tmp_path / 'ran' / name)!r}, 'w').close()\n")
    for number in range(3):
        repository.add(blueprint(f"/Game/BP_{number}", *chain(custom_event("Go"), call("Step"))))
    repository.export_and_commit()
    return repository


def setup_code(method):
    """Makes a small repository use workers, started as they are on another system."""
    return (
        f"import multiprocessing; multiprocessing.set_start_method({method!r}, force=True)\n"
        "from flxgate import workers; workers._worker_count = lambda seconds: 2\n"
    )


@pytest.mark.parametrize("method", UNFORKED)
@pytest.mark.parametrize(
    "command",
    [
        [SCRIPTS / "flxgate", "check"],
        [SCRIPTS / "flxgate", "-C", "Content", "check", "--all"],
        [SCRIPTS / "flxgate-check"],
        [SCRIPTS / "flxgate-export"],
        [sys.executable, "-m", "flxgate", "check"],
    ],
    ids=["script", "-C", "check hook", "export hook", "-m"],
)
def test_workers_run_none_of_the_repositorys_scripts(with_scripts, tmp_path, method, command):
    (tmp_path / "sitecustomize.py").write_text(f"import sys\nif sys.argv[0] != '-c':\n    exec({setup_code(method)!r})")
    for file in (with_scripts / ".git/flxgate").iterdir():
        file.unlink()
    run = run_process(command, with_scripts.root, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (os.listdir(tmp_path / "ran"), run.status, run.err) == ([], 0, "")


@pytest.mark.parametrize("method", UNFORKED)
def test_nor_does_the_usd_worker_of_a_python_that_ignores_the_environment(with_scripts, tmp_path, method):
    pytest.importorskip("pxr")
    with_scripts.write(f"{ROOMS}/DA.json", studio_room())
    with_scripts.write(f"{GEOMETRY}/DA.usd", "not a stage")
    script = tmp_path / "start.py"
    script.write_text(f"{setup_code(method)}from flxgate.cli.main import main\nif __name__ == '__main__': main()")
    run = run_process([sys.executable, "-E", script, "check", "--all"], with_scripts.root)
    assert os.listdir(tmp_path / "ran") == []
    assert run.out == with_scripts.flxgate("check", "--all").out
    assert "DA.usd" in run.out


def test_python_m_imports_nothing_from_the_current_folder(with_scripts, tmp_path):
    run = run_process([sys.executable, "-m", "flxgate", "check", "--all"], with_scripts.root)
    assert (os.listdir(tmp_path / "ran"), run.status) == ([], 0)


WAITING = """
import os, time
def wait(_, item):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)
if __name__ == "__main__":
    list({call})
"""


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("count", "run", "stop"),
    [
        (2, "workers.run_all(wait, None, [1, 2], 1)", subprocess.Popen.terminate),
        (2, "workers.run_all(wait, None, [1, 2], 1)", subprocess.Popen.kill),
        (1, "workers.run_isolated(wait, None, [1])", subprocess.Popen.kill),
    ],
    ids=["terminated", "killed", "isolated"],
)
def test_workers_end_with_the_main_process(tmp_path, method, count, run, stop):
    (tmp_path / "start.py").write_text(setup_code(method) + WAITING.format(call=run))
    with subprocess.Popen([sys.executable, tmp_path / "start.py"], stdout=subprocess.PIPE) as process:
        workers = [int(process.stdout.readline()) for _ in range(count)]
        stop(process)
        try:
            process.communicate(timeout=15)
        except subprocess.TimeoutExpired:
            for worker in workers:
                with suppress(OSError):
                    os.kill(worker, signal.SIGTERM)
            pytest.fail("the workers still hold the output open")
