import pytest


@pytest.fixture(scope="module")
def open_report(program):
    """No page that it opens may raise an error, or break its own security policy."""
    executable, errors, pages = program("chromium"), [], []
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)

        def opened(file, refusals=0, **options):
            while pages:
                pages.pop().close()
            pages.append(page := browser.new_page(**options))
            page.requested = []
            page.on("request", lambda request: page.requested.append(request.url))
            page.on("pageerror", errors.append)
            page.on("console", lambda message: errors.append(message.text))
            page.goto(file.as_uri())
            assert len(errors) == refusals, errors
            errors.clear()
            return page

        yield opened
    assert errors == []


@pytest.fixture(params=[(1280, 720), (390, 664)], ids=["desk", "phone"])
def screen(request):
    """The phone's height is what its browser's own bars leave."""
    return dict(zip(("width", "height"), request.param, strict=True))
