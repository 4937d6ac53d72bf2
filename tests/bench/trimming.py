"""What each change to the bundled libraries gains: the app without it, against the app."""

from unittest.mock import patch

from tests.bench import footprint, speed
from tests.bench.rig import SAMPLES, Rig, Row, Typical, open_on_sheet
from tests.browser.app import TABLET
from wayworn.bundle.web import archives, slimming

_NOT_FLETS = {path: edits for path, edits in slimming._EDITS.items() if "flet" not in path}
WITHOUT = {
    "shortcuts": patch.object(slimming, "_EDITS", _NOT_FLETS),
    "shaking": patch.object(archives, "reachable", lambda app, available: set(available)),
}


def _in_turn(apps, measure, times):
    """So that a slow spell of the machine falls on all alike."""
    samples = [[measure(app) for app in apps] for _ in range(times)]
    return [*map(Typical, zip(*samples, strict=True))]


def _throw(app):
    app.load_dice(1)
    taken = app.time_tap("Roll the stew")
    app.time_tap("Discard")
    return taken


def _launch(app):
    taken = app.time_launch(speed.SHEET)
    app.close()
    return taken


def trimming(rig):
    campaign, rigs = rig.campaign(30, 500), [rig]
    apps = [rig.device(campaign, TABLET)]
    for name, left_out in WITHOUT.items():
        (folder := rig.folder / name).mkdir()
        # The usual cache would not tell these builds apart.
        with left_out, patch.object(archives, "cache_folder", lambda folder=folder: folder):
            rigs.append(rig.enter_context(Rig(rig.playwright, folder)))
            apps.append(rigs[-1].device(campaign, TABLET))
    throws = _in_turn(apps, _throw, SAMPLES)
    for app in apps:
        open_on_sheet(app)
        app.close()
    measures = {
        ("a throw with 30", "ms"): throws,
        ("launch", "ms"): _in_turn(apps, _launch, speed.LAUNCHES),
        ("first visit", "MB"): [footprint.gzipped_megabytes(each, each.site) for each in rigs],
    }
    for place, name in enumerate(WITHOUT, 1):
        for (what, unit), amounts in measures.items():
            yield Row(
                f"Without {name}, against with: {what}", amounts[place], amounts[0], unit=unit
            )
