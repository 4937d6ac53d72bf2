import random
from collections import Counter

import pytest

from wayworn.rules import pot
from wayworn.rules.stew import Die, Member, fill_pot, next_in_line, share_out, why

LOAD, SENTRY = Die("load", 6, ""), Die("sentry", 4, "")


def no_lots(sides):
    raise AssertionError("Nobody should be tied.")


def takers(party, ones, roll=no_lots):
    return [point.who for point in share_out(party, ones, roll)]


def counted(party, *ingredients, **how):
    return Counter(f"{die.kind} d{die.sides}" for die in fill_pot(party, ingredients, **how))


def sentries(count):
    return [Member(n, "", sentry=True, room=n) for n in range(1, count + 1)]


@pytest.mark.parametrize(
    ("overburdened", "heavy", "dice"),
    [(False, False, 1), (True, False, 2), (False, True, 2), (True, True, 3)],
)
def test_the_party_has_one_d6_and_each_burden_adds_one(overburdened, heavy, dice):
    party = [Member(1, "Brom", overburdened, heavy), Member(2, "Tam")]
    assert counted(party) == {"load d6": dice, "wandering d6": 1}


def test_a_hardship_adds_one_die_or_as_many_as_the_gm_says():
    assert (
        counted([Member(1, "")], pot.hardship(1, "Heat"), pot.hardship(2, "Din", 3))["load d6"] == 5
    )


def test_each_sentry_adds_a_d4_until_four_make_a_full_alert():
    assert [counted(sentries(count))["sentry d4"] for count in range(6)] == [0, 1, 2, 3, 0, 0]


def test_a_full_alert_costs_one_sentry_exactly_one_point_beside_the_d6s():
    party = [*sentries(5), Member(9, "Brom", heavy_armour=True)]
    assert counted(party)["load d6"] == 2
    assert takers(party, []) == [5]
    assert takers(party, [LOAD]) == [9, 5]


def test_an_extra_throw_leaves_out_only_lights_and_spells():
    things = (
        pot.light(1, "Torch", False, 0),
        pot.spell(2, "Fly", 8),
        pot.Ingredient(3, "own", "Omen"),
    )
    assert set(counted([], *things)) == {"wandering d6", "light d6", "spell d8", "own d6"}
    assert set(counted([], *things, extra=True)) == {"wandering d6", "own d6"}


def test_encumbrance_goes_heaviest_first_and_then_round_again():
    party = [
        Member(4, "neither", room=5),
        Member(3, "heavy", heavy_armour=True),
        Member(2, "overburdened", overburdened=True),
        Member(1, "both", True, True, room=0),
    ]
    assert takers(party, [LOAD] * 6) == [1, 2, 3, 4, 1, 2]


def test_ties_go_to_whoever_is_furthest_from_collapse_and_then_by_lot():
    party = [Member(1, "", room=1), Member(2, ""), Member(3, "")]
    assert takers(party, [LOAD] * 3, roll=lambda sides: 1) == [2, 3, 1]
    assert takers(party, [LOAD] * 3, roll=lambda sides: sides) == [3, 2, 1]


def test_encumbrance_is_dealt_first_and_sentry_points_prefer_a_sentry_not_yet_hit():
    party = [Member(1, "", True, sentry=True), Member(2, "", sentry=True, room=0), Member(3, "")]
    assert takers(party, [SENTRY, LOAD]) == [1, 2]
    assert takers(party, [LOAD, SENTRY, SENTRY]) == [1, 2, 1]


def test_load_plays_no_part_in_a_sentry_point():
    party = [Member(1, "", True, True, sentry=True, room=1), Member(2, "", sentry=True)]
    assert takers(party, [SENTRY]) == [2]


@pytest.mark.parametrize(
    ("source", "faces", "turns"), [("Torch", (1, 2, 3, 4), 6), ("Lantern", (1,), 24)]
)
def test_a_light_lasts_the_same_on_average_by_dice_as_by_countdown(source, faces, turns):
    by_dice, by_count = (pot.light(1, source, countdown, now=100) for countdown in (False, True))
    steps, turns_a_throw = 2, 2
    assert by_dice.triggers == faces
    assert steps * turns_a_throw * by_dice.sides / len(by_dice.triggers) == turns
    assert (by_count.dice, by_count.ends_at) == (0, 100 + turns * 10)


def test_each_point_says_why_it_fell_where_it_did():
    party = [Member(1, "", heavy_armour=True), Member(2, "", True), Member(3, "", sentry=True)]
    reasons = [why(party, point) for point in share_out(party, [LOAD, LOAD, SENTRY], no_lots)]
    assert reasons == ["overburdened", "heavy armour", "on sentry"]


def test_each_point_in_a_large_party_goes_to_one_who_is_next_in_line_among_them_all():
    dice = random.Random(0)
    for _ in range(200):
        party = [
            Member(
                id, "", *(dice.random() < 0.3 for _ in range(3)), dice.randint(0, 3), id % 5 == 0
            )
            for id in range(dice.randint(1, 30))
        ]
        ones = [LOAD] * dice.randint(0, 12) + [SENTRY] * sum(each.sentry for each in party[:6])
        drawn_from, hits = [], Counter()

        def lot(sides, drawn_from=drawn_from):
            drawn_from.append(sides)
            return dice.randint(1, sides)

        tied = []
        for point in share_out(party, ones, lot):
            tied.append([each.id for each in next_in_line(party, hits, point.cause)])
            assert point.who in tied[-1]
            hits[point.who] += 1
        assert drawn_from == [len(each) for each in tied if each[1:]]
