"""The expedition on the screens: its tap counts, its secrets and its kits."""

import json
import re
from asyncio import to_thread

import pytest

from tests.ui.driver import Driver, enter, joined, sample
from wayworn.app.receive.reading import read
from wayworn.app.reports.show import show
from wayworn.table.kit import Kit
from wayworn.table.state import PARTY

# The sample's dice: the party's, a load, two for armour, two sentries, and the wanderer.
QUIET, MET = (2,) * 7, (*(2,) * 6, 1)


async def new_table(**options):
    gm = await Driver(**options).open()
    await gm.tap("Run a table")
    await gm.type("Characters, with commas between", "Ash, Bryn")
    await gm.tap("Start")
    return gm


async def test_twelve_turns_take_twelve_taps_and_one_for_each_throw_that_does_something(dice):
    gm = await sample(width=1180)
    dice(*QUIET, 1, *QUIET[1:])
    await gm.tap(*["Next turn"] * 4, "Apply", *["Next turn"] * 8)
    assert "Clock: Day 1, 11:00. Stew in 2 turns · Turn 12" in gm.text
    assert "Wandering d6 shows 6" in gm.text
    assert "Brom: fatigue 1" in gm.text


async def test_with_real_dice_only_those_that_came_up_are_tapped_and_no_check_is_overrun():
    gm = await sample(width=1180)
    await gm.tap("More", "House rules", "Next turn throws the stew", "Save", "Table")
    await gm.tap("Next turn", "Next turn", "Party d6 came up", "Tam's sentry d4 came up")
    await gm.tap("Tam's sentry d4 came up")
    gm = await Driver(gm.store, width=1180).open()
    await gm.tap("Apply", "Next turn", "Next turn", "Next turn")
    assert ("A throw is due" in gm.text, gm.app.table.pot.turn) == (True, 4)
    await gm.tap("Nothing came up")
    assert [each.track.fatigue for each in gm.app.table.characters] == [1, 0, 0, 0, 0, 0]
    assert gm.app.table.pot.turn == 5


async def test_a_gm_who_wants_only_fatigue_meets_none_of_it():
    gm = await new_table(width=1180)
    await gm.tap("Light a torch")
    await enter(gm, 2, 1)
    assert not re.search("Place|Darkness|Reaction|Reroll", gm.text)
    await gm.tap("Apply", "Camp")
    assert "encounter tonight" not in gm.text
    assert {food.use for food in gm.app.table.foods} == {"food"}


async def test_an_encounter_can_be_rerolled_or_given_real_dice_and_outlasts_a_restart():
    gm = await sample(width=1180)
    await enter(gm, *MET)
    assert "3 wights" in gm.text
    await gm.tap("Use real dice for an encounter", *(f"Face {n}" for n in (2, 3, 3, 4, 1, 2)))
    await gm.tap("Roll the rest")
    gm = await Driver(gm.store).open()
    assert "7 skeletons in rusted mail\n30 feet away. Nobody is surprised" in gm.text
    await gm.tap("Reroll an encounter")
    assert "3 wights" in gm.text


async def test_a_bad_list_is_named_by_its_line_and_keeps_what_was_typed():
    gm = await new_table()
    await gm.tap("More", "Places and lists", "New place", "Paste a new list")
    await gm.type("The list", "Crypt\r\n1\tRats\r\n3\tBats")
    await gm.tap("Save")
    assert gm.app.message.text == "Line 3 leaves a gap: nothing has 2."
    assert dict(gm.fields())["The list"].value.endswith("3\tBats")
    await gm.type("The list", "Crypt\r\n1-2\tRats\r\n3\tBats")
    await gm.tap("Save")
    await gm.type("Name", "Below")
    await gm.tap("Save", "Below")
    assert gm.app.table.pot.place.encounters == "Crypt"
    assert "Darkness" in gm.text


async def test_darkness_reaches_the_phones_and_one_tap_lights_the_next_torch():
    gm = await sample()
    await gm.tap("Light a torch", "End Torch")
    assert "In darkness" in (await joined(gm, "Tam")).text
    await gm.tap("Light the next torch")
    assert ("Darkness" in gm.text, gm.app.table.amount_of(5, "torch")) == (False, 4)
    assert "Torch, lit (Odo)" in (await joined(gm, "Tam")).text


