"""Reads the redirects of an ini file."""

import re
from collections.abc import Iterator

from flxgate import limits
from flxgate.errors import ReadError
from flxgate.unreal.ini import Setting, fields_in, is_true, read_ini, still_in_force
from flxgate.unreal.redirects import Name, Redirect, Subject

_PAIR = re.compile(r'\(\s*+"?([\w:]++)"?\s*+,\s*+"?([\w:]++)"?\s*+\)')
_ANY_REDIRECT = re.compile("redirects", re.IGNORECASE)
_PAIRS = re.compile(r"\w++=\(\s*+\(")
_SPACED_FIELD = re.compile(r"\b(?:OldName|NewName|ValueChanges|Match\w++|Removed)(?:\s++=|=\s)", re.IGNORECASE)
_KEYS = {f"{subject.lower()}redirects": subject for subject in Subject if subject is not Subject.TAG}
_WILDCARD = "..."
_NOTHING = Name("", "", "")

# What came before `[CoreRedirects]`. The engine still reads these, and its project templates still write some.
_OLD_SECTION = "/script/engine.engine"
_OLD_KEYS = {
    "activeclassredirects": (Subject.CLASS, "classname"),
    "activestructredirects": (Subject.STRUCT, "structname"),
    "activegamenameredirects": (Subject.PACKAGE, "gamename"),
    "activepluginredirects": (Subject.PACKAGE, "pluginname"),
    "taggedpropertyredirects": (Subject.PROPERTY, "propertyname"),
    "k2fieldredirects": (Subject.PROPERTY, "fieldname"),
}


def read_redirects(text: str) -> list[Redirect]:
    """Also gives the lines that the editor would ignore, so that a message can say why they mend nothing."""
    redirects: list[Redirect] = []
    for setting in still_in_force(_redirect_lines(text)):
        fields = dict(fields_in(setting.text))
        if setting.key in _KEYS and fields.get("oldname"):
            redirects.append(_redirect(setting, fields))
        elif setting.section == _OLD_SECTION:
            redirects += _old_redirects(setting, fields)
    return redirects


def _redirect_lines(text: str) -> Iterator[Setting]:
    if not _ANY_REDIRECT.search(text):  # Every ini file is asked, and few have any.
        return
    for count, setting in enumerate((item for item in read_ini(text) if item.key.endswith("redirects")), 1):
        if count > limits.REDIRECTS_IN_A_FILE:
            cause = f"it has more than {limits.REDIRECTS_IN_A_FILE:,} redirects"
            raise ReadError(cause, setting.line, mend="Resave the assets that need them, and delete them")
        yield setting


def _redirect(setting: Setting, fields: dict[str, str]) -> Redirect:
    def flag(name: str) -> bool:
        return is_true(fields.get(name, ""))

    subject, old, new = _KEYS[setting.key], fields["oldname"], fields.get("newname", "")
    changes = setting.text[max(0, setting.text.lower().find("valuechanges")) :]
    ignored_as = ""
    if setting.section != "coreredirects":
        ignored_as = "it is not under [CoreRedirects]"
    elif _SPACED_FIELD.search(setting.text):
        ignored_as = "it has a space beside a field's ="
    elif flag("matchwildcard") and _WILDCARD not in old:
        ignored_as = f"it sets MatchWildcard, and its OldName has no {_WILDCARD}"
    elif "valuechanges" in fields and not new and not _PAIRS.match(changes):
        ignored_as = 'its ValueChanges needs two pairs of brackets, as in (("Old","New"))'

    is_open_before = is_open_after = flag("matchsubstring")
    if flag("matchwildcard"):
        is_open_before, is_open_after = old.startswith(_WILDCARD), old.endswith(_WILDCARD)
        old, new = (name.removeprefix(_WILDCARD).removesuffix(_WILDCARD) for name in (old, new))
    return Redirect(
        subject,
        _name(old, subject),
        _name(new, subject),
        setting.line,
        is_removed=flag("removed"),
        is_open_before=is_open_before,
        is_open_after=is_open_after,
        is_instance_only=flag("instanceonly"),
        value_changes=tuple(_PAIR.findall(changes)) if ignored_as or _PAIRS.match(changes) else (),
        ignored_as=ignored_as,
    )


def _name(text: str, subject: Subject) -> Name:
    # The engine takes no notice of an object's name in a package's redirect.
    return Name(text.partition(".")[0], "", "") if subject is Subject.PACKAGE else Name.of(text)


def _old_redirects(setting: Setting, fields: dict[str, str]) -> Iterator[Redirect]:
    line = setting.line
    if setting.key == "enumredirects" and fields.get("enumname"):
        change = (fields.get("oldenumentry", ""), fields.get("newenumentry", ""))
        yield Redirect(Subject.ENUM, Name.of(fields["enumname"]), _NOTHING, line, value_changes=(change,))
    subject, word = _OLD_KEYS.get(setting.key, (Subject.OBJECT, ""))
    old, new = fields.get(f"old{word}"), fields.get(f"new{word}")
    if not (word and old and new):
        return
    if word == "gamename":
        old, new = (name if name.startswith("/") else f"/Script/{name}" for name in (old, new))
    elif word == "pluginname":
        yield Redirect(subject, _name(f"/{old}/", subject), _name(f"/{new}/", subject), line, is_open_after=True)
        return
    elif word == "propertyname":
        old = f"{fields.get('classname', '')}.{old}"
    elif word == "fieldname":
        yield Redirect(Subject.FUNCTION, Name.of(old), Name.of(new), line)
    is_instance_only = is_true(fields.get("instanceonly", ""))
    yield Redirect(subject, _name(old, subject), _name(new, subject), line, is_instance_only=is_instance_only)
