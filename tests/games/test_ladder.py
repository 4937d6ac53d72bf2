"""The 2014 and 2024 rules, and a ladder that a table edits."""

from dataclasses import replace

import pytest

from tests.support.dice import highest
from tests.table.playing import dice, fatigue, pack, play, table_of, told, with_falls
from wayworn.games.ladder.rules import Ladder, Sheet, Track
from wayworn.rules.clock import DAY, HOUR
from wayworn.rules.rest import March, Rest
from wayworn.rules.stew import casting
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.house import RulesReplaced
from wayworn.table.changes.supplies import Stocked
from wayworn.table.changes.track import Fell, Tired
from wayworn.table.play import camp, forecast, moves, passing

NEW, OLD = Ladder.presets()["2024 rules"], Ladder.presets()["2014 rules"]
BROM = Sheet("Brom")
either = pytest.mark.parametrize("rules", [NEW, OLD], ids=["2024", "2014"])


def test_2024_at_step_3_a_15_with_plus_5_comes_to_14_and_speed_is_15():
    assert (15 + 5 - NEW.less_on_rolls(Track(3)), NEW.speed(BROM, Track(3))) == (14, 15)
    assert NEW.meaning(BROM, Track(3), 0) == "-6 to d20 tests. Speed 15 ft."


def test_2014_at_step_3_speed_is_15_with_disadvantage_on_checks_attacks_and_saves():
    assert [OLD.speed(BROM, Track(step)) for step in range(6)] == [30, 30, 15, 15, 15, 0]
    assert OLD.meaning(BROM, Track(3), 0) == (
        "Speed 15 ft. Disadvantage on ability checks. Disadvantage on attacks and saves."
    )


@either
def test_an_eleven_hour_march_asks_dc_11_12_and_13(rules):
    assert rules.march(BROM, Track(), March(), March(1, 11 * HOUR), casting(dice(11, 12, 12))) == (
        1,
        "passes DC 11 with 11, passes DC 12 with 12 and fails DC 13 with 12",
    )
    assert rules.march(
        BROM, Track(), March(1, 9 * HOUR), March(1, 10 * HOUR), casting(highest)
    ) == (
        0,
        "passes DC 12 with 20",
    )


def test_a_failed_save_weighs_on_the_next():
    hale, day = Sheet("Ash", constitution=14, save_bonus=2), March(1, 10 * HOUR)
    assert NEW.march(hale, Track(), March(), day, casting(dice(6, 9)))[1].endswith("DC 12 with 11")
    assert OLD.march(hale, Track(2), March(), day, casting(dice(1, 20, 7)))[0] == 2


@either
def test_the_sixth_step_is_death_and_waits_for_the_gm(rules):
    table = table_of(rules, "Brom", fatigue=5)
    assert told(table, *with_falls(table, [Tired(1, 4)], highest)) == "Brom is pushed to death"
    assert play(table, Tired(1), Fell(1)).standing(1) == "dead"


def long_rest(table):
    return play(table, *moves.rest(table, {1: Rest("long")}, 8 * HOUR, highest))


@either
@pytest.mark.parametrize(("between", "step"), [(15, 2), (16, 1)])
def test_a_long_rest_takes_off_one_and_the_next_has_to_wait(rules, between, step):
    table = long_rest(table_of(rules, "Brom", carrying=pack(rations=5), fatigue=3))
    assert fatigue(long_rest(play(table, ClockMoved(between * HOUR)))) == [step]


@pytest.mark.parametrize(("rules", "step"), [(NEW, 1), (OLD, 2)])
def test_only_in_2014_does_a_long_rest_need_food(rules, step):
    assert fatigue(long_rest(table_of(rules, "Brom", fatigue=2))) == [step]


def days(table, count):
    steps = []
    for _ in range(count):
        table = play(table, *camp.night(table, camp.Plan(), highest, DAY))
        steps += fatigue(table)
    return table, steps


@pytest.mark.parametrize(
    ("rules", "constitution", "steps"),
    [
        (NEW, 18, [0, 0, 0, 0, 1, 2]),
        (OLD, 10, [0, 0, 0, 1, 2, 3]),
        (OLD, 14, [0, 0, 0, 0, 0, 1]),
        (OLD, 3, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_hunger_adds_steps_that_stay_until_a_days_food(rules, constitution, steps):
    table, taken = days(table_of(rules, Sheet("Brom", constitution=constitution)), 6)
    assert taken == steps
    assert days(play(table, Stocked(1, "rations", 1)), 1)[1] == [steps[-1] - 1]


@pytest.mark.parametrize(("rules", "steps"), [(NEW, [1, 2, 3]), (OLD, [1, 3, 5])])
def test_so_does_thirst(rules, steps):
    table = table_of(rules, "Brom", carrying=pack(rations=9))
    table, taken = days(play(table, RulesReplaced(replace(rules, water=True))), 3)
    assert taken == steps
    assert days(play(table, Stocked(1, "water", 1)), 1)[1] == [steps[-1] - 1]


@either
def test_a_phones_long_rest_starts_at_the_last_time_that_it_knows_of(rules):
    table = long_rest(table_of(rules, "Brom", carrying=pack(rations=5), fatigue=4))
    alone = moves.rest_alone(table, 1, Rest("long"))
    table = play(table, *alone, *alone)
    assert fatigue(table) == [2]
    assert fatigue(long_rest(play(table, ClockMoved(23 * HOUR)))) == [2]
    assert fatigue(long_rest(play(table, ClockMoved(24 * HOUR)))) == [1]


def test_the_forecast_takes_in_thirst():
    *_, (last, _) = forecast.play_out(table_of(replace(NEW, water=True), "Brom"), 288, highest)
    assert fatigue(last) == [2]


OWN = Ladder(steps=("Winded", "Spent", "Done"), last="collapse", short_rest=1, food_restores=1)


def test_a_tables_own_ladder_can_end_in_a_collapse_and_be_eased_by_food():
    table = table_of(OWN, "Brom", carrying=pack(pie=1), fatigue=2)
    table = play(table, *with_falls(table, [Tired(1)], dice(2)))
    assert table.standing(1) == "out cold"
    table = play(table, *passing.time_passes(table, 20, highest))
    assert (table.standing(1), play(table, moves.eat(table, 1, "pie")).standing(1)) == (
        "Spent",
        "Winded",
    )


def test_an_edit_says_who_moves():
    table = play(table_of(NEW, "Brom", "Tam"), Tired(1, 5))
    assert told(table, RulesReplaced(OWN)).endswith(". Brom moves from Exhaustion 5 to Spent")


LADDERS = [
    replace(NEW, steps=tuple("ABCDEFGHIJKL"[:count]), last=last)
    for count in (1, 2, 6, 12)
    for last in ("death", "collapse", "nothing more")
]


@pytest.mark.parametrize("old", LADDERS)
def test_any_edit_leaves_everyone_on_a_legal_step_and_fells_nobody(old):
    for step in range(old.last_safe_step + 1):
        for new in LADDERS:
            track = play(table_of(old, "Brom", fatigue=step), RulesReplaced(new)).character(1).track
            assert track.fatigue == min(step, new.last_safe_step)
            assert not (new.at_brink(track) or new.is_down(track))