async def test_a_torch_that_a_player_crosses_off_too_is_taken_once():
    gm = await sample()
    odo = await joined(gm, "Odo")
    await gm.tap("Light a torch")
    await odo.tap("Pack", "6 × Torch", "Throw away")
    await gm.receive_code_of(odo)
    await gm.tap("Apply")
    assert gm.app.table.amount_of(5, "torch") == 5


async def test_four_found_rations_take_three_taps_and_an_absence_two():
    gm = await sample()
    await gm.tap("Food", "Found rations", "+4")
    assert gm.app.table.amount_of(PARTY, "trail rations") == 10
    await gm.tap("Table", "Play Pell", "Mark as away", "Back")
    assert "Away" in [getattr(each, "value", "") for each in gm.controls()]


async def test_travel_keeps_its_dice_as_the_plan_changes_and_is_one_step(dice):
    gm = await sample(width=1180)
    before = gm.app.table
    dice(5)
    await gm.tap("Travel")
    dice(1, 2, 3, 1, 4)
    await gm.tap("Through: The moor road", "Wren forages", "Forced march")
    assert "Bog d6 shows 1, Wandering d6 shows 5" in gm.text
    assert "Steady rain" in gm.text
    await gm.tap("Apply")
    table = gm.app.table
    assert [each.track.fatigue for each in table.characters] == [2, 1, 1, 1, 1, 1]
    assert table.amount_of(PARTY, "trail rations") == 10
    assert "On waking: Day 2, 06:00" in gm.text
    await gm.tap("Undo")
    assert gm.app.table == before


async def test_a_nights_encounter_outlasts_a_restart_and_no_secret_reaches_a_player():
    gm = await sample(width=1180)
    await gm.tap("Place: The barrow", "The moor road", "Add a note")
    await gm.type("Note", "The shepherd lies")
    await gm.tap("Save", "Camp", re.compile("^Second watch"), "On watch: Tam", "On watch: Pell")
    await enter(gm, 1, 2, 20, 20)
    gm = await Driver(gm.store, width=1180).open()
    await gm.tap("See to it")
    assert "The party is surprised: Tam rolls 20" in gm.text
    await gm.tap("Sync", "Show code", "Send as a file", "Back")
    seen = gm.shell.files[-1][1].decode() + gm.text + gm.shell.splash
    await gm.tap("Back", "Break camp", "Journal", "The evening's story")
    seen += next(c for name, c in gm.buttons() if name == "Copy the recap").action.data
    assert "Camp ends after 3 hours" in seen
    assert not re.search("moor|[Bb]og|shepherd|wights|Weather|surprised|encounter\\b", seen)
    assert [each.track.fatigue for each in gm.app.table.characters] == [0, 0, 1, 1, 0, 0]


