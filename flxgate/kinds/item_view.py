"""The base of every view whose text is written from its items and graphs."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import ClassVar, Self

from flxgate.assets.describer import Describer
from flxgate.assets.dumps import property_differences
from flxgate.assets.parts import make_item, word
from flxgate.assets.undecoded import bulk_items, imported_files
from flxgate.errors import ReadError
from flxgate.graphs.model import Graph
from flxgate.graphs.text import GraphText, write_graph
from flxgate.kinds.kind import Glance, Kind, Match, Subject, View
from flxgate.phrases import printable_text
from flxgate.project.export_folders import ASSETS
from flxgate.project.export_format import FORMAT_LINE
from flxgate.text.identifiers import one_line
from flxgate.text.items import Field, Item, item_lines, told
from flxgate.unreal.model import Object, Struct
from flxgate.unreal.paths import is_engine_class, object_name, short_path
from flxgate.unreal.plain import Plain

# Kinds of item that are short enough to follow each other with no empty line.
_LISTED = frozenset(
    {"entry", "member", "key", "parameter", "mapping", "section", "notify", "sample", "data", "comment"}
)


class ItemView(View):
    """An asset as its properties, then the objects and the bytes that those do not account for.

    A kind that knows better overrides `describe`. If the asset is not laid out as that expects, this is used after all.
    """

    node_kind = "expression"
    noun: ClassVar[str] = "asset"
    """The first word of its text."""
    is_terse: ClassVar[bool] = True
    """Whether members that are zero or empty are left out of arrays' elements."""
    is_all_decoded: ClassVar[bool] = False
    """Whether the text has all that an import brings, so that the imported file's hash would add nothing."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.describer = Describer(subject.asset, subject.project, is_terse=self.is_terse)
        self.main = subject.asset.main or Object(subject.name)

    @property
    def stored(self) -> Struct:
        return self.main.properties

    def describe(self) -> Iterable[Item | Graph]:
        yield self.head()

    def head(self, *, without: Collection[str] = (), more: dict[str, Plain] | None = None) -> Item:
        """The asset's name and class, and its properties other than those that the view tells of in its own way."""
        members = self.describer.members(self.main, without=without) | (more or {})
        if files := imported_files(self.main, with_hashes=not self.is_all_decoded):
            members["ImportedFrom"] = files[0] if len(files) == 1 else files
        name = self.subject.name
        class_path = short_path(self.main.class_path.removesuffix("_C"))
        fields = [told("Name", name), *([Field("Class", one_line(class_path), "class {value}")] if class_path else [])]
        return make_item("asset", "", f"{self.noun} {word(name)}", members, name=name, fields=fields)

    def text(self, *, for_diff: bool) -> str:
        paragraphs = [printable_text(lines) for lines in _paragraphs(self.items())]
        paragraphs += [f"== {written.graph.name} ==\n{written.text}" for written in self.graphs()]
        return "\n".join(paragraphs)

    def files(self) -> dict[str, str]:
        return {"": f"source {one_line(self.subject.source)}\n{FORMAT_LINE}\n\n{self.text(for_diff=False)}"}

    def items(self) -> list[Item]:
        return [part for part in self._parts if isinstance(part, Item)]

    def graphs(self) -> list[GraphText]:
        return [write_graph(part) for part in self._parts if isinstance(part, Graph)]

    def differences(self, dump: Self) -> Iterable[str]:
        return property_differences(dump.subject.asset, self.subject.asset)

    @cached_property
    def _parts(self) -> list[Item | Graph]:
        if is_engine_class(self.main.class_path):
            _ = self.stored  # The engine's own assets start with properties, so one that does not is damaged.
        try:
            return self._with_the_rest(self.describe())
        except ReadError:
            self.describer = Describer(self.subject.asset, self.subject.project, is_terse=self.is_terse)
            return self._with_the_rest([self.head()])

    def _with_the_rest(self, described: Iterable[Item | Graph]) -> list[Item | Graph]:
        parts = [*described, *self.describer.other_objects()]
        return [*parts, *self.describer.take_data(), *bulk_items(self.subject.asset)]


def _paragraphs(items: Iterable[Item]) -> list[list[str]]:
    paragraphs: list[list[str]] = []
    last_kind = ""
    for item in items:
        for each in [item] if item.heading else item.children:
            lines = list(item_lines([each]))
            if each.kind == last_kind and each.kind in _LISTED:
                paragraphs[-1] += lines
            else:
                paragraphs.append(lines)
            last_kind = each.kind
    return paragraphs


def kind_for(classes: str, view: type[ItemView], group: str = "") -> Kind:
    """The kind of the assets whose class is one of these, which is exported if `exports.also` has its group, if any."""
    names = frozenset(classes.split())

    def recognise(glance: Glance) -> Match:
        return Match.MAYBE if object_name(glance.class_path) in names else Match.NO

    def read(subject: Subject) -> View | None:
        return view(subject) if subject.asset.main and subject.asset.main.class_name in names else None

    return Kind(view.noun, ASSETS, recognise, read, group)
