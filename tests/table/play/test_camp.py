from dataclasses import replace

import pytest

from tests.support.dice import ones
from tests.table.playing import fatigue, pack, play, table_of, told
from wayworn.games.desperation.rules import Desperation
from wayworn.games.sleepless.rules import Sleepless
from wayworn.games.vigil.rules import Vigil
from wayworn.rules import pot
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.dungeon import ClockMoved, PotPut
from wayworn.table.changes.track import Fell
from wayworn.table.play import camp, moves
from wayworn.table.play.camp import Plan

NAMES = ("Brom", "Tam", "Pell")


def morning(table, *plan, **more):
    return play(table, *camp.night(table, Plan(*plan, **more), ones))


def test_a_night_takes_eight_hours_and_a_ration_each_and_nets_the_watch():
    table = table_of(Vigil(), *NAMES, carrying=pack(rations=2), fatigue=3)
    table = morning(table, "rough", shelters={1: "bed"}, rota=((2,), (2,), (), ()))
    assert (fatigue(table), table.clock) == ([1, 3, 2], 960)
    assert {each.pack for each in table.characters} == {pack(rations=1)}


def test_the_camp_ration_restores_nothing_extra_but_a_treat_does():
    table = table_of(Vigil(), "Brom", "Tam", carrying=pack(hamper=1, pie=1), fatigue=3)
    assert fatigue(morning(table, "rough", treats={2: "pie"})) == [2, 1]


def test_the_party_pack_feeds_whoever_it_can_and_the_rest_are_named():
    table = replace(
        table_of(Vigil(fire_needs_ration=True), *NAMES, fatigue=3), party_pack=pack(rations=1)
    )
    assert "No ration for Tam and Pell" in told(table, *camp.night(table, Plan(), ones))
    assert (fatigue(morning(table)), morning(table).party_pack) == ([1, 2, 2], ())


def test_the_cheapest_ration_is_eaten_unless_another_or_none_is_chosen():
    table = table_of(Vigil(), *NAMES, carrying=pack(hamper=1, rations=1))
    packs = [each.pack for each in morning(table, rations={2: "hamper", 3: ""}).characters]
    assert packs == [pack(hamper=1), pack(rations=1), pack(hamper=1, rations=1)]


def test_a_table_may_camp_without_rations():
    table = table_of(
        Vigil(camp_rations=False, fire_needs_ration=True),
        "Brom",
        carrying=pack(rations=1),
        fatigue=3,
    )
    assert (
        told(table, *camp.night(table, Plan(), ones))
        == "8 hours later. Brom sleeps by the fire, now -1"
    )


@pytest.mark.parametrize("rules", [Vigil(), Desperation(), Sleepless(camp_rations=True)])
def test_a_character_who_is_away_neither_eats_nor_rests(rules):
    table = table_of(rules, Sheet("Brom", away=True), "Tam", carrying=pack(rations=1), fatigue=2)
    assert fatigue(morning(table)) == [2, 0]
    assert [each.pack for each in morning(table).characters] == [pack(rations=1), ()]


def test_the_dead_do_not_eat_and_the_collapsed_wake_rested():
    dead = play(table_of(Desperation(), "Maud", carrying=pack(rations=1)), Fell(1))
    assert morning(dead).characters == dead.characters
    assert (
        morning(play(table_of(Vigil(), "Brom", fatigue=3), Fell(1, 6)), "bed").standing(1) == "-1"
    )


def test_two_shifts_leave_too_little_sleep_to_put_off_a_test():
    table = play(table_of(Sleepless(), "Korr", "Vane", fatigue=1), ClockMoved(16 * 60))
    table = morning(table, rota=((1,), (2,), (2,), ()))
    due = [table.rules.tests_due(each.sheet, each.track, table.clock) for each in table.characters]
    assert (fatigue(table), due) == ([0, 1], [0, 1])


def test_lights_and_spells_burn_out_overnight_and_hardships_last():
    things = pot.light(1, "Lantern", False, 480), pot.spell(2, "Fly"), pot.hardship(3, "Heat")
    table = morning(play(table_of(Vigil(), "Brom"), *map(PotPut, things)))
    assert table.pot.ingredients == things[2:]


@pytest.mark.parametrize(("own_food", "left"), [(True, pack(rations=2)), (False, pack(rations=5))])
def test_days_pass_with_a_sleep_and_a_meal_each(own_food, left):
    table = table_of(
        Desperation(hunger=True), "Maud", carrying=pack(rations=5), fatigue=6, exhaustion=4
    )
    table = play(table, *camp.days_pass(table, 3, "bed", ones, own_food))
    maud = table.character(1)
    assert (table.clock, maud.pack) == (480 + 3 * 1440, left)
    assert (maud.track.exhaustion, maud.track.hungry_days) == (1, 0)


def test_days_that_pass_normally_leave_no_sleep_test_owing():
    table = table_of(Sleepless(), "Korr", fatigue=2)
    table = play(table, *camp.days_pass(table, 30, "rough", ones))
    korr = table.character(1)
    assert (korr.track.fatigue, table.rules.tests_due(korr.sheet, korr.track, table.clock)) == (
        0,
        0,
    )


def test_days_stop_passing_when_someone_is_starving_to_death():
    table = table_of(Desperation(hunger=True), "Maud")
    table = play(table, *camp.days_pass(table, 30, "bed", ones))
    assert (table.clock, table.character(1).track.exhaustion) == (480 + 10 * 1440, 7)


def test_a_phone_sleeps_and_eats_without_moving_the_clock():
    table = table_of(Vigil(), "Brom", carrying=pack(rations=1), fatigue=3)
    table = play(table, *moves.rest_alone(table, 1, Rest("fire", 1)))
    assert (fatigue(table), table.pack_of(1), table.clock) == ([2], (), 480)
