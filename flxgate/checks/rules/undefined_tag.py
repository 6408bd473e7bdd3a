"""A gameplay tag that the change removes and a file still names."""

from collections.abc import Iterator

from flxgate.checks.causes import at_each_place
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import Advice
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR
from flxgate.unreal.symbols import Sort

_SECTION = "[/Script/GameplayTags.GameplayTagsSettings]"


def check(evidence: Evidence) -> Iterator[Finding]:
    for item in evidence.audit.breaks:
        if item.reference.sort is Sort.TAG and item.earlier and item.before:
            tag = item.reference.name
            advice = Advice("Restore it, redirect it, or choose another.")
            if new := item.earlier.renamed_tags.get(item.before.name):
                file = f"{evidence.index.project.folder}Config/DefaultGameplayTags.ini"
                line = f'+GameplayTagRedirects=(OldTagName="{item.before.name}",NewTagName="{new}")'
                advice = Advice(f"If it was renamed, add this in {file}:", (_SECTION, line))
            what = f'the gameplay tag "{tag}"'
            yield from at_each_place(evidence, item, what, "which is no longer defined", advice, tag.lower())


RULE = Rule(
    "undefined-tag",
    ERROR,
    why="The change removes a gameplay tag that an asset or C++ still names, so it never matches.",
    mend="Add the redirect that the message gives, restore the tag, or choose another.",
    check=check,
    is_blamed=True,
)
