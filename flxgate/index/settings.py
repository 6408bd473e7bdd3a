"""What a project's ini files say that exports and the cook depend on."""

from collections.abc import Iterator

from flxgate.index import readers
from flxgate.index.store import Store
from flxgate.project.paths import file_stem
from flxgate.project.project import Project
from flxgate.rooms import settings
from flxgate.rooms.settings import RoomSettings, Sizes
from flxgate.unreal.cook_settings import CookSettings
from flxgate.unreal.redirects import Redirect, Redirects

# The engine loads these as it starts, each under a prefix such as `Default` or a platform's name.
_LOADED_CONFIGS = ("engine", "game", "input", "editor", "gameplaytags", "editorperprojectusersettings")


def read_redirects(project: Project, store: Store) -> Redirects:
    def in_files() -> Iterator[Redirect]:
        for path, redirects in store.read(readers.REDIRECTS, (*project.ini_files, *project.deeper_ini_files)).items():
            not_loaded = "" if _is_loaded(path, project) else "the engine does not load that file"
            yield from (item._replace(file=path, ignored_as=not_loaded or item.ignored_as) for item in redirects)

    return Redirects(in_files())


def read_room_settings(project: Project, store: Store, redirects: Redirects) -> RoomSettings:
    game_ini = project.ini_file("DefaultGame.ini")
    sizes = store.read_one(readers.ROOM_SIZES, game_ini) if game_ini else None
    parents: dict[str, str] = {}
    for outline in store.read(readers.OUTLINE, sorted(project.headers)).values():
        parents.update((name, built_on[0]) for name, built_on in outline.items())
    # A renamed class counts as a child of its new name, and the default room class as a child of RoomData.
    parents |= redirects.renamed_classes()
    paths = filter(None, map(project.ini_file, ("DefaultEngine.ini", "DefaultEditor.ini")))
    for names in store.read(readers.ROOM_CLASSES, paths).values():
        parents |= dict.fromkeys(names, settings.ROOM_DATA)
    # This failure is the rooms' own: it holds them up, and is nothing to a project that has none.
    failure = store.take_failures(readers.ROOM_SIZES).get(game_ini or "")
    return RoomSettings(sizes or Sizes(), settings.room_classes(parents, project.config.settings.room_classes), failure)


def read_cook_settings(project: Project, store: Store) -> dict[str, CookSettings]:
    """By file, of the project's own config and its platforms'."""
    own = (
        path
        for path in (*project.ini_files, *project.deeper_ini_files)
        if project.relative(path).lower().startswith("config/")
    )
    files = (
        path
        for path in own
        if path.lower().endswith(("engine.ini", "game.ini", "editor.ini")) and _is_loaded(path, project)
    )
    return {path: item for path, item in store.read(readers.COOK_SETTINGS, sorted(files)).items() if any(item)}


def _is_loaded(path: str, project: Project) -> bool:
    *_, folder, _ = path.lower().split("/")
    prefixes = ["default", "base", folder]
    if not path.lower().startswith(f"{project.folder}config/".lower()) or not project.descriptor:
        prefixes.append("")  # A plugin's own Engine.ini.
    names = (*_LOADED_CONFIGS, *(file_stem(plugin).lower() for plugin in project.plugins))
    return any(file_stem(path).lower() == prefix + name for prefix in prefixes for name in names)
