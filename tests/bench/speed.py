"""Launches, taps and screens, against stock."""

import re
import time

from tests.bench.rig import PAUSE_MS, PICTURE, SAMPLES, Row, Typical, open_on_sheet
from tests.browser.app import PHONE, TABLET
from wayworn.app.receive.reading import read
from wayworn.formats import codes, qr

SHEET = "Add fatigue to Brom"
LAUNCHES = 11
MARKS = ("Add fatigue to Brom", "Remove fatigue from Brom")
_SPLASH = """[stopwatch.splash, stopwatch.firstFrame, Math.max(stopwatch.parsed,
    performance.getEntriesByName("first-contentful-paint")[0].startTime)]"""


def launch(rig):
    young, old = (rig.device(rig.campaign(6, events)) for events in (50, 50_000))
    for app in (young, old):
        open_on_sheet(app)
        app.close()
    samples = []
    for _ in range(LAUNCHES):
        stock = rig.stock.time_launch("Tapped 0")
        usable = young.time_launch(SHEET)
        line, frame, splash = young.page.evaluate(_SPLASH)
        assert line.startswith("Brom") and young.worker().evaluate("restored")
        young.close()
        samples.append((stock, usable, frame, splash, old.time_launch(SHEET)))
        old.close()
    stock, usable, frame, splash, aged = map(Typical, zip(*samples, strict=True))
    slowest = max(sample[1] for sample in samples)
    yield Row("Launch to a usable sheet, against stock", usable, stock, 0.33)
    yield Row("The slowest of those launches, against stock", slowest, stock, 0.33)
    yield Row("Launch to a usable sheet, against Flutter's first frame", usable, frame, 1.5)
    yield Row("First paint of my track and food, against Flutter's first frame", splash, frame, 0.3)
    yield Row("Launch with 50,000 events, against 50", aged, usable, 1.15)


def tiring_throws(app):
    for _ in range(SAMPLES // 2):
        app.load_dice(1)
        yield from map(app.time_tap, ("Roll the stew", "Apply"))
        app.time_tap("Undo")


def _settled(app, name, if_it_waits, otherwise=None):
    for _ in range(SAMPLES):
        yield app.time_tap(name)
        if then := if_it_waits if app.shows("Discard") else otherwise:
            app.time_tap(then)


def _tablet_taps(app):
    yield "GM's screen: mark a point", app.time_taps(*MARKS)
    # Every die falls on its highest face. In a large party a full alert still tires someone.
    app.load_dice()
    yield "GM's screen: next turn", Typical(_settled(app, "Next turn", "Apply"))
    yield (
        "GM's screen: a throw of high faces",
        Typical(_settled(app, "Roll the stew", "Discard", "Undo")),
    )
    yield "GM's screen: a throw that tires, and apply", Typical(tiring_throws(app))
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
        for characters, target in (
            (7, 1.25 if size == PHONE else 1.5),
            (30, 1.25 if size == PHONE else 2),
        ):
            app = rig.device(rig.campaign(characters, 500), size)
            for what, taken in screens(app):
                yield Row(f"Tap with {characters} characters, {what}", taken, stock, target)
            app.close()


def _since_shown(app, picture):
    app.camera.show(picture)
    shown = time.time() * 1000
    taken = app.ended() + app.page.evaluate("performance.timeOrigin") - shown
    app.camera.cover()
    return taken


def _frame_to_preview(app, picture):
    app.tap("Scan code")
    # Until then, the video is that of Sync's own camera.
    app.see("Point the camera")
    app.page.wait_for_function("() => document.querySelector('video')?.currentTime > 0.5")
    app.expect("Apply")
    taken = _since_shown(app, picture)
    app.tap("Back")
    app.page.wait_for_timeout(PAUSE_MS)
    return taken


def _round(app, campaign):
    for file in campaign.player_files:
        app.page.wait_for_function("() => document.querySelector('video')?.currentTime > 0.5")
        app.expect(PICTURE)
        yield _since_shown(app, qr.png(codes.to_text(read(file))))
        app.see("Tam is scanned")
        # Play ends the round, so that the next starts with nobody scanned.
        for name in ("Done", "Next turn", "Sync"):
            app.time_tap(name)


def screens(rig):
    campaign = rig.campaign(6, 500)
    stock, app = rig.stock_button(TABLET), rig.device(campaign, TABLET)
    tabs = {"Camp": "party sleeps", "Food": "Party pack", "Journal": "A pause", "More": "Theme"}
    first = Typical(app.time_tap(name, text) for name, text in tabs.items())
    yield Row("Changing to a screen for the first time", first, stock, 3)
    again = Typical(app.time_tap(name, text) for name, text in tabs.items())
    yield Row("Changing back to a screen", again, stock, 3)
    app.load_dice()
    syncing, showing = [], []
    for _ in range(SAMPLES // 2):
        for name in ("Table", "Next turn"):
            app.tap(name)
        syncing.append(app.time_tap("Sync", PICTURE))
        showing.append(app.time_tap("Show code", PICTURE))
        app.tap("Done")
    yield Row("Sync to a painted code", Typical(syncing), stock, 3)
    yield Row("Show code to a painted code", Typical(showing), stock, 3)
    app.tap("Sync")
    scanning = Typical(
        _frame_to_preview(app, qr.png(campaign.player_code)) for _ in range(SAMPLES // 4)
    )
    yield Row("A good camera frame to the preview", scanning, stock, 3)
    yield Row(
        "A good camera frame to the renewed party code, in a round",
        Typical(_round(app, campaign)),
        stock,
        4,
    )
    app.close()
