"""Asks for the verdict on a change in each of the ways that users do."""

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


def paste_advice(project, findings):
    """Adds each finding's lines of config to the file that it names."""
    for finding in findings:
        sentence, *lines = finding["message"].split("\n")
        path = sentence.rpartition(" in ")[2].removesuffix(":")
        earlier = project.read(path) if (project / path).exists() else ""
        project.write(path, "\n".join([earlier, *lines, ""]))
