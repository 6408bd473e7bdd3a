"""Reads the versions of the corpus's edits and conflicts."""

from functools import cache

from flxgate.comparison.versions import contents_of
from flxgate.index.library import read_asset
from flxgate.kinds.kind import Subject
from tests.support.no_project import NoProject


@cache
def contents_in(folder):
    [file] = folder.iterdir()
    with file.open("rb") as stream:
        return contents_of(Subject(read_asset(stream, file.name), file.stem, file.name, NoProject()))


def cases_in(folder):
    return sorted(case for case in folder.iterdir() if case.is_dir())
