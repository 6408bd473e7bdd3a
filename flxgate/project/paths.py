"""Paths in a repository, which start at its root and have forward slashes."""

import re
from collections.abc import Iterable, Iterator

PACKAGE_SUFFIXES = (".uasset", ".umap")
DUMP_SUFFIXES = (".t3d", ".copy")
DESCRIPTOR_SUFFIXES = (".uproject", ".uplugin")
RULES_SUFFIX = ".build.cs"
USD_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")
GEOMETRY_FOLDER = "Content/UsdAssets/Rooms/"

# Inside Content these are ordinary names.
_GENERATED = re.compile(r"(?:(?!content/)[^/]+/)*?(?:saved|intermediate|binaries|deriveddatacache)/")


def is_package(path: str) -> bool:
    return path.lower().endswith(PACKAGE_SUFFIXES)


def is_map(path: str) -> bool:
    return path.lower().endswith(".umap")


def is_dump(path: str) -> bool:
    return path.lower().endswith(DUMP_SUFFIXES)


def is_asset(path: str) -> bool:
    """Whether it has the name of a package or of a dump."""
    return path.lower().endswith(PACKAGE_SUFFIXES + DUMP_SUFFIXES)


def assets_among(paths: Iterable[str]) -> set[str]:
    return set(filter(is_asset, paths))


def location_of(path: str) -> str:
    """Without its suffix and in lower case, as Unreal minds neither when it looks for a package."""
    return path.rpartition(".")[0].lower()


def folders_above(path: str) -> Iterator[str]:
    """Nearest first, each with its closing slash, down to the root's empty name."""
    end = len(path)
    while end > 0:
        end = path.rfind("/", 0, end)
        yield path[: end + 1]


def is_generated(path: str) -> bool:
    """Whether a path from a project's folder leads into one that Unreal fills."""
    return bool(_GENERATED.match(path.lower()))


def folder_of(path: str) -> str:
    """With its closing slash. Empty for a file at the root."""
    return path[: path.rfind("/") + 1]


def file_stem(path: str) -> str:
    return path.rpartition("/")[2].rpartition(".")[0]


def with_slashes(typed: str) -> str:
    """Windows PowerShell passes a quoted folder that ends with a backslash as one that ends with a quote."""
    return typed.replace("\\", "/").removesuffix('"')


def has_wildcard(typed: str) -> bool:
    # A long path on Windows may start with `\\?\`.
    return not {"*", "?"}.isdisjoint(with_slashes(typed).removeprefix("//?/"))
