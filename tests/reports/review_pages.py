"""Writes the pages of `diff`, `conflicts` and `show`, and measures what a browser shows of them."""

from tests.support.objects import Guid

SHOWN = ".scene:not([hidden])"

_FAULTS = """() => {
    const faults = [];
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
        && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    const overlap = (a, b) =>
        a.left + 1 < b.right && b.left + 1 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
    const measure = (element) => {
        const { x, y, width, height } = element.getBBox();
        const { e, f } = element.parentElement.transform.baseVal[0].matrix;
        return { element, left: x + e, top: y + f, right: x + e + width, bottom: y + f + height };
    };
    const pairs = (list) => list.flatMap((a, n) => list.slice(n + 1).filter((b) => overlap(a, b)).map((b) => [a, b]));
    for (const scene of document.querySelectorAll(".scene")) {
        const wasHidden = scene.hasAttribute("hidden");
        scene.removeAttribute("hidden");
        const [texts, bodies, pins] = ["g:not(.tucked) > text", ".node > .body", ".pin"]
            .map((selector) => [...scene.querySelectorAll(selector)].map(measure));
        for (const text of texts) {
            const holder = text.element.parentElement.querySelector(text.element.matches(".word") ? ".tag" : ".body");
            if (!within(text, measure(holder))) faults.push(`sticks out: ${text.element.textContent}`);
        }
        for (const [a, b] of [...pairs(texts), ...pairs(bodies)]) {
            faults.push(`overlap: ${[a, b].map(({ element }) => element.parentElement.textContent.slice(0, 40))}`);
        }
        for (const wire of scene.querySelectorAll(".wire")) {
            for (const { x, y } of [0, wire.getTotalLength()].map((length) => wire.getPointAtLength(length))) {
                const end = { left: x - 4, right: x + 4, top: y - 4, bottom: y + 4 };
                if (!pins.some((pin) => within(end, pin))) faults.push(`misses its pin: ${wire.getAttribute("d")}`);
            }
        }
        scene.toggleAttribute("hidden", wasHidden);
    }
    return faults;
}"""


def drawing_faults(page):
    """In any version: a label outside its node or on another, a node on another, or a wire that misses its pin."""
    return page.evaluate(_FAULTS)


def put(node, number, x, y):
    """Gives a node a place, and a GUID that is the same in each version."""
    node.properties |= {"NodeGuid": Guid(f"{number:032X}"), "NodePosX": x, "NodePosY": y}
    return node


def page_of(project, *arguments, status=0):
    file = project.root.parent / "page.html"
    run = project.flxgate(*arguments, "--html", file)
    assert run.status == status, run.text
    return file


def diff_page(project, before, after):
    names = [project.add(asset, folder=folder) for asset, folder in ((before, "old/"), (after, "new/"))]
    return page_of(project, "diff", "--files", *names)


def titles(within, selector):
    return sorted(within.locator(f"{SHOWN} {selector} > .title").all_text_contents())


def view_of(page):
    """The left, top, width and height of what the first drawing shows."""
    return [float(number) for number in page.locator(".canvas svg").first.get_attribute("viewBox").split()]


def is_in_sight(page, selector):
    found = page.locator(f"{SHOWN} {selector}").first
    node, canvas = found.bounding_box(), found.locator("xpath=ancestor::div[@class='canvas']").bounding_box()
    x, y = node["x"] + node["width"] / 2, node["y"] + node["height"] / 2
    is_on_screen = 0 < y < page.viewport_size["height"]
    return is_on_screen and 0 < x - canvas["x"] < canvas["width"] and 0 < y - canvas["y"] < canvas["height"]


def swipe(page, across, down):
    """With one finger, from the middle of the first drawing."""
    canvas, session = page.locator(".canvas").first.bounding_box(), page.context.new_cdp_session(page)
    x, y = canvas["x"] + canvas["width"] / 2, canvas["y"] + canvas["height"] / 2
    for step in range(6):
        point = {"x": x + across * step / 5, "y": y + down * step / 5}
        session.send(
            "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
