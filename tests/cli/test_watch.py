"""`flxgate export --watch`"""

import signal
import subprocess
import time

from tests.support.assets import greeter
from tests.support.merges import diverge
from tests.support.package_writer import to_package
from tests.support.project import BLUEPRINTS, FLXGATE
from tests.support.windows import IS_WINDOWS

GRAPH = f"{BLUEPRINTS}/BP_Greeter/EventGraph.txt"


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_exports_follow_saves_through_half_written_and_locked_files(project, tmp_path):
    source = project.add(greeter())
    log = tmp_path / "log"
    with log.open("wb") as stream:
        watcher = subprocess.Popen([*FLXGATE, "export", "--watch"], cwd=project.root, stdout=stream, stderr=stream)
    try:
        wait_for(lambda: "Watching" in log.read_text("utf-8"))
        assert "Hello" in project.read(GRAPH)

        project.write(source, to_package(greeter(greeting="Half"))[:900])
        wait_for(lambda: "[unreadable]" in log.read_text("utf-8"))
        assert "Hello" in project.read(GRAPH)

        (project / GRAPH).chmod(0o444)
        project.add(greeter(greeting="Bye"))
        wait_for(lambda: "read-only" in log.read_text("utf-8"))
        (project / GRAPH).chmod(0o644)
        wait_for(lambda: "Bye" in project.read(GRAPH))

        project.write(".flxgate.yaml", "exclud: x")
        wait_for(lambda: "Did you mean" in log.read_text("utf-8"))
        project.write(".flxgate.yaml", "")
        (project / "Content").rename(tmp_path / "Content")
        wait_for(lambda: not (project / GRAPH).exists())

        if not IS_WINDOWS:  # There Ctrl-C goes to a whole console, and so to the tests too.
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait(60) == 0
        assert "KeyboardInterrupt" not in log.read_text("utf-8")
        assert "Traceback" not in log.read_text("utf-8")
    finally:
        watcher.kill()


def test_the_first_save_of_an_asset_that_another_branch_has_changed_is_warned_of_once(repository, tmp_path):
    diverge(repository, lambda it: it.add(greeter()), lambda it: None, lambda it: it.add(greeter(greeting="Theirs")))
    log = tmp_path / "log"
    with log.open("wb") as stream:
        watcher = subprocess.Popen([*FLXGATE, "export", "--watch"], cwd=repository.root, stdout=stream, stderr=stream)
    try:
        wait_for(lambda: "Watching" in log.read_text("utf-8"))
        assert "changed-elsewhere" not in log.read_text("utf-8")
        for greeting in ("First", "Second", "Third"):
            repository.add(greeter(greeting=greeting))
            wait_for(lambda: greeting in repository.read(GRAPH))  # noqa: B023
        assert log.read_text("utf-8").count("[changed-elsewhere] Designer changed it on topic") == 1
    finally:
        watcher.kill()
