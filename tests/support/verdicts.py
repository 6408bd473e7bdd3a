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
