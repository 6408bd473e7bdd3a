"""Refuses exports that another release of flxgate wrote, so that teammates never rewrite each other's."""

from flxgate.errors import FatalError
from flxgate.exports.inventory import Inventory
from flxgate.project.export_format import FORMAT, newer_format_message


def older_format(inventory: Inventory) -> int | None:
    """The exports' format, if they need an upgrade. After one, an old export that a merge brings is merely stale."""
    recorded = inventory.project.config.settings.format
    committed = inventory.blueprints.committed | inventory.assets.committed
    found = recorded or max((item.format for item in committed.values()), default=0)
    return found if 0 < found < FORMAT else None


def require_known_format(inventory: Inventory) -> None:
    for path, item in (inventory.blueprints.committed | inventory.assets.committed).items():
        if item.format > FORMAT:
            raise FatalError(f"{path}: {newer_format_message(item.format)}")


def require_current_format(inventory: Inventory) -> None:
    require_known_format(inventory)
    if found := older_format(inventory):
        raise FatalError(
            f"the exports in {inventory.blueprints.root} are in format {found}, and this flxgate writes format "
            f"{FORMAT}. To upgrade them, run `flxgate init` and commit what it changes. "
            "Everyone on the team then needs this release"
        )
