"""`flxgate diff` compares by identity, and speaks the editor's language."""

import copy
import html.parser
import json

import pytest

from tests.support.assets import (
    REAL,
    asset_at,
    blueprint,
    call,
    chain,
    comment,
    custom_event,
    data_asset,
    door,
    enum,
    function,
    get,
    greeter,
    link,
    node,
    output,
    redirector,
    room,
    texture,
    variable,
)
from tests.support.blueprint_views import export_of, text_of
from tests.support.diffs import assets_of, changes_between, edits
from tests.support.fixtures import built_once
from tests.support.objects import Enum, Guid, Name, Pin, Struct, Type, cells
from tests.support.project import ROOMS, Project

SOURCE = "Content/BP_Greeter.uasset"
FILES = ("--files", "old/Content/BP.uasset", "new/Content/BP.uasset")


def runner():
    steps = [call("Run", Pin("Speed", REAL, default=speed)) for speed in ("380", "100")]
    return blueprint("/Game/BP", *chain(custom_event("Go"), *steps), variables=[variable("Pace")])


def nodes_of(asset):
    return asset.objects[0].children[0].properties["Nodes"]


def insert(asset, node, place):
    graph = asset.objects[0].children[0]
    node.name = f"Added_{len(graph.children)}"
    graph.children.append(node)
    nodes_of(asset).insert(place, node)
    return node


@pytest.fixture
def pair():
    before = runner()
    return before, copy.deepcopy(before)


def test_a_changed_pin(project, pair):
    nodes_of(pair[1])[1]["Speed"][1].default = "420"
    [change] = changes_between(project, *pair)
    assert edits([change]) == [("changed", "node", "Run", "Speed", "380.0", "420.0")]
    assert (change["id"], change["where"]) == (nodes_of(pair[1])[1].properties["NodeGuid"], "EventGraph")
    assert "~ node Run: Speed was 380.0, is 420.0" in project.flxgate("diff", *FILES).out


def test_a_rewired_pin(project, pair):
    link(insert(pair[1], get("Pace"), 3)["Pace"], nodes_of(pair[1])[2]["Speed"])
    assert edits(changes_between(project, *pair)) == [("changed", "node", "Run_2", "Speed", "100.0", "Pace")]
    assert "Speed now comes from Pace (was 100.0)" in project.flxgate("diff", *FILES).out


def test_a_node_that_renumbers_its_namesakes_is_the_only_change(project, pair):
    added = insert(pair[1], call("Run", Pin("Speed", REAL, default="5")), 0)
    [change] = changes_between(project, *pair)
    assert (change["action"], change["id"], change["new"]) == (
        "added",
        added.properties["NodeGuid"],
        "Speed = 5.0, never runs",
    )


def test_moving_nodes_and_shuffling_objects_is_a_resave(project, pair):
    for number, moved in enumerate(nodes_of(pair[1])):
        moved.properties["NodePosY"] = -100 * number
    nodes_of(pair[1]).reverse()
    names = [project.add(pair[0], folder="old/"), project.add(pair[1], folder="new/", shuffle=list.reverse)]
    [asset] = assets_of(project, "--files", *names)
    assert (asset["status"], asset["changes"], asset["class"]) == ("resaved", [], "Blueprint")


def test_each_node_of_a_new_graph_is_listed_and_a_renamed_graph_has_none(project):
    before = greeter(functions=[function("Old", call("Step"))])
    after = copy.deepcopy(before)
    after.objects[0].children[1].name = "Renamed"
    assert not [change for change in changes_between(project, before, after) if change["action"] != "changed"]
    added = [change["name"] for change in changes_between(project, greeter(), before) if change["kind"] == "node"]
    assert sorted(added) == ["Old", "Step"]


