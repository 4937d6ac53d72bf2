"""The screens say what is true, whole and in people's words."""

import re
from dataclasses import replace

import pytest

from tests.ui.driver import Driver, joined, sample
from wayworn.rules.food import Food
from wayworn.table.changes.house import RuleChanged
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import FoodSaved
from wayworn.table.changes.track import Fell, Tired

CLOCK = re.compile("^Clock")


async def record(driver, *changes):
    await driver.app.record(lambda _: changes)
    await driver.settle()


@pytest.mark.parametrize(
    ("party", "way_there", "field", "typed", "button"),
    [
        ("Try the sample party", [CLOCK, "Raise Minute"], "Day", "400", "Set to"),
        ("Try the sample party", [CLOCK, "Raise Minute"], "Hour", "25", "Set to"),
        ("Sleepless sample", ["Nap"], "Minutes", "9999", "Apply"),
        (
            "Try the sample party",
            ["More", "Pantry", "Edit Trail rations"],
            "Weight in pounds",
            "1500",
            "Save",
        ),
        (
            "Try the sample party",
            ["Food", "1 × Melon from the party pack"],
            "How many",
            "99999",
            "Find",
        ),
        ("Sleepless sample", [re.compile("^Play"), "Other test"], "Modifier", "5000", "Roll"),
        ("Sleepless sample", [re.compile("^Play"), "Set by hand"], "Hours awake", "-5", "Save"),
        (
            "Try the sample party",
            ["Food", "Brom's pack", "Purse", "Raise Gold"],
            "Silver",
            "-3",
            "Gain",
        ),
    ],
)
async def test_a_number_out_of_range_is_named_and_disables_its_button(
    party, way_there, field, typed, button
):
    gm = await sample(party)
    await gm.tap(*way_there)
    for text, is_ready in ((typed, False), ("2", True)):
        await gm.type(field, text)
        assert any(name.startswith(button) for name, _ in gm.buttons()) is is_ready
        assert ("Must be from" in gm.text) is not is_ready


async def test_a_field_at_fault_holds_up_no_other_screen():
    gm = await sample()
    await gm.tap(CLOCK)
    await gm.type("Hour", "25")
    await gm.tap("Back", "Next turn")
    assert (gm.app.table.clock, gm.app.faults) == (550, {})


async def test_a_weight_from_kilograms_can_be_edited_and_a_curly_apostrophe_finds_its_food():
    gm = await sample()
    await record(gm, FoodSaved(Food("pot", "Ranger's pot", weight=1.1023113109)))
    await gm.tap("More", "Pantry")
    await gm.type("Find a food", "ranger’s pot")
    await gm.tap("Edit Ranger's pot")
    box = dict(gm.fields())["Weight in pounds"]
    assert re.fullmatch(box.input_filter.regex_string, box.value[:-1])


async def test_a_refused_copy_shows_the_text():
    gm = await sample()
    gm.shell.copies = False
    await gm.tap("Journal", "The evening's story", "Copy the recap")
    assert "Copied" not in gm.text
    assert dict(gm.fields())["The text"].value.startswith("# The Barrow Road")


async def test_camp_warns_of_a_wasted_treat_and_says_nothing_false_about_the_morning():
    gm = await sample()
    await gm.tap("Add fatigue to Brom", "Add fatigue to Brom", "Play Brom", "Eat")
    await gm.tap(
        "Eat Hunk of cheese", "Back", "Camp", re.compile("^Brom: "), "Treat: Hunk of cheese"
    )
    assert "Food has already helped once" in gm.text
    for watch in ("First", "Second", "Third", "Fourth"):
        await gm.tap(re.compile(f"^{watch} watch"), "On watch: Ysolde")
    assert "Ysolde: 0 → -1" in gm.text
    assert "never restore everyone" in gm.text


async def test_the_charts_count_the_penalty_and_not_the_boxes():
    gm = await sample()
    await record(gm, Edited(1, "extra_boxes", 2), Tired(1, 3))
    await gm.tap("Journal", "The evening's story")
    assert "Brom: worst -1," in gm.text


async def test_the_stew_filter_finds_a_characters_throws_and_twenty_entries_are_one_page():
    gm = await sample()
    await gm.tap("Enter real dice", "Face 1", *["Face 2"] * 6, "Apply", *["Next turn"] * 18)
    await gm.tap("Journal")
    assert "The Barrow Road begins" in gm.text
    assert "Older" not in dict(gm.buttons())
    await gm.tap("Filter", "About: Stew", "Who: Brom")
    assert "Brom drops to -1" in gm.text


async def test_a_retired_characters_sheet_says_so():
    gm = await sample()
    await gm.tap("Play Brom", "Edit character", "Retired", "Save")
    assert "Brom is retired." in gm.text
    assert "Add fatigue to Brom" not in dict(gm.buttons())


async def test_a_secret_tables_phone_shows_its_dead_and_no_track():
    gm = await sample("Desperation sample")
    await record(gm, Tired(11, 5))
    phone = await joined(gm, "Kestrel")
    await record(gm, RuleChanged("secret", True), Fell(11))
    await phone.receive_code_of(gm)
    assert "fatigue" not in phone.text
    await phone.tap("Apply")
    assert "Dead of exhaustion." in phone.text
    await phone.tap("Party")
    assert any(getattr(each, "value", "") == "Dead" for each in phone.controls())


async def test_a_test_that_is_not_due_asks_first():
    gm = await sample("Sleepless sample")
    await gm.tap("Full rest", "Apply", re.compile("^Play"), "Sleep test")
    assert "has no sleep test due until" in gm.text
    await gm.tap("Take an extra test", "Roll", "Apply")
    assert "an extra sleep test" in gm.app.opened.last_line


async def test_a_sheet_shows_no_nap_or_food_that_the_table_has_switched_off():
    gm = await Driver().open()
    table = (await sample("Sleepless sample")).app.table
    korr = table.characters[0]
    table = table.with_character(korr.id, track=replace(korr.track, napped=60, braced=True))
    table = replace(table, rules=replace(table.rules, naps_add_up=False, food_eases=False))
    await gm.app.shelf.create(table, korr.id)
    gm = await Driver(gm.store).open()
    assert "Awake for" in gm.text
    assert not re.search("Napped|Food makes", gm.text)


async def test_house_rules_name_whom_a_change_affects_before_it_is_saved():
    gm = await sample("Desperation sample")
    await record(gm, Tired(11, 10))
    await gm.tap("More", "House rules")
    await gm.type("The exhaustion that kills", "3")
    assert "It takes another point of exhaustion to kill Kestrel." in gm.text


@pytest.mark.parametrize(
    ("party", "said"),
    [
        ("Try the sample party", "Initiative is rolled on a d6"),
        ("Desperation sample", "\nBy the SRD, you last 3 days"),
        ("Sleepless sample", "by 3 or 4 Impressive"),
    ],
)
async def test_the_rules_page_is_whole(party, said):
    gm = await sample(party)
    await gm.tap("More", "The rules")
    assert said in gm.text
    assert "A day runs from dawn to dawn" in gm.text


async def test_a_long_name_is_never_cut_on_the_table_and_is_read_whole_on_watch():
    gm, name = await sample(), "Bartholomew Featherstonehaugh the Younger II"
    await record(gm, Edited(1, "name", name))

    def shown():
        return [each for each in gm.controls() if getattr(each, "value", "") == name]

    assert [each.max_lines for each in shown()] == [None]
    await gm.tap("Camp", re.compile("^First watch"), f"On watch: {name}")
    assert f"First watch: {name}" in gm.text
