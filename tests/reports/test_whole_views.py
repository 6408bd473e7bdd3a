"""Every change in the JSON is in the text, the Markdown and the page, or is counted as left out."""

import html
import json
import re

import pytest
from hypothesis import given, settings

from flxgate.comparison.assets import asset_change
from flxgate.comparison.versions import contents_of
from flxgate.phrases import printable
from flxgate.reports.diff_json import diff_json
from flxgate.reports.diff_markdown import diff_markdown
from flxgate.reports.diff_text import diff_text
from flxgate.reports.review.pages import diff_page as page_of_assets
from tests.comparison.test_properties import TABLES, made_table, pairs_of, subject
from tests.reports.review_pages import diff_page, page_of
from tests.support.assets import data_asset, greeter
from tests.support.merges import diverge
from tests.support.objects import Name, Struct
from tests.support.other_assets import table
from tests.support.real_versions import cases_in, contents_in

# A long value is cut short, and shows so.
START = 200

pytestmark = pytest.mark.xdist_group("browser")


def plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def text_entries(assets):
    return re.findall(r"^ +[-+~] (.*)", diff_text(assets), re.MULTILINE), 0


def markdown_entries(assets):
    markdown = diff_markdown(assets)
    left_out = sum(map(int, re.findall(r"<li>and (\d+) more", markdown)))
    return [plain(item) for item in re.findall(r"<li><b>(.*)</li>", markdown)], left_out


def page_entries(assets):
    """Each sentence, each edit in a cell, and each row that came or went."""
    page = page_of_assets(assets, "")
    entries = [plain(item) for item in re.findall(r'<p><b class="sign".*?</p>', page, re.DOTALL)]
    columns = [plain(name) for name in re.findall(r'<th scope="col">(.*?)</th>', page)[1:]]
    for action, head, rest in re.findall(r'<tr class="(\w+)[^>]*>(.*?)</th>(.*?)</tr>', page, re.DOTALL):
        cells = list(zip(columns, re.findall(r"<td.*?</td>", rest, re.DOTALL), strict=True))
        if action == "changed":
            edits = [(name, edit) for name, cell in cells for edit in re.findall(r"<del>.*?</ins>", cell)]
            entries += [f"{plain(head)} {name} {plain(edit)}" for name, edit in edits]
        else:
            entries.append(" ".join([plain(head), *(f"{name} {plain(cell)}" for name, cell in cells)]))
    return entries, sum(int(count.replace(",", "")) for count in re.findall(r"Left out: ([\d,]+) change", page))


def words_of(change):
    """What an entry must hold to be about this change."""
    words = [change["name"]]
    is_move = change["kind"] == "actor" and change["field"] in ("Location", "RelativeLocation")
    words += [] if is_move else [change["field"]]
    if change["kind"] == "row" and change["action"] != "changed":
        # Its cells have its values, without the names that join them in the JSON.
        words += re.findall(r'= ("[^"]*"|[\w/.-]+)(?=, |$)', change["new"] or change["old"] or "")
    elif not (change["old"] and change["new"] and change["old"][:START] == change["new"][:START]):
        words += [change["old"], change["new"]]
    return [printable(word[:START]) for word in words if word]


def missing(changes, entries):
    """Each change takes an entry of its own, and moves on to another that fits if a later change needs it."""
    wanted = [words_of(change) for change in changes]
    fitting = [[n for n, entry in enumerate(entries) if all(word in entry for word in words)] for words in wanted]
    takers = {}

    def takes_one(change, tried):
        for entry in sorted(fitting[change], key=lambda entry: entry in takers):
            if entry not in tried:
                tried.add(entry)
                if entry not in takers or takes_one(takers[entry], tried):
                    takers[entry] = change
                    return True
        return False

    return [words for change, words in enumerate(wanted) if not takes_one(change, set())]


