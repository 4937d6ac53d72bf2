from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def build_probe(build):
    """Builds the platform with probe.py in place of the screens."""

    def build_probe(release="first", **options):
        probe = (TESTS / "browser" / "probe.py").read_bytes()
        extra = {
            "wayworn/ui/main.py": probe.replace(b'"first"', repr(release).encode()),
            "contract.py": (TESTS / "device" / "contract.py").read_bytes(),
        }
        return build(extra=extra, **options)

    return build_probe


@pytest.fixture(scope="session")
def probe_bundle(build_probe):
    return build_probe()


@pytest.fixture
def probe_site(serve, probe_bundle):
    return serve(probe_bundle)


@pytest.fixture(scope="module")
def probe(playwright, probe_bundle, tmp_path_factory):
    """One running probe, for the tests of a module that leave it as they found it."""
    from tests.browser.app import App
    from tests.browser.site import Site

    site = Site(probe_bundle)
    app = App(playwright, tmp_path_factory.mktemp("profile"), site.url).open()
    app.site = site
    yield app
    app.close()
    site.stop()
    assert app.foreign == []
