"""Each game's own table, with the taps that it takes."""

import re
from pathlib import Path

import flet as ft
import flet.canvas as cv
import pytest

from tests.ui.driver import Driver, enter, joined, sample

CLOCK = re.compile("^Clock")
either_size = pytest.mark.parametrize("width", [390, 1180])


def steps(driver):
    return [each.track.fatigue for each in driver.app.table.characters]


class TestDesperation:
    @either_size
    async def test_the_door_takes_one_number_and_then_a_tap_for_each_retry(self, width):
        gm = await sample("Desperation sample", width=width)
        await gm.type("Number to beat", "20")
        for needs in (20, 21, 22, 23):
            assert f"Kestrel needs {needs}\n" in gm.text
            await gm.tap("Retry for Kestrel")
        await gm.type("Number to beat", "14")
        assert ("Kestrel needs 18" in gm.text, "Dorn needs 14" in gm.text) == (True, True)
        assert steps(gm) == [4, 0, 0, 0]

    async def test_the_d8_is_seen_with_where_its_points_went_until_it_is_undone(self, dice):
        gm = await sample("Desperation sample", width=1180)
        await gm.tap("Desperation for Maelis", "Roll the d8")
        assert "Maelis's d8 shows 8: 6 onto fatigue and 2 onto exhaustion" in gm.text
        await gm.tap("Undo")
        assert "d8 shows" not in gm.text

    async def test_tapping_the_exhaustion_die_sets_it(self):
        gm = await sample("Desperation sample")
        await gm.tap("Dorn: exhaustion 0", "3")
        assert gm.app.table.standing(13) == "0 fatigue, 3 exhaustion"

    async def test_a_retry_that_the_gm_and_the_player_both_mark_counts_once(self):
        gm = await sample("Desperation sample")
        phone = await joined(gm, "Sable")
        await gm.type("Number to beat", "17")
        for each in (gm, phone):
            await each.tap("Retry for Sable")
        await gm.receive_code_of(phone)
        await gm.tap("Apply")
        assert steps(gm) == [0, 0, 0, 1]


class TestSleepless:
    @either_size
    async def test_four_tests_take_three_taps(self, width, dice):
        gm = await sample("Sleepless sample", width=width)
        await gm.tap(*["An hour passes"] * 9)
        assert "Corvin: 29 hours awake" in gm.text
        await gm.tap("An hour passes")
        dice(17, 90, 50, 90, 5)
        await gm.tap("Test everyone", "Routine")
        assert "Ilka fails, and is Minor" in gm.text
        await gm.tap("Apply")
        assert steps(gm) == [0, 1, 1, 0]
        assert "test in 6 hours" in "".join(str(getattr(c, "value", "")) for c in gm.controls())

    async def test_a_major_failure_bears_on_the_same_characters_next_test(self):
        gm = await sample("Sleepless sample")
        await gm.tap(CLOCK, "12 hours", "Test everyone")
        await enter(gm, "10", 1, "10", 1, "90", 0, "10", 1, "10", 1)
        assert "SL against 28 at Disadvantage" in gm.text
        await gm.tap("Corvin: Major")
        assert "Corvin fails, and is Unconscious" in gm.text
        assert "Corvin is pushed to unconsciousness" in gm.text

    async def test_nobody_is_tested_early_without_asking(self):
        gm = await sample("Sleepless sample")
        await gm.tap("Test everyone")
        assert "Nobody has a sleep test due" in gm.text

    async def test_the_pot_is_there_only_if_asked_for(self):
        gm = await sample("Sleepless sample", width=1180)
        assert not re.search("Next turn|[Tt]orch|Stew", gm.text)
        await gm.tap("Use the pot", "Light a torch", "Next turn")
        assert "Torch, lit" in gm.text

    async def test_a_new_table_has_its_own_pantry_one_coin_and_no_rations_to_track(self):
        player = await Driver().open()
        await player.tap("Play solo", "Sleepless", "Start", "More", "House rules")
        await player.type("The coin's name (blank for gold, silver and copper)", "chits")
        await player.tap("Save", "Pack", "Shop", "Buy Wake tabs for 25 chits", "Back", "Purse")
        await player.type("Chits", "30")
        await player.tap("Gain 30 chits")
        assert "505 chits" in player.text
        assert not player.app.table.rules.camp_rations


