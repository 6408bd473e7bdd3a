"""The answer of `flxgate why`, for people and for scripts."""

import json

from flxgate.phrases import printable_text
from flxgate.project.paths import file_stem
from flxgate.uses.why import Shipment


def why_json(why: Shipment) -> str:
    fields = {
        "asset": why.asset,
        "ships": why.ships,
        "root": why.root or None,
        "chain": why.chain,
        "reasons": why.reasons,
    }
    return json.dumps(fields, indent=2) + "\n"


def why_text(why: Shipment) -> str:
    name = file_stem(why.asset)
    verdicts = {"yes": f"{name} ships, through {why.root}.", "no": f"{name} does not ship."}
    lines = [
        verdicts.get(why.ships, f"Whether {name} ships cannot be told."),
        *(f"  {reason}" for reason in why.reasons),
    ]
    if why.start:
        lines.append(f"{file_stem(why.start)} {'needs it:' if why.chain else 'does not need it in the game.'}")
    if len(why.chain) > 1:
        lines.append(f"  {why.chain[0]}")
        lines += (
            f"  needs {path}{f', through its {held}' if held else ''}"
            for path, held in zip(why.chain[1:], why.holders, strict=True)
        )
    lines.append("Not seen: maps and options that are given to the cook on its command line.")
    return printable_text(lines)
