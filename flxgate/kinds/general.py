"""Any other asset, as its stored properties."""

from typing import Any

from flxgate.kinds.kind import Kind, Match, Subject, View
from flxgate.phrases import printable
from flxgate.text.values import member_facts
from flxgate.unreal.outline import outline


class GeneralView(View):
    """The asset's own properties, then those of each object inside it."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    def text(self, *, for_diff: bool) -> str:
        asset = self._subject.asset
        plain: Any = outline(asset, self._subject.project)
        lines = [f"asset {plain['name']}", f"class {plain['class']}", *member_facts(plain["properties"])]
        for path, item in plain["objects"].items():
            lines += ["", f"object {path}", *member_facts(item["properties"])]
        # Pixels and vertices are no properties, and a diff must not call a changed texture unchanged.
        lines += ["", f"content {asset.content_digest()}"]
        return "".join(f"{printable(line)}\n" for line in lines)


KIND = Kind("asset", None, lambda glance: Match.MAYBE, GeneralView)
