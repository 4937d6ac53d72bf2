"""The staged mobile app on CPython, drawn by Flet's web server on loopback, beside the PWA."""

import json
import os
import socket
import subprocess
import sys
from contextlib import contextmanager

from tests.browser.app import TABLET
from wayworn.bundle.mobile import project as mobile


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(app, folder, data, port):
    """It is killed on leaving, as a phone kills an app."""
    settings = {
        "FLET_FORCE_WEB_SERVER": "true",
        "FLET_SERVER_IP": "127.0.0.1",
        "FLET_SERVER_PORT": str(port),
        "FLET_APP_STORAGE_DATA": str(data),
    }
    with subprocess.Popen(
        [sys.executable, "main.py"], cwd=folder, env=os.environ | settings
    ) as run:
        try:
            app.launch().until(lambda: listening(port) or run.poll() is not None)
            app.page.goto(app.url)
            # Flet's own page leaves screen readers off until this is pressed.
            app.page.locator("flt-semantics-placeholder").dispatch_event("click")
            yield
        finally:
            app.close()
            run.kill()
            # Flet's own page also asks for its animation player, which a phone has built in.
            app.foreign[:] = [url for url in app.foreign if "rive" not in url]


def test_the_native_app_and_the_pwa_sync_by_qr_both_ways(device, site, tmp_path, capfd):
    folder, port = mobile.stage(tmp_path / "project") / "app", free_port()
    gm = device(f"http://127.0.0.1:{port}/", size=TABLET)
    phone = device(site.url).open()

    with running(gm, folder, tmp_path / "data", port):
        gm.tap("Try the sample party")
        gm.tap("Add fatigue to Tam")
        gm.see("Tam: fatigue 1")
        gm.tap("Sync")
        gm.tap("Show code")
        phone.tap("Join a table")
        phone.scan(gm, until="Apply")
        phone.tap("Apply")
        phone.tap("Play Brom")
        phone.tap("Add fatigue to Brom")
        phone.see("Brom: fatigue 1")

        phone.tap("Sync")
        phone.tap("Show code")
        gm.tap("Done")
        gm.tap("Sync")
        gm.tap("Scan code")
        gm.scan(phone, until="Apply")
        gm.tap("Apply")
        gm.see("Brom: fatigue 1")

    # Each launch has a new browser too, so only SQLite can have kept the table.
    gm = device(gm.url, size=TABLET)
    with running(gm, folder, tmp_path / "data", port):
        gm.see("Brom: fatigue 1")
        gm.tap("Sync")
        _, backup = gm.download("Export file")
    party = json.loads(backup)["table"]["characters"]
    assert [each["track"].get("fatigue", 0) for each in party] == [1, 0, 1, 0, 0, 0]
    assert phone.errors == []
    assert "Traceback" not in capfd.readouterr().err


def test_large_text_switches_the_native_apps_layout(device, tmp_path):
    """Flutter takes a page's font size for the text scale, as it takes a phone's setting."""
    folder, port = mobile.stage(tmp_path / "project") / "app", free_port()
    gm = device(f"http://127.0.0.1:{port}/", size=TABLET)

    def columns():
        # There is no box while the screen is being rebuilt.
        games = gm.find("Four games").first.bounding_box()
        return games and 1 + (games["x"] > TABLET[0] / 2)

    def set_font_size(size):
        gm.page.evaluate(f"document.documentElement.style.fontSize = '{size}px'")

    with running(gm, folder, tmp_path / "data", port):
        gm.see("Run a table")
        gm.until(lambda: columns() == 2)
        set_font_size(26)
        gm.until(lambda: columns() == 1)
        set_font_size(16)
        gm.until(lambda: columns() == 2)
