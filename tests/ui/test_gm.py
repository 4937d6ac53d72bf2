"""The GM's screen, the pot and the camp."""

import re

from tests.ui.driver import Driver, enter, sample


async def test_a_point_can_be_moved_before_the_throw_is_applied_and_undone_as_one():
    gm = await sample(width=1180)
    before = gm.app.table
    await enter(gm, 1, 2, 2, 2, 2, 2, 1)
    assert "Brom drops to -1" in gm.text
    assert gm.app.table == before
    await gm.tap("Move point 1 from Brom", "Give it to: Wren", "Apply")
    assert gm.app.opened.last_line.startswith("An encounter: 3 wights. 120 feet away.")
    assert gm.app.opened.last_line.endswith("Wren drops to -1")
    await gm.tap("Undo")
    assert gm.app.table == before
    await gm.tap("Redo")
    assert "Wren: fatigue 1" in gm.text


async def test_a_double_tap_applies_a_throw_once_but_marks_two_points():
    gm = await sample()
    await enter(gm, 1, 2, 2, 2, 2, 2, 2)
    await gm.press(*[gm.button("Apply")] * 2)
    assert "Brom: fatigue 1" in gm.text
    await gm.press(*[gm.button("Add fatigue to Wren")] * 2)
    assert "Wren: fatigue 2" in gm.text


async def test_a_double_tap_makes_one_table_and_one_camp():
    gm = await Driver().open()
    await gm.press(*[gm.button("Try the sample party")] * 2)
    assert len(gm.app.shelf.listings) == 1
    await gm.tap("Camp")
    await gm.press(*[gm.button("Apply")] * 2)
    assert "Clock: Day 1, 17:00" in gm.text


async def test_a_torch_gutters_and_goes_out_only_on_throws_that_are_due(dice):
    gm = await sample()
    await gm.tap("Light a torch")
    await enter(gm, *[2] * 7)
    assert "Torch, lit" in gm.text
    for line in ("Torch gutters", "Torch goes out. The party is in darkness"):
        dice(*[2] * 7, 4)
        await gm.tap("Next turn", "Next turn", "Apply")
        assert gm.app.opened.last_line == f"{line}. The stew tires nobody"


async def test_the_gms_own_die_says_its_message():
    gm = await sample()
    await gm.tap("Add to the pot", "A die of your own", "d8")
    await gm.type("Comes up on (such as 1 or 5-6)", "9")
    await gm.tap("Put it in the pot")
    assert "A d8 has no face 9." in gm.text
    await gm.type("Comes up on (such as 1 or 5-6)", "1, 7-8")
    await gm.type("Message", "A bell tolls")
    await gm.tap("Put it in the pot")
    await enter(gm, *[2] * 7, 7)
    assert "A bell tolls" in gm.text


async def test_a_collapse_takes_a_real_d6_and_ends_by_the_clock():
    gm = await sample()
    await gm.tap(*["Add fatigue to Tam"] * 4, "Play Tam", "Use a real d6", "Face 2")
    assert "Out cold for 2 turns" in gm.text
    await gm.tap("Back", "Next turn", "Next turn")
    assert gm.app.opened.last_line == "A turn passes. Tam wakes. The stew tires nobody"


async def test_the_odds_and_the_warning_follow_the_sentry_switches():
    gm = await sample()
    assert "Fatigue: 73%" in gm.text
    await gm.tap("Tam sentry", "Pell sentry")
    assert "Fatigue: 52%" in gm.text
    assert "No sentry: clues will be missed." in gm.text
    await gm.tap("Tam sentry", "Pell sentry", "Odo sentry", "Wren sentry", "Sentry roll")
    assert "the party notices without a roll" in gm.text


async def test_a_sentry_rolls_under_wisdom_with_their_penalty():
    gm = await sample()
    await gm.tap("Add fatigue to Tam", "Sentry roll")
    await enter(gm, 14, 14)
    assert "Tam: d20, 13 or under. Rolls 14 and fails." in gm.text
    assert "The sentries miss the clue" in gm.text


async def test_camp_previews_each_morning_then_applies_and_undoes_as_one():
    gm = await sample()
    await gm.tap(*["Add fatigue to Brom"] * 3)
    before = gm.app.table
    await gm.tap("Camp", re.compile("^First watch"), "On watch: Brom")
    assert "Brom: -3 → -2 · 1 shift · Trail rations" in gm.text
    await gm.tap(re.compile("^Wren:"), "Ration: None", "Apply")
    assert gm.app.opened.last_line == (
        "No ration for Wren. The party rests for 8 hours. Now: Brom -2; the rest 0. "
        "Brom kept watch. 5 rations eaten"
    )
    await gm.tap("Undo")
    assert gm.app.table == before


async def test_days_pass_with_nightly_sleep_and_meals():
    gm = await sample()
    await gm.tap(*["Add fatigue to Brom"] * 3, "Camp", "Days pass normally", "Apply")
    assert "Clock: Day 4, 09:00" in gm.text
    assert "Brom: fatigue 0" in gm.text
    assert "18 rations eaten" in gm.text


async def test_a_what_if_changes_nothing_until_applied():
    gm = await sample()
    before = gm.app.table
    await gm.tap("Forecast", "6 turns", "Drop the load")
    while "with the what-if" not in gm.text:
        await gm.settle()
    assert "An estimate" in gm.text
    assert gm.app.table == before
    await gm.tap("Apply")
    assert gm.app.opened.last_line == "Brom drops the load"


async def test_a_house_rule_changes_the_rules_page_and_not_the_past():
    gm = await sample()
    await gm.tap("Forced march", "Apply", "More", "House rules")
    await gm.type("Fatigue for a day's forced march", "2")
    await gm.tap("Save", "The rules")
    assert re.search("Our ruling: .*forced march 2 points", gm.text)
    assert {each.track.fatigue for each in gm.app.table.characters} == {1}


async def test_death_waits_for_the_gm_and_can_be_undone():
    gm = await sample("Desperation sample")
    await gm.tap(*["Add fatigue to Dorn"] * 13)
    assert not gm.app.table.character(13).track.dead
    await gm.tap("Confirm death")
    assert gm.app.table.standing(13) == "dead"
    await gm.tap("Undo", "Spare Dorn")
    assert gm.app.table.standing(13) == "6 fatigue, 6 exhaustion"


async def test_an_open_form_follows_an_undo_and_keeps_what_was_typed():
    gm = await sample()
    await gm.tap("Play Brom", "Edit character", "Raise Wisdom", "Save", "Edit character")
    assert dict(gm.fields())["Wisdom"].value == "10"
    await gm.type("Name", "Bromwell")
    await gm.tap("Undo")
    assert dict(gm.fields())["Wisdom"].value == "9"
    await gm.tap("Save")
    sheet = gm.app.table.characters[0].sheet
    assert (sheet.name, sheet.wisdom) == ("Bromwell", 9)
