"""Finds the one asset that someone has named, and what kept a question about it from a whole answer."""

from collections.abc import Iterable

from flxgate.errors import Failure, FatalError
from flxgate.index.project_index import ProjectIndex
from flxgate.names.resolver import Resolver
from flxgate.phrases import first_few
from flxgate.project.paths import is_dump, is_package
from flxgate.uses.query import Query


def find_asset(name: str, file: str, indexes: list[ProjectIndex]) -> tuple[str, Resolver]:
    """`file` is the name taken as a path, from the repository's root. An asset wins over a redirector."""
    found: dict[str, Resolver] = {}
    dumps: list[str] = []
    for resolver in map(Resolver, indexes):
        files = Query(name, file, resolver).files
        dumps += filter(is_dump, files)
        paths = filter(is_package, files)
        found |= {
            path: resolver for path in paths if path not in found or path not in resolver.index.catalogue.unjudged
        }
    assets = sorted(path for path, resolver in found.items() if not resolver.index.is_redirector(path)) or sorted(found)
    if dumps and not assets:
        raise FatalError(f"{min(dumps)} is a dump, and this command reads only .uasset and .umap files")
    if not assets:
        raise FatalError(f"no package here is called {name}. Give its name, its file or its path in the editor")
    if len(assets) > 1:
        raise FatalError(f"{name} could be {first_few(assets, 5)}. Name one of them")
    return assets[0], found[assets[0]]


def failures_of(paths: Iterable[str] | None, index: ProjectIndex) -> list[Failure]:
    """Of some packages or of all, and of the other files that were needed."""
    wanted = None if paths is None else set(paths)
    of_packages = (item for path, item in index.failures.items() if path not in index.surveys)
    return sorted(
        {*(item for item in of_packages if wanted is None or item.path in wanted), *index.store.failures.values()}
    )
