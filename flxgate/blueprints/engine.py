"""Tells the engine's classes from a project's or a plugin's. A module that is not listed counts as the project's."""

from functools import lru_cache

_MODULES = frozenset(
    """
    Engine CoreUObject InputCore SlateCore Slate UMG AIModule NavigationSystem GameplayTags GameplayTasks
    GameplayAbilities EnhancedInput Niagara CommonUI AnimGraphRuntime LevelSequence MovieScene HeadMountedDisplay XRBase
    OnlineSubsystemUtils MediaAssets AudioMixer CinematicCamera ChaosVehicles Paper2D UnrealEd Blutility
    BlueprintGraph AnimGraph UMGEditor InputBlueprintNodes GameplayTagsEditor GameplayAbilitiesEditor
    GameplayTasksEditor AIGraph PropertyAccessNode OnlineBlueprintSupport Kismet
    """.split()
)


@lru_cache(maxsize=4096)
def is_engines(class_path: str) -> bool:
    return class_path.startswith("/Script/") and class_path.removeprefix("/Script/").partition(".")[0] in _MODULES
