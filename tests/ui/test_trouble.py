"""When the store or a screen fails, the user is told, and can still get their tables out."""

import pytest

from tests.ui.driver import Driver, sample
from wayworn.device.store import StoreError
from wayworn.storage.catalogue import SHELF
from wayworn.ui.screens.banners import UNLISTED
from wayworn.ui.screens.journal import pages as journal


async def restored(file):
    other = await Driver().open()
    await other.pick_file(*file)
    await other.tap("Apply")
    return other.text


def raising(failure):
    def fail(*_, **__):
        raise failure

    return fail


async def test_a_full_store_says_so_shows_nothing_as_done_and_offers_a_backup():
    gm = await sample()
    await gm.tap("Add fatigue to Brom")
    gm.store.write = raising(StoreError("This device is out of space."))
    await gm.tap("Add fatigue to Brom")
    assert "out of space" in gm.text
    assert "Brom: fatigue 1" in gm.text
    await gm.tap("Save a backup")
    assert "Brom: fatigue 1" in await restored(gm.shell.files[-1])


async def test_a_screen_that_fails_leaves_a_recovery_page_that_exports(monkeypatch):
    gm = await sample()
    await gm.tap("Add fatigue to Brom")
    monkeypatch.setattr(journal, "page", raising(ZeroDivisionError("no luck")))
    await gm.tap("Journal")
    assert "ZeroDivisionError: no luck" in gm.text
    await gm.tap("Export file", "Try again", "Add fatigue to Brom")
    assert "Brom: fatigue 2" in gm.text
    assert "Brom: fatigue 1" in await restored(gm.shell.files[-1])


async def test_a_failure_at_start_leaves_the_recovery_page():
    gm = await sample()
    gm.store.claim = raising(StoreError("The store would not open."))
    again = await Driver(gm.store).open()
    await again.tap("Export file")
    assert "The store would not open." in again.text
    assert "Brom: fatigue 0" in await restored(again.shell.files[-1])


async def unlisted(*then):
    """The sample party, after damage to both copies of its listing."""
    gm = await sample()
    listing = SHELF + gm.app.opened.id
    await gm.tap("Add fatigue to Brom", *then)
    await gm.store.write({key: "?" for key in gm.store.records if key.startswith(listing)})
    return await Driver(gm.store).open()


async def is_told_of_a_loss(gm):
    told = {UNLISTED in each.text for each in (gm, await Driver(gm.store).open())}
    assert len(told) == 1
    return told.pop()


@pytest.mark.parametrize("then", [(), ("More", "All tables", "Ladder sample")])
async def test_a_table_that_has_lost_its_listing_is_told_of_until_it_is_brought_back(then):
    gm = await unlisted(*then)
    assert await is_told_of_a_loss(gm)
    assert "Noted" not in dict(gm.buttons())
    await gm.tap("Export file")
    await gm.pick_file(*gm.shell.files[-1])
    await gm.tap("Apply")
    await gm.tap("More", "All tables", "The Barrow Road")
    assert "Brom: fatigue 1" in gm.text
    assert not await is_told_of_a_loss(gm)
    await gm.tap("More", "All tables", "Delete The Barrow Road", "Delete")
    await gm.tap("Erase The Barrow Road", "Erase for good")
    assert not await is_told_of_a_loss(gm)


async def test_a_table_can_be_left_lost():
    gm = await unlisted()
    await gm.tap("Leave it lost")
    assert not await is_told_of_a_loss(gm)


async def test_deleting_a_table_asks_first_and_can_be_taken_back_after_a_restart():
    gm = await sample()
    await gm.tap("Add fatigue to Brom", "More", "All tables", "Delete The Barrow Road", "Delete")
    again = await Driver(gm.store).open()
    await again.tap("Restore The Barrow Road", "The Barrow Road")
    assert "Brom: fatigue 1" in again.text


async def test_an_iphone_is_told_to_install_before_anything_is_entered():
    assert "Add to Home Screen" in (await Driver(install="ios").open()).text