class TestLadder:
    async def test_each_row_takes_in_the_penalty_and_a_phone_plays_along(self):
        gm = await sample("Ladder sample")
        await gm.tap(*["Add fatigue to Brom"] * 3)
        await gm.type("Number to beat", "14")
        assert "Brom needs 20" in gm.text
        assert "15 with +5 comes to 14" in (await joined(gm, "Brom")).text

    async def test_editing_it_in_play_says_who_moves_and_travels_in_a_kit(self):
        gm = await sample("Ladder sample")
        await gm.tap(*["Add fatigue to Brom"] * 5, "More", "House rules", "2014 rules")
        await gm.tap("Remove step 1", "Remove step 1")
        await gm.type("Name of step 3", "Spent")
        assert "Brom moves from Exhaustion 5 to Spent." in gm.text
        await gm.tap("Add a step", "Save")
        assert gm.app.message is None
        rules = gm.app.table.rules
        assert rules.steps == ("Exhaustion 3", "Exhaustion 4", "Spent", "Step 4", "Exhaustion 6")
        assert (rules.halved_at, rules.stopped_at, steps(gm)[0]) == (0, 3, 4)
        await gm.tap("Kits", "Export the kit")
        other = await Driver().open()
        await other.pick_file(*gm.shell.files[-1])
        await other.tap("Apply", "More", "The rules")
        assert "3. Spent: speed 0" in other.text

    async def test_a_blank_step_is_refused_by_its_number(self):
        gm = await sample("Ladder sample")
        await gm.tap("More", "House rules")
        await gm.type("Name of step 2", " ")
        await gm.tap("Save")
        assert gm.app.message.text == "Name of step 2 cannot be blank."

    async def test_a_dnd5e_actor_brings_its_exhaustion(self):
        gm = await sample("Ladder sample")
        actor = Path(__file__).parents[1] / "importers" / "actors" / "dnd5e.json"
        await gm.pick_file("actor.json", actor.read_bytes())
        await gm.tap("Apply")
        assert steps(gm)[-1] == 2


class TestTheLook:
    @pytest.mark.parametrize("still", [False, True])
    async def test_dice_tumble_unless_motion_is_reduced(self, still):
        gm = await sample(reduced_motion=still)
        await gm.tap("Roll the stew")
        dice = [c for c in gm.controls() if isinstance(c, cv.Canvas) and c.animate_rotation]
        assert ([bool(each.rotate) for each in dice], "shows 6" in gm.text) == (
            [not still] * 7,
            True,
        )

    async def test_routine_is_short_and_stays_on_its_own_screen(self):
        gm = await sample()
        await gm.tap("Forced march", "Apply")
        assert "Forced march: Odo to 0; the rest to -1" in gm.text
        await gm.tap("Food")
        assert "Forced march:" not in gm.text

    async def test_news_comes_first_and_an_empty_pack_is_said_beside_apply(self):
        gm = await sample()
        await gm.tap("Camp", re.compile("^Wren:"), "Ration: None")
        assert "NO RATION for Wren\nApply" in gm.text
        await gm.tap("Apply")
        assert gm.app.opened.news == "No ration for Wren"
        await gm.tap("Play Wren")
        assert "NO RATION" in gm.text

    async def test_an_encounter_stays_in_view_until_the_clock_moves(self):
        gm = await sample()
        await enter(gm, *[2] * 6, 1)
        await gm.tap("Apply", "Add fatigue to Tam")
        assert "An encounter: 3 wights" in gm.text
        await gm.tap("Next turn")
        assert "wights" not in gm.text

    @either_size
    async def test_the_pantry_scrolls_whole_and_a_new_food_comes_first(self, width):
        gm = await sample(width=width)
        await gm.tap("More", "Pantry")
        assert len([name for name, _ in gm.buttons() if name.startswith("Edit ")]) == 46
        await gm.type("Find a food", "cheese")
        await gm.tap("Add a food")
        await gm.type("Name", "Bog tea")
        await gm.tap("Save")
        assert re.findall("^Edit (.*)", gm.text, re.M) == ["Bog tea", "Hunk of cheese"]

    async def test_the_journal_reads_further_back_as_it_is_scrolled(self):
        gm = await sample()
        await gm.tap(*["Next turn"] * 30, "Journal")
        assert "The Barrow Road begins" not in gm.text
        scroller = next(c for c in gm.controls() if isinstance(c, ft.Column) and c.on_scroll)
        ends = {"pixels": 900, "min_scroll_extent": 0, "max_scroll_extent": 950}
        event = ends | {"viewport_dimension": 600, "event_type": "update"}
        await gm.session.dispatch_event(scroller._i, "scroll", event)
        await gm.settle()
        assert (gm.text.count("A turn passes"), "The Barrow Road begins" in gm.text) == (30, True)
