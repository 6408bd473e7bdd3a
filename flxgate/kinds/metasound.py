"""MetaSound sources and patches, as a graph."""

from collections.abc import Iterator

from flxgate.assets.metasound_graph import build_metasound_graph, literal_text
from flxgate.assets.parts import group, make_item, word
from flxgate.errors import ReadError
from flxgate.graphs.model import Graph
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.project.export_folders import AUDIO
from flxgate.text.items import Item, told
from flxgate.unreal.model import Struct

_DOCUMENT = "RootMetaSoundDocument"


class MetaSoundView(ItemView):
    """Its inputs, outputs and variables, then each page's graph. The editor's own graph only repeats the document."""

    noun = "sound"

    def describe(self) -> Iterator[Item | Graph]:
        document = self.stored.struct(_DOCUMENT)
        root = document.struct("RootGraph")
        if not root:
            raise ReadError("it has no document")
        self.describer.hide(child for child in self.main.children if child.class_name.endswith("Graph"))
        interfaces = sorted(each.text("Name") for each, _ in document.pairs("Interfaces") if isinstance(each, Struct))
        spellings = [name for name in self.stored if name.lower() == _DOCUMENT.lower()]
        options = self.describer.struct(root.struct("PresetOptions"))
        yield self.head(without=spellings, more={"Interfaces": [*interfaces], "PresetOptions": options})
        pages = root.structs("PagedGraphs") or [root.struct("Graph")]
        lists = {side: root.struct("Interface").structs(f"{side}s") for side in ("input", "output")}
        lists["variable"] = [variable for page in pages for variable in page.structs("Variables")]
        members = (self._member(side, each) for side in lists for each in lists[side])
        yield group("members", sorted(members, key=lambda item: item.id), is_ordered=False)
        for page in pages:
            name = f"Graph_{page_id}" if (page_id := page.text("PageID")[:8].strip("0")) else "Graph"
            yield build_metasound_graph(name, page, document.structs("Dependencies"), self.describer)

    def _member(self, side: str, member: Struct) -> Item:
        name, kind = member.text("Name"), member.text("TypeName")
        holders = member.structs("Defaults") or [member]
        literals = (holder.struct("Literal") or holder.struct("DefaultLiteral") for holder in holders)
        default = ", ".join(filter(None, (literal_text(literal, self.describer) for literal in literals)))
        heading = f"{side} {kind} {word(name)}" + (f" = {default}" if default else "")
        notes = {
            key: text
            for key in ("DisplayName", "Description")
            if (text := (member.struct("Metadata") or member).text(key))
        }
        fields = [told("Type", kind), told("Default", default)]
        return make_item("member", f"{side} {name}", heading, notes, name=name, fields=fields)


KIND = kind_for("MetaSoundSource MetaSoundPatch MetaSound", MetaSoundView, AUDIO)
