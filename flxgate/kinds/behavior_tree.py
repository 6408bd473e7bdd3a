"""Behavior trees, as an indented tree in running order."""

from collections.abc import Iterator

from flxgate import limits
from flxgate.assets.describer import stored
from flxgate.assets.parts import group
from flxgate.assets.trees import Tree, unwired_items
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Field, Item
from flxgate.unreal.model import Object, Struct

_PREFIXES = ("BTComposite_", "BTTask_", "BTDecorator_", "BTService_")


class BehaviorTreeView(ItemView):
    """Under each composite or task stand its decorators, its services, and then its children."""

    noun = "behavior-tree"

    def describe(self) -> Iterator[Item]:
        tree = Tree(self.describer, "NodeInstance", _PREFIXES)
        yield self.head(without=["RootNode", "RootDecorators", "RootDecoratorOps"])
        if root := self.stored.target("RootNode"):
            entry = Struct(Decorators=self.stored.find("RootDecorators"))
            entry["DecoratorOps"] = self.stored.find("RootDecoratorOps")
            yield _branch(tree, root, entry, 0)
        yield from unwired_items(_branch(tree, node, Struct(), 0, "node") for node in tree.unwired())
        yield group("comments", tree.comments(), is_ordered=False)


def _branch(tree: Tree, node: Object, entry: Struct, depth: int, role: str = "composite") -> Item:
    """`entry` is the node's place in its parent, which is what holds its decorators."""
    limits.check_nesting(depth, "its nodes")

    def below() -> Iterator[Item]:
        yield from (tree.node("decorator", decorator) for decorator in entry.targets("Decorators"))
        yield from (tree.node("service", service) for service in stored(node).targets("Services"))
        for child in stored(node).structs("Children"):
            if composite := child.target("ChildComposite"):
                yield _branch(tree, composite, child, depth + 1)
            elif task := child.target("ChildTask"):
                yield _branch(tree, task, child, depth + 1, "task")

    logic = " ".join(map(_operation, entry.structs("DecoratorOps")))
    fields = [Field("DecoratorLogic", logic)] if logic else []
    return tree.node(role, node, below(), without=["Children", "Services"], fields=fields)


def _operation(step: Struct) -> str:
    """One step of a prefix expression: `And(2)` joins the next two, and `Test(0)` is the first decorator."""
    return f"{step.text('Operation') or 'Invalid'}({step.integer('Number')})"


KIND = kind_for("BehaviorTree", BehaviorTreeView)
