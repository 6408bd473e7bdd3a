"""The JUnit file and the page of a check that could not run, or did not read everything."""

from xml.etree import ElementTree

import pytest

from tests.support.assets import texture
from tests.support.project import ROOMS
from tests.support.studio import studio_room

FILES = ("--junit", "out/junit.xml", "--html=out/report.html")


@pytest.fixture
def passed(repository):
    repository.write(f"{ROOMS}/Hall.json", studio_room())
    repository.commit_all()
    assert repository.flxgate("check", "--all", *FILES).status == 0
    assert "✓ Passed" in repository.read("out/report.html")
    return repository


def suite_of(project):
    return ElementTree.parse(project / "out/junit.xml").find("testsuite")


def assert_could_not_run(project, cause):
    assert suite_of(project).get("errors") == suite_of(project).get("tests") == "1"
    assert cause in suite_of(project).find("testcase/error").text
    page = project.read("out/report.html")
    assert ("Could not run" in page, cause in page, "Passed" in page) == (True, True, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--since", "nowhere"], "no commit nowhere"),
        (["--fetch-lfs"], "--fetch-lfs goes with --since"),
        (["--all", "--since", "HEAD"], "command line was refused"),
        (["--format", "yaml"], "command line was refused"),
        (["--nonsense"], "command line was refused"),
        (["--since"], "command line was refused"),
    ],
)
def test_a_wrong_command_replaces_both(passed, arguments, cause):
    assert passed.flxgate("check", *arguments, *FILES).status == 2
    assert_could_not_run(passed, cause)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--since", "nowhere"], "no commit nowhere"), (["--nonsense"], "was refused"), (["--html", "out"], "out")],
)
def test_githubs_summary_says_why_and_gives_no_other_verdict(passed, monkeypatch, arguments, cause):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(passed / "out/summary.md"))
    assert passed.flxgate("check", "--format", "github", *arguments).status == 2
    summary = passed.read("out/summary.md")
    assert (summary.count("## flxgate"), "Could not run" in summary, cause in summary) == (1, True, True)


def test_a_missing_folder_replaces_both(passed):
    files = ("--junit", passed / "out/junit.xml", "--html", passed / "out/report.html")
    assert passed.flxgate("-C", "nowhere", "check", *files).status == 2
    assert_could_not_run(passed, "command line was refused")


def test_a_bad_config_replaces_both(passed):
    passed.write(".flxgate.yaml", "nonsense: 1\n")
    assert passed.flxgate("check", "--all", *FILES).status == 2
    assert_could_not_run(passed, "nonsense")


@pytest.mark.parametrize(
    ("where", "error", "status", "cause"),
    [
        ("flxgate.cli.check.judge", ZeroDivisionError, 2, "ZeroDivisionError"),
        ("flxgate.reports.html_report.html_report", ZeroDivisionError, 2, "ZeroDivisionError"),
        ("flxgate.cli.check.judge", KeyboardInterrupt, 130, "was stopped"),
    ],
)
def test_a_crash_or_an_interruption_replaces_both(passed, monkeypatch, where, error, status, cause):
    def fail(*_):
        raise error

    monkeypatch.setattr(where, fail)
    assert passed.flxgate("check", "--all", *FILES).status == status
    assert_could_not_run(passed, cause)


def test_one_file_that_cannot_be_written_does_not_leave_the_other_passing(passed):
    assert passed.flxgate("check", "--all", "--junit", "out/junit.xml", "--html", "out").status == 2
    assert suite_of(passed).get("errors") == "1"


def test_a_refused_command_line_overwrites_nothing_else_and_help_nothing_at_all(passed):
    before = passed.files()
    assert passed.flxgate("check", "--html", f"{ROOMS}/Hall.json", "Game.uproject").status == 2
    assert passed.flxgate("check", *FILES, "--help").status == 0
    assert passed.files() == before


def test_junit_names_what_was_judged_and_skips_what_was_not_read(passed):
    properties = {item.get("name"): item.get("value") for item in suite_of(passed).iter("property")}
    assert (properties["project"], properties["judged"]) == ("Game", "the whole working tree")
    assert suite_of(passed).get("skipped") == "0"

    assert passed.flxgate("check", "--since", "HEAD", *FILES).status == 0
    assert suite_of(passed).get("skipped") == suite_of(passed).get("tests") == "1"

    passed.write("Content/Broken.uasset", b"not a package")
    passed.write(".flxgate.yaml", "rules:\n  unreadable: off\n")
    assert passed.flxgate("check", "--all", *FILES).status == 0
    assert [item.get("message") for item in suite_of(passed).iter("skipped")] == ["1 file not read: unreadable."]


@pytest.mark.parametrize(
    ("option", "other"), [("--html", "--junit=out/junit.xml"), ("--junit", "--html=out/report.html")]
)
def test_a_report_is_never_written_over_an_asset(passed, option, other):
    asset = passed.add(texture("/Game/Rock"))
    before = (passed / asset).read_bytes()
    run = passed.flxgate("check", "--all", option, asset, other)
    assert (run.status, (passed / asset).read_bytes()) == (2, before)
    assert "that is an asset" in run.text
    assert "that is an asset" in passed.read(other.partition("=")[2])


@pytest.mark.parametrize("mistake", ["nowhere", "--nonsense"])
def test_a_diff_that_fails_leaves_no_earlier_page(passed, mistake):
    assert passed.flxgate("diff", mistake, "--html", "out/report.html").status == 2
    assert not (passed / "out/report.html").exists()
