"""The answer of `flxgate unused`, for people and for scripts."""

import json

from flxgate.grouping import grouped
from flxgate.phrases import counted, printable_text, size_in_words
from flxgate.reports.uses import unread_lines
from flxgate.uses.unused import Unused


def unused_json(unused: Unused) -> str:
    listed = [{"path": path, "bytes": size} for _, files in _by_folder(unused) for path, size in files]
    partial = [f"The answer is partial. {line}" for line in unread_lines(unused.failures)]
    return json.dumps({"unused": listed, "not_seen": [*partial, *unused.not_seen]}, indent=2) + "\n"


def unused_text(unused: Unused) -> str:
    lines = []
    for folder, files in _by_folder(unused):
        lines.append(f"{size_in_words(sum(size for _, size in files)):>9}  {folder}/")
        lines += (f"{size_in_words(size):>9}    {path.rpartition('/')[2]}" for path, size in files)
    total = f"{counted(len(unused.sizes), 'packages')}, {size_in_words(sum(unused.sizes.values()))} on disk"
    found = f"Nothing was found to use {total}." if unused.sizes else "Found no package that nothing uses."
    lines += [*([""] if lines else []), found, *(f"Not seen: {line[0].lower()}{line[1:]}" for line in unused.not_seen)]
    return printable_text(lines)


def _by_folder(unused: Unused) -> list[tuple[str, list[tuple[str, int]]]]:
    """The largest first, of the folders and within each."""
    files = sorted(unused.sizes.items(), key=lambda item: (-item[1], item[0]))
    folders = grouped((path.rpartition("/")[0], (path, size)) for path, size in files)
    return sorted(folders.items(), key=lambda item: (-sum(size for _, size in item[1]), item[0]))
