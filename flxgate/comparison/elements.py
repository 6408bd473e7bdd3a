"""Names the elements of an array by what they hold."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

_NAMING_MEMBER = re.compile(r"(?:Name|Id|ID|Key|Tag|Class|Type|Attribute)$")
_WORD = re.compile(r'"[^"]+"|/[^\s,()]+|(?!(?:true|false|None)$)[^\W\d][\w.: ]*')
_LONGEST = 60


class ElementNames:
    """For one version of an array. An element is given as its facts, each of them `member = value`."""

    def __init__(self, elements: Iterable[Sequence[str]]) -> None:
        self._counts = Counter(fact for facts in elements for fact in set(facts))

    def of(self, facts: Sequence[str], other_version: Sequence[str]) -> str:
        """A word or an asset that the edit left alone, and that few others hold. Empty if there is none."""
        kept = set(other_version)
        ranked = []
        for place, fact in enumerate(facts):
            member, _, value = fact.partition(" = ")
            if fact in kept and _WORD.fullmatch(value):
                is_telling = value.startswith("/") or _NAMING_MEMBER.search(member)
                ranked.append((self._counts[fact], not is_telling, place, value))
        if not ranked:
            return ""
        value = min(ranked)[-1]
        name = value.rpartition("/")[2] if value.startswith("/") else value
        return name if len(name) <= _LONGEST else f"{name[:_LONGEST]}..."
