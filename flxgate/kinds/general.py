"""Any other asset, as its stored properties."""

from flxgate.kinds.item_view import ItemView
from flxgate.kinds.kind import Kind, Match

KIND = Kind("asset", None, lambda glance: Match.MAYBE, ItemView)
