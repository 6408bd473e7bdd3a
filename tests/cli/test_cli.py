"""Exit statuses and the text, JSON and JUnit reports."""

import json
import os
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from flxgate import __version__
from flxgate.checks.registry import RULES
from flxgate.cli import check
from flxgate.cli.parser import parse
from tests.support.assets import door, function, greeter, room, texture
from tests.support.project import FLXGATE, run_process

HOSTILE = "Dør 扉 <b>&%0A::error::\x1b[31m\ufffe"


def test_version(tmp_path):
    assert run_process([*FLXGATE, "--version"], tmp_path).out == f"flxgate {__version__}\n"


@pytest.mark.parametrize(
    "arguments",
    [[], ["check", "--nonsense"], ["check"], ["-C", "nowhere", "check", "--all"], ["show", "nothing.uasset"]],
)
def test_what_cannot_run_is_status_2(project, arguments):
    run = project.flxgate(*arguments)
    assert run.status == 2
    assert run.err


def test_nothing_to_check_is_said(project):
    run = project.flxgate("check", "--all", "--junit", "out/junit.xml")
    assert run == (0, "Nothing to check: no package, dump or room file was found.\n", "")
    assert len(ElementTree.parse(project / "out/junit.xml").findall(".//testcase")) == 1


def test_check_all_works_where_git_is_not_installed(repository):
    repository.add(greeter())
    run = run_process([*FLXGATE, "check", "--all"], repository.root, env=os.environ | {"PATH": ""})
    assert (run.status, run.err) == (1, "")
    assert "missing-export" in run.out


def test_json_report(project):
    project.add(greeter())
    project.add(room("/Game/DA", Doors=[]))
    project.export()
    report = json.loads(project.flxgate("check", "--all", "--format", "json").out)
    [finding] = report["findings"]
    assert list(finding) == ["rule", "severity", "new", "path", "line", "message", "places"]
    assert (finding["path"], finding["line"]) == ("Intermediate/RoomExport/DA.json", 6)
    assert {kind: count for kind, count in report["checked"].items() if count} == {
        "packages": 2, "blueprints": 1, "rooms": 1, "exports": 4,
    }  # fmt: skip


def test_junit_has_a_unique_case_for_each_file_and_finding(project):
    project.add(texture("/Game/Rock"))
    project.add(room("/Game/DA", Doors=[door(5, 0, 0, "North")] * 3))
    project.write("Content/Cooked.uasset", b"\xc1\x83\x2a\x9e\xf9\xff\xff\xff" + bytes(40))
    project.export()
    reports = []
    for _ in range(2):
        assert project.flxgate("check", "--all", "--junit", "junit.xml").status == 1
        reports.append(project.read("junit.xml"))
    cases = ElementTree.fromstring(reports[0]).findall(".//testcase")

    assert reports[0] == reports[1]
    assert len({case.get("name") for case in cases}) == len(cases) == 9
    assert sorted(case.get("file", case.get("name")) for case in cases if case.find("failure") is None) == [
        "Content/Cooked.uasset", "Content/DA.uasset", "Content/Rock.uasset", "not read: cooked or too old",
    ]  # fmt: skip


def test_hostile_names_stay_text_on_a_cp1252_console_and_in_junit(project):
    project.add(greeter())
    project.export()
    project.add(greeter(greeting=HOSTILE))
    project.write("Content/Bad.t3d", HOSTILE)
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}

    run = run_process([*FLXGATE, "check", "--all", "--junit", "junit.xml"], project.root, env=environment)

    assert (run.status, run.err) == (1, "")
    assert "Dør 扉 <b>&" in run.out
    assert "\x1b" not in run.out
    assert all("Dør 扉 <b>&" in failure.text for failure in ElementTree.parse(project / "junit.xml").iter("failure"))


def test_rules_lists_every_rule(project):
    assert re.findall(
        r"^(\S+) \((?:error|error if new|warning)\)\n  Why: .*", project.flxgate("rules").out, re.MULTILINE
    ) == list(RULES)


def test_show_prints_a_blueprint_a_room_or_any_other_asset(project, form):
    assert "== EventGraph ==\nnode Event_BeginPlay\n" in project.flxgate("show", project.add(greeter(), form)).out
    assert "door (0, 0, 0) North" in project.flxgate("show", project.add(room("/Game/DA"), form)).out
    assert "class /Script/Engine.Texture2D" in project.flxgate("show", project.add(texture("/Game/T"), form)).out


def test_show_says_why_it_cannot_read_a_file(project):
    run = project.flxgate("show", project.write("Broken.uasset", b""))
    assert run == (1, "", "Broken.uasset: not read: it is empty.\n")


@pytest.mark.parametrize(("broken", "status"), [("checks.judge.graded", 2), ("index.survey_reader.recognise", 1)])
def test_a_fault_in_flxgate_leaves_a_log_for_the_bug_report(project, broken, status):
    project.add(greeter())
    module, _, name = broken.rpartition(".")
    script = (
        f"import flxgate.{module} as module; module.{name} = None\n"
        "from flxgate.cli.main import main; raise SystemExit(main(['check', '--all']))"
    )
    run = run_process([sys.executable, "-P", "-c", script], project.root)
    assert run.status == status
    assert "Traceback" not in run.text
    log = Path(re.search(r"with (.*crash\.log)", run.text)[1]).read_text("utf-8")
    assert log.startswith(f"flxgate {__version__}, Python 3.")
    assert "TypeError" in log.partition("Traceback")[2]


def test_a_bare_check_has_the_options_that_the_parser_would_give_it():
    parsed = vars(parse(["check"]))
    assert parsed == {"command": "check", "folders": [], **check.Options._field_defaults}


def test_show_lists_a_blueprints_graphs_and_prints_one(project):
    file = project.add(greeter(functions=[function("Open Door")]))
    project.export()
    listed = project.flxgate("show", file, "--graphs").out
    assert [line.partition(":")[0] for line in listed.splitlines()] == ["EventGraph", "Open Door"]
    assert project.flxgate("show", file, "--graph", "eventgraph").out == project.graph("BP_Greeter")
    run = project.flxgate("show", file, "--graph", "Shut")
    assert (run.status, "It has EventGraph" in run.err) == (2, True)
