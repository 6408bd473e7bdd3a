"""Materials and material functions, as a graph."""

from collections.abc import Iterator

from flxgate.assets.material_graph import build_material_graph, is_input
from flxgate.graphs.model import Graph
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.project.export_folders import MATERIALS
from flxgate.text.items import Item
from flxgate.unreal.model import Struct

_LISTS = ("Expressions", "FunctionExpressions", "EditorComments", "FunctionEditorComments", "ExpressionCollection")
_GROUPS = "ParameterGroupData"


class MaterialView(ItemView):
    """A material's settings, then its graph. `Result` is the node that has the material's own inputs."""

    noun = "material"

    def describe(self) -> Iterator[Item | Graph]:
        # Unreal 5.1 moved the inputs and the lists to an object of their own.
        editor_data = self.stored.target("EditorOnlyData")
        properties = self.stored | (editor_data.properties if editor_data else {})
        inputs = Struct({name: value for name, value in properties.items() if is_input(value)})
        graph = build_material_graph(self.describer, self.main if self.main.class_name == "Material" else None, inputs)
        without = {"EditorOnlyData", _GROUPS, *_LISTS, *inputs}
        more = self.describer.members(editor_data, without=without) if editor_data else {}
        # The editor lists every group that a parameter is in. Only a priority is set by hand.
        for each in Struct(properties).structs(_GROUPS):
            if priority := each.integer("GroupSortPriority"):
                more[f"GroupSortPriority[{each.text('GroupName')}]"] = priority
        yield self.head(without=without, more=more)
        yield graph


KIND = kind_for(
    "Material MaterialFunction MaterialFunctionMaterialLayer MaterialFunctionMaterialLayerBlend",
    MaterialView,
    MATERIALS,
)
