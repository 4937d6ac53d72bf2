"""Takes the pictures in docs/pictures afresh: .venv/bin/python -m tests.browser.pictures"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.app import TABLET, App
from tests.browser.site import Site
from wayworn.bundle.web import site as web

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"


def take(app, name, once_it_shows):
    app.see(once_it_shows)
    app.page.mouse.move(0, 0)
    app.page.evaluate("document.activeElement.blur()")
    app.page.wait_for_timeout(1500)
    app.screenshot(PICTURES / f"{name}.png")


def tap(app, *names):
    for name in names:
        app.tap(name)


def throw(gm, *faces):
    gm.load_dice(*faces)
    tap(gm, "Next turn", "Next turn")


def vigil(gm, phone):
    tap(gm, "Try the sample party", "Light a torch", "Light a lantern")
    for faces in ((1, 5, 6, 3, 4, 2, 4, 5, 3), (2, 5, 1, 3, 1, 3, 6, 6, 4, 1)):
        throw(gm, *faces)
        gm.tap("Apply")
    take(gm, "table", "Tam")
    tap(gm, "Sync", "Show code")
    phone.tap("Join a table")
    phone.scan(gm, until="Apply")
    tap(phone, "Apply", "Play Brom")
    take(phone, "sheet", "Brom: fatigue 2")
    phone.tap("Pack")
    take(phone, "pack", "Party pack")
    gm.tap("Done")
    throw(gm, 4, 1, 5, 6, 3, 2, 1, 2, 5, 2, 3, 4, 3, 1, 3, 5, 2, 2, 2)
    take(gm, "throw", "7 skeletons")
    tap(gm, "Apply", "End Torch", "Travel", "Through: The moor road")
    gm.load_dice(3, 4)
    tap(gm, "Apply", "Propose the freshest plan")
    take(gm, "camp", "1 shift")


def the_others(gm):
    tap(gm, "More", "All tables", "Desperation sample")
    gm.type("Number to beat", "15")
    tap(gm, "Retry for Kestrel", "Retry for Dorn", "Add fatigue to Dorn", "Desperation for Maelis")
    tap(gm, "Enter real dice", "Face 8")
    take(gm, "desperation", "d8 shows 8")
    tap(gm, "More", "All tables", "Sleepless sample", *["An hour passes"] * 8)
    take(gm, "sleepless", "Corvin: 28 hours awake")
    tap(gm, "More", "All tables", "Ladder sample", *["Add fatigue to Brom"] * 3)
    gm.tap("Add fatigue to Marrow")
    gm.type("Number to beat", "14")
    take(gm, "ladder", "Brom needs 20")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        web.build(Path(folder, "web"))
        site = Site(Path(folder, "web"))
        gm = App(playwright, Path(folder, "gm"), site.url, size=TABLET).open()
        phone = App(playwright, Path(folder, "phone"), site.url).open()
        vigil(gm, phone)
        the_others(gm)
        gm.close()
        phone.close()
        site.stop()
