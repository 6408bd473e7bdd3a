"""A widget Blueprint's animations: their tracks, and each key at its time."""

from collections.abc import Iterator

from flxgate.blueprints.identities import unique_fields, unique_ids
from flxgate.blueprints.properties import plain_fields
from flxgate.blueprints.stored import Blueprint
from flxgate.text.identifiers import one_line, variable_name
from flxgate.text.items import Field, Item, worded
from flxgate.text.noise import WIDGET_ANIMATION
from flxgate.text.readable import Readable
from flxgate.text.values import field_text, inline
from flxgate.unreal.labels import Labels
from flxgate.unreal.model import Object, Struct
from flxgate.unreal.plain import Plain

_TICKS_PER_SECOND = 60000
_NO_EASING = {"$class": "MovieSceneBuiltInEasingFunction"}


def animation_items(blueprint: Blueprint, labels: Labels) -> Iterator[Item]:
    seen: set[Object] = set()
    for animation in _unseen(blueprint.properties, "Animations", seen):
        name = variable_name(animation.name)
        scene = animation.properties.target("MovieScene")
        fields, tracks = _Scene(animation, scene.properties, labels, seen).contents() if scene else ([], [])
        yield Item("animation", animation.name, name, f"animation {name}", fields, tracks)


def _unseen(holder: Struct, name: str, seen: set[Object]) -> list[Object]:
    """Each part has one owner. In a damaged file that lists them again, the repeats would multiply at each level."""
    parts = [part for part in dict.fromkeys(holder.targets(name)) if part not in seen]
    seen.update(parts)
    return parts


class _Scene:
    def __init__(self, animation: Object, scene: Struct, labels: Labels, seen: set[Object]) -> None:
        self._seen = seen
        self._animation = animation
        self._scene = scene
        parts = ["MovieSceneEvent", *(part.class_name for part in animation.descendants())]
        self._readable = Readable(labels, owners=(animation,), roles=dict.fromkeys(parts, WIDGET_ANIMATION))
        resolution = scene.struct("TickResolution")
        self._rate = (resolution.integer("Numerator") or _TICKS_PER_SECOND) / (resolution.integer("Denominator") or 1)

    def contents(self) -> tuple[list[Field], list[Item]]:
        scene, seen = self._scene, self._seen
        widgets = {item.text("AnimationGuid"): item for item in self._animation.properties.structs("AnimationBindings")}
        tracks = [
            (_subject(track), track) for name in ("MasterTracks", "Tracks") for track in _unseen(scene, name, seen)
        ]
        for binding in scene.structs("ObjectBindings"):
            bound = widgets.get(binding.text("ObjectGuid"), Struct())
            widget = variable_name(bound.text("WidgetName") or binding.text("BindingName"))
            slot = ".Slot" if bound.name("SlotWidgetName") else ""
            tracks += [(f"{widget}{slot}.{_subject(track)}", track) for track in _unseen(binding, "Tracks", seen)]
        tracks.sort(key=lambda pair: pair[0])
        ids = unique_ids([""] * len(tracks), [name for name, _ in tracks])
        items = [
            Item("track", track_id, name, f"track {name}", self._track_fields(track))
            for track_id, (name, track) in zip(ids, tracks, strict=True)
        ]
        return list(self._range("plays", scene, "PlaybackRange")), items

    def _track_fields(self, track: Object) -> list[Field]:
        fields = plain_fields(self._readable.struct(track.properties, owner=track.class_name))
        for section in _unseen(track.properties, "Sections", self._seen):
            fields += self._range("section", section.properties, "SectionRange")
            members = self._readable.struct(section.properties, owner=section.class_name)
            if isinstance(easing := members.get("Easing"), dict):
                members["Easing"] = {name: value for name, value in easing.items() if value != _NO_EASING}
            for name, value in members.items():
                fields += self._channel_fields(one_line(name), value)
        return unique_fields(fields)

    def _channel_fields(self, name: str, channel: Plain) -> Iterator[Field]:
        if isinstance(channel, dict):
            channel = dict(channel)
            for frame, value in _take_keys(channel):
                yield Field(f"{name} at {self._seconds(frame)}", field_text(value))
        yield from plain_fields({name: channel})

    def _range(self, keyword: str, holder: Struct, name: str) -> Iterator[Field]:
        span = holder.find(name)
        if isinstance(span, Struct):
            # A range ends one tick after its last.
            start = self._seconds(span.integer("Start")) if "Start" in span else "the start"
            end = self._seconds(span.integer("End") - 1) if "End" in span else "the end"
            yield worded(keyword, f"from {start} to {end}")

    def _seconds(self, frame: int) -> str:
        return f"{inline(round(frame / self._rate, 5))} s"


def _subject(track: Object) -> str:
    """The property that a track animates, or else what kind of track it is."""
    stored = track.properties
    path = stored.struct("PropertyBinding").text("PropertyPath") or stored.text("PropertyPath")
    return one_line(path or track.class_name.removeprefix("MovieScene").removesuffix("Track"))


def _take_keys(channel: dict[str, Plain]) -> list[tuple[int, Plain]]:
    """Removes a channel's keys from it. A curve lists them whole, and other channels list times and values apart."""
    keys, times, values = channel.get("Keys"), channel.get("Times"), channel.get("Values")
    pairs: list[tuple[Plain, Plain]] = []
    taken: tuple[str, ...] = ()
    if isinstance(keys, list):
        curve = [dict(key) if isinstance(key, dict) else {} for key in keys]
        pairs, taken = [(key.pop("Frame", None), key) for key in curve], ("Keys",)
    elif isinstance(times, list) and isinstance(values, list) and len(times) == len(values):
        frames = [time.get("Value", 0) if isinstance(time, dict) else time for time in times]
        pairs, taken = list(zip(frames, values, strict=True)), ("Times", "Values")
    timed = [(frame, value) for frame, value in pairs if isinstance(frame, int)]
    if len(timed) < len(pairs):
        return []
    for name in taken:
        del channel[name]
    return timed
