import pytest

from wayworn.games.sleepless import resolve
from wayworn.games.sleepless.d100 import DIFFICULTIES
from wayworn.games.sleepless.rules import (
    Sheet,
    Sleepless,
    Track,
    after_sleep_test,
    any_test,
    sleep_test,
)
from wayworn.rules.food import Food
from wayworn.rules.rest import Rest

RULES = Sleepless()
KORR = Sheet("Korr", endurance=32, toughness=38)
RECAF = Food("recaf", "Recaf", restores=2)


@pytest.mark.parametrize(
    ("target", "roll", "advantage", "judged", "sl"),
    [
        (52, 52, 0, 52, "+0"),
        (52, 53, 0, 53, "-0"),
        (22, 17, -1, 71, "-5"),
        (22, 50, 1, 5, "+2"),
        (52, 100, 1, 100, "-5"),
        (99, 97, 0, 97, "-0"),
        (2, 4, 0, 4, "+0"),
        (52, 5, -1, 50, "+0"),
        (52, 71, -1, 71, "-2"),
        (52, 17, 1, 17, "+4"),
        (120, 95, 0, 95, "+3"),
        (120, 96, 0, 96, "-0"),
        (-18, 5, 0, 5, "+0"),
        (-18, 6, 0, 6, "-1"),
        (-8, 6, 0, 6, "-0"),
    ],
)
def test_a_roll_is_swapped_and_then_judged(target, roll, advantage, judged, sl):
    result = resolve(target, roll, advantage)
    assert (result.roll, result.passed, result.sl) == (judged, sl[0] == "+", int(sl))
    assert result.signed_sl == sl


def test_the_size_of_the_success_level_names_the_outcome():
    assert [resolve(69, roll, 0).outcome for roll in (60, 50, 40, 30, 20, 10, 6, 70)] == [
        *("Marginal Success", "Success", "Success", "Impressive Success", "Impressive Success"),
        *("Astounding Success", "Astounding Success", "Failure"),
    ]


def test_the_difficulties():
    assert {name: step for step, name in DIFFICULTIES.items()} == {
        "Very Easy": 60,
        "Easy": 40,
        "Routine": 20,
        "Challenging": 0,
        "Difficult": -10,
        "Hard": -20,
        "Very Hard": -30,
    }


@pytest.mark.parametrize(
    ("fatigue", "sources", "target", "advantage"),
    [
        (0, 0, 60, 0),
        (0, 1, 60, 1),
        (0, 3, 80, 1),
        (1, 0, 60, -1),
        (1, 1, 60, 0),
        (1, 2, 60, 1),
        (1, -1, 50, -1),
        (2, 0, 10, -1),
        (2, 1, 10, 0),
    ],
)
def test_the_condition_and_other_sources_shape_a_routine_test(fatigue, sources, target, advantage):
    test = any_test(Track(fatigue), 40, 20, sources)
    assert (test.target, test.advantage) == (target, advantage)


def test_each_sleep_test_is_ten_harder_even_after_a_pass():
    track = Track()
    for target in (32, 22, 12, 2):
        assert sleep_test(KORR, track).target == target
        track = after_sleep_test(track, None)
    assert track.fatigue == 0
    assert any_test(track, 32, 0, modifier=5).target == 37


@pytest.mark.parametrize(("severity", "from_0_1_2"), [("minor", [1, 2, 3]), ("major", [2, 2, 3])])
def test_minor_twice_is_major_and_failing_while_major_is_unconscious(severity, from_0_1_2):
    assert [after_sleep_test(Track(n), severity).fatigue for n in range(3)] == from_0_1_2


@pytest.mark.parametrize(("rules", "first"), [(RULES, 24), (Sleepless(first_test_hours=18), 18)])
def test_tests_fall_due_after_a_day_and_then_every_six_hours(rules, first):
    minutes = [100 + first * 60 + late for late in (-1, 0, 359, 360, 1080)]
    assert [rules.tests_due(KORR, Track(woke_at=100), now) for now in minutes] == [0, 1, 1, 2, 4]
    assert rules.tests_due(KORR, Track(woke_at=100, tests=1), minutes[3]) == 1


def test_a_character_who_is_away_owes_no_tests_then_or_on_return():
    away = Sheet("Korr", away=True)
    assert RULES.tests_due(away, Track(), 5000) == 0
    assert RULES.tests_due(KORR, RULES.pass_time(away, Track(), 5000, now=5600), 5600) == 0


@pytest.mark.parametrize("rest", [Rest("long"), Rest("rough", 1), Rest("nap", minutes=360)])
def test_six_hours_of_rest_clear_the_condition_the_clock_and_the_count(rest):
    assert RULES.rest(KORR, Track(2, tests=3), rest, now=3000) == Track(woke_at=3000, rests=1)


@pytest.mark.parametrize(("add_up", "fatigue"), [(True, [1, 1, 0]), (False, [1, 1, 1])])
def test_naps_add_up_to_the_six_hours_unless_the_table_says_otherwise(add_up, fatigue):
    rules, track, seen = Sleepless(naps_add_up=add_up), Track(1), []
    for rest in (Rest("fire", 2), Rest("nap", minutes=119), Rest("nap", minutes=1)):
        track = rules.rest(KORR, track, rest, 0)
        seen.append(track.fatigue)
    assert seen == fatigue


def test_passing_out_takes_toughness_bonus_minutes_and_then_six_hours_that_count_as_rest():
    out = RULES.fall(KORR, Track(3, tests=3), 0, now=2000)
    assert RULES.meaning(KORR, out, 2000) == "Passes out in 3 minutes, for six hours."
    assert RULES.tests_due(KORR, out, 9000) == 0
    assert RULES.pass_time(KORR, out, 362, now=2362).out_until == out.out_until
    assert RULES.pass_time(KORR, out, 500, now=2500) == Track(woke_at=2363, rests=1)


def eaten(track, food=RECAF, rules=RULES):
    return rules.eat(track, rules.restores(track, food), False)


@pytest.mark.parametrize(
    ("fatigue", "difficulty", "target"), [(0, 0, 52), (0, -10, 32), (0, 60, 92), (2, 40, 12)]
)
def test_food_eases_the_next_sleep_test_one_step_after_major_and_never_stacks(
    fatigue, difficulty, target
):
    assert sleep_test(KORR, eaten(eaten(Track(fatigue))), difficulty).target == target


def test_food_eases_only_one_sleep_test_and_no_other_kind():
    braced = eaten(Track())
    assert "never stacks" in RULES.meal_warning(braced, RECAF)
    assert any_test(braced, 32, 0).target == 32
    assert sleep_test(KORR, after_sleep_test(braced, None)).target == 22


def test_plain_food_or_a_table_with_food_off_eases_nothing():
    assert eaten(Track(1), Food("gruel", "Gruel")) == Track(1)
    assert eaten(Track(1), rules=Sleepless(food_eases=False)) == Track(1)


def test_fatigue_as_a_number_names_the_condition():
    standings = [RULES.standing(KORR, Track(n)) for n in range(4)]
    assert standings == ["Rested", "Minor", "Major", "Unconscious"]


def test_only_a_restoring_food_is_said_to_help():
    effects = [RULES.food_effect(food) for food in (RECAF, Food("gruel", "Gruel"))]
    assert effects == ["eases a sleep test", ""]
