"""Asks for the verdict on a change in each of the ways that users do."""

import json
from pathlib import Path

SCOPES = ([], ["--all"], ["--since", "HEAD"])


def brief(findings, severity=None):
    return [(finding["rule"], finding["path"]) for finding in findings if severity in (None, finding["severity"])]


def errors_everywhere(project, *, exports=True):
    """Exports and stages the working tree. The hook, --all and --since must agree on its errors."""
    for _ in range(2):  # Adding a namesake can move an export.
        if exports:
            project.flxgate("export")
        project.git("add", "-A")
    hook, *others = (brief(project.index_findings(*scope), "error") for scope in SCOPES)
    assert others == [hook, hook]
    return hook


def places(findings):
    """Each rule with each file that its findings bite in."""
    return sorted({(item["rule"], place["path"]) for item in findings for place in item["places"] or [item]})


def new_errors(findings):
    return places(item for item in findings if item["new"] and item["severity"] == "error")


def paste_advice(project, findings):
    """Adds each finding's lines of config to the file that it names."""
    for finding in findings:
        sentence, *lines = finding["message"].split("\n")
        path = sentence.rpartition(" in ")[2].removesuffix(":")
        earlier = project.read(path) if (project / path).exists() else ""
        project.write(path, "\n".join([earlier, *lines, ""]))


def verdict(project):
    """The rule and severity of each new finding in the working tree, but for those on exports."""
    findings = (item for item in project.findings() if item["new"] and not item["rule"].endswith("-export"))
    return sorted((item["rule"], item["severity"]) for item in findings)


def users_of(project, name):
    """By the name of each file that `uses` lists, how it uses the name."""
    run = project.flxgate("uses", name, "--format", "json")
    assert run.status == 0, run.text
    users = {}
    for use in json.loads(run.out)["uses"]:
        users.setdefault(Path(use["source"]).stem, set()).add(use["how"])
    return users
