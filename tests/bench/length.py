"""A long campaign against a short one."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.bench.rig import Row
from tests.browser.app import PATIENCE_MS, TABLET


def _saved(rig, content):
    path = rig.folder / "passed-on.json"
    path.write_bytes(content)
    return path


def _open_sync(app):
    """Its code and its camera have started, so that neither is timed with what follows."""
    app.tap("Sync")
    app.see("QR code")
    app.page.wait_for_function("() => document.querySelector('video')?.currentTime > 0")


def _merge(rig, app, content):
    _open_sync(app)
    return app.time_import(_saved(rig, content), "Apply") + app.time_tap("Apply", "Next turn")


def _play(rig, events):
    campaign = rig.campaign(6, events)
    app = rig.device(campaign, TABLET)
    undo = app.time_taps("Undo", "Redo")
    merge = median(_merge(rig, app, content) for content in campaign.player_files)
    paging = app.time_tap("Journal")
    app.close()
    return undo, merge, paging


def play(rig):
    short, long = _play(rig, 500), _play(rig, 50_000)
    for what, *times in zip(("Undo", "Merge", "Opening the journal"), long, short, strict=True):
        yield Row(f"{what} with 50,000 events, against 500", *times, 1.5)


def _pass_on(rig, events):
    """Times an export and an import on a new device, and says whether each showed progress."""
    campaign = rig.campaign(6, events)
    app = rig.device(campaign, TABLET)
    _open_sync(app)
    export = app.time_tap("Export file", "Exported", 5 * PATIENCE_MS), app.showed_progress()
    app.close()
    app = rig.device(size=TABLET)
    reading = app.time_import(_saved(rig, campaign.backup), "Apply")
    progress = app.showed_progress()
    storing = app.time_tap("Apply", "Next turn", 5 * PATIENCE_MS)
    app.close()
    return export, (reading + storing, progress)


def backup(rig):
    short, long = _pass_on(rig, 5_000), _pass_on(rig, 50_000)
    for what, (taken, progress), (against, _) in zip(
        ("export", "import"), long, short, strict=True
    ):
        shown = "progress shown" if progress else "NO PROGRESS SHOWN"
        yield Row(f"Backup {what} of 50,000 events ({shown}), against 5,000", taken, against, 11)


def _command(*arguments):
    began = time.perf_counter()
    program = Path(sys.executable).with_name("wayworn")
    subprocess.run([program, *arguments], check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - began) * 1000


def commands(rig):
    for events in (50, 50_000):
        taken = _command("show", _saved(rig, rig.campaign(6, events).backup))
        yield Row(f"`wayworn show`, a backup of {events:,} events", taken)
    yield Row(
        "`wayworn build web`, nothing changed", _command("build", "web", "--out", rig.site.folder)
    )
