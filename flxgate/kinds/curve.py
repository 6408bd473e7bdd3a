"""Curve assets, by key."""

from collections.abc import Iterator

from flxgate.assets.parts import make_item
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item

_CHANNELS = {"CurveFloat": ["Value"], "CurveVector": list("XYZ"), "CurveLinearColor": list("RGBA")}


class CurveView(ItemView):
    """Each channel's keys."""

    noun = "curve"
    is_all_decoded = True

    def describe(self) -> Iterator[Item]:
        channels = _CHANNELS[self.main.class_name]
        # The first element of a fixed-size array has no index if it is the only one that is stored.
        names = {"FloatCurve": channels[0], "FloatCurves": channels[0]}
        names |= {f"FloatCurves[{index}]": channel for index, channel in enumerate(channels)}
        yield self.head(without=names)
        for name, channel in names.items():
            if name in self.stored:
                yield make_item(
                    "channel", channel, f"channel {channel}", self.describer.struct(self.stored.struct(name))
                )


KIND = kind_for(" ".join(_CHANNELS), CurveView)
