"""Writes the page of `flxgate check`, and measures what a browser shows of it."""

from itertools import combinations

PHONE = {"width": 360, "height": 740}


def report_of(project, *arguments):
    file = project.root.parent / "report.html"
    run = project.flxgate("check", *(arguments or ["--all"]), "--html", file)
    assert run.status != 2, run.err
    return file


def shape(within, selector):
    """The left, top, right and bottom of the one shape, without its stroke, in its plan's own pixels."""
    return within.locator(f".plan {selector}").evaluate(
        """element => {
            const box = element.getBBox();
            const matrix = element.ownerSVGElement.getCTM().inverse().multiply(element.getCTM());
            const [a, b] = [[box.x, box.y], [box.x + box.width, box.y + box.height]]
                .map(point => new DOMPoint(...point).matrixTransform(matrix));
            return [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y)];
        }"""
    )


def middle(box):
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def labels(within):
    return within.locator(".plan .label").all_text_contents()


def assert_legible(page):
    """On every plan, each piece of text is whole and touches no other."""
    plans = page.evaluate(
        """() => [...document.querySelectorAll(".plan")].map(plan => [
            plan.viewBox.baseVal.width, plan.viewBox.baseVal.height,
            [...plan.querySelectorAll("text")].map(text => {
                const box = text.getBBox();
                return [text.textContent, box.x + 1, box.y + 1, box.x + box.width - 1, box.y + box.height - 1];
            }),
        ])"""
    )
    assert plans
    for width, height, texts in plans:
        for words, left, top, right, bottom in texts:
            assert 0 <= left < right <= width, words
            assert 0 <= top < bottom <= height, words
        for a, b in combinations(texts, 2):
            assert a[3] <= b[1] or b[3] <= a[1] or a[4] <= b[2] or b[4] <= a[2], (a, b)
