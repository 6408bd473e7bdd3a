"""Reads what a header reflects.

Like Unreal's own header tool, it finds each reflection macro, parses the one declaration that follows, and passes
over all other code. If one of those declarations does not parse, the whole header is not read.
"""

import re
from dataclasses import dataclass, field

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.cpp import functions, grammar
from flxgate.unreal.cpp.preprocessor import blanked, preprocess
from flxgate.unreal.cpp.types import stored_name, value_type
from flxgate.unreal.symbols import Member, Sort, Type

_MACROS = r"U(?:CLASS|INTERFACE|STRUCT|ENUM|PROPERTY|FUNCTION)|DECLARE_DYNAMIC_(?>\w*DELEGATE)\w*+"
_REFLECTED = re.compile(rf"\b(?:{_MACROS})\b")
_LANDMARK = re.compile(
    rf"[{{}}]|\b(?:(?P<macro>{_MACROS})\s*+\("
    r"|class\s++(?:\w++\s*+\([^()]*+\)\s*+|\w++\s++){0,3}?(?P<interface>I\w++)\s*+(?:final\s*+)?(?=[:{])"
    r"|(?P<override>\w++)\s*+\([^(){};]*+\)\s*+(?:const\s++)?(?:final\s++)?override\b)"
)
_ANNOTATION = re.compile(r"\b(?:UMETA|UPARAM|UE_\w++|DEPRECATED|alignas|\w\w\w?_ALIGN)\s*+\(")
_NAMESPACE = re.compile(r"\s*+namespace\s++(\w++)\s*+\{")
_SPECIFIER = re.compile(r'(\w++)(?:\s*+=\s*+(?!\()("[^"]*+"|[^,()]*+))?')
_SEMICOLON = re.compile(r"\s*+;")
_BRACKET = re.compile(r"[()]")
_CONST = re.compile(r"\s*+const\b")
_BIT_FIELD = re.compile(r":\s*+1\s*+\Z")
_TYPE_SORTS = {"UCLASS": Sort.CLASS, "UINTERFACE": Sort.INTERFACE, "USTRUCT": Sort.STRUCT}
# The editor asks only whether these are there, so `BindWidget=false` binds.
_NEVER_FALSE = ("bindwidget", "optionalwidget")
_DEPRECATED = "_DEPRECATED"
_MEND = "If it compiles, please report this"


def read_header(text: str) -> list[Type]:
    return _HeaderReader(text).read() if _REFLECTED.search(text) else []


@dataclass
class _Body:
    """A type whose members are still being read."""

    head: Type
    members: list[Member] = field(default_factory=list)


