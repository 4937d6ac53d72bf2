"""The two apps, their servers and their browsers, and the ways of timing them."""

import itertools
import os
import random
import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from tests.bench import campaigns, stock
from tests.browser.app import PATIENCE_MS, PHONE, App
from tests.browser.site import Site
from wayworn.bundle.web import site as web

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text()
SAMPLES = 18
# In place of a pattern: the next new picture.
PICTURE = object()
_WATCH_THE_WORKER = """() => {
    let last = performance.now();
    clearInterval(self.watching);
    self.longest = 0;
    self.watching = setInterval(() => {
        self.longest = Math.max(self.longest, performance.now() - last);
        last = performance.now();
    }, 4);
}"""
# Long enough for the last tap's ripple to end.
PAUSE_MS = 450
# Nobody leaves a first visit sooner, and by then the browser has kept the code that it optimised.
VISIT_MS = 4000


class Typical(float):
    """The median of some samples, and the range that holds the true one about 19 times in 20."""

    def __new__(cls, samples):
        samples = sorted(samples)
        self = super().__new__(cls, median(samples))
        outside = max(0, round(len(samples) / 2 - len(samples) ** 0.5) - 1)
        self.range = samples[outside], samples[-1 - outside]
        return self


@dataclass(frozen=True)
class Row:
    measure: str
    value: float
    against: float | None = None
    target: float | None = None
    unit: str = "ms"


class Timed(App):
    def launch(self):
        super().launch()
        self.context.add_init_script(STOPWATCH)
        return self

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})
        self.page.wait_for_timeout(PAUSE_MS)

    def expect(self, pattern):
        if pattern is PICTURE:
            self.page.evaluate("void stopwatch.expectPicture()")
        else:
            self.page.evaluate("(pattern) => stopwatch.expect(pattern)", pattern)

    def longest_hold(self):
        """The longest that the worker has gone without yielding, since this was last asked."""
        longest = self.worker().evaluate("self.longest")
        self.worker().evaluate(_WATCH_THE_WORKER)
        return longest

    def ended(self, patience=5 * PATIENCE_MS):
        never = f"new Promise((_, fail) => setTimeout(fail, {patience}, stopwatch.reading()))"
        return self.page.evaluate(f"Promise.race([stopwatch.ended, {never}])")

    def time_launch(self, pattern):
        """From the start of navigation, in a browser that has just been started."""
        self.close()
        self.launch().page.add_init_script(f"stopwatch.expect({pattern!r})")
        self.page.wait_for_timeout(700)
        self.page.goto(self.url, wait_until="commit")
        return self.ended()

    def time_tap(self, name, pattern=None, patience=PATIENCE_MS):
        """From the finger lifting."""
        self.control(name).first.scroll_into_view_if_needed()
        self.page.wait_for_timeout(PAUSE_MS)
        box = self.control(name).first.bounding_box()
        self.expect(pattern)
        # A tap falls anywhere in a frame, and where it falls moves its time by a third.
        self.page.wait_for_timeout(random.random() * 17)
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return self.ended(patience) - self.page.evaluate("stopwatch.began")

    def time_taps(self, *names):
        cycle = itertools.islice(itertools.cycle(names), SAMPLES)
        return Typical(self.time_tap(name) for name in cycle)

    def time_typing(self, label, text, pattern):
        """From the last key."""
        self.type(label, text[:-1])
        self.page.wait_for_timeout(PAUSE_MS)
        self.expect(pattern)
        self.page.keyboard.type(text[-1])
        return self.ended() - self.page.evaluate("stopwatch.began")

    def time_import(self, path, pattern):
        """From the file being chosen."""
        with self.page.expect_file_chooser() as choosing:
            self.tap("Import file")
        self.page.wait_for_timeout(PAUSE_MS)
        self.expect(pattern)
        choosing.value.set_files(path)
        return self.ended() - self.page.evaluate("stopwatch.began")

    def showed_progress(self):
        return self.page.evaluate("stopwatch.seen.some(Boolean)")


class Stock(Timed):
    def launch(self):
        super().launch()
        self.context.add_init_script(stock.OPEN_TO_SCREEN_READERS)
        return self


class Rig(ExitStack):
    def __init__(self, playwright, folder):
        super().__init__()
        self.playwright, self.folder = playwright, folder
        self._numbers = itertools.count()
        self._workshop = self.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        self._growing = {}
        self.first_visits = {}

    def start_growing(self, *shape):
        if shape not in self._growing:
            self._growing[shape] = self._workshop.submit(campaigns.campaign, *shape)
        return self._growing[shape]

    def campaign(self, *shape):
        return self.start_growing(*shape).result()

    def finish_growing(self):
        for job in self._growing.values():
            job.result()

    def _serve(self, folder, path="/"):
        site = Site(folder, path)
        self.callback(site.stop)
        return site

    def _browser(self, kind, site, profile, size=PHONE):
        app = kind(self.playwright, profile, site.url, size=size, has_touch=True)
        self.callback(app.close)
        return app

    @cached_property
    def site(self):
        web.build(self.folder / "web")
        return self._serve(self.folder / "web")

    @cached_property
    def stock_site(self):
        stock.build(self.folder / "stock")
        return self._serve(self.folder / "stock", stock.PATH)

    @cached_property
    def stock(self):
        """Visited once, and left open."""
        app = self._browser(Stock, self.stock_site, self.folder / "stock-profile")
        app.time_launch("Tapped 0")
        app.page.wait_for_timeout(VISIT_MS)
        self.first_visits[self.stock_site] = list(self.stock_site.requests)
        return app

    @cached_property
    def installed(self):
        """The profile of a device that has visited once, and so has the release and a snapshot."""
        profile = self.folder / "installed"
        app = self._browser(Timed, self.site, profile).open()
        app.wait_for_snapshot()
        app.page.wait_for_timeout(VISIT_MS)
        app.close()
        self.first_visits[self.site] = list(self.site.requests)
        return profile

    def device(self, campaign=None, size=PHONE):
        """An installed device that holds this campaign, open."""
        profile = self.folder / f"profile-{next(self._numbers)}"
        shutil.copytree(self.installed, profile, symlinks=True)
        app = self._browser(Timed, self.site, profile, size).launch()
        if campaign:
            app.fill_store(campaign.records)
        # Or the app's first durable writes would wait for the copy to reach the disk.
        os.sync()
        return app.open()

    def stock_button(self, size):
        self.stock.resize(size)
        button = re.compile("Tapped")
        # Every ratio rests on this one.
        return median(self.stock.time_tap(button) for _ in range(2 * SAMPLES))


def open_on_sheet(app):
    for name in ("More", "Open on: Brom", "Sheet"):
        app.tap(name)
    app.see("Eat")
