"""What holds of every comparison."""

import copy
import io
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from flxgate.comparison.contents import compare_contents
from flxgate.comparison.versions import contents_of
from flxgate.index.library import read_asset
from flxgate.index.single_file import views_of
from flxgate.kinds.kind import Subject
from tests.support.assets import (
    INT,
    REAL,
    blueprint,
    call,
    chain,
    comment,
    custom_event,
    data_asset,
    get,
    link,
    output,
    variable,
)
from tests.support.no_project import NoProject
from tests.support.objects import Guid, Name, Pin, Struct
from tests.support.package_writer import to_package

NAMES, SMALL = st.sampled_from(["Run", "Jump", "Fire"]), st.integers(0, 3)
# By the number that makes its GUID: a node's function, value, pin type, the node that feeds it, and its note.
NODES = st.dictionaries(
    st.integers(1, 6), st.tuples(NAMES, SMALL, st.booleans(), st.integers(0, 7), st.sampled_from(["", "Why"]))
)
ARRAYS = st.lists(st.tuples(NAMES, SMALL), max_size=4)
BLUEPRINTS = st.tuples(NODES, st.dictionaries(st.integers(1, 3), NAMES), ARRAYS, st.sampled_from(["", "A", "B"]))
TABLES = st.dictionaries(NAMES, st.tuples(SMALL, ARRAYS))


def guid(number):
    return f"{number:032X}"


def elements(pairs):
    return {"Loot": [Struct("Loot", Name=name, Counts=[count, 1]) for name, count in pairs]} if pairs else {}


def made_blueprint(nodes, variables, array, remark):
    made = {100: custom_event("Go")}
    for number, (name, value, is_whole, _, note) in sorted(nodes.items()):
        pins = Pin("Value", INT if is_whole else REAL, default=str(value)), output("Result")
        made[number] = call(name, *pins, **({"NodeComment": note} if note else {}))
    chain(*made.values())
    for number, (*_, feeder, _) in nodes.items():
        if feeder == 7:
            made[200 + number] = get("Pace")
            link(made[200 + number]["Pace"], made[number]["Value"])
        elif feeder in nodes and feeder < number:
            link(made[feeder]["Result"], made[number]["Value"])
    made |= {300: comment(remark)} if remark else {}
    for number, node in made.items():
        node.properties |= {"NodeGuid": Guid(guid(number)), "NodePosX": -5000 if number == 300 else 0}
    declared = [variable(f"{name}{number}", guid=guid(400 + number)) for number, name in sorted(variables.items())]
    asset = blueprint("/Game/Asset", *made.values(), variables=declared, defaults=elements(array))
    asset.objects[0].children[0].properties["GraphGuid"] = Guid(guid(500))
    return asset


def made_table(rows):
    asset = data_asset("/Game/Asset", "/Script/Engine.DataTable")
    asset.objects[0].rows = {
        Name(name): {"Damage": damage, **elements(array)} for name, (damage, array) in rows.items()
    }
    return asset


def pairs_of(strategy, make):
    """Two versions that share most of their parts, as an edit leaves them."""

    def mix(first, second, choice):
        if isinstance(first, tuple):
            return make(*first), make(*(second[n] if n == choice else first[n] for n in range(len(first))))
        return make(first), make(first | second if choice % 2 else second)

    return st.builds(mix, strategy, strategy, SMALL)


PAIRS = pairs_of(BLUEPRINTS, made_blueprint) | pairs_of(TABLES, made_table)


def subject(asset, **options):
    stream = io.BytesIO(to_package(copy.deepcopy(asset), **options))
    return Subject(read_asset(stream, "Asset.uasset"), "Asset", "Asset.uasset", NoProject())


def changes(before, after, **options):
    return compare_contents(contents_of(subject(before)), contents_of(subject(after, **options)))[0]


@given(PAIRS, st.randoms(use_true_random=False))
def test_a_version_against_itself_is_empty_however_it_is_stored(pair, chance):
    assert changes(pair[1], pair[1], shuffle=chance.shuffle) == []


@given(PAIRS)
def test_swapping_the_sides_swaps_the_result(pair):
    swapped = {"added": "removed", "removed": "added", "changed": "changed"}
    there = Counter((item.action, item.kind, item.id, item.field, item.old, item.new) for item in changes(*pair))
    back = Counter(
        (swapped[item.action], item.kind, item.id, item.field, item.new, item.old) for item in changes(*pair[::-1])
    )
    assert there == back


@given(PAIRS)
def test_an_edit_that_changes_the_text_gives_a_change(pair):
    old, new = ([view.text(for_diff=True) for view in views_of(subject(asset))] for asset in pair)
    assert old == new or changes(*pair)
