"""Sequences, montages, blend spaces and poses."""

from collections.abc import Iterator

from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.project.export_folders import ANIMATION
from flxgate.text.identifiers import natural_order
from flxgate.text.items import Item, told
from flxgate.text.shorthand import number_of
from flxgate.text.values import inline
from flxgate.unreal.model import Struct
from flxgate.unreal.paths import class_label
from flxgate.unreal.plain import Plain

_LISTS = ("SlotAnimTracks", "CompositeSections", "Notifies", "AnimNotifyTracks", "RawCurveData", "SampleData")
_TIMING = ("LinkValue", "LinkMethod", "SegmentBeginTime", "SegmentLength")


class AnimationView(ItemView):
    """An animation's settings, then its slots, sections, notifies, curves and samples. Times are in seconds."""

    noun = "animation"

    def describe(self) -> Iterator[Item]:
        stored = self.stored
        model = stored.target("DataModelInterface") or stored.target("DataModel")
        curves = stored.struct("RawCurveData")
        if model and not curves:
            curves = model.properties.struct("CurveData") or model.properties.struct("LegacyCurveData")
        others = Struct({name: value for name, value in curves.items() if name != "FloatCurves"})
        head = self.head(without=_LISTS, more=self.describer.struct(others))
        # From Unreal 5 on the keys are in the model, and what follows the asset's own properties is only ids.
        yield head._replace(
            children=[*head.children, *(item for item in self.describer.take_data() if item.id or not model)]
        )
        yield group("slots", map(self._slot, stored.structs("SlotAnimTracks")))
        yield group("sections", map(self._section, stored.structs("CompositeSections")))
        tracks, notifies = stored.structs("AnimNotifyTracks"), sorted(stored.structs("Notifies"), key=_time)
        yield group("notifies", (self._notify(event, tracks) for event in notifies), is_ordered=False)
        named = sorted(map(self._curve, curves.structs("FloatCurves")), key=lambda item: natural_order(item.id))
        yield group("curves", named, is_ordered=False)
        yield group("samples", map(self._sample, stored.structs("SampleData")))

    def _members(self, entry: Struct, *without: str) -> dict[str, Plain]:
        rest = Struct({name: value for name, value in entry.items() if name not in without})
        rest.type_name = entry.type_name
        return self.describer.struct(rest, is_whole=True)

    def _slot(self, slot: Struct) -> Item:
        name, segments = slot.text("SlotName"), []
        for segment in slot.struct("AnimTrack").structs("AnimSegments"):
            members = self._members(segment)
            played = inline(members.pop("AnimReference", None))
            segments.append(make_item("segment", played, f"segment {played}", members))
        return make_item("slot", name, f"slot {word(name)}", {}, children=[group("segments", segments)])

    def _section(self, section: Struct) -> Item:
        name, time = section.text("SectionName"), inline(_time(section))
        members = self._members(section, "SectionName", *_TIMING)
        return make_item("section", name, f"section {word(name)} at {time}", members, fields=[told("Time", time)])

    def _notify(self, event: Struct, tracks: list[Struct]) -> Item:
        handler = event.target("Notify") or event.target("NotifyStateClass")
        name, time = class_label(handler.class_name) if handler else event.text("NotifyName"), inline(_time(event))
        members = self._members(event, "NotifyName", "Notify", "NotifyStateClass", "TrackIndex", *_TIMING)
        index = event.integer("TrackIndex")
        track = tracks[index].text("TrackName") if 0 <= index < len(tracks) else str(index + 1)
        members |= self.describer.members(handler, without=["NotifyColor"]) if handler else {}
        heading, fields = (
            f"notify {word(name)} at {time} on track {word(track)}",
            [told("Time", time), told("Track", track)],
        )
        return make_item("notify", name, heading, members, fields=fields)

    def _curve(self, curve: Struct) -> Item:
        stored_name = curve.find("CurveName") or curve.find("Name")
        name = stored_name.text("DisplayName") if isinstance(stored_name, Struct) else str(stored_name)
        members = self._members(curve, "CurveName", "Name", "FloatCurve") | self.describer.struct(
            curve.struct("FloatCurve")
        )
        return make_item("curve", name, f"curve {word(name)}", members)

    def _sample(self, sample: Struct) -> Item:
        members = self._members(sample, "SampleValue")
        played, place = inline(members.pop("Animation", None)), inline(self.describer.value(sample.find("SampleValue")))
        return make_item("sample", played, f"sample {played} at {place}", members, fields=[told("Position", place)])


def _time(element: Struct) -> float:
    """A time may be stored from the start of its segment, or as a share of that segment's length."""
    value, method = number_of(element, "LinkValue"), element.text("LinkMethod")
    if method == "Proportional":
        value *= number_of(element, "SegmentLength")
    return round(value + (number_of(element, "SegmentBeginTime") if method in ("Relative", "Proportional") else 0), 4)


KIND = kind_for(
    "AnimSequence AnimMontage AnimComposite BlendSpace BlendSpace1D "
    "AimOffsetBlendSpace AimOffsetBlendSpace1D PoseAsset",
    AnimationView,
    ANIMATION,
)
