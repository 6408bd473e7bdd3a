"""A clean verdict says which rules had no part in it."""

from tests.support.assets import texture

CONFIG = """
rules: {room-level: off, missing-row: off, pin-type: error}
overrides:
  - {paths: ["Content/<b>Old/"], rules: {missing-reference: off, room-level: off}}
  - {paths: [Content/Shop/], rules: {missing-row: error}}
"""
NOTE = (
    "Rules that .flxgate.yaml turns off: room-level; missing-reference for Content/&lt;b&gt;Old/; "
    "missing-row except for Content/Shop/."
)


def test_the_page_and_the_job_summary_name_the_rules_that_are_off_and_the_hook_does_not(
    repository, tmp_path, monkeypatch
):
    repository.write(".flxgate.yaml", CONFIG)
    repository.commit_all()
    repository.git("add", repository.add(texture("/Game/Rock")))
    assert repository.flxgate("check").out == "Checked 1 package: no problems.\n"

    repository.flxgate("check", "--html", tmp_path / "report.html")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    repository.flxgate("check", "--since", "HEAD", "--format", "github")
    for name in ("report.html", "summary.md"):
        text = (tmp_path / name).read_text("utf-8")
        assert "no problems" in text
        assert NOTE in text


def test_nothing_is_said_when_no_rule_is_off(project):
    project.write(".flxgate.yaml", "rules: {pin-type: error}")
    project.add(texture("/Game/Rock"))
    assert project.flxgate("check", "--all").out == "Checked 1 package: no problems.\n"
