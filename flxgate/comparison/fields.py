"""Compares two lists of fields, seeing through the indices of arrays."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from flxgate import limits
from flxgate.comparison.alignment import align
from flxgate.comparison.elements import ElementNames
from flxgate.text.items import Field
from flxgate.text.undecoded import PartlyDecoded, mean_the_same
from flxgate.unreal.model import Opaque
from flxgate.unreal.opaque import opaque_text, short_hash

_ELEMENT = re.compile(r"([^\[]*)\[(\d{1,20})\](.*)", re.DOTALL)
_STRING_OR_PATH = re.compile(r'("(?:[^"\\]|\\.)*+")|(?<![\w/])/\w++/[^\s,()\[\]<>]++')
_LONGEST_SUMMARY = 300

_Values = dict[str, str]


class FieldChange(NamedTuple):
    """A field that differs. A side that does not have it is None."""

    name: str
    old: str | None
    new: str | None
    label: str = ""
    """For a field of an array's element, its name with what that element holds in place of the index."""


def compare_fields(old: Iterable[Field], new: Iterable[Field]) -> Iterator[tuple[str, str | None, str | None]]:
    return ((change.name, change.old, change.new) for change in labelled_changes(old, new))


def labelled_changes(old: Iterable[Field], new: Iterable[Field]) -> Iterator[FieldChange]:
    before, after = ({field.name: field.value for field in fields} for fields in (old, new))
    earlier = [value for text in before.values() for value in _undecoded(text)]
    return _compare(
        "",
        {name: _with_hashes(text) for name, text in before.items()},
        {name: _with_hashes(text, _undecoded(before.get(name)), earlier) for name, text in after.items()},
    )


def _undecoded(text: str | None) -> Sequence[Opaque]:
    return text.values if isinstance(text, PartlyDecoded) else ()


def _with_hashes(text: str, likeliest: Sequence[Opaque] = (), earlier: Sequence[Opaque] = ()) -> str:
    """An undecoded value takes the hash of an earlier one that means the same, so only an edit changes the text."""
    written, rest = "", text
    for value in _undecoded(text):
        if same := next((other for other in chain(likeliest, earlier) if mean_the_same(other, value)), None):
            shown = same
        elif opaque_text(value) in map(opaque_text, earlier):  # The same bytes now name something else.
            shown = value._replace(digest=short_hash(value.raw + repr(value.tables()).encode()))
        else:
            shown = value
        start, _, rest = rest.partition(opaque_text(value))
        written += start + opaque_text(shown)
    return written + rest


def folded(value: str) -> str:
    """With its object paths in lower case. Unreal ignores their case, and a save may spell one anew."""
    return _STRING_OR_PATH.sub(lambda match: match[1] or match[0].lower(), value) if "/" in value else value


def differs(old: str | None, new: str | None) -> bool:
    return old != new and (old is None or new is None or folded(old) != folded(new))


def summary(facts: Iterable[str], longest: int = _LONGEST_SUMMARY) -> str:
    """The first of some facts, on one line."""
    text = ""
    for fact in facts:
        if len(text) > longest:
            return f"{text}, ..."
        text += f", {fact}" if text else fact
    return text


def _compare(prefix: str, old: _Values, new: _Values) -> Iterator[FieldChange]:
    if old == new:
        return
    (old_plain, old_arrays), (new_plain, new_arrays) = _split(old), _split(new)
    for name in dict.fromkeys([*new_plain, *old_plain]):
        if differs(old_plain.get(name), new_plain.get(name)):
            yield FieldChange(prefix + name, old_plain.get(name), new_plain.get(name))
    for name in dict.fromkeys([*new_arrays, *old_arrays]):
        before, after = (list(arrays.get(name, {}).items()) for arrays in (old_arrays, new_arrays))
        old_facts, new_facts = ([_facts(values) for _, values in side] for side in (before, after))
        pairs, is_reordered = align(old_facts, new_facts)
        names = ElementNames(new_facts if pairs else ())
        for first, second in pairs:
            if first is not None and second is not None:
                # The lower of the two, so that swapping the sides gives the same name.
                place = min(before[first][0], after[second][0])
                start = f"{prefix}{name}[{place}]"
                held = names.of(new_facts[second], old_facts[first])
                for change in _compare(start, before[first][1], after[second][1]):
                    rest = (change.label or change.name).removeprefix(start)
                    yield change._replace(label=f"{prefix}{name}[{held}]{rest}") if held else change
            elif first is not None:
                yield FieldChange(f"{prefix}{name}[{before[first][0]}]", summary(_facts(before[first][1])), None)
            elif second is not None:
                yield FieldChange(f"{prefix}{name}[{after[second][0]}]", None, summary(_facts(after[second][1])))
        if is_reordered:
            old_order, new_order = (summary(f"({summary(_facts(v))})" for _, v in side) for side in (before, after))
            yield FieldChange(f"the order of {prefix}{name}", old_order, new_order)
        elif not pairs and [place for place, _ in before] != [place for place, _ in after]:
            # An array that stores only some of its elements, in which an index is a name.
            old_places, new_places = (", ".join(str(place) for place, _ in side) for side in (before, after))
            yield FieldChange(f"the indices of {prefix}{name}", old_places, new_places)


def _split(values: _Values) -> tuple[_Values, dict[str, dict[int, _Values]]]:
    """The fields that are in no array, and those of each element of each array."""
    plain: _Values = {}
    arrays: dict[str, dict[int, _Values]] = {}
    for name, value in values.items():
        if (match := _ELEMENT.fullmatch(name)) and name.count("[") <= limits.NESTING:
            arrays.setdefault(match[1], {}).setdefault(int(match[2]), {})[match[3]] = value
        else:
            plain[name] = value
    return plain, arrays


def _facts(values: _Values) -> tuple[str, ...]:
    return tuple(f"{name.removeprefix('.')} = {value}" if name else value for name, value in values.items())
