"""File names for exports: unique without regard to case, and legal and short on Windows."""

import hashlib
import re
import unicodedata
from collections import Counter
from typing import NamedTuple

MEMBERS = "MEMBERS.txt"
DETAILS = "DETAILS"
HEADING_WORDS: tuple[str, ...] = ("node", "component", "widget", "function", "macro", "event", "variable", "timeline")
HEADING_WORDS += ("row", "actor", "member", "mapping", "channel", "curve", "notify", "slot", "object")
"""The words that open a part of an export, and so can name a diff's hunk."""

_LONGEST = 56
# With the export folder, this leaves a project 95 of the 260 characters that Windows allows a path.
_LONGEST_PATH = 140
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


def mirrored_paths(claims: list[Claim]) -> list[str]:
    """Each name is a path, and keeps its spelling where that is legal, short enough and not another's but for case."""
    paths = [_legal_path(claim.name) for claim in claims]
    everyone = Counter(map(folded, paths))
    favoured = Counter(folded(path) for path, claim in zip(paths, claims, strict=True) if claim.has_priority)
    return [
        path
        if len(path) <= _LONGEST_PATH and (favoured if claim.has_priority else everyone)[folded(path)] == 1
        else _tagged_path(path, claim.identity)
        for path, claim in zip(paths, claims, strict=True)
    ]


def _legal_path(path: str) -> str:
    """A folder's own name decides its tag, so that its files stay together. `..` must not lead out of the folder."""
    parts = (
        "~up" if part == ".." else part if _is_legal(part, _LONGEST_PATH) else tagged_name(Claim(part, ""))
        for part in path.split("/")
    )
    return _composed("/".join(parts))


def _tagged_path(path: str, identity: str) -> str:
    *folders, file = path.split("/")
    name = tagged_name(Claim(file.rpartition(".")[0] or file, identity))
    while len("/".join([*folders, name])) > _LONGEST_PATH:
        folders.pop()
    return "/".join([*folders, name])


def tagged_name(claim: Claim) -> str:
    digest = hashlib.sha256(f"{claim.identity}\0{claim.name}".encode(errors="replace")).hexdigest()[:6]
    stem = _ILLEGAL.sub("_", _composed(claim.name)[: _LONGEST - 7]).replace(".", "_")
    return f"{stem}~{digest}"


def untagged(name: str) -> str:
    return name.partition("~")[0]


def _composed(name: str) -> str:
    return name if name.isascii() else unicodedata.normalize("NFC", name)


def _is_legal(name: str, longest: int = _LONGEST) -> bool:
    return 0 < len(name) <= longest and not _ILLEGAL.search(name) and not _DEVICE.match(name)
