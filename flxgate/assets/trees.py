"""What behavior trees, environment queries and sound cues share: nodes in a tree, with the editor's graph beside it."""

from collections.abc import Collection, Iterable, Iterator

from flxgate.assets.describer import Describer, stored
from flxgate.assets.parts import group, make_item
from flxgate.text.identifiers import natural_order, quote
from flxgate.text.items import Field, Item, flag, told
from flxgate.text.noise import TREE_NODE
from flxgate.unreal.model import Object
from flxgate.unreal.paths import class_label

_COMMENT_CLASS = "EdGraphNode_Comment"


class Tree:
    """Writes the nodes of one tree. The editor's graph repeats them, and alone has the comments and unwired nodes."""

    def __init__(self, describer: Describer, instance_property: str, prefixes: tuple[str, ...]) -> None:
        """A graph's node names the tree's in `instance_property`. `prefixes` start the engine's own classes' names."""
        self._describer = describer
        self._prefixes = prefixes
        self.written: set[Object] = set()
        graphs = [item for item in describer.asset.objects if item.outer and item.class_name.endswith("Graph")]
        self._boxes = [box for graph in graphs for box in graph.children]
        self._box_of = {node: box for box in self._boxes if (node := stored(box).target(instance_property))}
        describer.hide(graphs)

    def node(
        self,
        role: str,
        node: Object,
        children: Iterable[Item] = (),
        *,
        without: Collection[str] = (),
        fields: Iterable[Field] = (),
    ) -> Item:
        """`children` is only run through once the node counts as written, so that a loop ends."""
        title = class_label(node.class_name)
        title = next((title.removeprefix(prefix) for prefix in self._prefixes if title.startswith(prefix)), title)
        if node in self.written:
            return make_item(role, node.name, f"{role} {title}, as above", {}, name=title, fields=fields)
        self.written.add(node)
        label = stored(node).text("NodeName")
        facts = [told("Class", title), told("NodeName", label), *fields]
        if note := stored(self._box_of[node]).text("NodeComment") if node in self._box_of else "":
            facts.append(Field("Comment", quote(note)))
        members = self._describer.members(node, role=TREE_NODE, without={"NodeName", *without})
        heading = f"{role} {title} {quote(label)}" if label else f"{role} {title}"
        below = [group("children", children)]
        return make_item(role, node.name, heading, members, name=label or title, fields=facts, children=below)

    def unwired(self, others: Iterable[Object] = ()) -> Iterator[Object]:
        """The nodes that have not been written by the time that each is reached."""
        nodes = sorted(dict.fromkeys([*self._box_of, *others]), key=lambda node: natural_order(node.name))
        return (node for node in nodes if node not in self.written)

    def comments(self) -> list[Item]:
        boxes = sorted((box for box in self._boxes if box.class_name == _COMMENT_CLASS), key=lambda box: box.name)
        texts = ((box.name, quote(stored(box).text("NodeComment"))) for box in boxes)
        return [Item("comment", name, text, f"comment {text}", [told("Text", text)]) for name, text in texts]


def unwired_items(items: Iterable[Item]) -> Iterator[Item]:
    """They are not indented under a heading, so that connecting a branch changes one line."""
    for item in items:
        yield item._replace(fields=[flag("not connected"), *item.fields])
