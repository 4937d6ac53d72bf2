"""A sheet, a pack and the shop, solo or at a table."""

import json
import re

from tests.ui.driver import Driver, joined, sample


async def solo(name="Ælfwyn"):
    player = await Driver().open()
    await player.tap("Play solo")
    await player.type("Character's name", f" {name} ")
    await player.tap("Start")
    return player


async def test_a_solo_player_reopens_on_their_sheet():
    player = await solo()
    await player.tap("Add fatigue to Ælfwyn", "Journal")
    again = await Driver(player.store).open()
    assert "Ælfwyn: fatigue 1" in again.text
    assert json.loads(again.shell.splash)["rows"] == [["Ælfwyn", "-1", 0.25]]


async def test_a_second_food_warns_first_and_counts_only_if_asked():
    gm = await sample()
    await gm.tap(*["Add fatigue to Wren"] * 3, "Play Wren", "Eat", "Eat Nettle tea")
    assert "Wren: fatigue 2" in gm.text
    await gm.tap("Eat", "Eat Nettle tea")
    assert "Food has already helped once since the last sleep." in gm.text
    await gm.tap("Eat anyway")
    assert "Wren: fatigue 2" in gm.text
    await gm.tap("Eat", "Eat Nettle tea", "Count it")
    assert "Wren: fatigue 1" in gm.text


async def test_too_little_coin_or_stock_is_a_message_and_changes_nothing():
    player = await solo("Ash")
    before = player.app.table
    await player.tap("Pack", "Shop", "Buy Pilgrim's wafers for 8 gp")
    assert "Ash has 5 gp, and needs 8 gp." in player.text
    await player.tap("Back", "3 × Trail rations")
    await player.type("How many", "4")
    assert "Give to The party pack" not in dict(player.buttons())
    assert player.app.table == before


async def test_a_new_food_can_be_bought_and_may_not_take_an_old_name():
    player = await solo("Ash")
    await player.tap("More", "Pantry", "Add a food")
    await player.type("Name", "MELON")
    await player.tap("Save")
    assert "The pantry already has MELON." in player.text
    await player.type("Name", "Bog tea")
    await player.type("Weight in pounds", "0,25")
    await player.tap("Save", "Back", "Pack", "Shop")
    await player.type("Find a food", "bog")
    await player.tap("Buy Bog tea for 1 sp", "Back")
    assert "6.35 lb · rations for 3 days · 4 gp 9 sp" in player.text


async def test_a_form_names_the_field_at_fault_and_keeps_what_was_typed():
    gm = await sample()
    await gm.tap("Add a character", "Add to the party")
    assert "Name cannot be blank." in gm.text
    await gm.type("Name", "brom")
    await gm.tap("Add to the party")
    assert "This table already has a character called brom." in gm.text
    await gm.type("Name", "Hild")
    await gm.type("Wisdom", "99")
    assert "Wisdom\nMust be from 1 to 30" in gm.text
    assert "Add to the party" not in dict(gm.buttons())
    await gm.type("Wisdom", "9")
    await gm.tap("Add to the party")
    assert "Hild: fatigue 0" in gm.text


async def test_a_retired_character_leaves_the_party_and_can_come_back():
    gm = await sample()
    await gm.tap("Play Odo", "Edit character", "Retired", "Save", "Back")
    assert "Odo: fatigue" not in gm.text
    await gm.tap("More", "Bring back Odo", "Table")
    assert "Odo: fatigue 0" in gm.text


async def test_a_phone_shows_no_track_risk_or_warning_under_secret_tracking():
    gm = await sample("Desperation sample")
    await gm.tap(*["Add fatigue to Kestrel"] * 5, "More", "House rules", "Track in secret", "Save")
    phone, seen = await joined(gm, "Kestrel"), []
    for name in (
        "Desperation",
        "Spell level",
        "Pay 1 point",
        "Eat",
        "Eat Dried figs",
        "Party",
        "Journal",
    ):
        await phone.tap(name)
        seen.append(phone.text)
    for giveaway in (": fatigue", "Exhaustion", "now ", "no fatigue", "really"):
        assert giveaway not in "\n".join(seen)
    await gm.receive_code_of(phone)
    await gm.tap("Apply")
    assert gm.app.table.standing(11) == "5 fatigue"


async def test_a_phone_shows_the_clock_lights_known_spells_and_sentries_and_their_age(wait):
    gm = await sample()
    await gm.tap("Next turn", "Light a torch")
    for name, marks in (("Bless", [re.compile("know")]), ("Curse", [])):
        await gm.tap("Add to the pot", "Spell")
        await gm.type("Name", name)
        await gm.tap(*marks, "Put it in the pot")
    phone = await joined(gm, "Brom")
    assert "just now" in phone.text
    wait(25)
    for tab in ("Party", "Sheet"):
        await phone.tap(tab)
        for news in ("Day 1, 09:10", "Torch, lit", "Bless", "On sentry: Tam and Pell", "25 min"):
            assert news in phone.text
        assert "Curse" not in phone.text


async def test_the_journal_says_why_a_phones_change_did_not_count(wait):
    gm = await sample()
    phone = await joined(gm, "Brom")
    await gm.tap("Add fatigue to Tam", "Play Tam", "Eat", re.compile("^Eat Melon"), "Back")
    wait(20)
    await phone.tap("Add fatigue to Brom", "Eat", re.compile("^Eat Melon"))
    await gm.receive_code_of(phone)
    await gm.tap("Apply")
    await phone.receive_code_of(gm)
    await phone.tap("Apply", "Journal")
    assert "not counted. The party pack has no Melon left." in phone.text
