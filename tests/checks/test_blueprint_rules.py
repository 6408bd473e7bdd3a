"""The member and pin rules, each with what raises it and its near misses."""

import dataclasses

import pytest

from tests.support.assets import (
    ACTOR,
    INT,
    REAL,
    blueprint,
    call,
    class_of,
    custom_event,
    exec_in,
    exec_out,
    function,
    get,
    graph,
    greeter,
    link,
    member,
    node,
    output,
    redirector,
    variable,
)
from tests.support.objects import Guid, Import, Name, Obj, Pin, Struct, Type
from tests.support.project import BLUEPRINTS, Project, copy_writable, rules_of

GUID = "12" * 16
OWNER = class_of("/Game/Owner")
NATIVE = Import("/Script/Game.Base")


def user(name="Speed", kind=REAL, owner=OWNER, guid=GUID, **details):
    use, value = call("Use", Pin("Value", kind)), get(name, kind, owner, guid)
    link(value[name], use["Value"])
    return blueprint("/Game/User", custom_event("Go"), use, value, **details)


@pytest.fixture
def judged(project):
    def judge(*assets):
        for asset in assets:
            project.add(asset)
        return [finding for finding in project.exported_findings() if finding["rule"] != "missing-reference"]

    return judge


def test_a_variable_that_is_gone_is_found_on_the_line_that_reads_it(project, judged):
    [finding] = judged(blueprint("/Game/Owner"), user())
    assert (finding["rule"], finding["severity"]) == ("missing-member", "warning")
    assert project.read(finding["path"]).split("\n")[finding["line"] - 1] == "input Real Value = Speed"
    assert '"Speed", which Content/Owner.uasset no longer has' in finding["message"]


def with_parts(**named):
    return blueprint(
        "/Game/Owner",
        parts=[part for value in named.values() for part in (value if isinstance(value, list) else [value])],
        **named,
    )


def component_tree():
    item = Obj("Node", "/Script/Engine.SCS_Node", {"InternalVariableName": Name("Speed")})
    return Obj("Script", "/Script/Engine.SimpleConstructionScript", {"RootNodes": [item]}, [item])


@pytest.mark.parametrize(
    "assets",
    [
        pytest.param([blueprint("/Game/Owner", variables=[variable("Pace", guid=GUID)])], id="renamed"),
        pytest.param([blueprint("/Game/Owner", variables=[variable("SPEED")])], id="made again"),
        pytest.param(
            [
                blueprint("/Game/Owner", parent=class_of("/Game/Base")),
                blueprint("/Game/Base", variables=[variable("Speed")]),
            ],
            id="moved to a parent",
        ),
        pytest.param(
            [redirector("/Game/Owner", class_of("/Game/New")), blueprint("/Game/New", variables=[variable("Speed")])],
            id="redirected",
        ),
        pytest.param([blueprint("/Game/Owner", parent=class_of("/Game/NotHere"))], id="parent is not here"),
        pytest.param([blueprint("/Game/Owner", parent=NATIVE)], id="may be in C++"),
        pytest.param([], id="owner is not here"),
        pytest.param([with_parts(SimpleConstructionScript=component_tree())], id="component"),
        pytest.param([with_parts(Timelines=[Obj("Speed_Template", "/Script/Engine.TimelineTemplate")])], id="timeline"),
    ],
)
def test_near_misses_of_a_missing_variable(judged, assets):
    assert judged(*assets, user()) == []


def test_a_widget_is_a_variable_of_its_class(judged):
    owner = with_parts(WidgetTree=Obj("Tree", "/Script/UMG.WidgetTree", children=[Obj("Speed", "/Script/UMG.Slider")]))
    assert judged(owner, user(kind=Type("object", Import("/Script/UMG.Slider")))) == []
    assert rules_of(judged(user(kind=Type("object", Import("/Script/UMG.Button"))))) == ["variable-type"]


def test_a_member_with_no_guid_is_cpps(judged):
    assert judged(blueprint("/Game/Owner"), user(guid=None)) == []


