"""The page of `deps`, in a real browser."""

import pytest

from tests.support.assets import texture

pytestmark = pytest.mark.xdist_group("browser")


@pytest.mark.parametrize("width", [1280, 390])
def test_each_package_is_as_large_as_its_share(project, open_report, width):
    sizes = {"T_Large": 600_000, "T_Medium": 300_000, "T_&lt;": 100_000}
    for name, size in sizes.items():
        project.add(texture(f"/Game/{name}"), padding=size)
    project.add(texture("/Game/Wall", "/Game/T_Large", "/Game/T_Medium"))
    project.add(texture("/Game/Hall", "/Game/Wall", "/Game/T_&lt;"))
    assert project.flxgate("deps", "Hall", "--html", "map.html").status == 0
    page = open_report(project / "map.html", viewport={"width": width, "height": 800})
    whole = page.locator(".map").bounding_box()
    for name, size in sizes.items():
        tile = page.locator(".tile", has_text=name).bounding_box()
        share = tile["width"] * tile["height"] / (whole["width"] * whole["height"])
        assert share == pytest.approx(size / sum(sizes.values()), abs=0.01)
    assert "its property Needs" in page.locator("tr", has_text="Content/Wall.uasset").first.inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(page.requested) == 1