class TestKits:
    async def kit_file(self, *taps):
        gm = await sample()
        await gm.tap("More", "Kits", *taps, "Export the kit")
        return gm, gm.shell.files[-1]

    @pytest.mark.parametrize("by_code", [False, True])
    async def test_taking_one_is_previewed_makes_no_copy_and_is_one_step(self, by_code):
        source, file = await self.kit_file()
        if by_code:
            await source.tap("Show its code")
            copy = next(c for name, c in source.buttons() if name == "Copy as text")
            file = "kit.txt", copy.action.data.encode()
        gm = await new_table()
        before = gm.app.table
        await gm.pick_file(*file)
        assert "The moor road is added to the places" in gm.text
        await gm.tap("Apply")
        taken, given = Kit.of(gm.app.table), Kit.of(source.app.table)
        assert vars(taken) | {"name": ""} == vars(given) | {"name": ""}
        await gm.pick_file(*file)
        assert "The table already has all of this." in gm.text
        await gm.tap("Close", "Undo")
        assert gm.app.table == before

    async def test_it_holds_what_was_chosen_and_no_character(self, tmp_path):
        _, (_, content) = await self.kit_file(
            "The pantry", "Places: The moor road", "Lists: Moor weather", "Lists: Barrow things"
        )
        assert [each.name for each in read(content).lists] == ["Barrow things", "Road and moor"]
        assert b"Brom" not in content
        (path := tmp_path / "kit").write_bytes(content)
        assert "List: Barrow things (2d6, 7 results)" in await to_thread(show, path, False)
        assert json.loads(await to_thread(show, path, True))["places"][0]["name"] == "The barrow"

    async def test_another_game_takes_the_common_rules_and_a_phone_takes_none(self):
        source, file = await self.kit_file()
        gm, phone = await sample("Desperation sample"), await joined(source, "Tam")
        for each in (gm, phone):
            await each.pick_file(*file)
        assert "only the GM's device" in phone.text
        await gm.tap("Apply")
        assert (gm.app.table.rules.key, gm.app.table.rules.lights_from_packs) == (
            "desperation",
            True,
        )

    async def test_a_new_table_starts_from_another_tables_kit(self):
        gm = await sample()
        old = gm.app.table
        await gm.tap("More", "All tables", "Run a table", "Start from: The Barrow Road", "Start")
        new = gm.app.table
        assert (new.prepared, new.lists, new.rules) == (old.prepared, old.lists, old.rules)
        assert not new.characters


class TestWhereTwoThingsMeet:
    async def test_supper_and_beds_outlast_an_alarm_and_a_restart(self):
        gm = await sample(width=1180)
        await gm.tap(*["Add fatigue to Brom"] * 3, "Place: The barrow", "The moor road", "Camp")
        await gm.tap(re.compile("^Brom:"), "Brom sleeps: In a bed", "Treat: Hunk of cheese")
        await enter(gm, 1, 2)
        gm = await Driver(gm.store).open()
        await gm.tap("See to it", "Sleep on")
        assert "Brom: fatigue 0" in gm.text

    async def test_a_march_that_was_marked_on_a_sheet_is_not_charged_again_that_day(self):
        gm = await sample()
        await gm.tap("Play Tam", "Forced march", "Back", "Forced march", "Apply", "Table")
        assert "Tam: fatigue 1" in gm.text
        await gm.tap(re.compile("^Clock"), "Until dawn", "Forced march", "Apply", "Table")
        assert "Tam: fatigue 2" in gm.text

    async def test_a_short_leg_leaves_no_throw_due_and_a_night_leg_takes_the_nights_chance(
        self, dice
    ):
        gm = await sample()
        await gm.tap("Travel", "Some hours")
        await gm.type("Hours", "1")
        await gm.tap("Apply")
        assert "Stew in 2 turns" in gm.text
        await gm.tap("Place: The barrow", "The moor road")
        dice(6, 2)
        await gm.tap("Travel")
        assert "An encounter" in gm.text
        await gm.tap("Some hours")
        await gm.type("Hours", "20")
        assert "An encounter" not in gm.text

    async def test_a_night_that_a_phone_handed_in_first_restores_once(self):
        gm = await sample()
        await gm.tap(*["Add fatigue to Tam"] * 3)
        tam = await joined(gm, "Tam")
        await tam.tap("I slept", "Apply")
        await gm.receive_code_of(tam)
        await gm.tap("Apply", "Camp")
        assert "their phone has recorded this night" in gm.text
        await gm.tap("Apply", "Camp")
        assert "Tam: -1 → 0" in gm.text

    async def test_a_hazard_die_brings_a_whole_encounter_and_the_odds_allow_for_nothing(self):
        gm = await new_table()
        await gm.tap("Add to the pot", "A list", "Paste a new list")
        await gm.type("The list", "Hazard\n1-5. Nothing\n6. Encounter")
        await gm.tap("Save", "Put it in the pot", "More", "Places and lists")
        await gm.tap("Edit A nameless place", "Paste a new list")
        await gm.type("The list", "Cellar\n1-3. Nothing\n4-6. Rats")
        await gm.tap("Save", "Save", "Back", "Table")
        assert "Encounter: 8%" in gm.text
        await gm.tap("Roll the stew")
        assert "An encounter\nRats\n120 feet away" in gm.text
