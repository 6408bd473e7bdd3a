"""What follows from an edit without being one: a variable that is now unread, and the uses of what was renamed."""

import re
from collections.abc import Iterator

from flxgate.comparison.model import Action, Aspect, Change, Contents, GraphPair, Wording
from flxgate.graphs.model import Role
from flxgate.text.identifiers import variable_name

_NAME = re.compile(r'"(?:[^"\\]|\\.)*+"|/[^\s,]*|\w+')
_RENAMED_KINDS = ("variable", "component", "widget", "timeline")
_NAMING_FIELDS = ("parent", "order of children", "source")


def unread_variables(old: Contents, new: Contents) -> Iterator[Change]:
    """Another asset may still read one, so a change says no more than that this one does not."""
    before, after = ([item for item in side.items if item.kind == "variable"] for side in (old, new))
    if not (before and after):
        return
    was_read, is_read = _read_names(old), _read_names(new)
    old_names = {item.id: item.name for item in before}
    for item in after:
        if old_names.get(item.id, item.name) in was_read and item.name not in is_read:
            change = Change(Action.CHANGED, "variable", item.id, item.name, None, "read", "yes", "no", Aspect.EFFECT)
            wording = Wording(item.name, "is no longer read in this Blueprint", None, None)
            yield change._replace(key=(f"variable {item.id}", "read"), wording=wording)


def _read_names(contents: Contents) -> set[str]:
    texts = [field.value for item in contents.items if item.kind == "binding" for field in item.fields]
    for node in (node for graph in contents.graphs for node in graph.nodes if node.runs):
        if node.role is Role.GET:
            texts.append(node.name)
        elif node.class_path.endswith(".K2Node_VariableGet"):  # A validated get, which has exec pins.
            texts += (variable_name(port.key) for port in node.ports if port.is_output and not port.is_exec)
        elif "Anim" in node.class_path or "PropertyAccess" in node.class_path:  # These can read with no wire.
            texts += (setting.value for setting in node.settings)
    return set(re.findall(r"\w+", " ".join(texts)))


def without_echoes(changes: list[Change], graphs: list[GraphPair]) -> list[Change]:
    """The editor renames a member wherever it is used, and that is one change. Takes those uses out of `graphs` too."""
    renames = {
        change.old: change.new
        for change in changes
        if change.aspect is Aspect.NAME and change.kind in _RENAMED_KINDS and change.old and change.new
    }
    if not renames:
        return changes
    for pair in graphs:
        for node, of_node in list(pair.changes.items()):
            if kept := _without_echoes(of_node, renames):
                pair.changes[node] = kept
            else:
                del pair.changes[node]
    return _without_echoes(changes, renames)


def _without_echoes(changes: list[Change], renames: dict[str, str]) -> list[Change]:
    def renamed(text: str | None) -> str:
        return _NAME.sub(lambda match: renames.get(match[0], match[0]), text or "")

    def is_echo(change: Change) -> bool:
        old, new = change.likeness
        if change.field == "title":
            return old.startswith("Set_") and f"Set_{renames.get(old.removeprefix('Set_'))}" == new
        if change.aspect is Aspect.SOURCE:
            return old != new and renamed(old) == new and renamed(change.old) == change.new
        return change.field in _NAMING_FIELDS and renamed(old) == new

    return [change for change in changes if change.action is not Action.CHANGED or not is_echo(change)]
