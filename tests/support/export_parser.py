"""Reads exports back, knowing only their documented format."""

import re
from typing import NamedTuple


class ParsedGraph(NamedTuple):
    names: dict
    """By GUID."""
    goes_to: set
    reads_from: set


_LINE = re.compile(r"node \w+|input \S+ \w+ = \S.*|return \w+(, \w+)*|goto \S+|goto-if \w+ \S+|//( .*)?")


def parse_graph(file):
    details = (file.parent / "DETAILS" / file.name).read_text(encoding="utf-8")
    guids = dict(line.split(" = ") for line in details.splitlines())
    graph = ParsedGraph({guid: name for name, guid in guids.items()}, set(), set())
    written = []
    for block in filter(None, file.read_text(encoding="utf-8").split("\n\n")):
        lines = block.splitlines()
        assert all(_LINE.fullmatch(line) and line == line.rstrip() for line in lines), block
        if not lines[0].startswith("node "):
            continue
        written.append(lines[0].split()[1])
        own = guids[written[-1]]
        for line in lines:
            if line.startswith("goto"):
                graph.goes_to.add((own, guids[line.split()[-1].split(".")[0]]))
            elif (source := re.match(r"input \S+ \w+ = (\w+)\.", line)) and source[1] in guids:
                graph.reads_from.add((own, guids[source[1]]))
    assert written == list(guids)
    return graph


def blueprint_folders(export_folder):
    """By the source that each names."""
    files = export_folder.glob("*/MEMBERS.txt")
    return {file.read_text(encoding="utf-8").split("\n")[0].removeprefix("source "): file.parent for file in files}
