"""Data tables and curve tables, by row."""

from collections.abc import Iterator

from flxgate.assets.describer import stored
from flxgate.assets.parts import group, make_item, word
from flxgate.kinds.item_view import ItemView, kind_for
from flxgate.kinds.kind import Subject, View
from flxgate.text.items import Item


class TableView(ItemView):
    """A table's settings, then its rows in the editor's order."""

    noun = "table"
    is_terse = False
    is_all_decoded = True

    def describe(self) -> Iterator[Item]:
        yield self.head(without=["Rows"])
        if self.main.class_name.startswith("Composite"):
            return  # Its rows are a copy of its parents', which the editor makes again when it loads the table.
        row_struct, rows = self.stored.ref("RowStruct"), self.stored.struct("Rows")
        path = row_struct.path if row_struct else ""
        cells = {name: self.describer.struct(rows.struct(name), path, is_whole=True) for name in rows}
        kind = "curve" if self.main.class_name == "CurveTable" else "row"  # As the editor calls them.
        yield group("rows", (make_item(kind, name, f"row {word(name)}", cells[name]) for name in cells))


def _read(subject: Subject) -> View | None:
    """A project's own subclass of a table has rows too."""
    main = subject.asset.main
    is_subclass = main is not None and "RowStruct" in stored(main) and "Rows" in stored(main)
    return TableView(subject) if is_subclass else _BY_CLASS.read(subject)


_BY_CLASS = kind_for("DataTable CompositeDataTable MirrorDataTable CurveTable CompositeCurveTable", TableView)
KIND = _BY_CLASS._replace(read=_read)