class _HeaderReader:
    def __init__(self, text: str) -> None:
        self._code = preprocess(text)
        shape = self._code.without_directives()
        # Both arms of an #if may open the same brace, so the later ones count only where they reflect something.
        alternatives = (branch for branch in self._code.branches if branch.is_alternative)
        self._shape = blanked(
            shape, [item for item in alternatives if not _REFLECTED.search(shape, item.start, item.end)]
        )
        self._bodies: list[_Body] = []
        self._interfaces: dict[str, _Body] = {}
        self._scopes: list[_Body | None] = []
        """For each brace that is open, the reflected type that it belongs to."""

    def read(self) -> list[Type]:
        place = 0
        while match := _LANDMARK.search(self._shape, place):
            place = match.end()
            if match["macro"]:
                place = self._read_macro(match)
            elif match["interface"] in self._interfaces:
                place = self._read_interface(match)
            elif match["override"] and self._scopes and (body := self._scopes[-1]):
                name = match["override"].removesuffix("_Implementation")
                body.members.append(Member(Sort.FUNCTION, name, is_override=True))
            elif match[0] == "{":
                self._scopes.append(None)
            elif match[0] == "}":
                if not self._scopes:
                    raise self._error("a `}` closes nothing", match.start())
                self._scopes.pop()
        if self._scopes:
            raise self._error("a `{` is never closed", len(self._shape.rstrip()))
        for name, body in self._interfaces.items():
            raise ReadError(f"the class {name} does not follow its UINTERFACE", body.head.line, mend=_MEND)
        return [body.head._replace(members=tuple(body.members)) for body in self._bodies]

    def _read_macro(self, match: re.Match[str]) -> int:
        """Each of these methods gives the place from which to read on."""
        macro, start = match["macro"], self._after_brackets(match.end())
        if macro.startswith("DECLARE_"):
            name, parameters = functions.read_delegate(macro, self._shape[match.end() : start - 1])
            line = self._code.line(match.start())
            self._bodies.append(_Body(Type(Sort.DELEGATE, name[1:], line, parameters=parameters)))
            return start
        values = self._specifiers(match.end(), start - 1)
        specifiers = tuple(key for key in values if values[key].lower() != "false" or key.startswith(_NEVER_FALSE))
        if stray := _SEMICOLON.match(self._shape, start):
            start = stray.end()
        line, condition = self._line(start), self._condition(start)
        if macro == "UENUM":
            return self._read_enum(start, Type(Sort.ENUM, "", line, specifiers=specifiers, condition=condition))
        if macro in _TYPE_SORTS:
            name, parents, end = self._head(start)
            head = Type(_TYPE_SORTS[macro], name, line, parents, specifiers=specifiers, condition=condition)
            self._bodies.append(_Body(head))
            self._scopes.append(self._bodies[-1])
            if head.sort is Sort.INTERFACE:
                self._interfaces[f"I{name}"] = self._bodies[-1]
            return end
        body = self._scopes[-1] if self._scopes else None
        if body is None:
            return start  # Outside a reflected type, the macro does nothing.
        member = Member(Sort.PROPERTY, "", line, specifiers=specifiers, condition=condition)
        if macro == "UPROPERTY":
            return self._read_property(body, start, member)
        return self._read_function(body, start, member, values)

    def _read_interface(self, match: re.Match[str]) -> int:
        """An interface is reflected as UName, and has its functions in a second class, IName."""
        body = self._interfaces.pop(match["interface"])
        _, parents, end = self._head(match.start())
        body.head = body.head._replace(parents=tuple(dict.fromkeys(body.head.parents + parents)))
        self._scopes.append(body)
        return end

    def _head(self, start: int) -> tuple[str, tuple[str, ...], int]:
        text, end = self._declaration(start, "{;")
        # Each arm of an #if may give its own head for the one body.
        head = grammar.parse_head(_REFLECTED.split(text)[0]) if self._shape.startswith("{", end) else None
        if head is None:
            raise self._unparsed(start)
        return stored_name(head[0]), tuple(map(stored_name, head[1])), end + 1

    def _read_enum(self, start: int, head: Type) -> int:
        # The old way to scope entries is `namespace EName { enum Type {...}; }`.
        if namespace := _NAMESPACE.match(self._shape, start):
            self._scopes.append(None)
        first = namespace.end() if namespace else start
        text, end = self._declaration(first, "}")
        parsed = grammar.parse_enum(text + "}")
        if parsed is None:
            raise self._unparsed(start)
        name = namespace[1] if namespace else parsed[0]
        entries = [Member(Sort.ENTRY, entry, self._code.line(first + place)) for entry, place in parsed[1]]
        self._bodies.append(_Body(head._replace(name=name), entries))
        return end + 1

    def _read_property(self, body: _Body, start: int, member: Member) -> int:
        text, _ = self._declaration(start, ";={")
        parsed = grammar.parse_property(text)
        if parsed is None:
            raise self._unparsed(start)
        whole, end = self._declaration(start, ";")
        if _REFLECTED.search(whole):
            raise self._unparsed(start)
        # `float A = 1, B = 2` declares B too.
        if "," in whole[len(text) :]:
            parsed = grammar.parse_property(whole) or parsed
        for name, type_text in parsed:
            stored = name.removesuffix(_DEPRECATED)
            kind = value_type("bool" if _BIT_FIELD.search(text) else type_text)
            body.members.append(member._replace(name=stored, type=kind, is_deprecated=stored != name))
        return end

    def _read_function(self, body: _Body, start: int, member: Member, specifiers: dict[str, str]) -> int:
        head, opening = self._declaration(start, "(;")
        end = self._after_brackets(opening + 1)
        listed = functions.arguments(self._shape[opening + 1 : end - 1])
        function = functions.read_function(member, head, listed, specifiers, bool(_CONST.match(self._shape, end)))
        if function is None or not self._shape.startswith("(", opening):
            raise self._unparsed(start)
        body.members.append(function)
        return end

    def _declaration(self, start: int, stops: str) -> tuple[str, int]:
        """The text up to the first of some characters, and where that one is."""
        stop, place = re.compile(f"{_ANNOTATION.pattern}|[{re.escape(stops)}]"), start
        while match := stop.search(self._shape, place, start + limits.CPP_DECLARATION_CHARACTERS):
            if len(match[0]) == 1:
                return self._without_annotations(start, match.start()), match.start()
            place = self._after_brackets(match.end())
        raise self._unparsed(start)

    def _without_annotations(self, start: int, end: int) -> str:
        text = ""
        while match := _ANNOTATION.search(self._shape, start, end):
            after = self._after_brackets(match.end())
            text += self._shape[start : match.start()].ljust(after - start)
            start = after
        return text + self._shape[start:end]

    def _after_brackets(self, inside: int) -> int:
        depth = 1
        for match in _BRACKET.finditer(self._shape, inside, inside + limits.CPP_DECLARATION_CHARACTERS):
            depth += 1 if match[0] == "(" else -1
            if depth == 0:
                return match.end()
            limits.check_nesting(depth, "its brackets")
        raise self._error("a `(` is never closed", inside)

    def _specifiers(self, start: int, end: int) -> dict[str, str]:
        """By key in lower case, each one's value."""
        return {
            match[1].lower(): self._code.text[match.start(2) : match.end(2)].strip('" \t\n') if match[2] else ""
            for match in _SPECIFIER.finditer(self._shape, start, end)
            if match[1].lower() != "meta"
        }

    def _condition(self, place: int) -> str:
        condition = " && ".join(branch.condition for branch in self._code.branches_at(place))
        if len(condition) > limits.CPP_CONDITION_CHARACTERS:
            cause = f"the #if conditions around a declaration are over {limits.CPP_CONDITION_CHARACTERS:,} characters"
            raise self._error(cause, place)
        return condition

    def _line(self, place: int) -> int:
        """Of the first word from that place on."""
        match = re.compile(r"\S").search(self._shape, place)
        return self._code.line(match.start() if match else place)

    def _unparsed(self, start: int) -> ReadError:
        return ReadError("a reflected declaration cannot be parsed", self._line(start), mend=_MEND)

    def _error(self, cause: str, place: int) -> ReadError:
        return ReadError(cause, self._code.line(place), mend=_MEND)
