import json

import pytest

from tests.support.campaigns import enlarged
from tests.support.devices import BROM, party
from wayworn.app.reports.glance import glance
from wayworn.games import SYSTEMS
from wayworn.table.changes.track import Tired


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_player_sees_their_track_its_meaning_and_their_food(system):
    fresh = party(system)
    table = Tired(BROM).apply(fresh)
    me, seen = table.character(BROM), json.loads(glance(table, BROM))
    ((name, standing, spent),) = seen["rows"]
    assert (name, standing) == ("Brom", table.standing(BROM)) and 0 < spent < 1
    assert json.loads(glance(fresh, BROM))["rows"][0][2] == 0
    assert seen["lines"][0] == table.rules.meaning(me.sheet, me.track, table.clock)
    assert "Trail rations" in seen["lines"][1]


@pytest.mark.parametrize("playing", [None, BROM])
def test_nothing_in_it_depends_on_a_secret_track(playing):
    table = party("desperation", secret=True)
    assert glance(Tired(BROM, 9).apply(table), playing) == glance(table, playing)


def test_a_large_party_is_cut_short():
    seen = json.loads(glance(enlarged(party(), 30), None))
    assert (len(seen["rows"]), seen["lines"][0]) == (8, "and 22 others")
