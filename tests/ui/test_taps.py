"""One tap is one act, and Back goes back."""

import re

import pytest

from tests.ui.driver import Driver, enter, sample
from wayworn.device.shell import Press

DOUBLE = 0.25


@pytest.mark.parametrize(
    ("party", "way_there", "first", "second"),
    [
        ("Try the sample party", ["Camp"], "Apply", "Next turn"),
        ("Try the sample party", ["Enter real dice", "Party d6 came up"], "Apply", "Next turn"),
        ("Try the sample party", [], "Roll the stew", "Next turn"),
        ("Try the sample party", ["Odo sentry", "Wren sentry", "Next turn"], "Next turn", "Apply"),
        ("Try the sample party", ["Forecast", "One sentry fewer"], "Apply", "Apply"),
        ("Try the sample party", [], "Forced march", "Normal"),
        ("Try the sample party", [], "Brom sentry", "Brom sentry"),
        ("Try the sample party", ["Play Wren", "Edit character"], "Back", "Back"),
        ("Try the sample party", ["Light a torch", "Light a lantern"], "End Torch", "End Lantern"),
        (
            "Desperation sample",
            ["Add fatigue to Kestrel"] * 12,
            "Add fatigue to Kestrel",
            "Add fatigue to Dorn",
        ),
        (
            "Desperation sample",
            ["Play Kestrel", "Desperation", "Enter real dice"],
            "Face 6",
            "Short rest",
        ),
        ("Sleepless sample", ["On to the next test", re.compile("^Test ")], "Roll", "Apply"),
    ],
)
async def test_the_second_half_of_a_double_tap_does_nothing(party, way_there, first, second):
    gm = await sample(party, width=1180)
    await gm.tap(*way_there, first)
    while "Playing it out" in gm.text:
        await gm.settle()
    before = gm.app.opened.head, gm.text
    await gm.tap(second, after=DOUBLE)
    assert (gm.app.opened.head, gm.text) == before
    await gm.tap(second)
    assert (gm.app.opened.head, gm.text) != before


@pytest.mark.parametrize(
    ("way_there", "first", "second"),
    [
        ([], "Add fatigue to Brom", "Add fatigue to Brom"),
        ([], "Remove fatigue from Wren", "Remove fatigue from Wren"),
        ([], "Next turn", "Next turn"),
        ([], "Brom sentry", "Wren sentry"),
        ([], "Light a torch", "Add fatigue to Brom"),
        (["Play Brom", "Shop"], "Buy Sack of oats for 8 cp", "Buy Sack of oats for 8 cp"),
    ],
)
async def test_counters_and_quick_taps_elsewhere_all_count(way_there, first, second):
    gm = await sample(width=1180)
    await gm.tap("Add fatigue to Wren", "Add fatigue to Wren", *way_there, first)
    await gm.tap(second, after=DOUBLE)
    assert gm.app.opened.head.done == 4


@pytest.mark.parametrize(
    ("second", "minutes"),
    [(Press(flurry=7), 0), (Press(flurry=8), 10), (Press(), 10)],
)
async def test_a_tap_that_arrives_late_is_judged_by_what_the_finger_did(second, minutes):
    gm = await sample(width=1180)
    await gm.tap("Camp")
    gm.shell.press = Press(flurry=7)
    await gm.tap("Apply")
    gm.shell.press, morning = second, gm.app.table.clock
    await gm.tap("Next turn", after=5)
    assert gm.app.table.clock - morning == minutes


async def test_back_closes_one_screen_at_a_time_and_leaves_only_from_the_main_one():
    gm = await sample()
    await gm.tap("More", "Pantry", "Add a food")
    for depth in (3, 2, 1):
        assert gm.shell.depth == depth
        gm.shell.back()
        await gm.settle()
    assert (gm.shell.depth, "Next turn" in gm.text) == (0, True)


class TestAThrowThatWaits:
    """The dice are the party's, Brom's load, two for armour, two sentries and the wanderer."""

    @pytest.mark.parametrize(
        "taps",
        [
            ["Play Brom", "Edit character", "Away", "Save", "Back"],
            ["Brom overburdened"],
            ["Add fatigue to Brom"] * 4,
        ],
    )
    async def test_a_die_that_leaves_the_pot_takes_its_point_with_it(self, taps):
        gm = await sample(width=1180)
        await enter(gm, 2, 1, 2, 2, 2, 2, 2)
        await gm.tap(*taps)
        assert "Nobody tires" in gm.text
        await gm.tap("Apply")
        assert gm.app.opened.last_line == "The stew tires nobody"

    async def test_a_point_goes_to_the_next_in_line_if_its_taker_is_undone(self):
        gm = await sample(width=1180)
        await gm.tap("Add a character")
        await gm.type("Name", "Hild")
        await gm.tap("Add to the party")
        await enter(gm, 1, 2, 2, 2, 2, 2, 2)
        await gm.tap("Move point 1 from Brom", "Give it to: Hild", "Undo", "Apply")
        assert gm.app.opened.last_line == "Brom drops to -1"

    async def test_a_moved_point_stays_and_the_clock_waits_for_it(self):
        gm = await sample(width=1180)
        await enter(gm, 1, 2, 2, 2, 2, 2, 2)
        await gm.tap("Move point 1 from Brom", "Give it to: Wren", "Odo overburdened")
        await gm.tap("Camp", "Apply")
        assert "A throw of the stew is waiting" in gm.text
        await gm.tap("Table", "Apply")
        assert (gm.app.opened.last_line, gm.app.table.clock) == ("Wren drops to -1", 540)

    async def test_it_outlasts_a_restart_and_is_applied_once(self):
        gm = await sample()
        await enter(gm, 1, 2, 2, 2, 2, 2, 2)
        await gm.tap("Move point 1 from Brom", "Give it to: Wren")
        gm = await Driver(gm.store).open()
        await gm.tap("Apply")
        gm = await Driver(gm.store).open()
        assert ("Wren: fatigue 1" in gm.text, gm.app.opened.throw) == (True, None)


async def test_real_dice_follow_an_undo():
    gm = await sample()
    await gm.tap("Brom overburdened", "Enter real dice", "Face 1", "Undo")
    await gm.tap(*["Face 1"] * 7)
    assert len(gm.app.opened.throw.dice) == 7
    await gm.tap("Discard", "Add fatigue to Tam", "Sentry roll", "Enter real dice", "Undo")
    assert gm.app.stack[-1].title == "Sentry roll"
