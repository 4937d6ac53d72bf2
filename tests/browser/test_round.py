"""A round of three phones and a tablet, held by unsteady hands, in one tap on each."""

import asyncio
import itertools
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.browser.app import TABLET
from tests.browser.camera import Hand
from tests.ui.driver import joined, sample

# The first can be read by nobody, and none is sharp or square.
HANDS = (Hand(25, 0.2, 9), Hand(-9, 0.08, 1.2), Hand(14, 0.05, 1.0), Hand(183, 0.1, 1.1))
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


async def some_play():
    """What each device has stored: the GM's, then those of Brom, Tam and Wren."""
    gm = await sample()
    brom, tam, wren = [await joined(gm, name) for name in ("Brom", "Tam", "Wren")]
    await gm.tap("Light a torch", "Add fatigue to Brom", *["Add fatigue to Odo"] * 3)
    await brom.tap("Add fatigue to Brom")
    await tam.tap("Add fatigue to Tam", "Add fatigue to Tam")
    return [each.store.records for each in (gm, brom, tam, wren)]


def point(reader, shown, until):
    hands = itertools.cycle(HANDS)

    def is_read():
        if reader.shows(until):
            return True
        reader.camera.show(shown.screenshot(), next(hands))
        return False

    reader.until(is_read)
    reader.camera.cover()


def tracks(app):
    return {name: int(n) for name, n in re.findall(r"(\w+): fatigue (\d+)", app.read())}


def test_three_phones_and_a_tablet_agree_after_one_tap_on_each(site, device):
    # Playwright holds this thread's event loop.
    with ThreadPoolExecutor() as pool:
        stores = pool.submit(asyncio.run, some_play()).result()
    gm = device(site.url, size=TABLET).open()
    gm.wait_for_snapshot()
    gm.close()
    phones = {name: device(site.url) for name in ("Brom", "Tam", "Wren")}
    for phone in phones.values():
        # Installed once for all four, which saves most of three launches.
        shutil.copytree(gm.profile, phone.profile, symlinks=True, dirs_exist_ok=True)
    everyone = (gm, *phones.values())
    for app, records in zip(everyone, stores, strict=True):
        app.fill_store(records).open().page.evaluate(COUNT_TAPS)
        # The page that filled the store had no icon.
        app.errors.clear()

    gm.tap("Sync")
    gm.see("QR code")
    for name, phone in phones.items():
        phone.tap("Sync")
        if name == "Tam":
            # The wrong way round, which costs no tap.
            point(phone, gm, until="Now show the GM")
        if name == "Wren":
            # Turning the tablet lays the screen out afresh, camera and all.
            gm.page.set_viewport_size({"width": TABLET[1], "height": TABLET[0]})
        point(gm, phone, until=f"{name} is scanned")
    gm.see("Nobody is missing")
    for name, phone in phones.items():
        point(phone, gm, until=f"Add fatigue to {name}")
        assert not phone.shows("Provisional")
    gm.tap("Done")
    gm.see("Next turn")
    assert [app.page.evaluate("taps") for app in everyone] == [2, 1, 1, 1]

    # Brom's point was marked on both sides, Tam's on the phone, and Odo's by the GM.
    wanted = {"Brom": 1, "Ysolde": 0, "Tam": 2, "Pell": 0, "Odo": 3, "Wren": 0}
    assert tracks(gm) == wanted
    assert not gm.shows("question")
    for phone in phones.values():
        phone.tap("Party")
        phone.see("Play Wren")
        assert tracks(phone) == wanted
        assert phone.shows("Torch, lit")
    assert [app.errors for app in everyone] == [[]] * 4
