from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

import pytest

from tests.support.dice import ones
from wayworn.app.starters import sample_table
from wayworn.games import SYSTEMS
from wayworn.table.changes.track import Tired
from wayworn.table.fold import attempt
from wayworn.table.play import advice, camp

BROM, KESTREL = 1, 11


def morning_wear(table, plan):
    morning = attempt(table, camp.night(table, plan, ones))
    return sum(advice.wear(morning, each, each.track) for each in morning.present)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(4))
def test_no_rota_leaves_the_party_fresher_than_the_proposed_one(system, seed):
    dice, table = Random(seed), sample_table(system)
    table = attempt(table, [Tired(each.id, dice.randint(1, 2)) for each in table.characters])
    plan = advice.freshest(table, camp.Plan(dice.choice(["rough", "fire"])))
    rotas = combinations_with_replacement([(each.id,) for each in table.characters], 4)
    assert all(plan.rota)
    assert morning_wear(table, plan) == min(
        morning_wear(table, replace(plan, rota=r)) for r in rotas
    )


def test_a_treat_is_proposed_only_where_sleep_is_not_enough():
    table = sample_table("vigil")
    assert advice.freshest(attempt(table, [Tired(BROM, 2)]), camp.Plan("fire")).treats == {}
    plan = advice.freshest(attempt(table, [Tired(BROM, 3)]), camp.Plan("fire"))
    assert plan.treats == {BROM: "hunk of cheese"}
    assert (BROM,) not in plan.rota
    assert len(set(plan.rota)) == 4


@pytest.mark.parametrize(("shelter", "nights"), [("rough", 3), ("fire", 2)])
def test_nights_to_recover_from_minus_three(shelter, nights):
    table = attempt(sample_table("vigil"), [Tired(BROM, 3)])
    assert advice.nights_to_recover([*advice.recovering(table, camp.Plan(shelter))]) == nights


def test_each_point_of_exhaustion_takes_a_night():
    table = attempt(sample_table("desperation"), [Tired(KESTREL, 10)])
    assert advice.nights_to_recover([*advice.recovering(table, camp.Plan())]) == 4


def test_a_lone_watcher_never_recovers():
    table = sample_table("vigil")
    table = attempt(replace(table, characters=table.characters[:1]), [Tired(BROM)])
    assert (
        advice.nights_to_recover([*advice.recovering(table, camp.Plan(rota=((BROM,),) * 4))])
        is None
    )
