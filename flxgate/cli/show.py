"""`flxgate show`"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.console import FAILED, PASSED
from flxgate.cli.indexing import open_indexer
from flxgate.cli.page_file import PageFile
from flxgate.cli.path_arguments import expanded_to_one
from flxgate.errors import DependencyError, Failure, FatalError, ReadError
from flxgate.graphs.text import GraphText
from flxgate.index.single_file import file_graphs, file_properties, file_text
from flxgate.phrases import counted, first_few, located, printable
from flxgate.snapshot.locate import open_surroundings, real_place


class Options(NamedTuple):
    """The command line of `show`."""

    folder: Path
    file: str
    graphs: bool
    graph: str | None
    json: bool
    textconv: bool
    html: str | None


def run(options: Options) -> int:
    page = PageFile(options.folder, options.html) if options.html else None
    options = options._replace(file=expanded_to_one(options.folder, options.file))
    file = real_place(options.folder / options.file)
    if not file.is_file():
        raise FatalError(f"{options.file}: there is no such file")
    try:
        text = _text(file, options)
        if page:
            page.write(_page(file, options))
    except (ReadError, DependencyError, FatalError) as error:
        if options.textconv:  # A failure would end the whole of `git diff`.
            print(printable(f"flxgate did not read this file: {error}."))
            return PASSED
        if isinstance(error, FatalError):
            raise
        line = error.line if isinstance(error, ReadError) else None
        print(printable(f"{located(options.file, line)}: not read: {error}."), file=sys.stderr)
        return FAILED
    sys.stdout.write(text)
    return PASSED


def _text(file: Path, options: Options) -> str:
    tree = open_surroundings(file, options.folder)
    indexer = open_indexer(tree)
    if options.json:
        return json.dumps(file_properties(file, tree, indexer), indent=2, ensure_ascii=False) + "\n"
    if options.graphs or options.graph is not None:
        return _of_graphs(file_graphs(file, tree, indexer), options)
    return file_text(file, tree, indexer, for_diff=options.textconv)


def _of_graphs(graphs: list[GraphText], options: Options) -> str:
    if not graphs:
        raise FatalError(f"{options.file} has no graph")
    if options.graph is None:
        return "".join(
            f"{printable(item.graph.name)}: {counted(item.text.count(chr(10)), 'lines')}\n" for item in graphs
        )
    # A state or a collapsed graph may be named with or without those that it is in.
    wanted = options.graph.strip().lower()
    exact = [item for item in graphs if item.graph.name.lower() == wanted]
    found = exact or [item for item in graphs if item.graph.name.lower().rpartition(".")[2] == wanted]
    if len(found) != 1:
        names = first_few([item.graph.name for item in found or graphs], 10)
        raise FatalError(f"{options.graph} is not the name of one graph in {options.file}. It has {names}")
    return found[0].text


def _page(file: Path, options: Options) -> str:
    from flxgate.comparison.versions import Version
    from flxgate.reports.review.pages import show_page

    tree = open_surroundings(file, options.folder)
    indexer = open_indexer(tree)
    contents = Version(tree, indexer).read_file(file, options.file)
    if isinstance(contents, Failure):
        raise DependencyError(contents)
    return show_page(file.name, contents, file_text(file, tree, indexer, for_diff=False))
