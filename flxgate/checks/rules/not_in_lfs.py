"""A package that git's attributes send to LFS, and that the commit holds raw."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place
from flxgate.checks.rule import Rule
from flxgate.project.config import ERROR

_STATE = "is committed whole, though .gitattributes sends it to Git LFS, so every teammate's clone shows it as changed"
_MEND = "Install Git LFS, and run `git lfs install` and `git add --renormalize .`."


def check(evidence: Evidence) -> Iterator[Finding]:
    for path, is_new in evidence.raw_packages.items():
        cause = Cause("not in LFS", f"Each of these packages {_STATE}. {_MEND}", (Place(path, None, "is not in LFS"),))
        yield Finding(path, f"It {_STATE}. {_MEND}", cause=cause, is_new=is_new, is_old=not is_new)


RULE = Rule(
    "not-in-lfs",
    ERROR,
    why="Git's attributes send a package to LFS, and the commit holds it raw, as happens without Git LFS installed.",
    mend="Run `git lfs install`, then `git add --renormalize .`.",
    check=check,
    is_blamed=True,
)
