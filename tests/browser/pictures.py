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


def throw(gm, faces):
    tap(gm, "Next turn", "Next turn")
    gm.see("Stew due")
    tap(gm, "Enter real dice", *(f"Face {face}" for face in faces))


def evening(gm, phone):
    tap(gm, "Try the sample party", "Light a torch")
    for faces in ("15634245", "25131366"):
        throw(gm, faces)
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
    throw(gm, "41163142")
    take(gm, "throw", "Torch gutters")
    tap(gm, "Apply", "Camp", "Propose the freshest plan")
    take(gm, "camp", "1 shift")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        web.build(Path(folder, "web"))
        site = Site(Path(folder, "web"))
        gm = App(playwright, Path(folder, "gm"), site.url, size=TABLET).open()
        phone = App(playwright, Path(folder, "phone"), site.url).open()
        evening(gm, phone)
        gm.close()
        phone.close()
        site.stop()
