"""An asset that needs a plugin which is switched off, or may not hold content."""

from collections.abc import Iterator

from flxgate.change.reach import Effect, Reach
from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Cause, Finding, Place
from flxgate.checks.rule import Rule
from flxgate.names.earlier import Earlier
from flxgate.phrases import first_few
from flxgate.project.config import ERROR, WARNING
from flxgate.project.paths import DESCRIPTOR_SUFFIXES
from flxgate.shipping.plugins import Lack, Plugins, Unavailable
from flxgate.unreal.paths import module_of, object_name
from flxgate.unreal.symbols import TYPES, How

# An importer leaves objects of such classes in an asset, which loads without them.
_LEFT_BY_IMPORTERS = ("ImportData", "UserData", "ImportSettings", "Factory")
_NEEDS = (How.IMPORT, How.DERIVE, How.START)
_MOST_USERS = 5


def check(evidence: Evidence) -> Iterator[Finding]:
    plugins = evidence.cook.plugins
    removed = _taken_out(evidence.change, plugins) if evidence.change else {}
    users: dict[Unavailable, dict[str, str]] = {}
    if plugins.unavailable or removed:
        for plugin, source, name in _needs(evidence, plugins, removed):
            if not plugins.is_off(source):
                users.setdefault(plugin, {}).setdefault(source, name)
    for plugin, needs in users.items():
        message, is_certain = _state(plugin, plugins, plugin.name.lower() in removed)
        places = tuple(Place(source, None, f"needs {name}") for source, name in sorted(needs.items()))
        yield Finding(
            plugin.file,
            f"{message} Needed by {first_few(sorted(needs), _MOST_USERS)}.",
            plugin.line,
            subject=plugin.name.lower(),
            users=tuple(sorted(needs)),
            cause=Cause(f"plugin {plugin.name}", message, places),
            severity="" if is_certain else WARNING,
        )
    yield from _unmounted(evidence, [item for item in plugins.unavailable.values() if item not in users])


def effect(change: Earlier) -> Effect:
    if not any(path.lower().endswith((*DESCRIPTOR_SUFFIXES, ".target.cs")) for path in change.touched):
        return Effect()
    now = Plugins(change.now.index)
    then = {(name, item.lack) for name, item in Plugins(change.before.index).unavailable.items()}
    lost = {name for name, item in now.unavailable.items() if (name, item.lack) not in then} | _taken_out(
        change, now
    ).keys()
    return Effect(Reach.EVERYTHING, f"switches off the plugin {min(lost)}") if lost else Effect()


def _taken_out(change: Earlier, now: Plugins) -> dict[str, Unavailable]:
    """The engine's plugins that were on, and that nothing here turns on any more."""
    project = change.now.index.project
    if project.described.failure or not any(path.lower().endswith(DESCRIPTOR_SUFFIXES) for path in change.touched):
        return {}
    before = Plugins(change.before.index)
    names = before.enabled - now.enabled - before.own_names
    # One that is on by default is not lost with its line.
    lost = (name for name in names if name in now.unavailable or name in before.unknown)
    return {
        name: Unavailable(name, Lack.NOT_ENABLED, project.descriptor or min(project.plugins, default=""))
        for name in lost
    }


def _needs(
    evidence: Evidence, plugins: Plugins, removed: dict[str, Unavailable]
) -> Iterator[tuple[Unavailable, str, str]]:
    """Each plugin with a file that needs it, and what that needs of it."""
    references, redirected = evidence.audit.references, evidence.audit.resolver.redirects.path
    by_mount = removed | plugins.unavailable

    def of_package(package: str) -> Unavailable | None:
        return by_mount.get(redirected(package)[1:].partition("/")[0].lower())

    by_type: dict[str, Unavailable | None] = {}
    for source, reference in references.all_at_hand:
        if reference.sort in TYPES and reference.how in _NEEDS:
            if reference.name not in by_type:
                module = "" if reference.name.endswith(_LEFT_BY_IMPORTERS) else module_of(redirected(reference.name))
                by_type[reference.name] = plugins.of_module(module) or removed.get(module.lower())
            if plugin := by_type[reference.name]:
                yield plugin, source, object_name(reference.name)
    # A header's references leave out the types of Niagara, which nearly every project has.
    if plugin := plugins.of_module("Niagara"):
        surveys = evidence.index.surveys.items()
        yield from ((plugin, path, "Niagara") for path, item in surveys if module_of(item.class_path) == "Niagara")

    def wanted(packages: set[str], home: str) -> set[str]:
        return set(filter(of_package, (package for package in packages if not package.startswith("/Game/"))))

    for source, reference in references.to_packages(wanted):
        if reference.how in _NEEDS and (plugin := of_package(reference.name)):
            yield plugin, source, reference.name


def _state(plugin: Unavailable, plugins: Plugins, was_on: bool) -> tuple[str, bool]:
    """In words, and whether it is certain."""
    start = f"The plugin {plugin.name}"
    if plugin.lack is Lack.NO_CONTENT:
        return f'{start} may not hold content, so none of it loads. Set "CanContainContent": true.', True
    if plugin.lack is Lack.OFF_BY_DEFAULT:
        return f"{start} is off by default, and nothing turns it on. Enable it in the .uproject.", True
    # A plugin that is not here may depend on one of the engine's, which turns that on too.
    others = plugins.unknown if plugin.folder is None else []
    doubt = f" One of {first_few(others, 3)} may depend on it." if others else ""
    if plugin.lack is Lack.SWITCHED_OFF:
        return f"{start} is switched off, so what needs it does not load. Switch it on again.", True
    if was_on:
        is_certain = plugin.name.lower() in plugins.unavailable
        default = "is off by default" if is_certain else "may be off by default"
        return (
            f'{start} is no longer enabled, and {default}. List it under "Plugins" again.{doubt}',
            is_certain and not others,
        )
    return f'{start} is off by default, and nothing here turns it on. List it under "Plugins".{doubt}', False


def _unmounted(evidence: Evidence, unneeded: list[Unavailable]) -> Iterator[Finding]:
    for plugin in (item for item in unneeded if item.lack is Lack.NO_CONTENT):
        if any(path.startswith(f"{plugin.folder}Content/") for path in evidence.index.project.packages):
            message = f'The plugin {plugin.name} has assets, and none of them loads. Set "CanContainContent": true.'
            yield Finding(plugin.file, message, plugin.line, subject=plugin.name.lower(), severity=WARNING)


RULE = Rule(
    "plugin-unavailable",
    ERROR,
    why="An asset needs a plugin that is switched off or may not hold content. It is a warning for a plugin of the "
    "engine's that nothing here has enabled.",
    mend="Enable the plugin in the `.uproject`, or in the `.uplugin` that needs it, or set `CanContainContent`.",
    check=check,
    effect=effect,
    is_blamed=True,
)
