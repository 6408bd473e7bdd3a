"""The answer of `flxgate uses`, for people and for scripts."""

import json
from collections.abc import Iterator, Sequence

from flxgate.errors import Failure
from flxgate.phrases import counted, first_few, located, printable, printable_text
from flxgate.uses.places import Use
from flxgate.uses.search import Search


def uses_json(search: Search) -> str:
    return json.dumps({"uses": [use._asdict() for use in search.uses]}, indent=2) + "\n"


def uses_text(search: Search) -> str:
    name, uses = search.name, search.uses
    lines = list(map(_line, uses))
    files = counted(len({use.source for use in uses}), "files")
    total = f"Found {counted(len(uses), 'uses')} of {name} in {files}." if uses else f"Found no use of {name}."
    return printable_text((*lines, total))


def _line(use: Use) -> str:
    linked = f", with {', '.join(use.pins)} linked" if use.pins else ""
    return f"{located(use.path, use.line)}: {use.how} {use.target}{linked}"


def unread_lines(failures: Sequence[Failure]) -> Iterator[str]:
    if absent := [printable(item.path) for item in failures if item.pointer]:
        mend = 'Run `git lfs fetch --exclude=""`.'
        yield f"Not searched, as only LFS pointers are here: {first_few(absent, 3)}. {mend}"
    if unread := [printable(item.path) for item in failures if not item.pointer]:
        yield f"Not searched, as they could not be read: {first_few(unread, 3)}."


def blind_spots(search: Search) -> str:
    """What the answer could not take in."""
    lines = list(unread_lines(search.failures))
    if places := [f"{path}:{line}" for path, line in search.built_paths]:
        lines.append(f"A path that could be its own is built at run time in {first_few(places, 5)}.")
    if len(search.files) > 1:
        lines.append(f"It stands for {counted(len(search.files), 'files')}, whose uses of one another are left out.")
    if not search.is_declared:
        meaning = "so it is taken for the engine's or a plugin's" if search.uses else "so check its spelling"
        lines.append(f"Nothing here declares that name, {meaning}.")
    lines.append("Not seen: disabled nodes, names built at run time, and C++ that uses C++.")
    return printable_text(lines)
