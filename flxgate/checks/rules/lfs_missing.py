"""A file whose content Git LFS has not fetched."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.checks.unread_files import unread_files
from flxgate.errors import LfsMissingError
from flxgate.phrases import counted, first_few
from flxgate.project.config import ERROR, WARNING

# A clone without its art has tens of thousands of pointers, and they are no news to whoever made it.
_MOST_BYSTANDERS_NAMED = 1000


def check(evidence: Evidence) -> Iterator[Finding]:
    needs, index = evidence.needs, evidence.index
    bystanders = set() if evidence.wants_every_file else index.absent - needs.direct - needs.wider
    if len(bystanders) <= _MOST_BYSTANDERS_NAMED or index.project.config.mentions(LfsMissingError.rule):
        bystanders = set()
    else:
        first = min(bystanders)
        message = f"Not read: only Git LFS pointers are here for this and {counted(len(bystanders) - 1, 'other files')}"
        yield Finding(first, f"{message}. Run `git lfs fetch`.", subject="many", users=(first,), severity=WARNING)
    for finding in unread_files(evidence, LfsMissingError.rule, without=bystanders):
        if finding.path in needs.direct:
            yield finding._replace(is_new=True)
        elif evidence.wants_every_file:
            yield finding
        elif finding.path not in needs.wider:
            yield finding._replace(severity=WARNING)
    failures = index.failures | evidence.index.unread_on_demand if needs.wider else {}
    never_pushed = {path for path in needs.wider if path in failures and failures[path].mend}
    for path in sorted(never_pushed):
        message = f"This change {needs.cause}, which may break it, but {failures[path].explanation}."
        yield Finding(path, message, is_new=True)
    if paths := sorted(needs.wider - never_pushed):
        message = (
            f"This change {needs.cause}, which may break {counted(len(paths), 'files')} whose content is not here: "
            f'{first_few(paths, 3)}. Run `git lfs fetch --exclude=""` or, with --since, add --fetch-lfs.'
        )
        yield Finding(paths[0], message, subject=needs.cause, is_new=True)


RULE = Rule(
    "lfs-missing",
    ERROR,
    why="Only a Git LFS pointer is here, so the file was not checked. In the index it is a warning if the commit "
    "changes neither the file nor what needs it, and over 1,000 of those are one warning.",
    mend="Run the `git lfs` command in the message.",
    check=check,
    can_be_accepted=False,
)