def test_a_comment_and_a_variable(project, pair):
    insert(pair[1], comment("Why so fast?"), 3)
    pair[1].objects[0].properties["NewVariables"][0].members["VarName"] = Name("Gait")
    changes = changes_between(project, *pair)
    assert [(item["action"], item["kind"], item["name"]) for item in changes] == [
        ("changed", "variable", "Gait"),
        ("added", "comment", "Why so fast?"),
    ]


def table(**rows):
    asset = data_asset("/Game/DT", "/Script/Engine.DataTable")
    asset.objects[0].rows = rows
    return asset


def test_rows_go_by_name(project):
    before = table(Sword={"Damage": 10}, Bow={"Damage": 5}, Club={"Damage": 1})
    after = table(Axe={"Damage": 7}, Bow={"Damage": 5}, Sword={"Damage": 12})
    rows = [
        (item["action"], item["id"], item["field"], item["old"], item["new"])
        for item in changes_between(project, before, after)
        if item["kind"] == "row"
    ]
    assert rows == [
        ("added", "Axe", None, None, "Damage = 7"),
        ("changed", "Sword", "Damage", "10", "12"),
        ("removed", "Club", None, "Damage = 1", None),
    ]


def test_an_element_put_into_an_array_shifts_no_other(project):
    def loot(*names):
        entries = [Struct("Loot", Name=name, A=1, B=2, C=3, D=4, Tags=[name, name]) for name in names]
        return blueprint("/Game/BP", defaults={"Loot": entries})

    before = loot("Gem", "Key", "Map")
    after = copy.deepcopy(before)
    after.objects[2].properties = loot("Coin", "Gem", "Key", "Map").objects[2].properties
    [change] = changes_between(project, before, after)
    assert "Coin" in change["new"]
    assert change["old"] is None


def test_a_door_that_moved(project):
    def hall(*doors):
        return room("/Game/DA", SecondPoint=cells(5, 1, 1), Doors=list(doors))

    south, east = door(0, 0, 0, "South"), door(1, 0, 0, "East")
    [change] = changes_between(project, hall(south, east), hall(door(3, 0, 0, "East"), south))
    assert (change["kind"], change["field"], change["old"], change["new"]) == (
        "door",
        "place",
        "(1, 0, 0) East",
        "(3, 0, 0) East",
    )


def test_an_upgrade_is_said(project, pair):
    names = [project.add(pair[0], folder="old/", saved_by=(5, 3)), project.add(pair[1], folder="new/", saved_by=(5, 5))]
    assert "saved by Unreal 5.5, and before by 5.3" in project.flxgate("diff", "--files", *names).out


@built_once
def history(repository):
    """BP_Greeter says One, then Two on main and Side on a branch. Three is staged, and Four is on the disk."""
    for greeting in ("One", "Two"):
        repository.add(greeter(greeting=greeting))
        repository.commit_all()
    repository.git("checkout", "-b", "side", "HEAD~")
    repository.add(greeter(greeting="Side"))
    repository.commit_all()
    repository.git("checkout", "main")
    repository.git("add", repository.add(greeter(greeting="Three")))
    repository.add(greeter(greeting="Four"))
    repository.add(texture("/Game/Untracked"))


@pytest.mark.parametrize(
    ("arguments", "old", "new"),
    [
        ("", "Three", "Four"),
        ("HEAD", "Two", "Four"),
        ("--staged", "Two", "Three"),
        ("--cached HEAD~", "One", "Three"),
        ("HEAD~ HEAD", "One", "Two"),
        ("main..side", "Two", "Side"),
        ("main...side", "One", "Side"),
        ("side...", "One", "Two"),
        ("HEAD -- Content", "Two", "Four"),
        ("HEAD Content/BP_Greeter.uasset", "Two", "Four"),
        ("-- *.uasset", "Three", "Four"),
    ],
)
def test_revisions_mean_what_they_do_to_git(history, arguments, old, new):
    [asset] = assets_of(history, *arguments.split())
    assert [(change["old"], change["new"]) for change in asset["changes"]] == [(f'"{old}"', f'"{new}"')]


