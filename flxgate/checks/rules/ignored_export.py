"""Exports that git ignores. There is one finding for each folder, since one line of `.gitignore` is the cause."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR


def check(evidence: Evidence) -> Iterator[Finding]:
    for folder in evidence.inventory.folders:
        if paths := sorted(filter(folder.holds, evidence.ignored_exports)):
            others = f" and {len(paths) - 1} more" if len(paths) > 1 else ""
            message = (
                f"Git ignores this export{others}, so no commit would hold {'them' if others else 'it'}. "
                "Run `flxgate init`, which adds the lines that .gitignore needs."
            )
            source = next((export.source for export in folder.exports if export.path == paths[0]), "")
            yield Finding(paths[0], message, source=source, parts=parts_named(*paths))


RULE = Rule(
    "ignored-export",
    ERROR,
    why="Git ignores an export, so it would never be committed. Unreal's stock .gitignore does this.",
    mend="Run `flxgate init`.",
    check=check,
    can_be_accepted=False,
)
