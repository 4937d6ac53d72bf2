"""A guided round of scans, a code too large to stand still, and doing without a camera."""

import random

from tests.browser.app import TABLET


def show_code(app):
    app.tap("Sync")
    app.tap("Show code")
    app.see("QR code")


def long_food_list():
    dice = random.Random(1)
    rows = (
        f"{dice.getrandbits(96):x},{dice.randint(1, 6)},{dice.randint(1, 999)}" for _ in range(60)
    )
    return "\n".join(("name,restores,price", *rows)).encode()


def test_the_gm_scans_phone_after_phone_and_then_shows_a_looping_code(site, device):
    gm = device(site.url, size=TABLET).open()
    gm.tap("Try the sample party")
    show_code(gm)
    brom, tam = device(site.url).open(), device(site.url, camera="refused").open()
    brom.tap("Join a table")
    brom.scan(gm, until="Apply")
    tam.tap("Join a table")
    tam.see("Wayworn was refused the camera")
    tam.upload("Use a photo", "screenshot.png", gm.screenshot())
    for name, phone in (("Brom", brom), ("Tam", tam)):
        phone.tap("Apply")
        phone.tap(f"Play {name}")
        phone.tap(f"Add fatigue to {name}")
        phone.see(f"{name}: fatigue 1")
        show_code(phone)

    gm.tap("Sync")
    gm.upload("Import file", "foods.csv", long_food_list())
    gm.tap("Apply")
    gm.see("Next turn")
    gm.tap("Sync")
    gm.tap("Scan code")
    for name, phone in (("Brom", brom), ("Tam", tam)):
        gm.scan(phone, until="Apply")
        gm.tap("Apply")
        gm.see(f"{name}: fatigue 1")
    tam.close()
    gm.tap("Show code")
    gm.see("keep scanning")

    brom.tap("Sync")
    brom.tap("Scan code")
    brom.scan(gm, until="Apply")
    brom.tap("Apply")
    brom.tap("Party")
    brom.see("Tam: fatigue 1")
    assert gm.errors == brom.errors == []