@pytest.mark.parametrize(("declaration", "rules"), [("float Speed;", []), ("float Other;", ["missing-member"])])
def test_the_projects_own_headers_say_whether_a_member_moved_to_cpp(project, judged, declaration, rules):
    project.write(
        "Source/Game/Base.h",
        f"UCLASS()\nclass GAME_API ABase : public AActor {{\nUPROPERTY(BlueprintReadOnly)\n{declaration} }};",
    )
    assert rules_of(judged(blueprint("/Game/Owner", parent=NATIVE), user())) == rules


INTERFACES = [Struct("BPInterfaceDescription", Interface=class_of("/Game/Usable"))]


@pytest.mark.parametrize(
    ("owner", "rules"),
    [
        (blueprint("/Game/Owner", variables=[variable("Open")]), ["missing-member"]),
        (blueprint("/Game/Owner", functions=[function("Open")]), []),
        (blueprint("/Game/Owner", custom_event("Open")), []),
        (blueprint("/Game/Owner", ImplementedInterfaces=INTERFACES), []),
    ],
)
def test_a_function_may_be_a_graph_an_event_or_an_interfaces(judged, owner, rules):
    caller = blueprint("/Game/User", call("Open", owner=OWNER, guid=GUID))
    assert rules_of(judged(owner, caller, blueprint("/Game/Usable", functions=[function("Open")]))) == rules


@pytest.mark.parametrize(("name", "count"), [("Open", 0), ("Other", 2)])
def test_an_interfaces_event_and_a_created_event_need_their_functions(judged, name, count):
    handler = node("Event", exec_out(), EventReference=member("Open", class_of("/Game/Usable"), GUID))
    created = node("CreateDelegate", SelectedFunctionName=Name("OpenLater"), SelectedFunctionGuid=Guid(GUID))
    user = blueprint("/Game/User", handler, created, custom_event(f"{name}Later"), ImplementedInterfaces=INTERFACES)
    assert rules_of(judged(blueprint("/Game/Usable", functions=[function(name)]), user)) == ["missing-member"] * count


@pytest.mark.parametrize(("name", "rules"), [("OnDied", []), ("Other", ["missing-member"])])
def test_dispatchers(judged, name, rules):
    bind = node("AddDelegate", exec_in(), DelegateReference=member("OnDied", OWNER, GUID))
    owner = blueprint("/Game/Owner", variables=[variable(name, Type("mcdelegate"))])
    assert rules_of(judged(owner, blueprint("/Game/User", bind))) == rules


@pytest.mark.parametrize(("name", "rules"), [("Total", []), ("Amount", []), ("Elsewhere", ["missing-member"])])
def test_locals_and_parameters_belong_to_their_function(judged, name, rules):
    read = node("VariableGet", output(name), VariableReference=member(name, MemberScope="Old Name"))
    functions = [
        function("Sum Up", read, parameters=[output("Amount")], LocalVariables=[variable("Total")]),
        function("Other", LocalVariables=[variable("Elsewhere")]),
    ]
    assert rules_of(judged(blueprint("/Game/BP", functions=functions))) == rules


def key(package):
    return Type("object", class_of(package))


@pytest.mark.parametrize(
    ("in_pin", "declared", "words"),
    [
        (REAL, INT, "of the type Real, but its variable's is Int"),
        (INT, Type("int", container="Array"), "is Array<Int>"),
        (key("/Game/Key"), Type("object", Import("/Script/Engine.Texture")), "Key, but its variable's is Texture"),
        (Type("byte", Import("/Script/Engine.EAxis")), Type("byte"), "EAxis, but its variable's is Byte"),
        (Type("byte"), Type("byte", Import("/Script/Engine.EAxis")), None),
        (Type("object", ACTOR), key("/Game/Key"), None),
        (Type("float"), REAL, None),
        (key("/Game/OldKey"), key("/Game/Key"), None),
        (key("/Game/NotHere"), key("/Game/Key"), None),
        (Type("struct", Import("/Script/Old.Hit")), Type("struct", Import("/Script/New.Hit")), None),
    ],
)
def test_a_pins_type_is_its_variables(judged, in_pin, declared, words):
    others = (blueprint("/Game/Key"), redirector("/Game/OldKey", class_of("/Game/Key")))
    findings = judged(
        *others, blueprint("/Game/Owner", variables=[variable("Speed", declared, GUID)]), user(kind=in_pin)
    )
    assert rules_of(findings) == (["variable-type"] if words else [])
    assert all(words in finding["message"] for finding in findings)


