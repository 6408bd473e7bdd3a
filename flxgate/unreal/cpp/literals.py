"""Reads what the string literals of a C++ file name: assets, gameplay tags and redirects."""

import re
from collections.abc import Iterator

from flxgate.unreal.cpp.facts import Literal, Mentions
from flxgate.unreal.cpp.preprocessor import Code, preprocess

# Strings that stand side by side are one string.
_STRINGS = re.compile(r'" *+"(?:\s*+(?:\)\s*+TEXT\s*+\(\s*+)?" *+")*+')
_STRING = re.compile(r'" *+"')
_PATH = re.compile(r"""(?:^|['"=])(/\w[\w-]*+/[^\s'"\\,()?]*+)""")
_NAME = re.compile(r"[\w-]++(?:\.[\w-]++)*+")
_JOINED = re.compile(r"[\s)]*+[+/]")
_WRAPPERS = r"(?:\s*+(?:FName|TEXT|FString)\s*+[({])*+\s*+\Z"
_DEFINES_TAG = re.compile(rf"(?:\bUE_DEFINE_GAMEPLAY_TAG\w*+\s*+\([\w\s:]++,|\bAddNativeGameplayTag\s*+\(){_WRAPPERS}")
_REQUESTS_TAG = re.compile(rf"\bRequestGameplayTag\s*+\({_WRAPPERS}")
# A helper of the project's own, such as `AddTag(Hot, "State.Hot", "Too hot")`, in a file that adds native tags.
_ADDS_TAG = re.compile(rf"\bAdd\w*Tag\s*+\([\w\s.]++,{_WRAPPERS}")
_LOOK_BACK = 300


def read_literals(text: str) -> Mentions:
    code = preprocess(text)
    adds_redirects = "CoreRedirect" in code.shape
    adds_tags = "AddNativeGameplayTag" in code.shape
    paths: list[Literal] = []
    partial: list[Literal] = []
    defined, requested, possible, redirected = [], [], [], []
    for value, start, end in _strings(code):
        if adds_redirects:
            redirected.append(re.split("[.:]", value)[-1])
        elif match := _PATH.search(value):
            path, *rest = re.split("[%{*]", match[1], maxsplit=1)
            is_partial = rest or path.endswith("/") or _JOINED.match(code.shape, end)
            (partial if is_partial else paths).append(Literal(path, code.line(start)))
        if _NAME.fullmatch(value):
            before = code.shape[max(0, start - _LOOK_BACK) : start].rpartition(";")[2]
            if _REQUESTS_TAG.search(before):
                requested.append(Literal(value, code.line(start)))
            elif _DEFINES_TAG.search(before) or (adds_tags and _ADDS_TAG.search(before)):
                defined.append(Literal(value, code.line(start)))
            elif ("." in value and not value.endswith(".h")) or "tag" in before.lower():
                possible.append(value)
    return Mentions(
        tuple(paths),
        tuple(partial),
        tuple(defined),
        tuple(requested),
        tuple(sorted(set(possible))),
        redirected=tuple(redirected),
    )


def _strings(code: Code) -> Iterator[tuple[str, int, int]]:
    for match in _STRINGS.finditer(code.shape):
        pieces = _STRING.finditer(code.shape, *match.span())
        yield "".join(code.text[piece.start() + 1 : piece.end() - 1] for piece in pieces), *match.span()
