"""Tries a name as each sort of thing, in every project."""

from typing import NamedTuple

from flxgate.errors import Failure
from flxgate.exports.inventory import Inventory
from flxgate.index.project_index import ProjectIndex
from flxgate.unreal.symbols import How
from flxgate.uses import members, references
from flxgate.uses.places import Places, Use
from flxgate.uses.query import Query

_SEARCHES = (
    references.of_assets,
    references.of_types,
    references.of_tags,
    references.of_rows,
    members.of_blueprint_members,
    members.of_overrides,
    members.of_code_members,
    members.of_stored_values,
)


class Search(NamedTuple):
    """The uses of a name, and what may hide others."""

    name: str
    uses: list[Use]
    failures: list[Failure]
    built_paths: list[tuple[str, int]]
    """The files and lines at which code puts together a path that could be the asset's."""
    is_declared: bool
    """False if nothing in the repository is known by that name."""


def search(name: str, file: str, indexes: list[ProjectIndex]) -> Search:
    """`file` is the name taken as a path, from the repository's root."""
    queries = [(Query(name, file, index), index, Places(Inventory(index))) for index in indexes]
    uses = {use for query in queries for find in _SEARCHES for use in find(*query)}
    is_declared = any(use.how in (How.TAG, How.ROW) for use in uses) or any(item[0].is_declared for item in queries)
    if not is_declared:
        listed = {use.source for use in uses}
        uses.update(use for query in queries for use in references.by_name_alone(*query) if use.source not in listed)
    built_paths = {place for query, index, _ in queries for place in references.built_paths(query, index)}
    failures = {path: item for index in indexes for path, item in (index.failures | index.unread_on_demand).items()}
    return Search(
        name,
        sorted(uses, key=lambda use: (use.source, use.path, use.line or 0, use.how, use.target)),
        sorted(failures.values()),
        sorted(built_paths),
        is_declared,
    )
