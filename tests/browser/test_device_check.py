"""The page that tries a device, on a sound one and on one that lacks things."""

import re

from tests.browser.app import INSECURE_HOST
from tests.browser.test_safari import CUT_OFF


def checked(app):
    for name in ("Get the app", "Check this device"):
        app.tap(name)
    app.see("a snapshot")
    app.tap("Try the camera")
    app.gone(re.compile("Not tried yet|Starting"))
    return app


def test_a_sound_device_passes_and_its_report_can_be_copied(device, site):
    app = checked(device(site.url, permissions=["clipboard-read", "clipboard-write"]).open())
    app.frames(5)
    app.tap("Copy the report")
    app.see("Copied.")
    report = app.page.evaluate("navigator.clipboard.readText()")
    for line in (
        "Store: Wrote a record and read it back",
        "Code reader: Read a known code",
        "Camera: Started",
        "Offline copy: Kept",
        r"Launch: \d+ ms, without a snapshot",
    ):
        assert re.search(f"^{line}", report, re.MULTILINE), report


def test_what_fails_is_named(device, site):
    app = device(site.url.replace("127.0.0.1", INSECURE_HOST)).open()
    site.missing = ["decoder"]
    app.worker().evaluate(CUT_OFF.replace("UnknownError", "QuotaExceededError"))
    checked(app)
    for cause in ("storage is full", "code reader failed", "needs an https", "cannot keep one"):
        app.see(re.compile(f"Failed: .*{cause}"))
