"""Parses and checks `.flxgate.yaml`."""

import difflib
import itertools
import math
import posixpath
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any

import yaml

from flxgate.errors import ReadError
from flxgate.project.config import (
    COMMIT_EXPORTS,
    ERROR,
    OFF,
    WARNING,
    Config,
    Override,
    Settings,
    compile_patterns,
    overlap,
)
from flxgate.project.export_folders import EXPORT_FOLDERS, OPTIONAL_GROUPS
from flxgate.project.export_format import FORMAT, newer_format_message
from flxgate.project.policy import FACTS, PRESETS, SIZES, Policy, preset_text

_Parser = Callable[[yaml.Node], Any]

# Folders of the user's own files, where an export could land on one of them.
_SOURCE_FOLDERS = (".", "content", "config", "source", "plugins")
_UNSAFE_FOLDER = re.compile(r'^/|[:*?"<>|]|(^|/)(\.\.|\.git|git~1)[. ]*(/|$)|[. ](/|$)', re.IGNORECASE)


def parse_config(text: str, rule_names: Collection[str]) -> Settings:
    try:
        # Nodes keep their lines and every scalar as text, so `off` stays a word.
        document = yaml.compose(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        hint = ". Put a pattern that starts with * in quotes" if "alias" in str(error) else ""
        hint = ". Write paths with /" if "escape" in str(error) else hint
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise ReadError(f"it is not valid YAML: {error.problem}{hint}", line) from None
    except (yaml.YAMLError, RecursionError):
        raise ReadError("it is not valid YAML") from None
    _refuse_newer_format(document)
    presets, policies = _policies(document, rule_names)
    values = _file_parser([*rule_names, *(policy.id for policy in policies)])(document) if document else {}
    settings = _settings(values)._replace(presets=presets, policies=policies)
    for (one, first), (other, second) in itertools.combinations(Config(settings).export_folders.items(), 2):
        if overlap(first, second) and (first.lower() != second.lower() or one.suffix == other.suffix):
            raise ReadError("one export folder lies inside the other")
    return settings


def _refuse_newer_format(document: yaml.Node | None) -> None:
    """This comes first, as a newer release's config may also have keys that this one would call unknown."""
    for key, value in _pairs(document):
        if str(key.value).lower() == "format" and (number := _format(value)) > FORMAT:
            raise _error(value, newer_format_message(number))


def _policies(document: yaml.Node | None, rule_names: Collection[str]) -> tuple[tuple[str, ...], tuple[Policy, ...]]:
    """The presets that are named, and their policies with the team's, which replace any of the same id."""
    nodes = {str(key.value).lower(): value for key, value in _pairs(document)}
    presets = _list_of(lambda node: _one_of(node, PRESETS, "preset"))(nodes["presets"]) if "presets" in nodes else ()
    given = (
        policy for name in presets for policy in _policies(yaml.compose(preset_text(name), yaml.BaseLoader), ())[1]
    )
    policies = {policy.id: policy._replace(line=None) for policy in given}
    if "policies" in nodes:
        for policy in _list_of(_policy)(nodes["policies"]):
            if policy.id in rule_names or (policy.id in policies and policies[policy.id].line):
                raise ReadError(f"there is already a rule called `{policy.id}`", policy.line)
            policies[policy.id] = policy
    return presets, tuple(policies.values())


def _policy(node: yaml.Node) -> Policy:
    words, patterns = _list_of(_word), _list_of(_pattern)
    limits = _mapping({fact: _size if fact in SIZES else _amount for fact in FACTS}, "fact")
    selectors = {"paths": patterns, "except": patterns, "class": words}
    demands = {
        "name": words,
        "in": patterns,
        "forbid-nodes": words,
        "forbid-references": patterns,
        "max": limits,
        "require": words,
    }
    values = _mapping({"id": _policy_id, "why": _sentence, **selectors, **demands})(node)
    if missing := [key for key in ("id", "why") if key not in values]:
        raise _error(node, f"this policy has no `{missing[0]}`")
    if not any(values.get(key) for key in demands):
        raise _error(node, f"the policy `{values['id']}` demands nothing. Give it one of {', '.join(demands)}")
    values["max"] = tuple(values.get("max", {}).items())
    return Policy(
        values["id"], values["why"], node.start_mark.line + 1, *(values.get(key, ()) for key in selectors | demands)
    )


def _policy_id(node: yaml.Node) -> str:
    if re.fullmatch(r"[a-z0-9][a-z0-9_.-]*", word := _word(node).lower()):
        return word
    raise _error(node, f"an id has only letters, digits and dashes, such as no-prints, but this is `{node.value}`")


def _sentence(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or not (text := " ".join(node.value.split())):
        raise _error(node, "expected a sentence here")
    return text


def _size(node: yaml.Node) -> float:
    if match := re.fullmatch(r"(\d{1,12}(?:\.\d+)?) ?(?:([KMG])i?)?B?", _word(node), re.IGNORECASE):
        return float(match[1]) * float(1024 ** " KMG".index((match[2] or " ").upper()))
    raise _error(node, f"expected a size such as 50MB, found `{node.value}`")


def _amount(node: yaml.Node) -> float:
    if re.fullmatch(r"(?:\d{1,3}(?:[,_]\d{3}){1,4}|\d{1,12})(?:\.\d+)?", word := _word(node)):
        return float(word.replace(",", ""))
    raise _error(node, f"expected a number, found `{node.value}`")


def _format(node: yaml.Node) -> int:
    if re.fullmatch(r"[1-9][0-9]{0,5}", word := _word(node)):
        return int(word)
    raise _error(node, f"expected the number of an export format, such as {FORMAT}, found `{word}`")


def _settings(values: dict[str, Any]) -> Settings:
    rooms, geometry = values.get("rooms", {}), values.get("geometry", {})
    exports, facts = values.get("exports", {}), values.get("engine-facts", {})
    return Settings(
        export_folders=tuple((key, place) for key, place in exports.items() if key != "also"),
        also_exported=tuple(sorted(set(exports.get("also", ())))),
        commits_exports=values.get(COMMIT_EXPORTS, True),
        format=values.get("format"),
        engine=values.get("engine"),
        engine_classes=tuple((item["class"], item["parent"]) for item in facts.get("classes", ())),
        engine_conversions=tuple((item["from"], item["to"]) for item in facts.get("conversions", ())),
        exclude=values.get("exclude", ()),
        room_classes=rooms.get("classes", ()),
        room_json=rooms.get("json", ()),
        geometry_margin=geometry.get("margin", Settings().geometry_margin),
        geometry_waivers=geometry.get("waive", ()),
        severities=tuple(values.get("rules", {}).items()),
        overrides=tuple(Override(**item) for item in values.get("overrides", ())),
    )


def _error(node: yaml.Node, message: str) -> ReadError:
    return ReadError(message, node.start_mark.line + 1)


def _pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    """Its keys and values. Empty if it is no mapping."""
    return list(node.value) if isinstance(node, yaml.MappingNode) else []


def _is_blank(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in ("", "~", "null")


def _word(node: yaml.Node) -> str:
    if not isinstance(node, yaml.ScalarNode) or _is_blank(node) or not node.value.strip():
        raise _error(node, "expected one value here")
    if not node.value.isprintable():
        raise _error(node, f"{node.value!r} holds a control character. Write paths with /")
    return str(node.value).strip()


def _one_of(node: yaml.Node, choices: Iterable[str], what: str) -> str:
    word, choices = _word(node), list(choices)
    if word.lower() in choices:
        return word.lower()
    nearest = difflib.get_close_matches(word.lower(), choices, n=1, cutoff=0)[0]
    raise _error(node, f"unknown {what} `{word}`. Did you mean `{nearest}`?")


def _mapping(fields: dict[str, _Parser], what: str = "key", required: bool = False) -> _Parser:
    def parse(node: yaml.Node) -> dict[str, Any]:
        if not isinstance(node, yaml.MappingNode) and not _is_blank(node):
            raise _error(node, f"expected keys here, such as `{next(iter(fields))}:`")
        values = {}
        for key_node, value_node in _pairs(node):
            key = _one_of(key_node, fields, what)
            if key in values:
                raise _error(key_node, f"`{key}` is given twice")
            values[key] = fields[key](value_node)
        if required and (missing := [key for key in fields if key not in values]):
            raise _error(node, f"`{missing[0]}` is missing")
        return values

    return parse


def _list_of(parse_item: _Parser) -> _Parser:
    def parse(node: yaml.Node) -> tuple[Any, ...]:
        items = node.value if isinstance(node, yaml.SequenceNode) else [] if _is_blank(node) else [node]
        return tuple(map(parse_item, items))

    return parse


def _pattern(node: yaml.Node) -> str:
    pattern = re.sub(r"^\./", "/", _word(node).replace("\\", "/"))
    try:
        compile_patterns([pattern])
    except (ValueError, re.error):
        raise _error(node, f"`{pattern}` is not a valid pattern") from None
    return pattern


def _folder(node: yaml.Node) -> str:
    folder = posixpath.normpath(_word(node).replace("\\", "/"))
    if folder.lower() in _SOURCE_FOLDERS:
        raise _error(node, f"`{node.value}` holds other files. Give the exports a folder of their own")
    if _UNSAFE_FOLDER.search(folder):
        raise _error(node, f"`{node.value}` is not a plain folder inside the project")
    return folder


def _centimetres(node: yaml.Node) -> float:
    try:
        if math.isfinite(number := float(_word(node))) and number >= 0:
            return number
    except ValueError:
        pass
    raise _error(node, f"expected a number of centimetres, found `{node.value}`")


def _engine(node: yaml.Node) -> tuple[int, int]:
    if match := re.fullmatch(r"(?:UE[ _]?)?(\d{1,2})\.(\d{1,2})(?:\.\d+)?", _word(node), re.IGNORECASE):
        return int(match[1]), int(match[2])
    raise _error(node, f"expected a version of Unreal such as 5.4, found `{node.value}`")


def _names(*keys: str) -> _Parser:
    return _list_of(_mapping(dict.fromkeys(keys, _word), required=True))


def _severity(node: yaml.Node) -> str:
    return _one_of(node, (ERROR, WARNING, OFF), "severity")


def _file_parser(rule_names: Iterable[str]) -> _Parser:
    severities = _mapping(dict.fromkeys(rule_names, _severity), "rule")
    groups = _list_of(lambda node: _one_of(node, OPTIONAL_GROUPS, "group"))
    return _mapping(
        {
            "exports": _mapping({**{folder.key: _folder for folder in EXPORT_FOLDERS}, "also": groups}),
            COMMIT_EXPORTS: lambda node: _one_of(node, ("true", "false"), "value") == "true",
            "format": _format,
            "engine": _engine,
            "engine-facts": _mapping({"classes": _names("class", "parent"), "conversions": _names("from", "to")}),
            "presets": lambda node: None,  # These two are read first, as `rules` may name a policy.
            "policies": lambda node: None,
            "exclude": _list_of(_pattern),
            "rooms": _mapping({"classes": _list_of(_word), "json": _list_of(_pattern)}),
            "geometry": _mapping({"margin": _centimetres, "waive": _list_of(_word)}),
            "rules": severities,
            "overrides": _list_of(_mapping({"paths": _list_of(_pattern), "rules": severities}, required=True)),
        }
    )
