"""What the app downloads, holds and does when left alone."""

import gzip
import itertools
import re
import time
from pathlib import Path

from tests.bench.rig import Row, open_on_sheet
from tests.bench.speed import MARKS

TAPS = 1_000
SCANNING_S = 300
IDLE_S = 5
_COUNT_CALLBACKS = """
import asyncio.events
callbacks, run = [], asyncio.events.Handle._run
asyncio.events.Handle._run = lambda handle: (callbacks.append(1), run(handle))[1]
"""


def gzipped_megabytes(rig, site):
    """Every response of the first visit, counting a file twice if it was sent twice."""
    paths = (site.folder / (name or "index.html") for name in rig.first_visits[site])
    return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths if path.is_file()) / 1e6


def size(rig):
    assert rig.installed and rig.stock
    ours, stock = (gzipped_megabytes(rig, site) for site in (rig.site, rig.stock_site))
    yield Row("First visit, gzipped, until ready offline, against stock", ours, stock, 1, "MB")


def _held(process):
    usage = Path(f"/proc/{process['id']}/smaps_rollup").read_text()
    return sum(map(int, re.findall(r"^Pss_(?:Anon|Shmem): +(\d+)", usage, re.M))) * 1024 / 1e6


def _megabytes(app):
    """What the app's renderer, with its workers, and the GPU process hold after a collection."""
    app.context.new_cdp_session(app.page).send("HeapProfiler.collectGarbage")
    app.page.wait_for_timeout(1500)
    processes = app.processes()
    renderer = max(_held(each) for each in processes if each["type"] == "renderer")
    return renderer + sum(_held(each) for each in processes if each["type"] == "GPU")


def _idle_work(app):
    """Python's callbacks and the page's milliseconds of script, while nobody touches it."""
    session = app.context.new_cdp_session(app.page)
    session.send("Performance.enable")

    def work():
        metrics = session.send("Performance.getMetrics")["metrics"]
        script = next(each["value"] for each in metrics if each["name"] == "ScriptDuration")
        return app.python("len(callbacks)"), script * 1000

    app.python(_COUNT_CALLBACKS)
    first, second = work(), work()
    app.page.wait_for_timeout(IDLE_S * 1000)
    # Asking takes callbacks of its own.
    callbacks, script = work()
    return (callbacks - second[0]) - (second[0] - first[0]), script - second[1]


def memory(rig, meanwhile=lambda: None):
    app = rig.device(rig.campaign(6, 500))
    open_on_sheet(app)
    before = _megabytes(app)
    boxes = [app.control(name).bounding_box() for name in MARKS]
    for box in itertools.islice(itertools.cycle(boxes), TAPS):
        app.page.evaluate("stopwatch.expect()")
        app.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        app.ended()
    app.tap("Sync")
    app.page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")
    until = time.monotonic() + SCANNING_S
    meanwhile()
    app.page.wait_for_timeout(max(0, until - time.monotonic()) * 1000)
    app.tap("Back")
    # By then the decoder has been put away.
    app.page.wait_for_timeout(11_000)
    callbacks, script = _idle_work(app)
    what = f"Memory after {TAPS:,} taps and {SCANNING_S // 60} minutes of scanning"
    yield Row(f"{what}, against the start", _megabytes(app), before, 1.25, "MB")
    yield Row(f"Python's work in {IDLE_S} idle seconds", callbacks, None, 0, "callbacks")
    yield Row(f"The page's script in {IDLE_S} idle seconds", script, None, 0)
    app.close()
