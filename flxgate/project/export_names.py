"""File names for exports: unique without regard to case, and legal and short on Windows."""

import hashlib
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

MEMBERS = "MEMBERS.txt"
DETAILS = "DETAILS"
HEADING_WORDS = ("node", "component", "widget", "function", "macro", "event", "variable", "timeline")
"""The words that open a part of an export, and so can name a diff's hunk."""

_LONGEST = 56
_ILLEGAL = re.compile('[<>:"/\\\\|?*~\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(CON|PRN|AUX|NUL|COM[0-9¹²³]|LPT[0-9¹²³]|CONIN\$|CONOUT\$) *(\.|$)", re.IGNORECASE)


class Claim(NamedTuple):
    """A wish for a file or folder of this name."""

    name: str
    identity: str
    """What tells it from others of that name, and stays the same through unrelated edits."""
    has_priority: bool = True


def folded(name: str) -> str:
    return name.lower() if name.isascii() else unicodedata.normalize("NFC", name).upper().casefold()


def file_names(claims: list[Claim], reserved: str = "") -> list[str]:
    """A name keeps its spelling if it is alone or alone has priority. The others get a digest."""
    everyone = Counter(folded(claim.name) for claim in claims)
    favoured = Counter(folded(claim.name) for claim in claims if claim.has_priority)
    names = []
    taken = set()
    for claim in claims:
        key = folded(claim.name)
        is_alone = (favoured if claim.has_priority else everyone)[key] == 1 and key != folded(reserved)
        name = _composed(claim.name) if is_alone and _is_legal(claim.name) else tagged_name(claim)
        while folded(name) in taken:
            name = tagged_name(Claim(claim.name, name))
        taken.add(folded(name))
        names.append(name)
    return names


def tagged_name(claim: Claim) -> str:
    digest = hashlib.sha256(f"{claim.identity}\0{claim.name}".encode(errors="replace")).hexdigest()[:6]
    stem = _ILLEGAL.sub("_", _composed(claim.name)[: _LONGEST - 7]).replace(".", "_")
    return f"{stem}~{digest}"


def untagged(name: str) -> str:
    return name.partition("~")[0]


def _composed(name: str) -> str:
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def _is_legal(name: str) -> bool:
    return 0 < len(name) <= _LONGEST and not _ILLEGAL.search(name) and not _DEVICE.match(name)
