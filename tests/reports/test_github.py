"""`--format github` and `--format gitlab`"""

import json
import re
from urllib.parse import unquote

from flxgate.checks.findings import Finding, Report
from flxgate.reports.github import failure_summary, step_summary
from flxgate.reports.gitlab import gitlab_report
from tests.support.assets import door, greeter, room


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
    summary = (tmp_path / "summary.md").read_text("utf-8")
    assert "<li><code>Blueprint BP,100%</code></li><li><code>Room DA</code></li>" in summary
    assert "a&amp;b" in summary
    assert "\n````diff\n" in summary


def test_no_name_can_mention_a_person_or_an_issue():
    name = "</code> @ann #12"
    finding = Finding(name, name, rule="stale-export", severity="error")
    for summary, count in (
        (step_summary(Report([finding], {}, [], [name], [name])), 4),
        (failure_summary(f"{name}\n\n{name}"), 2),
    ):
        assert summary.count("@ann #12") == count
        assert not re.search("@ann|#12", re.sub("<code>.*?</code>", "", summary))


def test_gitlab_is_not_given_old_warnings_to_call_new():
    old, new = (Finding("A.uasset", age, severity="warning", is_new=age == "new") for age in ("old", "new"))
    issues = json.loads(gitlab_report(Report([old, new], {}, [], [], [], lists_old_warnings=False)))
    assert [issue["description"] for issue in issues] == ["new"]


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


def test_gitlabs_fingerprints_are_unique_and_survive_a_shifted_line(project):
    def issues(*doors):
        project.add(room("/Game/DA", Doors=list(doors)))
        project.export()
        return json.loads(project.flxgate("check", "--all", "--format", "gitlab").out)

    bad = door(5, 0, 0, "North")
    before, after = issues(bad, bad), issues(door(0, 0, 0, "East"), bad, bad)
    assert len({issue["fingerprint"] for issue in before}) == 3
    assert {issue["fingerprint"] for issue in before} == {issue["fingerprint"] for issue in after}
    assert (before[0]["check_name"], before[0]["severity"]) == ("door-off-boundary", "major")
    assert before[0]["location"] == {"path": "Intermediate/RoomExport/DA.json", "lines": {"begin": 7}}
