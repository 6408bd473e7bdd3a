"""A file whose content Git LFS has not fetched."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.checks.unread_files import unread_files
from flxgate.errors import LfsMissingError
from flxgate.evidence.evidence import Evidence
from flxgate.phrases import counted, first_few
from flxgate.project.config import ERROR, WARNING


def check(evidence: Evidence) -> Iterator[Finding]:
    needs = evidence.needs
    for finding in unread_files(evidence, LfsMissingError.rule):
        if finding.path in needs.direct:
            yield finding._replace(is_new=True)
        elif evidence.wants_every_file:
            yield finding
        elif finding.path not in needs.wider:
            yield finding._replace(severity=WARNING)
    if needs.wider:
        paths = sorted(needs.wider)
        message = (
            f"This change {needs.cause}, which may break {counted(len(paths), 'files')} whose content is not here: "
            f'{first_few(paths, 3)}. Run `git lfs fetch --exclude=""` or, with --since, add --fetch-lfs.'
        )
        yield Finding(paths[0], message, subject=needs.cause, is_new=True)


RULE = Rule(
    "lfs-missing",
    ERROR,
    why="Only a Git LFS pointer is here, so the file was not checked. In the index it is a warning if the commit "
    "changes neither the file nor what needs it.",
    mend="Run the `git lfs fetch` command in the message.",
    check=check,
    can_be_accepted=False,
)
