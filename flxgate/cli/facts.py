"""`flxgate facts`"""

import json
from pathlib import Path
from typing import NamedTuple

from flxgate.cli.queries import answer, open_workspace
from flxgate.phrases import printable_text, size_in_words
from flxgate.policies.facts import AssetFacts
from flxgate.project.paths import file_stem
from flxgate.project.policy import FACTS, SIZES
from flxgate.uses.assets import failures_of
from flxgate.walks import reached_from


class Options(NamedTuple):
    """The command line of `facts`."""

    folder: Path
    asset: str
    format: str


def run(options: Options) -> int:
    with open_workspace(options.folder) as workspace:
        path, resolver = workspace.asset(options.asset)
        known = AssetFacts(resolver)
        values = {fact: known.measure(path, fact) for fact in FACTS if known.has(path, fact)}
        measures = {fact: value if value is None or value % 1 else int(value) for fact, value in values.items()}
        words = {"name": file_stem(path), "class": known.classes(path), "set": known.set_properties(path)}
        failures = failures_of(reached_from([path], known.loads.hard), resolver.index)
    if options.format == "json":
        return answer(json.dumps({"asset": path, "facts": words | measures}, indent=2) + "\n", failures, options.format)
    lines = [f"{key}: {value if isinstance(value, str) else ', '.join(value)}" for key, value in words.items() if value]
    lines += (f"{fact}: {_in_words(fact, value)}" for fact, value in measures.items())
    return answer(printable_text([path, *(f"  {line}" for line in lines)]), failures, options.format)


def _in_words(fact: str, value: float | None) -> str:
    if value is None:
        return "cannot tell"
    return f"{value} ({size_in_words(int(value))})" if fact in SIZES else str(value)
