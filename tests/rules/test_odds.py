"""Every chance is checked for exact equality, against icepool or by playing every case out."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest

from wayworn.games.desperation.rules import Desperation, Sheet, Track
from wayworn.games.sleepless.d100 import chance_of_passing
from wayworn.rules import odds, pot, stew
from wayworn.rules.dice import Check
from wayworn.rules.stew import Member


class NeedsALot(Exception):
    pass


def every_share(party, ones, drawn=(), chance=Fraction(1)):
    """The real sharing out, down each branch of each lot."""
    faces = iter(drawn)

    def roll(sides):
        if face := next(faces, None):
            return face
        raise NeedsALot(sides)

    try:
        yield stew.share_out(party, ones, roll), chance
    except NeedsALot as lot:
        (sides,) = lot.args
        for face in range(1, sides + 1):
            yield from every_share(party, ones, (*drawn, face), chance / sides)


def ones_among(dice):
    return sum(
        (icepool.d(die.sides).map(lambda face: int(face == 1)) for die in dice), icepool.Die([0])
    )


def played_out(party, dice):
    pools = [[die for die in dice if die.kind == kind] for kind in ("load", "sentry")]
    loads, watches = map(ones_among, pools)
    each, anyone = Counter(), 0
    for load, watch in product(loads.outcomes(), watches.outcomes()):
        ones = pools[0][:load] + pools[1][:watch]
        thrown = loads.probability(load) * watches.probability(watch)
        for points, chance in every_share(party, ones, chance=thrown):
            anyone += chance * bool(points)
            for who in {point.who for point in points}:
                each[who] += chance
    return {member.id: each[member.id] for member in party}, anyone


def drawn_party(seed):
    draw = random.Random(seed)
    return tuple(
        Member(
            who,
            "",
            overburdened=draw.random() < 0.2,
            heavy_armour=draw.random() < 0.3,
            sentry=draw.random() < 0.55,
            room=draw.choice((3, 3, 3, 1)),
            hit_lately=draw.random() < 0.2,
        )
        for who in range(1, seed % 7 + 1)
    )


@pytest.mark.parametrize("seed", range(140))
def test_each_characters_chance_of_tiring_is_that_of_the_real_throw_with_its_lots(seed):
    party = drawn_party(seed)
    dice = stew.fill_pot(party, [pot.hardship(1, "Wading", seed % 3)])
    assert (odds.of_each_tiring(party, dice), odds.of_any_fatigue(party, dice)) == played_out(
        party, dice
    )


def test_those_parties_include_full_alerts_and_parties_with_no_sentry():
    counts = {sum(member.sentry for member in drawn_party(seed)) for seed in range(140)}
    assert counts >= {0, 1, 2, 3, 4, 5}


def chance_of_any(*dice):
    return icepool.map(lambda *happened: any(happened), *dice).probability(True)


@pytest.mark.parametrize("most", range(7))
def test_the_chance_of_an_encounter(most):
    assert odds.of_trigger(stew.fill_pot([], [], most)) == (icepool.d6 <= most).probability(True)


def test_only_guttering_lights_can_fail():
    torch, lantern = pot.light(1, "Torch", False, 0), pot.light(2, "Lantern", False, 0)
    assert odds.of_light_failing(stew.fill_pot([], [torch, lantern, pot.spell(3, "Fly")])) == 0
    dice = stew.fill_pot([], [torch, pot.burnt_down(torch), pot.burnt_down(lantern)])
    assert (
        odds.of_light_failing(dice)
        == chance_of_any(icepool.d6 <= 4, icepool.d6 == 1)
        == Fraction(13, 18)
    )


def test_one_sentrys_success_spots_the_clue():
    checks = [Check(20, 11, under=True), Check(6, 2, under=True), Check(20, 17, under=False)]
    assert odds.of_checks(checks) == chance_of_any(
        icepool.d20 <= 11, icepool.d6 <= 2, icepool.d20 >= 17
    )
    assert odds.of_checks([Check(6, -1, under=True)]) == odds.of_checks([]) == 0


@pytest.mark.parametrize(
    ("target", "percents"), [(52, [52, 74, 30]), (32, [32, 50, 14]), (2, [5, 10, 0])]
)
def test_pass_chances_plain_with_advantage_and_with_disadvantage(target, percents):
    assert [chance_of_passing(target, advantage) * 100 for advantage in (0, 1, -1)] == percents


@pytest.mark.parametrize(("advantage", "pick"), [(0, lambda *rolls: rolls[0]), (1, min), (-1, max)])
def test_the_chance_of_passing_any_target_is_that_of_two_d10s(advantage, pick):
    digit = icepool.d10 - 1
    roll = icepool.map(lambda a, b: pick(10 * a + b, 10 * b + a) or 100, digit, digit)
    for target in range(-30, 131):
        assert chance_of_passing(target, advantage) == (
            roll <= min(max(target, 5), 95)
        ).probability(True)


def risk(track, sides=8, **house_rules):
    return Desperation(**house_rules).risks(Sheet("Maud"), track, range(1, sides + 1))


def test_a_d8_exhausts_at_fatigue_plus_two_in_eight_and_kills_only_from_five():
    eighths = [tuple(chance * 8 for chance in risk(Track(fatigue))) for fatigue in range(7)]
    assert eighths == [(2, 0), (3, 0), (4, 0), (5, 0), (6, 0), (7, 1), (8, 2)]


@pytest.mark.parametrize("sides", [8, 10, 12, 20])
def test_the_risk_of_desperation_from_every_track(sides):
    for fatigue, exhaustion in product(range(7), range(7)):
        spill = (icepool.d(sides) + fatigue - 6).clip(0, None)
        exhausts, kills = (spill > 0).probability(True), (spill + exhaustion >= 7).probability(True)
        track = Track(fatigue, exhaustion)
        assert risk(track, sides) == (exhausts, kills)
        assert risk(track, sides, deadly=False) == (exhausts, 0)
