"""A core redirect that contradicts another, or that mends nothing."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding
from flxgate.checks.redirect_advice import failed_redirect
from flxgate.checks.rule import Rule
from flxgate.grouping import grouped
from flxgate.names.audit import Audit
from flxgate.names.renames import is_misspelling
from flxgate.names.resolution import Gap, State, Why
from flxgate.names.resolver import SUBJECTS, Resolver
from flxgate.phrases import first_few
from flxgate.project.config import ERROR, WARNING
from flxgate.unreal.paths import is_native, object_name
from flxgate.unreal.redirects import Name, Redirect, Subject
from flxgate.unreal.symbols import How, Reference, Sort

_SORTS = {subject: sort for sort, subject in reversed(SUBJECTS.items())}


def check(evidence: Evidence) -> Iterator[Finding]:
    yield from _contradictions(evidence)
    # Real projects hold hundreds that lead nowhere and that nothing needs, so only the change that makes one is told.
    audit, bases = evidence.audit, evidence.audit.bases
    if not (bases and all(item.takes_away for item in bases)):
        return
    needed = {failed_redirect(item, audit.resolver) for item in audit.breaks}
    for line, users in grouped(_led_out_of_sight(audit)).items():
        if line not in needed and not evidence.index.project.excludes(line.file):
            needed.add(line)
            message = (
                f"{line.old} is redirected to {line.new.object}, which no header here declares. "
                f"Unless the engine does, this breaks {first_few(sorted(set(users)), 3)}."
            )
            yield _warning(line, message)
    known = {line.meaning for base in bases for line in base.before.redirects.written if _fault(line, base.before)}
    for line in audit.resolver.redirects.written:
        if line in needed or line.meaning in known or evidence.index.project.excludes(line.file):
            continue
        if fault := _fault(line, audit.resolver):
            yield _warning(line, f"{fault}. Nothing is known to need it.")


def _warning(line: Redirect, message: str) -> Finding:
    return Finding(line.file, message, line.line, subject=str(line.old).lower(), severity=WARNING, is_new=True)


def _led_out_of_sight(audit: Audit) -> Iterator[tuple[Redirect, str]]:
    """Each with a file whose use it takes from a member here to one that only the engine could have."""
    for source, reference, now in audit.resolved:
        is_unseen = not now.file and Gap(Why.REDIRECTED, now.name) in now.gaps
        if now.redirect and is_unseen and any(base.resolve_then(reference, source).file for base in audit.bases):
            yield now.redirect, source


def _contradictions(evidence: Evidence) -> Iterator[Finding]:
    firsts: dict[tuple[object, ...], Redirect] = {}
    for line in evidence.audit.resolver.redirects.all:
        old = str(line.old)
        key = line.subject, old.lower(), line.is_open_before, line.is_open_after, line.is_instance_only
        first = firsts.setdefault(key, line) if any(line.new) else line
        agrees = str(first.apply(first.old)).lower() == str(line.apply(line.old)).lower()
        if not (agrees or evidence.index.project.excludes(line.file)):
            message = (
                f"{old} is redirected to {line.new} here, but to {first.new} at {first.file}:{first.line}. "
                "The editor logs an error, and keeps only the first. Delete one."
            )
            yield Finding(line.file, message, line.line, subject=f"{old} {line.new}".lower())


def _fault(line: Redirect, resolver: Resolver) -> str:
    if line.ignored_as:
        return f"The editor ignores the redirect of {line.old}, as {line.ignored_as}"
    for reference in _targets(line, resolver):
        found = resolver.resolve(reference, "")
        start = f"{line.old} is redirected to {reference.name}"
        further = found.redirect if found.redirect != line else None
        if further and (
            found.name.lower() != reference.name.lower() or further.new.outer not in ("", further.old.outer)
        ):
            end = further.apply(further.old)
            return f"{start}, which is itself redirected, and the editor takes only one hop. Lead it to {end}"
        members = (member.name for item in found.chain.types for member in item.type.members if not found.file)
        if like := next(
            (name for name in members if is_misspelling(name, reference.name) and name != line.old.object), ""
        ):
            return f"{start}, which no header here declares. Lead it to {like}"
        if found.state is State.MISSING:
            return f"{start}, which does not exist. Correct it, or delete it"
    return ""


def _targets(line: Redirect, resolver: Resolver) -> Iterator[Reference]:
    if line.is_removed or line.is_wildcard:
        return
    target = resolver.redirects.follow(line.old, [line.subject]) or line.old
    if "__DelegateSignature" in str(target):
        return
    if target.package and not is_native(target.package) and not target.outer:
        yield Reference(Sort.PACKAGE, How.IMPORT, target.package)
    elif line.subject in (Subject.PROPERTY, Subject.FUNCTION):
        # A longer outer is a function, whose parameter this renames.
        if target.outer and "." not in target.outer:
            yield Reference(_SORTS[line.subject], How.READ, target.object, str(Name(target.package, "", target.outer)))
    elif target.object and not target.outer:
        if any(line.new):
            yield Reference(_SORTS.get(line.subject, Sort.TYPE), How.IMPORT, str(target))
        entries = (object_name(new) for _, new in line.value_changes if not new.upper().endswith("MAX"))
        yield from (Reference(Sort.ENTRY, How.PICK, name, str(target)) for name in entries)


RULE = Rule(
    "bad-redirect",
    ERROR,
    why="A core redirect contradicts another. It is a warning, once, if one that nothing needs is ignored, leads "
    "nowhere or needs a second hop.",
    mend="Lead it straight to a name that exists, or delete it.",
    check=check,
    is_blamed=True,
)
