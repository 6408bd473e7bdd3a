"""What is found."""

from typing import NamedTuple

from flxgate.errors import Failure


class DroppedWork(NamedTuple):
    """What one side of a merge did to an asset, and the result lacks."""

    path: str
    merge: str
    """Empty for the merge that is being concluded."""
    side: str
    label: str
    authors: list[str]
    summary: str
    changes: str
    failure: Failure | None
    """Set if it cannot be told."""
