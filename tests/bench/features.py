"""The games' own tables and the expedition, at the usual size and at about ten times that."""

import gc
import re
import time

from tests.bench import campaigns
from tests.bench.rig import PICTURE, SAMPLES, Row, Typical
from tests.browser.app import TABLET
from tests.support.campaigns import enlarged
from tests.support.devices import BROM, Room, run
from wayworn.app.reports import story
from wayworn.app.starters import sample_table
from wayworn.rules.clock import DAY
from wayworn.storage import records
from wayworn.table.changes.supplies import PurseChanged
from wayworn.table.play import camp
from wayworn.table.play.passing import time_passes

FEW = SAMPLES * 2 // 3
LONGEST_HOLD_MS = 100


def _there_and_back(app, name, back=None):
    def once():
        taken = app.time_tap(name)
        if back:
            app.time_tap("Discard" if app.shows("Discard") else back)
        return taken

    return Typical(once() for _ in range(FEW))


def _vigil(app):
    app.load_dice()
    yield "Vigil: a throw", _there_and_back(app, "Roll the stew", "Undo")
    app.tap("Camp")
    night = []
    for _ in range(FEW):
        night.append(app.time_tap("Apply"))
        app.tap("Undo")
        app.tap("Camp")
    yield "camp: apply the night", Typical(night)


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
    for characters, things, target in ((7, 0, 1.5), (30, 0, 2), (70, 40, None)):
        for system, play in GAMES.items():
            app = rig.device(campaigns.of_a_game(system, characters, things), TABLET)
            for what, taken in play(app):
                yield Row(f"Tap with {characters} characters, {what}", taken, stock, target)
            app.close()


def _a_month(app):
    yield "opening Camp", app.time_tap("Camp", "Everyone wakes|Full recovery|never restore")
    app.tap("Days pass normally")
    yield "30 days pass, the preview", app.time_typing("Days", "30", "Day 31")
    yield "30 days pass, Apply", app.time_tap("Apply", "Clock: Day 31")
    yield "the journal after them", app.time_tap("Journal", "Day 31")
    yield "Undo of them", app.time_tap("Undo", "Undone")
    yield "Redo of them", app.time_tap("Redo", "Redone")
    yield "the evening's story", app.time_tap("The evening's story", "Copy the recap")
    for name in ("Back", "Undo", "Table"):
        app.time_tap(name)
    yield "a forecast, its first figures", app.time_tap("Forecast", "trial runs")
    app.see(re.compile("600 trial runs"))
    yield (
        "a forecast, another horizon in full",
        app.time_tap("6 turns", "6 turns[^]*Playing") + _rest(app),
    )
    app.tap("Back")
    yield "Sync to a painted code", app.time_tap("Sync", PICTURE)


def _rest(app):
    began = app.ended()
    app.expect("600 trial runs")
    return app.ended() - began


def long_work(rig):
    for characters in (7, 70, 200):
        app = rig.device(campaigns.of_a_game("vigil", characters), TABLET)
        app.longest_hold()
        for what, taken in _a_month(app):
            # Long enough for the last rows of a list.
            app.page.wait_for_timeout(1000)
            hold = app.longest_hold()
            what = f"With {characters} characters, {what} ({taken:,.0f} ms): the longest hold"
            yield Row(what, hold, target=LONGEST_HOLD_MS)
        app.close()


def _cold(action):
    records._from_stored_text.cache_clear()
    gc.collect()
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def _around_a_skip(characters, skip):
    """The skip, and then a launch, a page of the journal and Undo, before it and after it."""
    gm = Room().host(enlarged(sample_table("vigil"), characters))
    gm.do(PurseChanged(BROM, 1))

    def journal():
        folds, _ = run(story.journal_page(gm.open, None, story.matching("Everything", None)))
        return [each.line for each in folds]

    def everyday():
        gm.restart()
        return [_cold(action) for action in (gm.restart, journal, gm.undo)]

    before = everyday()
    return _cold(lambda: gm.make(*skip)), *before, *everyday()


SKIPS = {
    "the clock": (time_passes, 30 * DAY, lambda sides: sides),
    "Days pass": (camp.days_pass, 30, "bed", lambda sides: sides),
}


def skip(rig):
    for how, move in SKIPS.items():
        runs = [[_around_a_skip(size, move) for size in (6, 60, 200)] for _ in range(9)]
        small, large, huge = (
            [*map(Typical, zip(*size, strict=True))] for size in zip(*runs, strict=True)
        )
        yield Row(f"Skipping 30 days by {how}, 60 characters against 6", large[0], small[0], 11)
        for what, *times in zip(("Launch", "Journal", "Undo"), huge[4:], huge[1:4], strict=True):
            yield Row(f"{what} after that skip with 200, against before it", *times, 2)
