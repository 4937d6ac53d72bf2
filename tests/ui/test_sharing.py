"""Codes and files through the screens."""

import re

from tests.ui.driver import Driver, joined, sample


async def both_marked_brom():
    gm = await sample()
    phone = await joined(gm, "Brom")
    await gm.tap("Add fatigue to Brom")
    await phone.tap("Add fatigue to Brom")
    await gm.receive_code_of(phone)
    return gm, phone


async def test_a_point_marked_on_both_sides_counts_once():
    gm, phone = await both_marked_brom()
    await gm.tap("Apply")
    await phone.receive_code_of(gm)
    await phone.tap("Apply")
    assert "Brom: fatigue 1" in gm.text
    assert "Brom: fatigue 1" in phone.text


async def test_the_gm_can_count_both():
    gm, _ = await both_marked_brom()
    await gm.tap("Split, to count both: Brom +1", "Apply")
    assert "Brom: fatigue 2" in gm.text


async def test_the_same_code_again_has_nothing_to_apply():
    gm, phone = await both_marked_brom()
    await gm.tap("Apply")
    await gm.pick_file(*phone.shell.files[-1])
    assert [name for name, _ in gm.buttons()] == ["Back", "Undo", "Sync", "Close"]


async def test_a_backup_opens_on_a_new_device_as_the_gms_screen():
    gm = await sample()
    await gm.tap("Add fatigue to Pell", "Sync", "Export file")
    other = await Driver().open()
    await other.pick_file(*gm.shell.files[-1])
    await other.tap("Apply")
    assert other.app.table == gm.app.table
    assert "Roll the stew" in other.text


async def test_a_broken_file_gets_a_message_and_changes_nothing():
    gm = await sample()
    await gm.tap("Sync", "Export file")
    name, content = gm.shell.files[-1]
    before = dict(await gm.store.scan(("", "~")))
    await gm.pick_file(name, content[: len(content) // 2])
    assert gm.app.message.is_fault
    assert "cut short" in gm.text
    assert dict(await gm.store.scan(("", "~"))) == before


async def test_a_pasted_code_may_be_wrapped_and_in_lower_case():
    gm = await sample()
    await gm.tap("Sync", "Show code")
    assert gm.shell.awake
    code = gm.button("Copy as text").action.data
    await gm.tap("Done")
    assert not gm.shell.awake
    phone = await Driver().open()
    await phone.tap("Join a table", "Paste a code")
    await phone.type("The code", "\r\n ".join(re.findall(".{1,40}", code.lower())))
    await phone.tap("Read it", "Apply")
    assert "Play Wren" in phone.text


async def test_a_solo_character_is_brought_to_a_table():
    gm, phone = await sample(), await Driver().open()
    await phone.tap("Play solo")
    await phone.type("Character's name", "Ash")
    await phone.tap("Start", "Add fatigue to Ash")
    await phone.receive_code_of(gm)
    await phone.tap("Apply", "Bring my own character", "Bring Ash")
    await gm.receive_code_of(phone)
    await gm.tap("Apply")
    assert "Ash: fatigue 1" in gm.text


async def test_a_phone_takes_over_from_a_dead_tablet():
    phone = await joined(await sample(), "Brom")
    await phone.tap("Add fatigue to Brom", "Sync", "Take over as GM", "Apply", "Table", "Next turn")
    assert "Brom: fatigue 1" in phone.text
    assert "Clock: Day 1, 09:10" in phone.text


async def test_a_food_list_is_previewed_and_its_export_imports_as_nothing_new():
    gm = await sample()
    await gm.pick_file("foods.csv", b"Name;Weight;Price\r\nBog tea;0,25;5 sp\r\n")
    assert "Bog tea is added to the pantry (" in gm.text
    await gm.tap("Apply", "Food", "Pantry", "Export as CSV")
    assert gm.app.table.food("bog tea").price == 50
    await gm.pick_file(*gm.shell.files[-1])
    assert "The table already has all of this." in gm.text


async def test_a_foundry_actor_starts_a_solo_table_from_the_first_screen():
    actor = b"""{"name": "Hild", "type": "character", "_stats": {"systemId": "dnd5e"},
        "system": {"attributes": {"exhaustion": 1}, "abilities": {"con": {"value": 14}}},
        "items": []}"""
    player = await Driver().open()
    await player.pick_file("hild.json", actor)
    await player.tap("Apply")
    assert "Add fatigue to Hild" in player.text
    assert player.app.table.characters[0].track.exhaustion == 1


async def test_the_screen_that_is_held_up_to_the_players_shows_no_secret():
    gm = await sample()
    await gm.tap("Sentry roll", "Roll")
    assert "The sentries" in gm.text
    for name in ("Sync", "Show code"):
        await gm.tap(name)
        assert "The sentries" not in gm.text


async def test_export_says_first_that_a_backup_holds_secrets_where_there_are_any():
    gm = await sample("Desperation sample")
    await gm.tap("More", "House rules", "Track in secret", "Save", "Sync", "Export file")
    assert "A backup holds the GM's secrets." in gm.text
    assert gm.shell.files == []
    await gm.tap("Export file")
    assert len(gm.shell.files) == 1


async def test_deleting_or_erasing_a_joined_table_mentions_its_unsent_changes():
    phone = await joined(await sample(), "Brom")
    await phone.tap(*["Add fatigue to Brom"] * 2, "More", "All tables", "Delete The Barrow Road")
    assert "The GM has yet to scan 2 changes made here." in phone.text
    await phone.tap("Delete", re.compile("^Erase"))
    assert "for good?" in phone.text
    assert "The GM has yet to scan 2 changes made here." in phone.text


async def test_after_a_takeover_the_player_keeps_their_sheet_and_pack():
    phone = await joined(await sample(), "Brom")
    await phone.tap("Sync", "Take over as GM", "Apply")
    assert phone.app.opened.is_host
    await phone.tap("Pack", "Eat Hunk of cheese", "Sheet", "Add fatigue to Brom")
    assert "Brom: fatigue 1" in phone.text


async def test_bring_my_own_character_is_never_a_blank_screen():
    gm, phone = await sample(), await Driver().open()
    await phone.tap("Run a table")
    await phone.type("Table name", "Nobody yet")
    await phone.tap("Start")
    await phone.receive_code_of(gm)
    await phone.tap("Apply", "Bring my own character")
    assert "no character to bring" in phone.text
