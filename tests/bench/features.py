"""The games' own tables and the expedition, at the usual size and at about ten times that."""

import time
from statistics import median

from tests.bench import campaigns
from tests.bench.rig import SAMPLES, Row
from tests.browser.app import TABLET
from tests.support.campaigns import enlarged
from tests.support.devices import BROM, Room
from wayworn.app.starters import sample_table
from wayworn.rules.clock import DAY
from wayworn.storage import records
from wayworn.table.changes.supplies import PurseChanged
from wayworn.table.play.passing import time_passes

FEW = SAMPLES // 2


def _there_and_back(app, name, back=None):
    def once():
        taken = app.time_tap(name)
        if back:
            app.time_tap("Discard" if app.shows("Discard") else back)
        return taken

    return median(once() for _ in range(FEW))


def _vigil(app):
    app.load_dice()
    yield "Vigil: a throw", _there_and_back(app, "Roll the stew", "Undo")
    app.tap("Camp")
    night = []
    for _ in range(FEW):
        night.append(app.time_tap("Apply"))
        app.tap("Undo")
        app.tap("Camp")
    yield "camp: apply the night", median(night)


def _desperation(app):
    app.type("Number to beat", "15")
    yield "Desperation: a retry", _there_and_back(app, "Retry for Kestrel", "Undo")


def _sleepless(app):
    yield "Travel: its preview", _there_and_back(app, "Travel", "Back")
    yield "Sleepless: an hour passes", _there_and_back(app, "An hour passes")
    for _ in range(2):
        app.time_tap("On to the next test")
    yield "Sleepless: test everyone", _there_and_back(app, "Test everyone", "Back")


def _ladder(app):
    yield "Ladder: a step", app.time_taps("Add fatigue to Brom", "Remove fatigue from Brom")


GAMES = {"vigil": _vigil, "desperation": _desperation, "sleepless": _sleepless, "ladder": _ladder}


def games(rig):
    stock = rig.stock_button(TABLET)
    for characters, things, target in ((7, 0, 1.5), (70, 40, None)):
        for system, play in GAMES.items():
            app = rig.device(campaigns.of_a_game(system, characters, things), TABLET)
            for what, taken in play(app):
                yield Row(f"Tap with {characters} characters, {what}", taken, stock, target)
            app.close()


def _cold(action):
    records._from_stored_text.cache_clear()
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def _around_a_skip(characters):
    """The skip, and then a launch, a page of the journal and Undo, before it and after it."""
    gm = Room().host(enlarged(sample_table("vigil"), characters))
    gm.do(PurseChanged(BROM, 1))

    def everyday():
        actions = gm.restart, lambda: [each.line for each in gm.history(40)], gm.undo
        return [_cold(action) for action in actions]

    before = everyday()
    return _cold(lambda: gm.make(time_passes, 30 * DAY, lambda sides: sides)), *before, *everyday()


def skip(rig):
    small, large, huge = (
        [median(each) for each in zip(*(_around_a_skip(size) for _ in range(5)), strict=True)]
        for size in (6, 60, 200)
    )
    yield Row("Skipping 30 days in CPython, 60 characters against 6", large[0], small[0], 11)
    for what, *times in zip(("Launch", "Journal", "Undo"), huge[4:], huge[1:4], strict=True):
        yield Row(f"{what} in CPython after that skip with 200, against before it", *times, 2)
