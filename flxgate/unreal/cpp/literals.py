"""Reads what the string literals of a C++ file name: assets, gameplay tags, redirects and components."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from flxgate.unreal.cpp.preprocessor import Code, preprocess
from flxgate.unreal.redirects import Name, Redirect, Subject
from flxgate.unreal.symbols import Component, How, Reference, Site, Sort, Symbols, path_reference

# Strings that stand side by side are one string.
_STRINGS = re.compile(r'" *+"(?:\s*+(?:\)\s*+TEXT\s*+\(\s*+)?" *+")*+')
_STRING = re.compile(r'" *+"')
_PATH = re.compile(r"""(?:^|['"=])(/\w[\w-]*+/[^\s'"\\,()?]*+)""")
_TAG = re.compile(r"[\w-]++(?:[. ][\w-]++)*+")
_JOINED = re.compile(r"[\s)]*+[+/]")
_WRAPPERS = r"(?:\s*+(?:FName|TEXT|TEXTVIEW|FString)\s*+[({])*+\s*+\Z"
_DEFINES_TAG = re.compile(rf"(?:\bUE_DEFINE_GAMEPLAY_TAG\w*+\s*+\([\w\s:]++,|\bAddNativeGameplayTag\s*+\(){_WRAPPERS}")
_REQUESTS_TAG = re.compile(rf"\bRequestGameplayTag\s*+\({_WRAPPERS}")
# A helper of the project's own, such as `AddTag(Hot, "State.Hot", "Too hot")`, in a file that adds native tags.
_ADDS_TAG = re.compile(rf"\bAdd\w*Tag\s*+\([\w\s.]++,{_WRAPPERS}")
# A redirect's old name follows its flags, or opens a macro of the project's own such as `REDIRECT_CLASS(`.
_ADDS_REDIRECT = re.compile(rf"\b(?:Type_\w++[^,;\"]*+,|(?=\w*?(?i:redirect))\w++\s*+\((?:[\w\s:]++,)*+){_WRAPPERS}")
_NEXT_ARGUMENT = re.compile(rf"[\s)}}]*+,{_WRAPPERS}")
_MAKES_COMPONENT = re.compile(
    rf"\b(\w++)\s*+=[\w\s.]*?\bCreate\w*?DefaultSubobject\s*+<[^()]*+\((?:\s*+this\s*+,)?{_WRAPPERS}"
)
_FINDS_OBJECT = re.compile(r"\bF(?:Object|Class)Finder")
_OPENS_MAP = re.compile(rf"\b(?:OpenLevel\s*+\([^;]*,|ServerTravel\s*+\(){_WRAPPERS}")
_CONSTRUCTOR = re.compile(r"\b[AU](\w++)::[AU]\1\s*+\(")
_LOOK_BACK = 300


def read_literals(text: str) -> Symbols:
    code = preprocess(text)
    adds_redirects = "CoreRedirect" in code.shape
    adds_tags = "AddNativeGameplayTag" in code.shape
    references: list[Reference] = []
    redirects: list[Redirect] = []
    components: list[Component] = []
    constructors = list(_CONSTRUCTOR.finditer(code.shape)) if "DefaultSubobject" in code.shape else []
    opens_maps = "OpenLevel" in code.shape or "ServerTravel" in code.shape
    defined, possible, found_at_start = [], set(), []
    strings = list(_strings(code))
    for place, (value, start, end) in enumerate(strings):
        line = code.line(start)
        before = code.shape[max(0, start - _LOOK_BACK) : start].rpartition(";")[2]
        if adds_redirects and (opening := _ADDS_REDIRECT.search(before)):
            for new, new_start, _ in strings[place + 1 : place + 2]:
                if _NEXT_ARGUMENT.match(code.shape[end:new_start]):
                    redirects += (Redirect(item, Name.of(value), Name.of(new), line) for item in _subjects(opening[0]))
        elif constructors and (made := _MAKES_COMPONENT.search(before)):
            if passed := bisect_left(constructors, start, key=re.Match.start):
                components.append(Component(constructors[passed - 1][1], made[1], value, line))
        elif (
            opens_maps
            and _OPENS_MAP.search(before)
            and "/" not in value
            and _TAG.fullmatch(name := value.partition("?")[0])
        ):
            references.append(Reference(Sort.MAP, How.OPEN, name, sites=(Site("", line),)))
        elif match := _PATH.search(value):
            path, *rest = re.split("[%{*]", match[1], maxsplit=1)
            is_partial = rest or path.endswith("/") or _JOINED.match(code.shape, end)
            references.append(path_reference(path, How.BUILD_PATH if is_partial else How.NAME, line))
            if _FINDS_OBJECT.search(before):
                found_at_start.append(path)
            elif opens_maps and not is_partial and _OPENS_MAP.search(before):
                references.append(Reference(Sort.MAP, How.OPEN, path, sites=(Site("", line),)))
        elif _TAG.fullmatch(value):
            if _REQUESTS_TAG.search(before):
                references.append(Reference(Sort.TAG, How.TAG, value, sites=(Site("", line),)))
            elif _DEFINES_TAG.search(before) or (adds_tags and _ADDS_TAG.search(before)):
                defined.append(value)
            elif ("." in value and not value.endswith(".h")) or ("tag" in before.lower() and " " not in value):
                possible.add(value)
    return Symbols(
        (),
        tuple(references),
        tuple(defined),
        tuple(sorted(possible)),
        tuple(redirects),
        components=tuple(components),
        found_at_start=tuple(found_at_start),
        hooks_cook="ModifyCook" in code.shape or "CookModification" in code.shape,
    )


def _subjects(opening: str) -> list[Subject]:
    """What a redirect renames, by the words before its old name. With none to go by, it may be any type or member."""
    named = [subject for subject in Subject if subject.lower() in opening.lower()]
    return named or [Subject.OBJECT, Subject.FUNCTION, Subject.PROPERTY]


def _strings(code: Code) -> Iterator[tuple[str, int, int]]:
    for match in _STRINGS.finditer(code.shape):
        pieces = _STRING.finditer(code.shape, *match.span())
        yield "".join(code.text[piece.start() + 1 : piece.end() - 1] for piece in pieces), *match.span()
