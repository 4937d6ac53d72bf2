"""Sync, with codes handed to its camera frame by frame."""

import pytest

from tests.ui.driver import Driver, joined, sample
from wayworn.ui import viewfinder
from wayworn.ui.screens.sync import camera


async def table_of(*names, party="Try the sample party"):
    gm = await sample(party, width=1180, secure=True)
    return gm, *[await joined(gm, name, secure=True) for name in names]


async def show(shown, to):
    await to.sight(*await shown.code())


async def test_a_phone_is_ticked_and_then_returns_to_its_sheet_with_what_changed():
    gm, brom = await table_of("Brom")
    await gm.tap("Add fatigue to Tam", "Sync")
    await brom.tap("Add fatigue to Brom", "Sync")
    assert (gm.camera.front, brom.camera.front) == (True, False)
    await show(brom, to=gm)
    assert "Brom is scanned" in gm.text
    assert "Brom: fatigue 1" in gm.text
    await show(gm, to=brom)
    assert not brom.camera
    assert "Brom: fatigue 1" in brom.text
    assert "Tam" in brom.app.message.text
    assert "Provisional" not in brom.text


async def test_a_phone_with_nothing_to_send_is_ticked():
    gm, brom = await table_of("Brom")
    await gm.tap("Sync")
    await show(brom, to=gm)
    assert "Brom is scanned" in gm.text


async def test_a_phone_that_scans_first_is_told_to_show_the_gm():
    gm, brom = await table_of("Brom")
    await gm.tap("Sync")
    await brom.tap("Add fatigue to Brom", "Sync")
    await show(gm, to=brom)
    assert "Now show the GM" in brom.text
    await show(brom, to=gm)
    await show(gm, to=brom)
    assert "Add fatigue to Brom" in brom.text


async def test_the_round_shows_ticks_and_a_count_of_questions_and_no_secret(wait):
    gm, phone = await table_of("Kestrel", party="Desperation sample")
    await gm.tap("More", "House rules", "Track in secret", "Save", "Name and notes")
    await gm.type("GM's notes", "The abbot lies")
    await gm.tap("Save", "Table", "Add to the pot", "Spell")
    await gm.type("Name", "Curse of the abbot")
    await gm.tap("Put it in the pot", "Add fatigue to Kestrel", "Sync")
    wait(40)
    await phone.tap("Add fatigue to Kestrel")
    await show(phone, to=gm)
    assert "Kestrel is scanned" in gm.text
    assert "1 question for the GM" in gm.text
    seen = gm.text
    await gm.tap("Undo")
    seen += gm.text
    for giveaway in ("abbot", "fatigue", "+1", "Count", "xhaustion"):
        assert giveaway not in seen
    # The next step back is the GM's own secret point.
    assert "Undo" not in dict(gm.buttons())


async def test_an_undone_scan_loses_its_tick_and_is_not_taken_until_it_has_left_view(monkeypatch):
    monkeypatch.setattr(camera, "GONE_SECONDS", 0)
    gm, brom = await table_of("Brom")
    await brom.tap("Add fatigue to Brom")
    await gm.tap("Sync")
    code = await brom.code()
    await gm.sight(*code)
    await gm.tap("Undo")
    # Neither a missed frame nor the phone's renewing its code is leaving the view.
    await brom.tap("Add fatigue to Brom", "Undo")
    await gm.sight(*code, None, *code, *await brom.code())
    assert "Brom is scanned" not in gm.text
    assert "Still to scan: Brom." in gm.text
    assert "Brom: fatigue 0" in gm.text
    await gm.sight(*[None] * camera.GONE_FRAMES, *code)
    assert "Brom is scanned" in gm.text
    assert "Brom: fatigue 1" in gm.text


async def test_another_tables_code_is_previewed_and_not_taken():
    _, brom = await table_of("Brom")
    await brom.tap("Sync")
    await show(await sample("Sleepless sample"), to=brom)
    assert "Apply" in dict(brom.buttons())
    assert brom.app.table.name == "The Barrow Road"


async def test_scan_code_previews_a_phone_and_a_cancelled_one_is_not_ticked(monkeypatch):
    monkeypatch.setattr(camera, "GONE_SECONDS", 0)
    gm, brom = await table_of("Brom")
    await brom.tap("Add fatigue to Brom")
    await gm.tap("Sync", "Scan code")
    code = await brom.code()
    await gm.sight(*code)
    await gm.tap("Cancel")
    assert "is scanned" not in gm.text
    assert "Nobody is missing" not in gm.text
    await gm.sight(*[None] * camera.GONE_FRAMES, *code)
    await gm.tap("Apply")
    assert "Brom is scanned" in gm.text


async def test_a_solo_table_starts_no_camera_by_itself():
    player = await Driver(secure=True).open()
    await player.tap("Play solo")
    await player.type("Character's name", "Ash")
    await player.tap("Start", "Sync")
    assert not player.camera
    await player.tap("Start the camera")
    assert player.camera


async def test_a_refused_camera_is_not_asked_for_again_until_the_user_says():
    (gm,) = await table_of()
    await gm.tap("Sync")
    gm.camera.on_trouble(viewfinder.REFUSED)
    await gm.settle()
    again = await Driver(gm.store, secure=True).open()
    for name in ("Sync", "Scan code"):
        await again.tap(name)
        assert not again.camera
        assert viewfinder.REFUSED in again.text
    await again.tap("Try the camera again")
    assert again.camera


@pytest.mark.parametrize("screen", [("Sync",), ("Sync", "Scan code")])
async def test_the_choice_of_camera_is_kept(screen):
    (gm,) = await table_of()
    await gm.tap(*screen)
    front = gm.camera.front
    await gm.tap("Flip the camera")
    assert gm.camera.front != front
    again = await Driver(gm.store, secure=True).open()
    await again.tap(*screen)
    assert again.camera.front != front


async def test_long_news_starts_with_the_players_own_and_can_be_read_whole():
    gm, wren = await table_of("Wren")
    await gm.tap(*(f"Add fatigue to {each.name}" for each in gm.app.table.roster), "Sync")
    await wren.tap("Sync")
    await show(gm, to=wren)
    assert wren.app.message.text.startswith("Wren")
    await wren.tap("See all 6")
    assert all(each.name in wren.text for each in gm.app.table.roster)


async def test_a_gm_with_only_a_phone_shows_ticks_too():
    gm = await sample(secure=True)
    brom = await joined(gm, "Brom")
    await gm.tap("Sync")
    await show(brom, to=gm)
    assert "Brom is scanned" in gm.text