def test_paths_are_from_the_current_folder(history):
    inside = Project(history / "Content")
    assert [asset["path"] for asset in assets_of(inside, "--", "BP_Greeter.uasset")] == [SOURCE]
    assert assets_of(inside, "--", "Content") == []


@pytest.mark.parametrize(
    "arguments", ["nowhere", "HEAD HEAD HEAD", "--staged HEAD~ HEAD", "--files a b", "HEAD --files a b"]
)
def test_what_cannot_be_compared_is_status_2(history, arguments):
    assert history.flxgate("diff", *arguments.split()).status == 2


def test_every_status(repository):
    moved, renamed = greeter("/Game/Old/BP_Moved"), runner()
    for asset in (
        moved,
        renamed,
        *(texture(f"/Game/{name}") for name in ("Gone", "Broken", "Same")),
        enum("/Game/E", "A"),
    ):
        repository.add(asset)
    repository.commit_all()
    moved.package, renamed.package, renamed.objects[0].name = "/Game/New/BP_Moved", "/Game/BP_Renamed", "BP_Renamed"
    for asset in (
        moved,
        renamed,
        redirector("/Game/Old/BP_Moved", asset_at(moved.package)),
        enum("/Game/E", "B"),
        room("/Game/DA"),
    ):
        repository.add(asset)
    repository.git("rm", "Content/BP.uasset", "Content/Gone.uasset")
    repository.write("Content/Broken.uasset", b"garbage")
    repository.write("notes.md", "text")
    repository.git("add", "-A")
    assert [
        (item["path"], item["old_path"], item["status"]) for item in assets_of(repository, "--staged", status=1)
    ] == [
        ("Content/BP_Renamed.uasset", "Content/BP.uasset", "renamed"),
        ("Content/Broken.uasset", None, "unread"),
        ("Content/DA.uasset", None, "added"),
        ("Content/E.uasset", None, "modified"),
        ("Content/Gone.uasset", None, "deleted"),
        ("Content/New/BP_Moved.uasset", "Content/Old/BP_Moved.uasset", "renamed"),
        ("Content/Old/BP_Moved.uasset", None, "modified"),
    ]


def test_a_studios_room_file_is_compared_and_an_export_is_not(repository):
    repository.add(room("/Game/DA"))
    repository.export()
    own = {name: value for name, value in repository.room("DA").items() if name != "source"}
    path = repository.write(f"{ROOMS}/Studio.json", json.dumps(own))
    repository.commit_all()
    for file in (path, f"{ROOMS}/DA.json"):
        repository.edit(file, "North", "West")
    assert [(asset["path"], asset["changes"][0]["kind"]) for asset in assets_of(repository)] == [(path, "door")]


def walker(entry):
    return blueprint("/Game/BP_Walker", defaults={"Gait": Enum("E_Gait", f"NewEnumerator{entry}")})


def test_each_version_has_its_own_labels_and_pointers_are_fetched_on_request(lfs_repository, tmp_path):
    for labels, entry in ((("Walk", "Run"), 0), (("Stroll", "Sprint"), 1)):
        lfs_repository.add(enum("/Game/E_Gait", *labels))
        lfs_repository.add(walker(entry))
        lfs_repository.add(texture("/Game/Rock"))
        lfs_repository.commit_all()
    clone = lfs_repository.clone_pointers(tmp_path / "clone")
    arguments = ("HEAD~", "HEAD", "--", "Content/BP_Walker.uasset")
    assert [asset["status"] for asset in assets_of(clone, *arguments, status=1)] == ["unread"]
    [asset] = assets_of(clone, "--fetch-lfs", *arguments)
    assert [(item["old"], item["new"]) for item in asset["changes"] if item["kind"] == "defaults"] == [
        ("Walk", "Sprint")
    ]
    assert "Content/Rock.uasset" not in clone.fetched()


