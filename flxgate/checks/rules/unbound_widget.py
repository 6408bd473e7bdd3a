"""A widget Blueprint that lacks a widget or an animation which its C++ parent requires."""

from collections.abc import Iterator

from flxgate.checks.findings import Finding
from flxgate.checks.rule import Rule
from flxgate.evidence.evidence import Evidence
from flxgate.index.native import types_held_by
from flxgate.index.owners import owners_of
from flxgate.index.project_index import ProjectIndex
from flxgate.project.config import ERROR
from flxgate.unreal.cpp.facts import CodeMember
from flxgate.unreal.paths import class_label, object_name
from flxgate.unreal.symbols import WidgetTree

# UMG's own widgets that no other of its widgets derives from.
_LEAVES = frozenset(
    """
    BackgroundBlur Border Button CanvasPanel CheckBox CircularThrobber ComboBoxString EditableText EditableTextBox
    GridPanel HorizontalBox Image MultiLineEditableText MultiLineEditableTextBox NamedSlot Overlay ProgressBar
    RichTextBlock ScaleBox ScrollBox SizeBox Slider Spacer SpinBox TextBlock Throbber UniformGridPanel VerticalBox
    WidgetSwitcher WrapBox
    """.split()
)
# Any other block may be left out of the editor's build.
_CONDITIONS = ("", "WITH_EDITOR", "WITH_EDITORONLY_DATA")


def check(evidence: Evidence) -> Iterator[Finding]:
    index, classes = evidence.index, evidence.index.classes
    for source in classes.judged if index.settings.code.module_names else ():
        own = classes.symbols[source].widgets
        if own is None or own.is_abstract:
            continue
        owners, blueprints = owners_of("", source, classes)
        trees = [tree for path in blueprints if (tree := classes.symbols[path].widgets)]
        # A parent that must have them all has the finding.
        if any(not tree.is_abstract for tree in trees[1:]):
            continue
        for owner in index.native.chain(owners).declarations:
            for member in owner.type.members:
                if member.condition in _CONDITIONS and (fault := _fault(member, trees, source, index)):
                    message = f"{fault} {owner.type.name} binds it at {owner.header}:{member.line}."
                    yield Finding(source, message, subject=member.name.lower())


def _fault(member: CodeMember, trees: list[WidgetTree], source: str, index: ProjectIndex) -> str:
    if member.is_optional or member.is_deprecated or not (member.binds_widget or member.binds_animation):
        return ""
    name = member.name.lower()
    if member.binds_animation:
        is_there = any(name == other.lower() for tree in trees for other in tree.animations)
        return "" if is_there else f'It has no animation "{member.name}", so it does not compile.'
    found = next((path for tree in trees for other, path in tree.classes.items() if other.lower() == name), None)
    wanted = next(reversed(types_held_by(member)), "widget")
    if found is None:
        return f'It has no {wanted} "{member.name}", so it does not compile.'
    if _is_surely_no(wanted, found, source, index):
        return f'Its "{member.name}" is a {class_label(object_name(found))}, not a {wanted}, so it does not compile.'
    return ""


def _is_surely_no(wanted: str, class_path: str, source: str, index: ProjectIndex) -> bool:
    owners = owners_of(class_path, source, index.classes)[0]
    chain = index.native.chain(owners)
    names = {*(item.type.name.lower() for item in chain.declarations), *chain.roots}
    ends_in_umg = len(chain.roots) == 1 and chain.roots <= {"userwidget", *map(str.lower, _LEAVES)}
    is_known = wanted in _LEAVES or bool(index.settings.code.header_of(wanted))
    return ends_in_umg and is_known and wanted.lower() not in names


RULE = Rule(
    "unbound-widget",
    ERROR,
    why="A widget Blueprint lacks a widget or an animation that its C++ parent requires with BindWidget.",
    mend="Add or rename the widget in the editor, or use BindWidgetOptional.",
    check=check,
    is_blamed=True,
)
