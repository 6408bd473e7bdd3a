"""What changed in each asset, for scripts."""

import json

from flxgate.comparison.model import Action, AssetChange, Change

_FIELDS = ("action", "kind", "id", "name", "where", "field", "old", "new")


def diff_json(assets: list[AssetChange]) -> str:
    listed = [
        {
            "path": asset.path,
            "old_path": asset.old_path,
            "class": asset.class_name,
            "status": asset.status,
            "changes": changes_json(asset),
            **({"loads": dict(zip(("old", "new", "through"), asset.growth, strict=False))} if asset.growth else {}),
        }
        for asset in assets
    ]
    return json.dumps({"assets": listed}, indent=2) + "\n"


def changes_json(asset: AssetChange) -> list[dict[str, object]]:
    changes = asset.changes
    if changes and asset.engines:  # An upgrade may be the cause of some of the others.
        changes = [Change(Action.CHANGED, "engine", None, None, None, "version", *asset.engines), *changes]
    return [_change_json(change) for change in changes]


def _change_json(change: Change) -> dict[str, object]:
    fields: dict[str, object] = dict(zip(_FIELDS, change, strict=False))
    return fields | {"event": change.event or None, "shown": change.shown._asdict()}
