"""Places, light, the road, the night, followers and loads, with dice that fall as told."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support.dice import highest
from tests.table.playing import dice, fatigue, pack, play, table_of, told
from wayworn.games import SYSTEMS
from wayworn.games.vigil import Vigil
from wayworn.rules import odds, pot
from wayworn.rules.clock import DAY, HOUR
from wayworn.rules.lists import NamedList
from wayworn.rules.places import Place
from wayworn.rules.sheet import Sheet
from wayworn.rules.stew import casting
from wayworn.table.changes.dungeon import ClockMoved, PotPut, PotTaken
from wayworn.table.changes.expedition import Arrived, ListRemoved, ListSaved, PlaceSaved
from wayworn.table.changes.house import RuleChanged
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import Stocked
from wayworn.table.play import advice, camp, forecast, light, moves, passing, throw, travel, turn
from wayworn.table.state import PARTY, Refused

MULE = Sheet("Mule", role="beast")
CRYPT = Place("Crypt", throw_every=3, by_day=2, ingredients=(pot.hardship(1, "Wading", 2),))
WEATHER = pot.Ingredient(1, "own", "Weather", triggers=(), reads="Sky")
SKY = NamedList("Sky", "2-6 Rain for 1d4 hours\n7-12 Nothing")


def party(*more, rules=None, **track):
    return table_of(rules or Vigil(), "Brom", "Tam", *more, carrying=pack(rations=2), **track)


def labels(table, **how):
    return [die.label for die in throw.dice_for(table, False, **how)]


class TestPlaces:
    def test_moving_parks_a_place_as_it_was_and_lights_travel(self):
        table = play(party(), PlaceSaved(CRYPT), Arrived("Crypt"), ClockMoved(20))
        table = play(table, *light.light(table, "Torch"))
        assert labels(table) == ["Party", "Wading", "Wading", "Wandering", "Torch"]
        assert (table.turns_to_throw, table.encounter_on, table.pot.turn) == (1, 2, 2)
        away = play(table, Arrived(""), ClockMoved(10))
        assert labels(away) == ["Party", "Wandering", "Torch"]
        assert play(away, Arrived("crypt")).here == table.here

    def test_the_nights_chance_holds_from_dusk_only_where_there_is_one(self):
        table = play(party(), ClockMoved(10 * HOUR))
        assert table.encounter_on == 1
        assert play(table, PlaceSaved(Place(by_night=4), "")).encounter_on == 4

    def test_a_table_holds_a_hundred(self):
        table = play(party(), *(PlaceSaved(Place(f"Cave {n}")) for n in range(100)))
        with pytest.raises(Refused, match="at most 100 places"):
            play(table, PlaceSaved(CRYPT))

    def test_a_renamed_list_is_still_read_and_one_in_use_stays(self):
        table = play(party(), ListSaved(SKY), PlaceSaved(Place("Moor", ingredients=(WEATHER,))))
        table = play(table, ListSaved(replace(SKY, name="Clouds"), "Sky"), Arrived("Moor"))
        assert labels(table)[-2:] == ["Weather", "Weather"]
        with pytest.raises(Refused, match="still used by: Moor"):
            play(table, ListRemoved("Clouds"))

    def test_a_lists_own_dice_lie_in_the_pot_and_may_say_nothing(self):
        table = play(party(), ListSaved(SKY), PotPut(WEATHER))
        rain = throw.propose(table, True, dice(3), (6, 6, 2, 4))
        assert told(table, *rain.news()) == "Weather: Rain for 3 hours"
        assert throw.propose(table, True, dice(), (6, 6, 3, 4)).is_quiet


class TestNextTurn:
    def test_twelve_turns_make_six_throws(self):
        table, throws = party(), 0
        for _ in range(12):
            taken = turn.next_turn(table, highest)
            table, throws = play(table, *taken.changes), throws + bool(taken.thrown)
        assert (throws, table.pot.turn, table.clock, table.turns_to_throw) == (6, 12, 600, 2)

    def test_a_throw_that_is_due_is_made_before_the_clock_moves(self):
        taken = turn.next_turn(play(party(), ClockMoved(20)), dice(6, 1))
        assert (taken.changes, taken.thrown.readings[0].title) == ([], "An encounter")


class TestLight:
    @pytest.fixture
    def table(self):
        table = play(party(MULE), RuleChanged("lights_from_packs", True))
        return play(table, Stocked(2, "torch", 1), Stocked(3, "torch", 1))

    def test_torches_come_from_the_bearer_then_the_mule_and_then_run_out(self, table):
        for owner in (2, 3):
            table = play(table, *light.light(table, "Torch"))
            assert (table.pot.ingredients[0].bearer, table.amount_of(owner, "torch")) == (2, 0)
            assert not table.pot.dark
            table = play(table, PotTaken(1))
            assert table.pot.dark
        with pytest.raises(Refused, match="Nobody has any torches left"):
            light.light(table, "Torch")

    @pytest.mark.parametrize(
        ("place", "hours", "dark"),
        [
            (Place(lit=True), 12, False),
            (Place(outdoors=True), 2, False),
            (Place(outdoors=True), 12, True),
        ],
    )
    def test_a_lit_place_is_never_dark_and_the_outdoors_only_at_night(self, place, hours, dark):
        table = play(party(), PlaceSaved(place, ""), PotPut(pot.light(1, "Torch", True, 480)))
        table = play(table, ClockMoved(hours * HOUR))
        assert table.pot.dark == dark
        assert not play(table, ClockMoved(12 * HOUR)).pot.dark or not place.outdoors

    def test_the_forecast_counts_what_burns_and_what_is_carried(self, table):
        assert light.turns_of_light(play(table, *light.light(table, "Torch"))) == (6, 6)


def journey(table, leg, *faces):
    cast = casting(dice(*faces))
    thrown = travel.thrown_on(table, leg, cast, highest)
    return play(table, *travel.journey(table, leg, thrown, cast, highest))


class TestTheRoad:
    def test_hardships_tire_but_loads_and_sentries_stay_in_the_dungeon(self):
        sentries = [Sheet(name, sentry=True, heavy_armour=True) for name in "ABCD"]
        table = play(party(*sentries), PotPut(pot.hardship(1, "Heat")))
        assert labels(table, on_the_road=True) == ["Heat", "Wandering"]
        table = journey(table, travel.Leg(), 1, 6)
        assert (sum(fatigue(table)), table.clock) == (1, 18 * HOUR)

    @pytest.mark.parametrize(
        ("system", "points"), [("vigil", 1), ("desperation", 1), ("sleepless", 0)]
    )
    def test_a_days_forced_march_costs_once_and_spares_the_mule(self, system, points):
        table, leg = party(MULE, rules=SYSTEMS[system]()), travel.Leg(hours=4, forced=True)
        table = journey(journey(table, leg, 6), leg, 6)
        assert (fatigue(table), table.clock) == ([points, points, 0], 16 * HOUR)

    def test_foragers_find_a_d6_of_rations_on_a_one(self):
        table = journey(party(), travel.Leg(foragers=frozenset({1, 2})), 6, 2, 1, 4)
        assert table.party_pack == pack(rations=4)


class TestTheNight:
    ROTA = ((1,), (1, 2), (), (2,))

    @pytest.mark.parametrize(("hour", "hours"), [(9, 8), (17, 8), (18, 12), (21, 9), (23, 8)])
    def test_from_dusk_a_camp_lasts_until_dawn_if_that_is_longer(self, hour, hours):
        assert camp.usual_plan(replace(party(), clock=hour * HOUR)).minutes == hours * HOUR

    def test_the_rota_is_remembered(self):
        table = play(party(), *camp.make(party(), camp.Plan("rough", rota=self.ROTA), highest))
        assert (camp.usual_plan(table).rota, camp.usual_plan(table).shelter) == (self.ROTA, "rough")

    def alarmed(self, *faces, **how):
        table, plan = (
            play(party(**how), PlaceSaved(Place(by_night=2), "")),
            camp.Plan(rota=self.ROTA),
        )
        return play(table, *camp.pitch(table, plan, casting(dice(*faces)), highest, highest)), plan

    def test_an_encounter_falls_in_a_watch_whose_watchers_roll_and_it_holds_the_clock(self):
        table, _ = self.alarmed(2, 2, 11, 10)
        assert (table.camp.alarm.watch, table.clock) == (1, 480)
        assert table.camp.alarm.noticed == (
            "The watch notices in time: Brom rolls 11 (d20, 10 or under); "
            "Tam rolls 10 (d20, 10 or under)"
        )
        with pytest.raises(Refused, match="An encounter in the night is waiting"):
            passing.time_passes(table, 10, highest)
        assert self.alarmed(3)[0].clock == 16 * HOUR

    @pytest.mark.parametrize(
        ("watch", "hours", "after"),
        [(0, 1, [3, 2]), (2, 5, [3, 3]), (3, 7, [1, 1]), (None, 8, [1, 1])],
    )
    def test_broken_in_under_six_hours_it_restores_nothing_and_watches_cost(
        self, watch, hours, after
    ):
        table, plan = self.alarmed(1, 3, fatigue=2)
        table = play(table, *camp.make(table, replace(plan, broken_in=watch), highest))
        assert (fatigue(table), table.clock, table.camp.alarm) == (after, 480 + hours * HOUR, None)

    @pytest.mark.parametrize("system", SYSTEMS)
    def test_a_broken_camp_restores_nothing_in_any_game(self, system):
        table = party(rules=SYSTEMS[system](), fatigue=1)
        assert fatigue(play(table, *camp.make(table, camp.Plan(broken_in=2), highest))) == [1, 1]


class TestFollowers:
    def test_a_beast_keeps_no_watch_and_adds_no_dice(self):
        table = party(replace(MULE, overburdened=True), fatigue=2)
        assert labels(table) == ["Party", "Wandering"]
        assert {who for watch in advice.freshest(table, camp.Plan()).rota for who in watch} <= {
            1,
            2,
        }
        with pytest.raises(Refused, match="keeps no watch"):
            play(table, Edited(3, "sentry", True))

    @pytest.mark.parametrize(("feeds", "left"), [(False, 2), (True, 1)])
    def test_it_eats_only_if_the_gm_says_so(self, feeds, left):
        table = party(replace(MULE, needs_feed=feeds))
        assert play(table, *camp.night(table, camp.Plan(), highest)).amount_of(3, "rations") == left

    def test_a_hireling_starts_with_food_but_no_coin(self):
        hired = moves.join(party(), 9, Sheet("Nib", role="hireling")).character
        assert (hired.purse, len(hired.pack)) == (0, 2)


def test_overburdened_follows_the_load_and_the_heavier_share_is_hit_first():
    sheets = Sheet("Brom", capacity=100, gear=96), Sheet("Tam", capacity=50, gear=40)
    table = table_of(Vigil(), *sheets, carrying=pack(rations=2))
    assert labels(table) == ["Party", "Wandering"]
    assert told(table, Edited(1, "treasure", 1)).endswith("Brom is now overburdened")
    table = play(table, Edited(1, "treasure", 10), Edited(2, "treasure", 20))
    assert [point.who for point in throw.propose(table, True, dice(), (1, 6, 6, 6)).points] == [2]
    assert odds.of_each_tiring(table.stew_party, throw.dice_for(table, True)) == {
        1: Fraction(16, 216),
        2: Fraction(91, 216),
    }


class TestWater:
    def test_it_is_charged_like_rations_unless_the_place_has_some(self):
        table = play(party(), RuleChanged("water", True), Stocked(1, "water", 1))
        day = passing.time_passes(table, DAY, highest)
        assert told(table, *day) == (
            "No water for Tam. 24 hours later. 2 rations eaten. 1 day of water drunk"
        )
        table = play(table, PlaceSaved(Place(has_water=True), ""))
        assert "water" not in told(table, *passing.time_passes(table, DAY, highest))


@pytest.mark.parametrize("shared", range(7))
@pytest.mark.parametrize("others", [(), (MULE,), (replace(MULE, needs_feed=True),)])
def test_the_forecast_names_the_day_on_which_someone_really_goes_without(shared, others):
    table = play(party(*others), Stocked(PARTY, "rations", shared), Stocked(1, "rations", 2))
    foreseen = forecast.runs_out_on(table, "food")
    while all(each.fed.without < 0 for each in table.characters):
        table = play(table, *passing.time_passes(table, DAY, highest))
    assert foreseen == table.today - 1
