"""Environment queries, by generator and test."""

from collections.abc import Iterator

from flxgate.assets.describer import stored
from flxgate.assets.parts import group
from flxgate.assets.trees import Tree, unwired_items
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.text.items import Item
from flxgate.unreal.model import Object


class EnvironmentQueryView(ItemView):
    """Each generator in the order that they are tried, with its tests under it."""

    noun = "environment-query"

    def describe(self) -> Iterator[Item]:
        tree = Tree(self.describer, "NodeInstance", ("EnvQueryGenerator_", "EnvQueryTest_"))
        yield self.head(without=["Options"])
        yield group("options", (self._option(tree, option) for option in self.stored.targets("Options")))
        # A test that is switched off is left out of its option, as an unwired option is out of the query.
        options = [node for node in tree.unwired() if node.class_name == "EnvQueryOption"]
        unwired = [self._option(tree, option) for option in options]
        yield from unwired_items([*unwired, *(tree.node("test", test) for test in tree.unwired())])
        yield group("comments", tree.comments(), is_ordered=False)

    def _option(self, tree: Tree, option: Object) -> Item:
        generator = stored(option).target("Generator")
        if generator:
            tree.written.add(option)
            self.describer.settle(option)
        tests = (tree.node("test", test) for test in stored(option).targets("Tests"))
        return tree.node("generator", generator or option, tests, without=["Tests"])


KIND = kind_for("EnvQuery", EnvironmentQueryView)