def untold(before, after):
    """By view, the changes that it neither holds nor counts."""
    assets = [asset_change(None, "Asset.uasset", before, after, True, for_review=True)]
    changes = [item for item in json.loads(diff_json(assets))["assets"][0]["changes"] if item["kind"] != "engine"]
    faults = {}
    for entries_of in (text_entries, markdown_entries, page_entries):
        entries, left_out = entries_of(assets)
        # A page's table has the exports' names over its columns.
        worded = [c if entries_of is page_entries and c["kind"] == "row" else c | c["shown"] for c in changes]
        if len(lost := missing(worded, entries)) > left_out:
            faults[entries_of.__name__] = lost
    return faults


def test_every_real_change_is_in_every_view(corpus):
    pairs = [(case / "before", case / "after") for case in cases_in(corpus / "changes")]
    pairs += [(case / "base", case / side) for case in cases_in(corpus / "merges") for side in ("ours", "theirs")]
    assert len(pairs) > 150
    for before, after in pairs:
        assert untold(contents_in(before), contents_in(after)) == {}, after


@settings(max_examples=30)
@given(pairs_of(TABLES, made_table))
def test_every_change_to_a_table_with_arrays_is_in_every_view(pair):
    """No table of the corpus has an array."""
    assert untold(*(contents_of(subject(asset)) for asset in pair)) == {}


def loot(*counts, name="Chest"):
    drops = [Struct("Drop", Count=count, Odds=[count, 0]) for count in counts]
    return table("/Game/DT", {name: {"Drops": drops, "Tags": [Name("Rare"), Name("Old")]}})


def test_a_table_shows_every_element_of_an_array(open_report, project):
    shown = page_of(project, "show", project.add(loot(11, 22, 33)))
    added = open_report(shown).locator(".cells").inner_text()
    assert re.findall(r"Count = (\d+)", added) == ["11", "22", "33"]
    assert re.findall(r'"(\w+)"', added) == ["Rare", "Old"]
    page = open_report(diff_page(project, loot(1, name="Box"), loot(11, 22, 33)))
    assert re.findall(r"Count = (\d+)", page.locator(".cells tr.added").inner_text()) == ["11", "22", "33"]


def test_two_edits_to_one_field_of_a_row_are_two(open_report, project):
    def asset(*counts):
        return table("/Game/DT", {"Chest": {"Drops": [Struct("Drop", Count=n, Odds=[1]) for n in counts]}})

    page = open_report(diff_page(project, asset(1, 2), asset(7, 8)))
    assert page.locator(".edited div").all_inner_texts() == ["1 → 7", "2 → 8"]


def test_a_cell_counts_what_it_leaves_out(open_report, project):
    asset = table("/Game/DT", {"Chest": {"Names": [f"N{number}" for number in range(230)]}})
    page = open_report(page_of(project, "show", project.add(asset)))
    assert page.locator("td .left-out").inner_text() == "Left out: 30 lines."
    assert "Left out" in page.locator("header .notice").inner_text()


def test_a_long_value_is_not_cut_before_its_edit(project):
    def asset(ending):
        return data_asset("/Game/DA", "/Script/Game.Story", Text="Once upon a time. " * 50 + ending)

    names = [project.add(asset(ending), folder=f"{ending}/") for ending in ("Sad", "Glad")]
    assert re.search(r'time. Sad", is .*time. Glad"', project.flxgate("diff", "--files", *names).out)


def test_a_node_that_both_sides_added_and_one_edited_is_not_shared(open_report, repository):
    def saying(greeting):
        return lambda project: project.add(greeter(greeting=greeting))

    diverge(repository, lambda project: None, saying("Hi"), saying("Ho"))
    assert repository.try_git("merge", "topic").status == 1
    ours = open_report(page_of(repository, "conflicts")).locator(".side").first
    added, edit = ours.locator(".changes li", has_text="node Print").all_inner_texts()
    assert "both sides" in added
    assert "the other side has this" not in added
    assert 'was "Ho", is "Hi"' in edit
    assert "the other side has this" in ours.locator(".changes li", has_text="node Event ").inner_text()
