"""Writes the line of config that mends a rename."""

from flxgate.evidence.code_change import CodeChange
from flxgate.evidence.evidence import Evidence
from flxgate.evidence.gone_names import Gone
from flxgate.index.code import Declaration
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.unreal.cpp.facts import Sort
from flxgate.unreal.redirects import Subject

_SUBJECTS = {
    Sort.CLASS: Subject.CLASS,
    Sort.INTERFACE: Subject.CLASS,
    Sort.STRUCT: Subject.STRUCT,
    Sort.ENUM: Subject.ENUM,
    Sort.PROPERTY: Subject.PROPERTY,
    Sort.FUNCTION: Subject.FUNCTION,
    Sort.EVENT: Subject.FUNCTION,
}


def advice_on(gone: Gone, evidence: Evidence) -> str:
    """A sentence that ends with the line to paste, after a space. Empty unless the change looks like a rename."""
    found = _redirect(gone, evidence.code_change) if evidence.code_change else None
    if found is None:
        return ""
    owner, line = found
    file = _config_file(owner.header, evidence.index.project)
    return f" If it was renamed, add this under [CoreRedirects] in {file}: {line}"


def redirect_line(subject: Subject, old: str, new: str) -> str:
    return f'+{subject}Redirects=(OldName="{old}",NewName="{new}")'


def _redirect(gone: Gone, change: CodeChange) -> tuple[Declaration, str] | None:
    old = gone.old
    if isinstance(old, Declaration):
        new = change.successor_of_type(old) if old.type.sort in _SUBJECTS else None
        return (new, redirect_line(_SUBJECTS[old.type.sort], old.path, new.path)) if new else None
    if not (old and old.owner and old.member and (successor := change.successor_of_member(old.owner, old.member))):
        return None
    (owner, name), member = successor, old.member
    if member.sort is Sort.ENTRY:
        return owner, f'+EnumRedirects=(OldName="{owner.path}",ValueChanges=(("{member.name}","{name}")))'
    return owner, redirect_line(_SUBJECTS[member.sort], f"{owner.path}.{member.name}", f"{owner.path}.{name}")


def _config_file(header: str, project: Project) -> str:
    """A plugin carries its own redirects, for every project that uses it."""
    for plugin in sorted(project.plugins, key=len, reverse=True):
        if header.startswith(folder := plugin[: plugin.rfind("/") + 1]):
            return f"{folder}Config/Default{file_stem(plugin)}.ini"
    return f"{project.folder}Config/DefaultEngine.ini"
