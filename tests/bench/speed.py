"""Launches, taps and screens, against stock."""

import re
import time
from statistics import median

from tests.bench.rig import PAUSE_MS, Row, open_on_sheet
from tests.browser.app import PHONE, TABLET
from wayworn.formats import qr

SHEET = "Add fatigue to Brom"
MARKS = ("Add fatigue to Brom", "Remove fatigue from Brom")
_SPLASH = """[stopwatch.splash, Math.max(stopwatch.parsed,
    performance.getEntriesByName("first-contentful-paint")[0].startTime)]"""


def launch(rig):
    young, old = (rig.device(rig.campaign(6, events)) for events in (50, 50_000))
    for app in (young, old):
        open_on_sheet(app)
        app.close()
    samples = []
    for _ in range(3):
        stock = rig.stock.time_launch("Tapped 0")
        usable = young.time_launch(SHEET)
        line, splash = young.page.evaluate(_SPLASH)
        assert line.startswith("Brom") and young.worker().evaluate("restored")
        young.close()
        samples.append((stock, usable, splash, old.time_launch(SHEET)))
        old.close()
    stock, usable, splash, aged = map(median, zip(*samples, strict=True))
    yield Row("Launch to a usable sheet, against stock", usable, stock, 0.5)
    yield Row("Launch to a splash with my last state, against stock", splash, stock, 0.1)
    yield Row("Launch with 50,000 events, against 50", aged, usable, 1.15)


def _tablet_taps(app):
    yield "GM's screen: mark a point", app.time_taps(*MARKS)
    yield "GM's screen: next turn", app.time_taps("Next turn")
    yield "GM's screen: throw, apply", app.time_taps("Roll the stew", "Apply")
    app.tap("Camp")
    yield "camp: where to sleep", app.time_taps("In a bed", "By a fire")
    app.tap("Journal")
    yield "journal: undo, redo", app.time_taps("Undo", "Redo")


def _phone_taps(app):
    open_on_sheet(app)
    yield "sheet: mark a point", app.time_taps(*MARKS)
    app.tap("Pack")
    # The day's first ration asks no question, and each later one does.
    app.tap("Eat Trail rations")
    app.see(re.compile("Eat anyway|eats Trail rations"))
    if app.shows("Eat anyway"):
        app.tap("Cancel")
    yield "pack: eat", app.time_taps("Eat Trail rations", "Eat anyway")
    app.tap("Shop")
    yield "shop: buy", app.time_taps("Buy Sack of oats for 8 cp")


def taps(rig):
    for size, screens in ((PHONE, _phone_taps), (TABLET, _tablet_taps)):
        stock = rig.stock_button(size)
        for characters, target in ((6, 1.5), (30, 2.5)):
            app = rig.device(rig.campaign(characters, 500), size)
            for what, taken in screens(app):
                yield Row(f"Tap with {characters} characters, {what}", taken, stock, target)
            app.close()


def _frame_to_preview(app, picture):
    app.tap("Scan code")
    # Until then, the video is that of Sync's own camera.
    app.see("Point the camera")
    app.page.wait_for_function("() => document.querySelector('video')?.currentTime > 0.5")
    app.page.evaluate("stopwatch.expect('Apply')")
    app.camera.show(picture)
    shown = time.time() * 1000
    taken = app.ended() + app.page.evaluate("performance.timeOrigin") - shown
    app.camera.cover()
    app.tap("Back")
    app.page.wait_for_timeout(PAUSE_MS)
    return taken


def screens(rig):
    campaign = rig.campaign(6, 500)
    stock, app = rig.stock_button(TABLET), rig.device(campaign, TABLET)
    tabs = {"Camp": "party sleeps", "Food": "Party pack", "Journal": "A pause", "More": "Theme"}
    first = median(app.time_tap(name, text) for name, text in tabs.items())
    yield Row("Changing to a screen for the first time", first, stock, 3)
    again = median(app.time_tap(name, text) for name, text in tabs.items())
    yield Row("Changing back to a screen", again, stock, 3)
    syncing, showing = [], []
    for _ in range(3):
        for name in ("Table", "Next turn"):
            app.tap(name)
        syncing.append(app.time_tap("Sync", "QR code"))
        # Sync has a code too, and this button is drawn only with the new one.
        showing.append(app.time_tap("Show code", "Copy as text"))
        app.tap("Done")
    yield Row("Sync to a painted code", median(syncing), stock, 3)
    yield Row("Show code to a painted code", median(showing), stock, 3)
    app.tap("Sync")
    scanning = median(_frame_to_preview(app, qr.png(campaign.player_code)) for _ in range(3))
    yield Row("A good camera frame to the preview", scanning, stock, 3)
    app.close()
