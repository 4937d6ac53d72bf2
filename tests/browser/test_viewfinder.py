import pytest

from tests.browser.app import INSECURE_HOST
from tests.device.contract import png
from wayworn.ui import viewfinder

WATCH = """() => {
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    const address = URL.createObjectURL;
    Object.assign(window, { tracks: [], blobs: 0 });
    navigator.mediaDevices.getUserMedia = async (wanted) => {
        const stream = await open(wanted);
        tracks.push(...stream.getTracks());
        return stream;
    };
    URL.createObjectURL = (blob) => (blobs++, address(blob));
}"""
SET_HIDDEN = """(hidden) => {
    const fix = (name, value) =>
        Object.defineProperty(document, name, { value, configurable: true });
    fix("hidden", hidden);
    fix("visibilityState", hidden ? "hidden" : "visible");
    // A hidden page is given no frames.
    window.paint ??= requestAnimationFrame.bind(window);
    window.owed ??= [];
    window.requestAnimationFrame = hidden ? (draw) => owed.push(draw) : paint;
    if (!hidden) owed.splice(0).forEach(paint);
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def live(app):
    return app.page.evaluate("tracks.filter((track) => track.readyState === 'live').length")


def read(app, text):
    app.camera.show(png(text))
    app.see(f"Read {text}")


def test_the_camera_runs_only_while_it_is_on_screen_and_in_front(probe):
    probe.page.evaluate(WATCH)
    probe.tap("Scan")
    read(probe, "FIRST")
    read(probe, "SECOND")
    assert live(probe) == 1
    probe.page.evaluate(SET_HIDDEN, True)
    probe.until(lambda: live(probe) == 0)
    probe.page.evaluate(SET_HIDDEN, False)
    read(probe, "THIRD")
    # Away and back, with no frame drawn in between.
    probe.page.evaluate(f"({SET_HIDDEN})(true); ({SET_HIDDEN})(false)")
    read(probe, "FOURTH")
    assert live(probe) == 1
    probe.tap("Stop")
    probe.until(lambda: live(probe) == 0)
    assert probe.page.evaluate("[blobs, tracks.every(({ kind }) => kind === 'video')]") == [0, True]
    assert probe.errors == []


def test_a_browser_without_video_frames_reads_the_preview_too(probe):
    probe.page.evaluate("delete window.VideoFrame")
    probe.tap("Scan")
    read(probe, "OLDER")
    probe.open()


def test_leaving_while_the_camera_is_starting_releases_it_and_breaks_nothing(probe):
    probe.page.evaluate(WATCH)
    probe.page.evaluate("""() => {
        const open = navigator.mediaDevices.getUserMedia;
        navigator.mediaDevices.getUserMedia = (wanted) =>
            new Promise((done) => (window.allow = () => done(open(wanted))));
    }""")
    probe.camera.cover()
    probe.tap("Scan")
    probe.until(lambda: probe.page.evaluate("'allow' in window"))
    probe.tap("Stop")
    probe.see("Scan")
    probe.frames(3)
    probe.page.evaluate("allow()")
    probe.until(lambda: probe.page.evaluate("tracks.length") and live(probe) == 0)
    probe.tap("Count")
    probe.see("Counted 1")
    probe.open()


@pytest.mark.parametrize(
    ("camera", "host", "message"),
    [
        ("refused", "127.0.0.1", viewfinder.REFUSED),
        ("none", "127.0.0.1", viewfinder.NO_CAMERA),
        ("allowed", INSECURE_HOST, viewfinder.NEEDS_HTTPS),
    ],
    ids=["refused", "none", "plain http"],
)
def test_trouble_is_put_in_plain_words(device, probe_site, camera, host, message):
    app = device(probe_site.url.replace("127.0.0.1", host), camera=camera).open()
    app.tap("Scan")
    app.see(message)
