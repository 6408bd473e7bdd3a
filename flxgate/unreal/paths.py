"""Object paths, which are written `/Package.Top:Sub.Deeper`."""


def package_name(path: str) -> str:
    return path.partition(".")[0] if path.startswith("/") else ""


def object_name(path: str) -> str:
    """A slash only parts the folders of a package. A state or a graph may have one in its name, as in `Walk/Run`."""
    name = path.rpartition(".")[2].rpartition(":")[2]
    return name.rpartition("/")[2] if name.startswith("/") else name


def is_native(path: str) -> bool:
    """Whether C++ defines the object, so that no package holds it."""
    return path[:8].lower() == "/script/"


def module_of(path: str) -> str:
    """Empty unless C++ defines the object."""
    return path[8:].partition(".")[0] if is_native(path) else ""


def is_engine_package(package: str) -> bool:
    """Whether it is C++ or the engine's content, and so never among a project's files."""
    return package.startswith(("/Script/", "/Engine/"))


def is_engine_class(class_path: str) -> bool:
    return class_path.startswith(("/Script/Engine.", "/Script/CoreUObject."))


def short_path(path: str) -> str:
    """`/Game/A/B` for `/Game/A/B.B`: an asset is named like its package."""
    package, _, name = path.partition(".")
    return package if package.endswith("/" + name) else path


def class_label(name: str) -> str:
    """A class as the editor names it, without the affixes of one generated from a Blueprint."""
    return name[:-2].removeprefix("SKEL_") if name.endswith("_C") else name
