import pytest

from tests.table.playing import table_of
from wayworn.games.desperation.rules import (
    Desperation,
    Sheet,
    Track,
    days_without_food,
    gain,
    harder,
    speed,
)
from wayworn.rules.food import Food
from wayworn.rules.rest import Rest
from wayworn.table.secrecy import table_for_players

RULES = Desperation()
MAUD = Sheet("Maud")
PIE = Food("pie", "Pie", restores=3)


def numbers(track):
    return track.fatigue, track.exhaustion


@pytest.mark.parametrize(
    ("before", "points", "after"),
    [
        ((0, 0), 8, (6, 2)),
        ((4, 0), 3, (6, 1)),
        ((2, 0), 4, (6, 0)),
        ((1, 2), 1, (2, 2)),
        ((6, 3), 2, (6, 5)),
    ],
)
def test_points_past_six_fatigue_become_exhaustion(before, points, after):
    assert gain(Track(*before), points) == Track(*after)


@pytest.mark.parametrize(
    ("rules", "kills_at"),
    [(RULES, [7, 8, 9]), (Desperation(death_at=6), [6, 7, 8, 9]), (Desperation(deadly=False), [])],
)
def test_the_seventh_exhaustion_is_death_unless_the_table_says_otherwise(rules, kills_at):
    after = {points: rules.tire(MAUD, Track(6), points, "hand") for points in range(1, 10)}
    assert [points for points, track in after.items() if rules.at_brink(track)] == kills_at
    assert not any(track.dead for track in after.values())


def test_a_death_is_confirmed_and_can_be_taken_back():
    dead = RULES.fall(MAUD, Track(6, 7), 0, 0)
    assert RULES.is_down(dead) and not RULES.at_brink(dead)
    assert RULES.spare(dead, 0) == Track(6, 6)


def test_each_fatigue_adds_one_to_what_is_rolled_against_and_exhaustion_adds_none():
    assert [harder(Track(*track), 14) for track in ((0, 0), (1, 0), (4, 0), (4, 2))] == [
        14,
        15,
        18,
        18,
    ]


@pytest.mark.parametrize(("base", "halved"), [(30, 15), (25, 10), (35, 15), (5, 0)])
def test_exhaustion_halves_speed_once_down_to_five_feet(base, halved):
    assert [speed(Track(6, level), base) for level in (0, 1, 5)] == [base, halved, halved]


def test_a_tables_own_effects_add_up_by_level():
    rules = Desperation(effects=("no reactions", "no running", "no speech", "", "", ""))
    assert rules.meaning(MAUD, Track(6, 2), 0) == (
        "+6 to every DC and AC you face, and to saves against you. "
        "Speed 15 ft; food and short rests do nothing. Also: no reactions and no running."
    )


def test_secret_tracking_veils_the_whole_track():
    track = Track(5, 2, hungry_days=3)
    tables = (table_of(rules, "Maud", **vars(track)) for rules in (Desperation(secret=True), RULES))
    assert [table_for_players(each).character(1).track for each in tables] == [Track(), track]


@pytest.mark.parametrize(("rising", "dice"), [(False, [8] * 5), (True, [8, 10, 12, 20, 20])])
def test_the_desperation_die_stays_or_rises_until_a_long_rest(rising, dice):
    rules, track = Desperation(rising_dice=rising), Track()
    for die in dice:
        track = rules.rest(MAUD, rules.tire(MAUD, track, 1, "retry"), Rest("short"), 0)
        assert rules.desperation_die(track) == die
        track = rules.tire(MAUD, track, 1, "desperation")
    assert rules.desperation_die(rules.rest(MAUD, track, Rest("long"), 0)) == 8


@pytest.mark.parametrize(
    ("rules", "kind", "before", "after"),
    [
        (RULES, "short", (6, 0), (0, 0)),
        (RULES, "short", (6, 1), (6, 1)),
        (Desperation(short_rest="a fixed amount", short_rest_points=2), "short", (5, 0), (3, 0)),
        (RULES, "long", (4, 0), (0, 0)),
        (RULES, "long", (6, 1), (0, 0)),
        (RULES, "long", (6, 2), (6, 1)),
        (RULES, "bed", (6, 2), (6, 1)),
        (Desperation(long_rest_clears=False), "long", (6, 1), (6, 0)),
    ],
)
def test_rests(rules, kind, before, after):
    assert numbers(rules.rest(MAUD, Track(*before), Rest(kind), 0)) == after


@pytest.mark.parametrize(("shifts", "after"), [(1, (0, 0)), (2, (6, 1))])
def test_a_night_is_a_long_rest_with_at_most_one_shift(shifts, after):
    assert numbers(RULES.rest(MAUD, Track(6, 1), Rest("fire", shifts), 0)) == after


def test_a_second_long_rest_within_24_hours_of_the_first_is_warned_of():
    assert RULES.rest_warning(Track(), Rest("long"), 0) == ""
    rested = RULES.rest(MAUD, Track(), Rest("long"), now=480)
    assert "last 24 hours" in RULES.rest_warning(rested, Rest("long"), 1919)
    assert RULES.rest_warning(rested, Rest("long"), 1920) == ""


@pytest.mark.parametrize(
    ("before", "after", "warned"),
    [
        ((5, 0), (2, 0), False),
        ((1, 0), (0, 0), False),
        ((0, 0), (0, 0), True),
        ((6, 1), (6, 1), True),
    ],
)
def test_food_restores_its_worth_unless_exhausted_and_warns_of_waste(before, after, warned):
    track = Track(*before)
    assert numbers(RULES.eat(track, RULES.restores(track, PIE), False)) == after
    assert bool(RULES.meal_warning(track, PIE)) is warned


@pytest.mark.parametrize(("score", "days"), [(1, 1), (6, 1), (9, 2), (10, 3), (11, 3), (15, 5)])
def test_a_character_lasts_three_days_plus_the_constitution_modifier_and_at_least_one(score, days):
    assert days_without_food(Sheet("Maud", constitution=score)) == days


def exhaustion_by_night(rules, days):
    track, levels = Track(), ""
    for day in days:
        track = rules.eat(track, 0, ration=True) if day == "F" else rules.go_without(MAUD, track)
        track = rules.rest(MAUD, track, Rest("bed"), 0)
        levels += str(track.exhaustion)
    return levels


def test_hunger_adds_an_exhaustion_a_day_which_sleep_does_not_mend_until_a_fed_day():
    assert exhaustion_by_night(RULES, "......F....") == "00012321001"


def test_a_table_can_turn_hunger_off():
    assert exhaustion_by_night(Desperation(hunger=False), "......") == "000000"


def test_the_distance_from_death_counts_both_halves_of_the_track():
    assert [RULES.room(MAUD, Track(*each)) for each in ((0, 0), (6, 0), (6, 6))] == [12, 6, 0]


def test_an_hours_nap_is_a_short_rest():
    assert [RULES.rest(MAUD, Track(2), Rest("nap", minutes=n), 0).fatigue for n in (59, 60)] == [
        2,
        0,
    ]
