"""Which module a C++ file belongs to. Assets name a module's types `/Script/<Module>.<Type>`."""

from collections.abc import Iterable

from flxgate.project.paths import folders_above
from flxgate.unreal.paths import is_native

RULES_SUFFIX = ".build.cs"

_COMMON_MODULES = frozenset(
    """
    CoreUObject Engine UnrealEd BlueprintGraph AnimGraph AnimGraphRuntime UMG UMGEditor SlateCore Slate InputCore
    MovieScene MovieSceneTracks GameplayTags AIModule NavigationSystem PhysicsCore MeshDescription
    StaticMeshDescription InterchangeEngine InterchangeCore Landscape Foliage Niagara NiagaraEditor NiagaraCore
    """.split()
)


class Modules:
    """A module is the folder of a `<Module>.Build.cs`, with all below it."""

    def __init__(self, rules_files: Iterable[str]) -> None:
        parts = (path.rpartition("/") for path in rules_files if path.lower().endswith(RULES_SUFFIX))
        self.by_folder = {folder + slash: name[: -len(RULES_SUFFIX)] for folder, slash, name in parts}

    def of(self, path: str) -> str:
        """Empty for a file that is in no module, and so is never compiled."""
        return next((self.by_folder[folder] for folder in folders_above(path) if folder in self.by_folder), "")


def may_be_projects(path: str) -> bool:
    """Whether it names C++, and not one of the engine's modules that nearly every asset uses."""
    return is_native(path) and path[8:].partition(".")[0] not in _COMMON_MODULES
