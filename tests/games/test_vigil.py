import pytest

from wayworn.games.vigil.rules import Sheet, Track, Vigil, penalty, stay_awake
from wayworn.rules.food import Food
from wayworn.rules.rest import Rest

RULES = Vigil()
BROM = Sheet("Brom")
PIE = Food("pie", "Pie", restores=3)
TURNIP = Food("turnip", "Turnip")


def passing(check):
    return [face for face in range(1, check.sides + 1) if check.passes(face)]


@pytest.mark.parametrize(
    ("extra", "penalties"),
    [(0, [0, -1, -2, -3]), (1, [0, 0, -1, -2, -3]), (2, [0, 0, 0, -1, -2, -3])],
)
def test_extra_boxes_fill_first_and_the_point_past_the_last_is_a_collapse(extra, penalties):
    sheet, track = Sheet("Odo", extra_boxes=extra), Track()
    for expected in penalties:
        assert (penalty(sheet, track), RULES.at_brink(track)) == (expected, False)
        track = RULES.tire(sheet, track, 1, "hand")
    assert (penalty(sheet, track), RULES.at_brink(track)) == (-3, True)


def test_a_collapse_lasts_the_d6_in_turns_and_leaves_the_character_at_minus_three():
    out = RULES.fall(BROM, RULES.tire(BROM, Track(2), 3, "load"), face=4, now=600)
    assert RULES.fall_die == 6
    assert RULES.is_down(RULES.pass_time(BROM, out, 30, now=630))
    assert RULES.pass_time(BROM, out, 40, now=640) == Track(3)


def test_recovery_stops_at_nothing():
    assert RULES.recover(Track(1), 2) == Track(0)


@pytest.mark.parametrize(("initiative", "modifier"), [("individual", -2), ("group", 0)])
def test_fatigue_slows_only_individual_initiative(initiative, modifier):
    rules = Vigil(initiative=initiative)
    assert rules.initiative_penalty(BROM, Track(2)) == modifier
    assert ("initiative" in rules.meaning(BROM, Track(2), 0)) is bool(modifier)


def test_staying_awake_is_d20_plus_the_penalty_against_fourteen():
    assert passing(stay_awake(BROM, Track(3))) == [17, 18, 19, 20]
    assert passing(stay_awake(Sheet("Tam", save=16), Track(3))) == [19, 20]


@pytest.mark.parametrize(
    ("rules", "sheet", "sides", "first", "last"),
    [
        (RULES, BROM, 20, 1, 8),
        (RULES, Sheet("Tam", wisdom=14, extra_boxes=1), 20, 1, 13),
        (Vigil(notice_roll="x-in-6", notice_in_six=4), BROM, 6, 1, 2),
        (Vigil(notice_roll="against a DC", notice_dc=15), Sheet("Tam", notice_bonus=3), 20, 14, 20),
    ],
)
def test_each_kind_of_sentry_roll_carries_the_penalty(rules, sheet, sides, first, last):
    check = rules.notice(sheet, Track(2))
    assert (check.sides, passing(check)) == (sides, list(range(first, last + 1)))


@pytest.mark.parametrize(
    ("shelter", "shifts", "from_0_1_2_3"),
    [
        ("rough", 0, [0, 0, 1, 2]),
        ("fire", 0, [0, 0, 0, 1]),
        ("bed", 0, [0, 0, 0, 1]),
        ("rough", 1, [0, 1, 2, 3]),
        ("rough", 3, [0, 1, 2, 3]),
        ("fire", 1, [0, 0, 1, 2]),
        ("fire", 4, [1, 2, 3, 3]),
    ],
)
def test_watch_and_sleep_are_netted_and_then_clamped(shelter, shifts, from_0_1_2_3):
    mornings = [RULES.rest(BROM, Track(n, fed=True), Rest(shelter, shifts), 0) for n in range(4)]
    assert mornings == [Track(fatigue, fed=True) for fatigue in from_0_1_2_3]


def test_extra_boxes_recover_like_any_other():
    assert RULES.rest(Sheet("Odo", extra_boxes=2), Track(3), Rest("bed"), 0) == Track(1)


@pytest.mark.parametrize(("points", "morning"), [(0, 1), (2, 3)])
def test_a_table_sets_what_a_watch_costs(points, morning):
    assert Vigil(watch_points=points).rest(BROM, Track(2), Rest("rough", 1), 0) == Track(morning)


@pytest.mark.parametrize(
    ("needed", "fed", "shelter", "morning"),
    [
        (False, False, "fire", 1),
        (True, False, "fire", 2),
        (True, True, "fire", 1),
        (True, False, "bed", 1),
    ],
)
def test_a_table_may_deny_the_fire_bonus_to_the_unfed(needed, fed, shelter, morning):
    rules = Vigil(fire_needs_ration=needed)
    assert rules.rest(BROM, Track(3, fed=fed), Rest(shelter), 0) == Track(morning, fed=fed)


def test_a_nap_restores_nothing():
    assert RULES.rest(BROM, Track(3), Rest("nap", minutes=60), 0) == Track(3)


def eaten(track, food, rules=RULES):
    return rules.eat(track, rules.restores(track, food), food.ration)


def test_one_restoring_food_takes_off_one_point_between_two_sleeps():
    assert RULES.meal_warning(Track(3), PIE) == ""
    once = eaten(Track(3), PIE)
    assert "already helped" in RULES.meal_warning(once, PIE)
    assert (once.fatigue, eaten(once, PIE).fatigue) == (2, 2)
    assert eaten(RULES.rest(BROM, once, Rest("rough", 1), 0), PIE).fatigue == 1


def test_a_night_on_watch_is_no_sleep_and_does_not_renew_the_meal():
    morning = RULES.rest(BROM, eaten(Track(2), PIE), Rest("fire", 4), 0)
    assert eaten(morning, PIE).fatigue == 2


def test_food_that_did_nothing_does_not_use_up_the_meal():
    assert eaten(Track(2), TURNIP) == Track(2)
    assert eaten(RULES.tire(BROM, eaten(Track(0), PIE), 1, "hand"), PIE).fatigue == 0


def test_a_table_may_turn_food_off():
    rules = Vigil(food_restores=False)
    assert eaten(Track(2), PIE, rules).fatigue == 2
    assert rules.meal_warning(Track(2), PIE) == "Pie takes off no fatigue."


@pytest.mark.parametrize(
    ("track", "words"),
    [
        (Track(0), "No penalty"),
        (Track(1), "-1 to study, watchfulness and reflexes"),
        (Track(3), "May doze when idle"),
        (Track(3, out_until=25), "Out cold for 3 turns"),
    ],
)
def test_the_sheet_says_what_the_track_does_now(track, words):
    assert words in RULES.meaning(BROM, track, 0)
