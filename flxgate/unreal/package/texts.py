"""Localisable texts, read as their source wording so that the editor's language does not matter."""

import struct

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.package.record import Record
from flxgate.unreal.package.versions import (
    EDITOR_AddedAlwaysSignNumberFormattingOption,
    EDITOR_CultureInvariantTextSerializationKeyStability,
    FORTNITE_AddDevNotesToFText,
    UE5_RELEASE_TextFormatArgumentData64bitSupport,
)
from flxgate.unreal.text_format import format_text, table_entry

# How a text was made: the engine's ETextHistoryType.
_NO_HISTORY, _BASE = 0xFF, 0
_NAMED_FORMAT, _ORDERED_FORMAT, _ARGUMENT_FORMAT = 1, 2, 3
_AS_NUMBER, _AS_PERCENT, _AS_CURRENCY = 4, 5, 6
_AS_DATE, _AS_TIME, _AS_DATE_TIME = 7, 8, 9
_TRANSFORM, _STRING_TABLE_ENTRY = 10, 11

_TICKS = struct.Struct("<q")
_TEXT_ARGUMENT = 4
_NUMBER_ARGUMENTS = {kind: struct.Struct(f"<{code}") for kind, code in {0: "q", 1: "Q", 2: "f", 3: "d", 5: "B"}.items()}


def read_text(record: Record, depth: int = 0, *, names_are_strings: bool = False) -> str:
    history = record.data[record.position + 4]  # after the flags
    record.position += 5
    if history == _NO_HISTORY:
        may_have_string = record.versions.editor >= EDITOR_CultureInvariantTextSerializationKeyStability
        return record.string() if may_have_string and record.bool32() else ""
    if history == _BASE:
        record.skip_string()  # namespace
        record.skip_string()  # key
        source = record.string()
        if record.versions.fortnite >= FORTNITE_AddDevNotesToFText:
            record.skip_string()  # notes for translators
        return source
    limits.check_nesting(depth, "texts")
    return _BuiltText(record, depth + 1, names_are_strings).read(history)


class _BuiltText:
    """A text that was made from other values."""

    def __init__(self, record: Record, depth: int, names_are_strings: bool) -> None:
        self.record = record
        self.depth = depth
        self.names_are_strings = names_are_strings

    def read(self, history: int) -> str:
        record = self.record
        if history in (_NAMED_FORMAT, _ORDERED_FORMAT, _ARGUMENT_FORMAT):
            return self._formatted(history)
        if history in (_AS_NUMBER, _AS_PERCENT, _AS_CURRENCY):
            return self._number(history)
        if history in (_AS_DATE, _AS_TIME, _AS_DATE_TIME):
            (ticks,) = record.unpack(_TICKS)
            record.take(2 if history == _AS_DATE_TIME else 1)  # styles
            record.skip_string()  # time zone
            record.skip_string()  # culture
            return str(ticks)
        if history == _TRANSFORM:
            text = self._text()
            return text.upper() if record.u8() else text.lower()
        if history == _STRING_TABLE_ENTRY:
            return table_entry(record.string() if self.names_are_strings else record.name(), record.string())
        raise ReadError(f"a text is of the unknown kind {history}")

    def _text(self) -> str:
        return read_text(self.record, self.depth, names_are_strings=self.names_are_strings)

    def _formatted(self, history: int) -> str:
        pattern = self._text()
        has_short_integers = (
            history == _ARGUMENT_FORMAT
            and self.record.versions.ue5_release < UE5_RELEASE_TextFormatArgumentData64bitSupport
        )
        arguments = {}
        for position in range(self.record.count()):
            key = str(position) if history == _ORDERED_FORMAT else self.record.string()
            arguments[key] = self._argument(has_short_integers)
        return format_text(pattern, arguments)

    def _argument(self, has_short_integers: bool = False) -> str:
        kind = self.record.u8()
        if kind == _TEXT_ARGUMENT:
            return self._text()
        if kind == 0 and has_short_integers:
            return str(self.record.i32())
        if kind not in _NUMBER_ARGUMENTS:
            raise ReadError(f"a text has an argument of the unknown kind {kind}")
        return str(self.record.unpack(_NUMBER_ARGUMENTS[kind])[0])

    def _number(self, history: int) -> str:
        record = self.record
        if history == _AS_CURRENCY:
            record.skip_string()  # currency
        number = self._argument()
        if record.bool32():
            options_size = 21 + 4 * (record.versions.editor >= EDITOR_AddedAlwaysSignNumberFormattingOption)
            record.take(options_size)
        record.skip_string()  # culture
        return number
