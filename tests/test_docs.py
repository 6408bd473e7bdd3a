"""The manual says what the product does."""

import re

import pytest

from flxgate.cli.main import build_parser
from flxgate.project.config_file import parse_config
from flxgate.rules import RULES
from tests.support.project import CHECKOUT, Project, copy_writable, run_process

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def text_of(path):
    return (CHECKOUT / path).read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(path), re.DOTALL)


def test_the_example_passes_until_the_readmes_edit_and_then_prints_what_it_shows(tmp_path):
    copy_writable(CHECKOUT / "examples", tmp_path / "examples")
    clone = Project(tmp_path)
    clone.git("init")
    assert clone.flxgate("-C", "examples", "check", "--all").status == 0
    graph, report = blocks("README.md", "text")
    assert clone.read("examples/Saved/BlueprintExports/BP_Torch/EventGraph.txt").startswith(graph)
    clone.edit("examples/Content/Rooms/DA_GreatHall.t3d", "X=4", "X=3")
    assert clone.flxgate("-C", "examples", "check", "--all") == (1, report, "")


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[1] in text_of(".ci/run")


def test_the_rules_page_is_the_catalogue():
    rows = [line for line in text_of("docs/rules.md").splitlines() if line.startswith("| `")]
    assert rows == [f"| `{name}` | {' | '.join(rule)} |" for name, rule in RULES.items()]


def test_every_command_and_option_is_documented():
    commands = build_parser()._subparsers._group_actions[0].choices
    options = {option for parser in commands.values() for option in re.findall(r"--[\w-]+", parser.format_usage())}
    for word in (*(f"flxgate {name}" for name in commands), *options):
        assert word in text_of("docs/commands.md")


def test_the_config_and_ci_examples_are_valid(tmp_path):
    for page in ("docs/commands.md", "docs/blender.md"):
        assert parse_config(*blocks(page, "yaml"))
    hooks, gitlab = blocks("docs/hooks-and-ci.md", "yaml")
    for text, command in (
        (hooks, ["pre-commit", "validate-config"]),
        (gitlab, ["check-jsonschema", "--builtin-schema", "vendor.gitlab-ci"]),
    ):
        run = run_process([*command, Project(tmp_path).write("example.yaml", text)], tmp_path)
        assert run.status == 0, run.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?([^)]*)\)", text_of(page)):
        assert (page.parent / path).exists()
        headings = re.findall(r"^#+ (.*)", text_of(page.parent / path), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings]
