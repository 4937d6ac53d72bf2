"""Fixtures for every test that needs the built app or a browser. They cost nothing until used."""

import itertools

import pytest


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Builds the PWA into a fresh folder; takes the options of `wayworn.bundle.web.site.build`."""
    from wayworn.bundle.web import site as web

    def build(**options):
        out = tmp_path_factory.mktemp("web")
        web.build(out, **options)
        return out

    return build


@pytest.fixture(scope="session")
def bundle(build):
    return build()


@pytest.fixture(scope="module")
def playwright():
    """Its event loop holds the main thread, where no `asyncio.run` works until it has ended."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture
def serve():
    from tests.browser.site import Site

    sites = []

    def serve(folder, path="/"):
        sites.append(Site(folder, path))
        return sites[-1]

    yield serve
    for site in sites:
        site.stop()


@pytest.fixture
def site(serve, bundle):
    return serve(bundle)


@pytest.fixture
def device(playwright, tmp_path):
    """Makes a device with a fresh profile; takes the options of `App`. `open()` starts it."""
    from tests.browser.app import App

    apps, numbers = [], itertools.count()

    def device(url, **options):
        apps.append(App(playwright, tmp_path / f"profile-{next(numbers)}", url, **options))
        return apps[-1]

    yield device
    for app in apps:
        app.close()
    assert [url for app in apps for url in app.foreign] == []
