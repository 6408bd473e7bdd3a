"""Gathers the changes to actors that a level keeps in files of their own, so that one drawing shows them all."""

from flxgate.comparison.model import AssetChange, Contents, Drawable, Status


def level_of(asset: AssetChange) -> str:
    """The level that an actor's own file belongs to. Empty for any other asset."""
    contents = asset.drawable and (asset.drawable.after or asset.drawable.before)
    head = contents.items[0] if contents and contents.items else None
    return head.name if head and head.heading.startswith("in level ") else ""


def gathered_levels(assets: list[AssetChange]) -> list[AssetChange]:
    """One for each level of which more than one actor's file changed."""
    members: dict[str, list[AssetChange]] = {}
    for asset in assets:
        if (level := level_of(asset)) and any(change.kind == "actor" for change in asset.changes):
            members.setdefault(level, []).append(asset)
    return [_gathered(level, files) for level, files in members.items() if len(files) > 1]


def _gathered(level: str, files: list[AssetChange]) -> AssetChange:
    before, after = Contents("World", "", [], []), Contents("World", "", [], [])
    for drawable in filter(None, (file.drawable for file in files)):
        for whole, part in ((before, drawable.before), (after, drawable.after)):
            whole.items.extend(part.items if part else ())
    changes = [change for file in files for change in file.changes if change.kind == "actor"]
    label = f"World, from {len(files)} actors' own files"
    return AssetChange(level, None, label, Status.MODIFIED, changes, drawable=Drawable(before, after, []))
