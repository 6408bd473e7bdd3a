"""Sound cues as a tree, and the other assets of sound by their settings."""

from collections.abc import Iterator

from flxgate import limits
from flxgate.assets.describer import stored
from flxgate.assets.parts import group
from flxgate.assets.trees import Tree, unwired_items
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.project.export_folders import AUDIO
from flxgate.text.items import Field, Item
from flxgate.text.values import inline
from flxgate.unreal.model import Object, as_ref

# Arrays that run parallel to a node's children, and what one child's share is called.
_PER_CHILD = {"Weights": "Weight", "InputVolume": "InputVolume"}


class AudioView(ItemView):
    """A sound's settings. Under each node of a cue stand the nodes that feed it."""

    noun = "sound"

    def describe(self) -> Iterator[Item]:
        tree = Tree(self.describer, "SoundNode", ("SoundNode",))
        yield self.head(without=["FirstNode", "AllNodes"])
        if first := self.stored.target("FirstNode"):
            yield self._node(tree, first, [], 0)
        nodes = self.stored.targets("AllNodes")
        fed = {child for node in nodes for child in stored(node).targets("ChildNodes")}
        yield from unwired_items(self._node(tree, node, [], 0) for node in tree.unwired(nodes) if node not in fed)
        yield group("comments", tree.comments(), is_ordered=False)

    def _node(self, tree: Tree, node: Object, shares: list[Field], depth: int) -> Item:
        limits.check_nesting(depth, "its nodes")
        properties = stored(node)

        def below() -> Iterator[Item]:
            for place, value in enumerate(properties.array("ChildNodes")):
                arrays = ((label, properties.array(name)[place : place + 1]) for name, label in _PER_CHILD.items())
                own = [Field(label, inline(self.describer.value(share[0]))) for label, share in arrays if share]
                ref = as_ref(value, "ChildNodes")
                if ref and ref.target:
                    yield self._node(tree, ref.target, own, depth + 1)
                else:
                    yield Item("sound", "nothing", "nothing", "sound nothing", own)

        return tree.node("sound", node, below(), without=["ChildNodes", *_PER_CHILD], fields=shares)


KIND = kind_for(
    "SoundCue SoundWave SoundClass SoundMix SoundAttenuation SoundConcurrency SoundSubmix ReverbEffect "
    "DialogueWave DialogueVoice",
    AudioView,
    AUDIO,
)