class Tags(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.names = set()
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)


def test_markdown_keeps_users_text_as_text(history):
    history.add(greeter(greeting="</details><img src=x>\n\n# @everyone [a](b)"))
    text = history.flxgate("diff", "--format", "markdown").out
    assert Tags(text).names == {"details", "summary", "ul", "li", "b", "code"}
    assert "\n\n#" not in text
    assert "&lt;img src=x&gt;" in text


def test_markdown_fits_a_comment_and_puts_the_most_important_first(repository):
    def commit(value):
        repository.add(
            table(**{f"Row{number}": {"Damage": value, "Note": "\N{DOOR}" * 40 * value} for number in range(2000)})
        )
        repository.add(greeter(greeting=str(value)))
        repository.commit_all()

    repository.add(texture("/Game/Zed"))
    commit(1)
    repository.git("rm", "Content/Zed.uasset")
    for number in range(600):
        repository.add(data_asset(f"/Game/{'Art/' * 20}S_{number}", "/Script/Engine.SoundWave"))
    commit(2)
    text = repository.flxgate("diff", "HEAD~", "HEAD", "--format", "markdown").out
    assert len(text.encode("utf-16-le")) // 2 < 65_536 - 3000
    places = [text.index(name) for name in ("Zed.uasset", "BP_Greeter.uasset", "DT.uasset", "S_0.uasset")]
    assert places == sorted(places)
    assert "more, which do not fit here</li>" in text
    assert text.endswith("`flxgate diff` lists everything.\n")


@pytest.mark.parametrize("is_split", [True, False])
def test_a_member_that_a_struct_gains_is_no_change_to_a_graph_that_does_not_read_it(project, is_split):
    def reading(*members):
        whole = output("Item", hidden=True)
        pins = [output(name, parent=whole if is_split else None) for name in members]
        source = call("Find", whole, *pins, pure=True) if is_split else node("BreakStruct", *pins)
        use = call("Use", Pin("Value", REAL))
        link(source["Price"], use["Value"])
        source.properties["NodeGuid"], use.properties["NodeGuid"] = Guid("AB" * 16), Guid("CD" * 16)
        return blueprint("/Game/BP", source, use)

    before, after = reading("Price", "Weight"), reading("Title", "Price", "Weight")
    assert changes_between(project, before, after) == []
    assert "return Price\n" in text_of(export_of(after))


def test_a_path_that_is_respelt_in_another_case_is_no_change_but_a_string_is(project):
    def data(name, note="see /Game/Art/Rock"):
        meshes = [asset_at(f"/Game/{'Long' * 12}/{name}{number}") for number in range(3)]
        return data_asset("/Game/DA", "/Script/Game.Data", Mesh=asset_at(f"/Game/{name}"), Meshes=meshes, Note=note)

    def script(name):
        use = call("Use", Pin("Mesh", Type("object"), default_object=asset_at(f"/Game/{name}")))
        use.properties["NodeGuid"] = Guid("AB" * 16)
        return blueprint("/Game/BP", use, defaults={"Mesh": asset_at(f"/Game/{name}")})

    for make in (data, script):
        assert changes_between(project, make("Rock"), make("ROCK")) == []
        assert changes_between(project, make("Rock"), make("Stone")) != []
    assert changes_between(project, data("Rock"), data("Rock", "see /Game/Art/ROCK")) != []


def test_a_flag_is_worded_as_a_mark(project):
    plain, saved = (
        project.add(blueprint(f"/Game/{flags}/BP", variables=[variable("Gold", guid="AB" * 16, PropertyFlags=flags)]))
        for flags in (0x10005, 0x1010005)
    )
    assert "Gold: is now marked save game\n" in project.flxgate("diff", "--files", plain, saved).out
    assert "Gold: is no longer marked save game\n" in project.flxgate("diff", "--files", saved, plain).out
