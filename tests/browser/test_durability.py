"""Nothing that was shown as done is lost: the real screens, on the real store."""

import json
import os
import random
import re

from tests.browser.test_updates import LOOK_FOR_UPDATE

KILLS = int(os.environ.get("WAYWORN_KILLS", "5"))
CLOCK = re.compile(r"Clock: Day (\d+), (\d+):00")


def hour_shown(app):
    app.see(CLOCK)
    day, hour = map(int, CLOCK.search(app.read()).groups())
    return day * 24 + hour


def with_a_party(device, site):
    app = device(site.url).open()
    app.tap("Try the sample party")
    app.see("Brom: fatigue 0")
    return app


def test_every_action_shown_as_done_survives_the_browser_being_killed(device, site):
    chance = random.Random(4)
    app = device(site.url).open()
    app.tap("Sleepless sample")
    app.wait_for_snapshot()
    first = hour = hour_shown(app)
    for _ in range(KILLS):
        box, taps = app.control("An hour passes").bounding_box(), chance.randint(2, 6)
        for tap in range(taps):
            app.page.mouse.click(box["x"] + 20, box["y"] + 20)
            if tap == 0:
                app.until(lambda hour=hour: hour_shown(app) > hour)
            app.page.wait_for_timeout(chance.choice([0, 10, 40, 120]))
        shown = hour_shown(app)
        app.kill()
        before, hour = hour, hour_shown(app.open())
        assert shown <= hour <= before + taps
        assert not app.shows("damaged")
    assert hour >= first + KILLS
    assert app.worker().evaluate("restored")
    assert app.errors == []


def test_a_second_tab_stops_the_first_until_it_takes_the_table_back(device, site):
    app = with_a_party(device, site)
    first, app.page = app.page, app.context.new_page()
    app.open().tap("Add fatigue to Tam")
    app.see("Tam: fatigue 1")
    app.page = first
    first.bring_to_front()
    app.tap("Add fatigue to Brom")
    app.see("another tab")
    assert app.shows("Brom: fatigue 0")
    app.tap("Carry on here")
    app.see("Tam: fatigue 1")
    app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 1")
    app.reopen().see("Brom: fatigue 1")
    assert app.shows("Tam: fatigue 1")


FILL_UP = """async () => {
    const opening = indexedDB.open("ballast");
    opening.onupgradeneeded = () => opening.result.createObjectStore("it", { autoIncrement: true });
    await new Promise((done) => (opening.onsuccess = done));
    const fits = (size) => new Promise((done) => {
        const transaction = opening.result.transaction("it", "readwrite");
        const noise = () => crypto.getRandomValues(new Uint8Array(Math.min(size, 65536)));
        transaction.objectStore("it").put(Array.from({ length: Math.ceil(size / 65536) }, noise));
        transaction.oncomplete = () => done(true);
        transaction.onabort = () => done(false);
    });
    for (let size = 2 ** 24; size >= 16; size /= 4) while (await fits(size));
}"""


def test_a_full_store_says_so_changes_nothing_and_offers_a_backup(device, site):
    app = device(site.url).launch()
    session, origin = app.context.new_cdp_session(app.page), {"origin": site.url.rstrip("/")}
    # Room for the app, and not for its snapshot.
    session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 55_000_000})
    app.open().tap("Try the sample party")
    app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 1")
    app.wait_for_snapshot()
    app.page.evaluate(FILL_UP)
    app.tap("Add fatigue to Brom")
    app.see("storage is full")
    assert app.shows("Brom: fatigue 1")
    _, content = app.download("Save a backup")
    assert "Brom" in str(json.loads(content)["records"])
    session.send("Storage.overrideQuotaForOrigin", origin)
    app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 2")


def test_an_update_keeps_every_table(device, site, build):
    app = with_a_party(device, site)
    app.tap("Add fatigue to Brom")
    app.see("Brom: fatigue 1")
    stored = """
        from wayworn.app.shelf import rescue
        from wayworn.device.web.store import WebStore
        import gc
        (await rescue(next(each for each in gc.get_objects() if type(each) is WebStore))).decode()
    """
    before = app.python(stored)
    site.folder = build(extra={"next_release.py": b"NAME = 'second'"})
    assert app.page.evaluate(LOOK_FOR_UPDATE) == "installed"
    with app.page.expect_navigation():
        app.tap("Update now")
    app.started().see("Brom: fatigue 1")
    assert app.python("import next_release; next_release.NAME") == "second"
    assert app.python(stored) == before
