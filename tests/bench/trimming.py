"""What each change to the bundled libraries gains: the app without it, against the app."""

from statistics import median
from unittest.mock import patch

from tests.bench import footprint, speed
from tests.bench.rig import Rig, Row, open_on_sheet
from tests.browser.app import TABLET
from wayworn.bundle.web import archives, slimming

_NOT_FLETS = {path: edits for path, edits in slimming._EDITS.items() if "flet" not in path}
WITHOUT = {
    "slimming": patch.object(archives, "stripped", dict),
    "shortcuts": patch.object(slimming, "_EDITS", _NOT_FLETS),
    "shaking": patch.object(archives, "reachable", lambda app, available: set(available)),
}


def _figures(rig, campaign):
    app = rig.device(campaign, TABLET)
    throw = median(speed.tiring_throws(app))
    open_on_sheet(app)
    launch = median(app.time_launch(speed.SHEET) for _ in range(speed.LAUNCHES))
    app.close()
    return launch, throw, footprint.gzipped_megabytes(rig, rig.site)


def trimming(rig):
    campaign = rig.campaign(30, 500)
    whole = _figures(rig, campaign)
    for name, left_out in WITHOUT.items():
        (folder := rig.folder / name).mkdir()
        # The usual cache would not tell these builds apart.
        own_cache = patch.object(archives, "cache_folder", lambda folder=folder: folder)
        with left_out, own_cache, Rig(rig.playwright, folder) as other:
            figures = _figures(other, campaign)
        measures = ("launch", "ms"), ("a throw with 30", "ms"), ("first visit", "MB")
        for (what, unit), *amounts in zip(measures, figures, whole, strict=True):
            yield Row(f"Without {name}, against with: {what}", *amounts, unit=unit)
