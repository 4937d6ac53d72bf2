from dataclasses import replace

import pytest

from tests.support.dice import ones
from tests.table.playing import dice, fatigue, pack, play, table_of, told, with_falls
from wayworn.games.desperation.changes import TaskTried, try_task
from wayworn.games.desperation.rules import Desperation, Task, harder
from wayworn.games.sleepless import rules as sleepless
from wayworn.games.sleepless.changes import take_sleep_test
from wayworn.games.sleepless.d100 import chance_of_passing
from wayworn.games.sleepless.rules import Sleepless, sleep_test
from wayworn.games.vigil.rules import Vigil
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Edited
from wayworn.table.changes.track import Fell, Tired
from wayworn.table.play import moves

KORR = sleepless.Sheet("Korr", endurance=32)


def track(table):
    return table.character(1).track


@pytest.mark.parametrize(("dcs", "left", "ac"), [([20, 20, 21, 22, 23], 4, 18), ([20, 20], 1, 15)])
def test_the_door_is_free_once_and_each_retry_is_paid_for_afterwards(dcs, left, ac):
    table = play(table_of(Desperation(), "Maud"), TaskTried(1, Task("the door", 20)))
    for number, dc in enumerate(dcs, 1):
        attempt = try_task(1, track(table).tasks[0])
        assert f"attempt {number} at DC {dc}" in told(table, *attempt)
        table = play(table, *attempt)
    assert (track(table).fatigue, harder(track(table), 14)) == (left, ac)


def test_each_task_has_its_own_free_attempt():
    tries = [*try_task(1, Task("the door", 20)), *try_task(1, Task("the lock", 15))]
    assert fatigue(play(table_of(Desperation(), "Maud"), *tries)) == [0]


def take_test(table, difficulty, roll, severity="minor"):
    test = sleep_test(KORR, track(table), difficulty)
    return take_sleep_test(1, track(table), test, roll, severity)


def due(table):
    return table.rules.tests_due(KORR, track(table), table.clock)


def test_skill_32_passes_a_routine_test_fails_the_next_and_cannot_pass_a_third():
    table = play(table_of(Sleepless(), KORR), ClockMoved(24 * 60))
    first = take_test(table, 20, 17)
    assert (due(table), first.target, first.result.sl) == (1, 52, 4)
    table = play(table, first, ClockMoved(6 * 60))
    second = take_test(table, 0, 50, "major")
    assert (due(table), second.target, second.result.sl) == (1, 22, -3)
    assert second.result.outcome == "Impressive Failure"
    table = play(table, second)
    third = sleep_test(KORR, track(table))
    assert (table.standing(1), third.target, third.advantage) == ("Major", -18, -1)
    assert chance_of_passing(third.target, third.advantage) == 0


def test_a_jump_of_the_clock_queues_every_test_and_each_is_applied_before_the_next():
    table, seen = play(table_of(Sleepless(), KORR), ClockMoved(42 * 60)), []
    while due(table):
        test = take_test(table, 0, 90)
        seen.append((due(table), test.target, test.advantage))
        table = play(table, *with_falls(table, [test], dice()))
    assert seen == [(4, 32, 0), (3, 22, -1), (2, -18, -1)]
    assert table.rules.is_down(track(table))
    assert play(table, ClockMoved(363)).standing(1) == "Rested"


@pytest.mark.parametrize(("minutes", "owed"), [(120, 1), (360, 0)])
def test_a_test_due_in_a_nap_waits_for_waking_and_a_full_rest_cancels_it(minutes, owed):
    table = play(table_of(Sleepless(), KORR), ClockMoved(23 * 60))
    assert (
        due(play(table, *moves.rest(table, {1: Rest("nap", minutes=minutes)}, minutes, ones)))
        == owed
    )


def test_a_point_past_the_track_brings_a_collapse_that_ends_by_the_clock():
    table = table_of(Vigil(), Sheet("Brom", sentry=True), "Tam", fatigue=3)
    changes = with_falls(table, [Tired(1)], dice(2))
    assert changes == [Tired(1), Fell(1, 2)]
    table = play(table, *changes)
    assert not table.character(1).sheet.sentry
    assert told(table, Tired(1)) == "Not counted: Brom is out cold, and takes no points"
    assert told(table, ClockMoved(), ClockMoved()) == "A turn passes. A turn passes. Brom wakes"
    assert play(table, ClockMoved(20)).standing(1) == "-3"


def test_death_never_follows_by_itself():
    table = table_of(Desperation(), "Maud", fatigue=6)
    desperate = Tired(1, 8, "desperation", die=8)
    assert with_falls(table, [desperate], dice()) == [desperate]
    assert table.rules.at_brink(track(play(table, desperate)))


@pytest.mark.parametrize(("rules", "after"), [(Vigil(), 1), (Desperation(), 0), (Sleepless(), 2)])
def test_eating_takes_one_item_and_no_time(rules, after):
    table = table_of(rules, "Brom", carrying=pack(pie=2), fatigue=2)
    table = play(table, moves.eat(table, 1, "pie"))
    assert (fatigue(table), table.pack_of(1), table.clock) == ([after], pack(pie=1), 480)


def test_the_gm_may_count_a_second_meal():
    table = table_of(Vigil(), "Brom", carrying=pack(pie=1), fatigue=2, refreshed=True)
    second = moves.eat(table, 1, "pie")
    assert fatigue(play(table, second)) == [2]
    assert fatigue(play(table, replace(second, restores=1))) == [1]


def test_buying_pays_the_price_and_the_pack_knows_its_weight_and_days():
    table = table_of(Vigil(), "Brom", carrying=pack(pie=1), purse=200)
    table = play(table, moves.buy(table, 1, "rations", 3))
    brom = table.character(1)
    assert (brom.purse, table.weight(1), moves.stock(table, 1)) == (
        50,
        6.5,
        3,
    )


def test_an_edit_records_only_the_fields_that_differ():
    brom = table_of(Vigil(), "Brom").character(1)
    assert moves.edit(brom, {"name": "Brom", "wisdom": 9}) == [Edited(1, "wisdom", 9)]


def test_the_last_coin_can_be_spent():
    table = table_of(Vigil(), "Brom", purse=90)
    assert play(table, moves.buy(table, 1, "pie")).character(1).purse == 0
