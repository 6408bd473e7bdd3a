"""What a function's or a delegate's declaration means to Blueprints: the pins of its nodes, and whether it is pure."""

import re
from collections.abc import Iterator, Mapping

from flxgate import limits
from flxgate.unreal.cpp import grammar
from flxgate.unreal.cpp.types import value_type
from flxgate.unreal.symbols import RESULT, Member, Parameter, Sort

_INNERMOST = re.compile(r"\([^()]*+\)|\{[^{}]*+\}|<[\w\s,:*&#]*+>")
_UPARAM = re.compile(r"\bUPARAM\s*+\(([^()]*+(?:\([^()]*+\)[^()]*+)*+)\)")
_WORD = re.compile(r"\w++")
_EVENTS = ("blueprintimplementableevent", "blueprintnativeevent")
# Each of these specifiers lists parameters whose pins take their type from what they are linked to.
_WILDCARDS = (
    "customstructureparam arrayparm arraytypedependentparams setparam mapparam mapkeyparam mapvalueparam".split()
)
# The node fills in the parameters that these list.
_FILLED_IN = "autocreaterefterm worldcontext latentinfo defaulttoself hidepin internaluseparam".split()
_AS_EXECS = ("expandenumasexecs", "expandboolasexecs")


def arguments(text: str) -> list[str]:
    """What stands between the commas of a list, each without any default value."""
    mask = text
    for _ in range(limits.NESTING):
        mask, count = _INNERMOST.subn(lambda match: "#" * len(match[0]), mask)
        if not count:
            break
    pieces = re.finditer(r"(?:\A|,)([^,=]*+)", mask)
    return [text[piece.start(1) : piece.end(1)] for piece in pieces if piece[1].strip() not in ("", "void")]


def read_function(
    member: Member, head: str, listed: list[str], specifiers: Mapping[str, str], is_const: bool
) -> Member | None:
    """`head` is all that comes before the bracket, and `listed` are the parameters. None if it does not parse."""
    parsed = grammar.parse_function(f"{head}({','.join(_UPARAM.sub('', text) for text in listed)})")
    if parsed is None or len(parsed.parameters) != len(listed):
        return None
    parameters = tuple(_parameters(parsed, listed, specifiers))
    traits = [*member.specifiers, *(["static"] if parsed.is_static else []), *(["const"] if is_const else [])]
    # The header tool makes a const function pure if it has an output, and counts a const reference as one.
    has_output = parsed.result != "void" or any(map(_is_reference, parsed.parameters))
    is_implied = is_const and has_output and "blueprintcallable" in traits and "blueprintpure" not in specifiers
    if is_implied or "blueprintgetter" in traits:
        traits.append("blueprintpure")
    return member._replace(
        sort=Sort.EVENT if any(word in traits for word in _EVENTS) else Sort.FUNCTION,
        name=parsed.name,
        type=None if parsed.result == "void" else value_type(parsed.result),
        parameters=parameters,
        specifiers=tuple(traits),
    )


def read_delegate(macro: str, text: str) -> tuple[str, tuple[Parameter, ...] | None]:
    """Its name and its parameters, from what is between its macro's brackets."""
    listed = arguments(text)
    result = listed.pop(0) if "RetVal" in macro and listed else "void"
    name = listed[0].strip() if listed else ""
    rest = listed[3 if "SPARSE" in macro else 1 :]  # A sparse one also names its class and its property.
    pairs = [f"{kind} {parameter}" for kind, parameter in zip(rest[::2], rest[1::2], strict=False)]
    member = read_function(Member(Sort.FUNCTION, ""), f"{_UPARAM.sub('', result)} Signature", pairs, {}, False)
    return name, member.parameters if member and len(rest) % 2 == 0 else None


def _parameters(parsed: grammar.Function, listed: list[str], specifiers: Mapping[str, str]) -> Iterator[Parameter]:
    def named_by(*keys: str) -> set[str]:
        return {word for key in keys if key in specifiers for word in _WORD.findall(specifiers[key].lower())}

    wildcards, filled_in, as_execs = named_by(*_WILDCARDS), named_by(*_FILLED_IN), named_by(*_AS_EXECS)
    if "determinesoutputtype" in specifiers:
        wildcards |= named_by("dynamicoutputparam") or {RESULT.lower()}
    declared = list(zip(parsed.parameters, listed, strict=True))
    if parsed.result != "void":
        declared.append((grammar.Variable(RESULT, parsed.result, is_reference=True), ""))
    for item, text in declared:
        marks = {word for found in _UPARAM.findall(text) for word in _WORD.findall(found.lower())}
        key, kind = item.name.lower(), value_type(item.type)
        is_result = item.is_reference and not item.is_const and "ref" not in marks
        wants_wire = _is_reference(item) or bool(kind.container) or "required" in marks
        if key in wildcards:
            kind = kind._replace(categories=("",) * len(kind.categories))
        needs_wire = wants_wire and not (is_result or key in filled_in or key in as_execs)
        yield Parameter(item.name, is_result, kind, needs_wire, key in as_execs)


def _is_reference(item: grammar.Variable) -> bool:
    """The header tool takes `const FString&` for a plain value."""
    return item.is_reference and not (item.is_const and item.type == "FString")
