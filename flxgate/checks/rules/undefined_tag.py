"""A gameplay tag that the change removes and a file still names."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule, at_node
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    lost = evidence.lost_names
    for use in lost.tag_uses() if lost else ():
        message = f'names the gameplay tag "{use.name}", which is no longer defined'
        advice = " Restore it, redirect it, or choose another."
        if lost and (new := lost.tags[use.name.lower()]):
            advice = (
                " If it was renamed, add this under [/Script/GameplayTags.GameplayTagsSettings] in "
                f"{evidence.index.project.folder}Config/DefaultGameplayTags.ini: "
                f'+GameplayTagRedirects=(OldTagName="{use.name}",NewTagName="{new}")'
            )
        findings = [at_node(evidence, use.source, site, message, use.name.lower()) for site in use.sites]
        for finding in findings or [Finding(use.source, f"It {message}.", use.line, subject=use.name.lower())]:
            yield finding._replace(message=finding.message + advice)


RULE = Rule(
    "undefined-tag",
    ERROR,
    why="The change removes a gameplay tag that an asset or C++ still names, so it never matches.",
    mend="Add the redirect that the message gives, restore the tag, or choose another.",
    check=check,
    is_blamed=True,
)
