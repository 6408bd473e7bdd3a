"""A package that the editor could not load is never a pass, whatever kind of asset it is."""

import pytest

from tests.support.assets import greeter, texture
from tests.support.project import Project, copy_writable
from tests.support.verdicts import brief, errors_everywhere

COOKED = 0x80000000
DAMAGE = {
    "cut short": lambda data: data[: len(data) * 9 // 10],
    "end tag gone": lambda data: data[:-4],
    "LF to CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "CRLF to LF": lambda data: data.replace(b"\r\n", b"\n"),
}


@pytest.mark.parametrize("damage", list(DAMAGE)[:3])
def test_damaged_art(repository, damage):
    rock = repository.add(texture("/Game/Rock_Face"), padding=4096)
    repository.commit_all()
    assert repository.findings() == []
    repository.write(rock, DAMAGE[damage]((repository / rock).read_bytes()))
    assert errors_everywhere(repository) == [("unreadable", rock)]


@pytest.mark.parametrize("damage", DAMAGE)
def test_every_real_package_that_is_damaged_is_found(real_project, damage):
    packages = {path: data for path, data in real_project.files().items() if path.endswith((".uasset", ".umap"))}
    damaged = [
        real_project.write(path, DAMAGE[damage](data))
        for path, data in packages.items()
        if DAMAGE[damage](data) != data
    ]
    assert len(damaged) > 10
    assert {path for rule, path in brief(real_project.findings()) if rule == "unreadable"} == set(damaged)


def test_changed_line_ends_are_not_taken_for_cooking(corpus, tmp_path):
    copy_writable(corpus / "faults/line-ends", tmp_path)
    project, path = Project(tmp_path), "Content/SnapActor.uasset"
    project.export()
    project.write(path, DAMAGE["LF to CRLF"]((project / path).read_bytes()))
    [finding] = project.findings()
    assert (finding["rule"], "cooked" in finding["message"]) == ("unreadable", False)


@pytest.mark.parametrize("asset", [greeter("/Game/Thing"), texture("/Game/Thing")], ids=["Blueprint", "art"])
def test_a_cooked_file_fails_only_when_it_is_put_over_another(repository, asset):
    repository.add(asset)
    repository.export_and_commit()
    repository.add(texture("/Game/Shipped"), flags=COOKED)
    assert errors_everywhere(repository) == []
    repository.add(asset, flags=COOKED)
    assert errors_everywhere(repository) == [("unreadable", "Content/Thing.uasset")]


def test_the_baseline_accepts_an_unsupported_asset_and_the_summary_still_counts_it(project):
    project.add(texture("/Game/Shipped"), flags=COOKED)
    assert brief(project.findings()) == [("unsupported-asset", "Content/Shipped.uasset")]
    project.flxgate("check", "--all", "--update-baseline")
    assert project.findings() == []
    assert project.flxgate("check", "--all").out.endswith("Files not read: 1 cooked or too old.\n")