def test_a_child_may_not_repeat_a_variable_but_a_stranger_or_a_local_may(project, judged):
    local = function("F", LocalVariables=[variable("Health")])
    [finding] = judged(
        blueprint("/Game/Base", variables=[variable("Speed"), variable("Health")]),
        blueprint("/Game/Middle", parent=class_of("/Game/Base"), functions=[local]),
        blueprint("/Game/Child", parent=class_of("/Game/Middle"), variables=[variable("Own"), variable("speed")]),
        blueprint("/Game/Stranger", variables=[variable("Speed")]),
    )
    assert (finding["rule"], finding["path"]) == ("variable-shadowed", f"{BLUEPRINTS}/Child/MEMBERS.txt")
    assert project.read(finding["path"]).split("\n")[finding["line"] - 1] == "variable Real speed"


@pytest.mark.parametrize(
    ("pin", "is_linked", "is_in_macro", "rules"),
    [
        (Pin("Old", REAL, orphaned=True), True, False, ["orphaned-pin"]),
        (Pin("Old", REAL, orphaned=True), False, False, []),
        (Pin("Any", Type("wildcard")), True, False, ["unresolved-wildcard"]),
        (Pin("Any", Type("wildcard")), False, False, []),
        (Pin("Any", Type("wildcard")), True, True, []),
    ],
)
def test_pins(project, form, pin, is_linked, is_in_macro, rules):
    pin = dataclasses.replace(pin, links=[])
    start, use = custom_event("Go", output("Value")), call("Use", pin)
    if is_linked:
        link(start["Value"], (use, pin))
    asset = blueprint("/Game/BP", macros=[graph("M", start, use)]) if is_in_macro else blueprint("/Game/BP", start, use)
    project.add(asset, form)
    findings = project.exported_findings()
    assert rules_of(findings) == rules
    assert all(project.read(f["path"]).split("\n")[f["line"] - 1] == "node Use" for f in findings)


def test_removing_a_member_brings_its_users_into_a_pull_requests_check(lfs_repository, tmp_path):
    origin = lfs_repository
    origin.add(blueprint("/Game/Base", variables=[variable("Speed", guid=GUID)]))
    origin.add(blueprint("/Game/Owner", parent=class_of("/Game/Base")))
    owner_user = user()
    owner_user.objects[0].properties["NewVariables"] = [variable("Friend", Type("object", OWNER))]
    origin.add(owner_user)
    origin.add(greeter())
    origin.export_and_commit()
    assert origin.index_findings() == []
    origin.add(blueprint("/Game/Base"))
    origin.export_and_commit()
    assert rules_of(origin.index_findings()) == rules_of(origin.findings("--since", "HEAD~")) == ["missing-member"]

    clone = origin.clone_pointers(tmp_path / "clone")
    assert rules_of(clone.findings("--since", "HEAD~", "--fetch-lfs")) == ["missing-member"]


def test_real_repositories_have_one_broken_node_and_one_variable_with_no_class(corpus, tmp_path):
    """The node calls a function that was deleted, and four of its pins are still linked."""
    copy_writable(corpus / "blueprints", tmp_path)
    project = Project(tmp_path)
    for folder in [path for path in tmp_path.iterdir() if path.is_dir()]:
        project.write(f"{folder.name}/Game.uproject", "{}")
    project.flxgate("export")
    of_the_sample = ("missing-reference", "plugin-unavailable", "unsupported-asset", "lfs-missing")
    findings = [finding for finding in project.findings() if finding["rule"] not in of_the_sample]
    assert rules_of(findings) == ["lost-type", "missing-member"]  # The orphaned pins have the same cause.


@pytest.mark.parametrize(("declared", "rules"), [("None", []), ("string", ["variable-type"])])
def test_a_map_that_was_saved_with_no_value_type_differs_from_nothing(judged, declared, rules):
    def map_of(category):
        return Type("string", container="Map", value=Type(category))

    owner = blueprint("/Game/Owner", variables=[variable("Speed", map_of(declared), GUID)])
    assert rules_of(judged(owner, user(kind=map_of("int")))) == rules
