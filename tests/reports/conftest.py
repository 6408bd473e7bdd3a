from functools import cache

import pytest


@pytest.fixture(scope="package")
def new_tab(program):
    """A window costs Chromium far more than a tab, so there is one for each set of options."""
    executable = program("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)

        @cache
        def window(**options):
            context = browser.new_context(**options)
            context.new_page()  # It would close with its last tab.
            return context

        def opened(viewport=None, **options):
            page = window(**options).new_page()
            if viewport:
                page.set_viewport_size(viewport)
            return page

        yield opened


@pytest.fixture
def open_report(new_tab):
    """No page that it opens may raise an error, or break its own security policy."""
    errors, pages = [], []

    def opened(file, refusals=0, **options):
        if pages:
            pages.pop().close()
        pages.append(page := new_tab(**options))
        page.requested = []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", errors.append)
        page.on("console", lambda message: errors.append(message.text))
        page.goto(file.as_uri())
        assert len(errors) == refusals, errors
        errors.clear()
        return page

    yield opened
    if pages:
        pages.pop().close()
    assert errors == []


@pytest.fixture(params=[(1280, 720), (390, 664)], ids=["desk", "phone"])
def screen(request):
    """The phone's height is what its browser's own bars leave."""
    return dict(zip(("width", "height"), request.param, strict=True))
