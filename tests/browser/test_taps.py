"""Real double taps, the browser's Back, and a clipboard that refuses."""

import re
import time

from tests.browser.app import TABLET


def slowly(app, *names):
    for name in names:
        app.control(name).first.wait_for()
        app.pause_between_taps()
        app.tap(name)


def test_a_double_tap_is_one_act_except_on_a_counter(site, device):
    gm = device(site.url, size=TABLET).open()
    slowly(gm, "Try the sample party", "Camp")
    gm.double_tap("Apply")
    gm.see("Day 1, 17:00")
    gm.load_dice()
    slowly(gm, "Forced march")
    gm.double_tap("Apply")
    slowly(gm, "Table")
    gm.see("Wren: fatigue 1")
    gm.double_tap("Next turn")
    gm.see("Day 1, 18:20")
    gm.double_tap("Add fatigue to Wren")
    gm.see("Wren: fatigue 3")
    slowly(gm, "Forecast", "One sentry fewer")
    gm.double_tap("Apply")
    slowly(gm, "Back")
    assert not gm.shows("No sentry")
    gm.load_dice(1)
    gm.double_tap("Roll the stew")
    gm.double_tap("Apply")
    gm.see("Stew in 2 turns")
    assert (gm.shows("Discard"), gm.errors) == (False, [])


def test_quick_taps_are_one_act_however_late_they_arrive(site, device):
    gm = device(site.url, size=TABLET).open()
    slowly(gm, "Try the sample party")
    box = gm.control("Next turn").first.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    slowly(gm, "Camp")
    gm.see("Apply")
    mouse, first = gm.context.new_cdp_session(gm.page), time.time()
    for pressed in (first, first + 0.25, first + 0.5):
        gm.pause_between_taps()
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": pressed, **spot})
        gm.see("Next turn")
    gm.pause_between_taps()
    # As a screen reader taps.
    gm.control("Enter real dice").first.evaluate("(button) => button.click()")
    gm.see("Roll the rest")
    slowly(gm, "Back")
    gm.see("Day 1, 17:00")


def test_a_quick_tap_somewhere_else_counts(site, device):
    gm = device(site.url).open()
    slowly(gm, "Try the sample party", "Add fatigue to Brom", "Play Brom", "Eat")
    gm.tap("Eat Hunk of cheese")
    gm.see("Brom eats Hunk of cheese")


def test_back_closes_one_screen_and_leaves_only_from_the_main_one(site, device):
    gm = device(site.url).open()
    for name in ("Try the sample party", "More", "Pantry", "Add a food", "Back", "Add a food"):
        gm.tap(name)
    gm.see("New food")
    for then in ("Export as CSV", "House rules", "Next turn"):
        gm.until(lambda: gm.page.evaluate("history.state?.depth"))
        gm.page.evaluate("history.back()")
        gm.see(then)
    assert gm.errors == []
    gm.page.go_back()
    assert gm.page.url == "about:blank"


def test_copied_is_said_only_if_the_clipboard_took_it(site, device):
    gm = device(site.url).open()
    gm.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for name in ("Try the sample party", "Journal", "The evening's story", "Copy the recap"):
        gm.tap(name)
    gm.see("Copied, as Markdown.")
    assert re.match("# The Barrow Road", gm.page.evaluate("navigator.clipboard.readText()"))
    gm.page.add_init_script("Clipboard.prototype.writeText = () => Promise.reject(Error())")
    gm.open()
    for name in ("Journal", "The evening's story", "Copy the recap"):
        gm.tap(name)
    gm.see("would not let Wayworn copy this")
