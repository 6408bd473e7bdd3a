"""The manual says what the product does."""

import json
import os
import re

import pytest

from flxgate.checks.registry import RULES
from flxgate.cli.parser import build_parser
from flxgate.project.config import Settings
from flxgate.project.config_file import parse_config
from flxgate.project.policy import FACTS, PRESETS, preset_text
from tests.support.assets import data_asset, greeter
from tests.support.project import CHECKOUT, FLXGATE, Project, copy_writable, run_process

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


def text_of(path):
    return (CHECKOUT / path).read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(path), re.DOTALL)


def test_the_example_passes_until_the_readmes_edit_and_then_prints_what_it_shows(tmp_path):
    copy_writable(CHECKOUT / "examples", tmp_path / "examples")
    clone = Project(tmp_path)
    clone.git("init")
    assert clone.flxgate("-C", "examples", "check", "--all").status == 0
    renamed, graph, report = blocks("README.md", "text")
    clone.commit_all()
    clone.edit("examples/Source/Crypt/CryptRoomData.h", "UCryptRoomData", "UVaultRoomData")
    assert clone.flxgate("-C", "examples", "check", "--all").out.startswith(renamed)
    clone.git("checkout", ".")
    assert clone.read("examples/Saved/BlueprintExports/BP_Torch/EventGraph.txt").startswith(graph)
    clone.edit("examples/Content/Rooms/DA_GreatHall.t3d", "X=4", "X=3")
    assert clone.flxgate("-C", "examples", "check", "--all") == (1, report, "")


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[1] in text_of(".ci/run")


def test_the_rules_page_is_the_catalogue():
    rows = [line for line in text_of("docs/rules.md").splitlines() if line.startswith("| `")]
    assert rows == [f"| `{rule.name}` | {rule.usual_severity} | {rule.why} | {rule.mend} |" for rule in RULES.values()]


def test_every_command_and_option_is_documented():
    commands = build_parser()._subparsers._group_actions[0].choices
    options = {option for parser in commands.values() for option in re.findall(r"--[\w-]+", parser.format_usage())}
    for word in (*(f"flxgate {name}" for name in commands), *options):
        assert word in text_of("docs/commands.md")


def test_the_configs_schema_agrees_with_its_parser(tmp_path):
    schema = json.loads(text_of("schemas/config.schema.json"))
    assert list(schema["$defs"]["severities"]["properties"]) == list(RULES)
    assert tuple(schema["$defs"]["policy"]["properties"]["max"]["properties"]) == FACTS
    pages = ("commands", "blender", "compiling", "policies", "perforce", "asset-exports")
    examples = [*(text for page in pages for text in blocks(f"docs/{page}.md", "yaml")), *map(preset_text, PRESETS)]
    assert all(parse_config(text, RULES) != Settings() for text in examples)
    files = [Project(tmp_path).write(f"{number}.yaml", text) for number, text in enumerate(examples)]
    check = ["check-jsonschema", "--schemafile", CHECKOUT / "schemas/config.schema.json"]
    assert run_process([*check, *files], tmp_path).status == 0
    misspelt = Project(tmp_path).write("misspelt.yaml", "policies: [{id: a, why: b, max: {tris: 5}}]")
    assert run_process([*check, misspelt], tmp_path).status == 1


def test_the_ci_examples_are_valid(tmp_path):
    hooks, gitlab = blocks("docs/hooks-and-ci.md", "yaml")
    for text, command in (
        (hooks, ["pre-commit", "validate-config"]),
        (gitlab, ["check-jsonschema", "--builtin-schema", "vendor.gitlab-ci"]),
    ):
        run = run_process([*command, Project(tmp_path).write("example.yaml", text)], tmp_path)
        assert run.status == 0, run.text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings]


def test_the_contributors_rule_and_kind_each_need_one_file_and_one_line(project, tmp_path):
    copy = Project(tmp_path / "copy")
    for folder in ("flxgate", "schemas"):
        copy_writable(CHECKOUT / folder, copy / folder)
    rule, kind = blocks("docs/contributing.md", "python")
    copy.write("flxgate/checks/rules/print_left_in.py", rule)
    copy.edit("flxgate/checks/registry.py", '    "stale_dump",\n', '    "stale_dump",\n    "print_left_in",\n')
    copy.write("flxgate/kinds/sound.py", kind)
    copy.edit("flxgate/kinds/registry.py", "KINDS = (", "from flxgate.kinds import sound\nKINDS = (sound.KIND,")
    project.add(greeter())
    sound = project.add(data_asset("/Game/Bell", "/Script/Engine.SoundWave", Duration=2.5))

    def output(*arguments):
        return run_process([*FLXGATE, *arguments], project.root, env=os.environ | {"PYTHONPATH": str(copy.root)}).text

    assert "EventGraph.txt:5: warning [print-left-in]" in output("check", "--all")
    assert output("show", sound) == "sound, 2.5 s\n"
