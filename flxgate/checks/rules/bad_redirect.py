"""A core redirect that leads to nothing, contradicts another, or needs a second hop."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.evidence.dead_ends import dead_end
from flxgate.evidence.evidence import Evidence
from flxgate.project.config import ERROR, WARNING
from flxgate.unreal.redirects import Redirect


def check(evidence: Evidence) -> Iterator[Finding]:
    firsts: dict[tuple[object, ...], Redirect] = {}
    for redirect in evidence.index.settings.redirects.all:
        if evidence.index.project.excludes(redirect.file):
            continue
        old = str(redirect.old)
        key = redirect.subject, old.lower(), redirect.is_open_before, redirect.is_open_after, redirect.is_instance_only
        first = firsts.setdefault(key, redirect) if any(redirect.new) else redirect
        if _target(first) != _target(redirect):
            message = (
                f"{old} is redirected to {redirect.new} here, but to {first.new} at {first.file}:{first.line}. "
                "The editor keeps only the first. Delete one."
            )
            yield Finding(redirect.file, message, redirect.line, subject=f"{old} {redirect.new}".lower())
        elif end := dead_end(redirect, evidence):
            if end.further:
                mend = f"which is itself redirected, and the editor takes only one hop. Lead it to {end.further}"
            elif end.is_certain:
                mend = f"which does not exist. {f'Lead it to {end.like}' if end.like else 'Correct it, or delete it'}"
            else:
                mend = "which no header here declares. Correct it, unless that member is the engine's"
            yield Finding(
                redirect.file,
                f"{old} is redirected to {end.name}, {mend}.",
                redirect.line,
                subject=f"{old} {end.name}".lower(),
                severity="" if end.is_certain else WARNING,
            )


def _target(redirect: Redirect) -> str:
    return str(redirect.apply(redirect.old)).lower()


RULE = Rule(
    "bad-redirect",
    ERROR,
    why="A core redirect leads to nothing, contradicts another, or needs a second hop, so it mends nothing.",
    mend="Lead it straight to a name that exists, or delete it.",
    check=check,
    is_blamed=True,
)
