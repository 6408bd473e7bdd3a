"""A Get or a Set whose pin the editor cannot carry over to its variable's new type."""

from collections.abc import Iterator

from flxgate.checks.evidence import Evidence
from flxgate.checks.findings import Finding, parts_named
from flxgate.checks.rule import Rule
from flxgate.checks.unfit_nodes import on_nodes
from flxgate.names.pin_types import Fit, Typed
from flxgate.project.config import ERROR
from flxgate.unreal.symbols import TARGET, Form, Holds


def check(evidence: Evidence) -> Iterator[Finding]:
    fitting = evidence.fitting
    for item, pin, declared in fitting.retyped:
        if item.use.form not in (Form.GET, Form.SET) or pin.name == TARGET:
            continue
        saved = Typed(pin.type, item.source)
        forth, back = fitting.types.fit(declared, saved), fitting.types.fit(saved, declared)
        fit = forth if pin.is_result else back
        # Along one line of classes the pin is kept, and `pin-type` judges each of its links.
        is_related = pin.type.categories[-1] in ("object", "class") and min(forth, back) <= Fit.UNKNOWN
        if fit <= Fit.UNKNOWN or is_related or not (pin.is_linked or pin.holds is Holds.VALUE):
            continue
        held = "a wire on" if pin.is_linked else "a value in"
        harm = f"has {held} a pin of the type {pin.type.text}, but its variable's is {declared.type.text}"
        is_warning = not pin.is_linked or (fit is not Fit.NO and fitting.converts_on_load is not False)
        parts = parts_named(f"{pin.type.text} for {declared.type.text}")
        findings = on_nodes(evidence, item, harm, item.reference.name, is_warning=is_warning)
        yield from (finding._replace(parts=parts) for finding in findings)


RULE = Rule(
    "variable-type",
    ERROR,
    why="A linked Get or Set has another type than its variable. It is a warning where the editor may convert it, or "
    "only a value is lost.",
    mend="Undo the change, or refresh the node in the editor, mend its links, then compile and save.",
    check=check,
    is_blamed=True,
    explains=("orphaned-pin", "pin-type"),
)
