"""Writes the lines of config that mend a rename, and says why a line that is there does not."""

from collections.abc import Iterator
from typing import NamedTuple

from flxgate.names.audit import Audit, Break
from flxgate.names.declarations import Declared
from flxgate.names.earlier import Earlier
from flxgate.names.references import word_of
from flxgate.names.resolver import SUBJECTS, Resolver
from flxgate.project.paths import file_stem, folder_of
from flxgate.project.project import Project
from flxgate.unreal.paths import is_native, module_of, object_name
from flxgate.unreal.redirects import Redirect
from flxgate.unreal.symbols import MEMBERS, Sort

SECTION = "[CoreRedirects]"


class Advice(NamedTuple):
    """What to do about a name that is gone."""

    sentence: str
    paste: tuple[str, ...] = ()
    """Lines of config, under their section's heading."""


def advice_on(item: Break, audit: Audit, otherwise: str) -> Advice:
    """For a C++ name. `otherwise` is the advice if the change does not look like a rename."""
    resolver = audit.resolver
    failed = failed_redirect(item, resolver)
    start = (
        f"The redirect at {failed.file}:{failed.line} does not mend it, as {_why_not(failed, item, resolver)}. "
        if failed
        else ""
    )
    owner, lines = _mend(item, item.earlier, audit) if item.earlier else (None, [])
    if owner is None or not lines:
        return Advice(start + ("Correct that line." if failed else otherwise))
    action = "put this in its place" if failed and not failed.ignored_as else "add this"
    file = failed.file if failed and not failed.ignored_as else config_file(owner.file, resolver.index.project)
    return Advice(f"{start}If it was renamed, {action} in {file}:", (SECTION, *lines))


def failed_redirect(item: Break, resolver: Resolver) -> Redirect | None:
    """The line that was meant for a broken reference, whether or not the editor applies it."""
    reference = item.reference
    if item.now.redirect:
        return item.now.redirect
    if reference.sort is Sort.ENTRY:
        candidates = resolver.redirects.named(object_name(reference.owner))
        return next(
            (line for line in candidates if reference.name in (object_name(old) for old, _ in line.value_changes)), None
        )
    chain = (*item.now.chain.types, *(item.before.chain.types if item.before else ()))
    outers = {"", object_name(reference.owner).lower(), *(declared.type.name.lower() for declared in chain)}
    return next(
        (line for line in resolver.redirects.named(word_of(reference)) if line.old.outer.lower() in outers), None
    )


def config_file(path: str, project: Project) -> str:
    """Where a file's redirects belong. A plugin carries its own, for every project that uses it."""
    for plugin in sorted(project.plugins, key=len, reverse=True):
        if path.startswith(folder := folder_of(plugin)):
            return f"{folder}Config/Default{file_stem(plugin)}.ini"
    return f"{project.folder}Config/DefaultEngine.ini"


def _why_not(redirect: Redirect, item: Break, resolver: Resolver) -> str:
    target = object_name(item.now.name)
    if redirect.ignored_as:
        return redirect.ignored_as
    if redirect.is_removed or redirect.is_instance_only:
        return (
            f"{'Removed' if redirect.is_removed else 'InstanceOnly'} gives no Blueprint its parent or its members back"
        )
    if item.now.redirect and target.lower() != word_of(item.reference) and resolver.redirects.named(target):
        return f"{item.now.name} is itself redirected, and the editor takes only one hop"
    if item.now.redirect:
        return f"it leads to {item.now.name}, which does not exist"
    sorts = MEMBERS.get(item.reference.sort, {item.reference.sort})
    if item.reference.sort is not Sort.ENTRY and redirect.subject not in map(SUBJECTS.get, sorts):
        return f"{redirect.subject}Redirects do not rename a {item.reference.sort}"
    return "it names another module, or a name that the class no longer has"


def _mend(item: Break, earlier: Earlier, audit: Audit) -> tuple[Declared | None, list[str]]:
    """With the type that the lines lead to."""
    before, name = item.before, item.reference.name
    old = before and (before.owner or earlier.before.declared(before))
    new = earlier.successor(old) if old and old.is_code and old.type.sort in SUBJECTS else None
    if not (before and old and new):
        return None, []
    if (
        before.member is None
        and (module := module_of(old.path)) in earlier.renamed_modules
        and old.type.name == new.type.name
    ):
        return new, [f'+PackageRedirects=(OldName="/Script/{module}",NewName="/Script/{module_of(new.path)}")']
    if before.member is None:
        renamed = earlier.renamed_members(old)
        users = audit.built_on(before, earlier.before) if renamed else set()
        # A pin holds an enum's entry as text, which a package's names do not show.
        members = (
            member
            for member in old.type.members
            if member.name in renamed and (member.sort is Sort.ENTRY or audit.references.holding([member.name], users))
        )
        lines = (
            line for member in members for line in _member_lines(new, member.sort, member.name, renamed[member.name])
        )
        return new, [_line(old.type.sort, name if is_native(name) else old.path, new.path), *lines]
    # The base may have reached it by a redirect, and the change may have added the next.
    onward = earlier.now.resolve(item.reference._replace(name=before.member.name, owner=new.path, via=()), "").member
    return new, list(
        _member_lines(new, before.member.sort, name, onward.name if onward else earlier.new_member(before))
    )


def _member_lines(owner: Declared, sort: Sort, old: str, new: str) -> Iterator[str]:
    if new in ("", old):
        return
    if sort is Sort.ENTRY:
        yield f'+EnumRedirects=(OldName="{_named(owner.path)}",ValueChanges=(("{old}","{new}")))'
    else:
        yield _line(sort, f"{owner.path}.{old}", f"{owner.path}.{new}")


def _line(sort: Sort, old: str, new: str) -> str:
    return f'+{SUBJECTS[sort]}Redirects=(OldName="{_named(old)}",NewName="{_named(new)}")'


def _named(path: str) -> str:
    """With no Build.cs here a type's module is not known. A redirect may leave it out."""
    return path.removeprefix("/Script/.")
