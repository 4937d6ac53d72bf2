from dataclasses import replace
from functools import partial
from random import Random

import pytest

from wayworn.app.starters import sample_table
from wayworn.rules import odds
from wayworn.table.changes.party import Edited
from wayworn.table.changes.track import Tired
from wayworn.table.fold import attempt
from wayworn.table.play import throw
from wayworn.table.play.forecast import Forecast, stops, what_ifs

BROM, YSOLDE, TAM, PELL, ODO, WREN = range(1, 7)
VOSS = 21


def outlooks(table, turns, roll, runs=1):
    forecast = Forecast(table, turns)
    for _ in range(runs):
        list(forecast.run(roll))
    return forecast.outlooks()


def test_one_throw_ahead_the_estimate_matches_the_exact_odds():
    table = sample_table("vigil")
    exact = odds.of_each_tiring(table.stew_party, throw.dice_for(table, extra=False))
    estimate = outlooks(table, 2, partial(Random(1).randint, 1), runs=3000)
    for who, chance in exact.items():
        assert estimate[who].fatigue[-1] == pytest.approx(float(chance), abs=0.03)


def test_a_forecast_stops_at_every_throw_and_at_its_end():
    assert stops(sample_table("vigil"), 48)[:3] == [2, 4, 6]
    assert stops(sample_table("sleepless"), 72) == list(range(6, 73, 6))


def test_when_every_die_shows_one_brom_collapses_at_the_fourth_throw():
    table = sample_table("vigil")
    assert outlooks(table, 6, lambda sides: 1)[BROM].fall_chance == 0
    brom = outlooks(table, 8, lambda sides: 1)[BROM]
    assert (brom.fatigue, brom.fall_chance) == ((0, 0, 1, 1, 2, 2, 3, 3, 3), 1)


def test_failed_sleep_tests_lead_to_unconsciousness_and_then_to_rest():
    voss = outlooks(sample_table("sleepless"), 168, lambda sides: sides)[VOSS]
    assert (max(voss.fatigue), voss.fatigue[-1], voss.fall_chance) == (3, 0, 1)


def test_what_ifs_spare_the_tiredest_and_post_the_freshest():
    table = attempt(sample_table("vigil"), [Tired(PELL), Tired(BROM), Tired(YSOLDE)])
    assert what_ifs(table) == {
        "One sentry fewer": [Edited(PELL, "sentry", False)],
        "Drop the load": [Edited(BROM, "overburdened", False)],
        "Full alert": [Edited(ODO, "sentry", True), Edited(WREN, "sentry", True)],
    }


def test_three_cannot_go_on_full_alert():
    table = sample_table("vigil")
    assert "Full alert" not in what_ifs(replace(table, characters=table.characters[:3]))
