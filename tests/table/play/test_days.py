"""The clock is the only source of days, whatever moved it."""

from dataclasses import replace

import pytest

from tests.support.dice import highest, ones
from tests.table.playing import pack, play, table_of, told
from wayworn.games import SYSTEMS
from wayworn.games.desperation import Desperation
from wayworn.games.sleepless import Sleepless
from wayworn.games.vigil import Vigil
from wayworn.rules import pot
from wayworn.rules.clock import DAY, HOUR, TURN
from wayworn.rules.rest import NIGHT, Rest
from wayworn.table.changes.dungeon import PotPut
from wayworn.table.changes.house import RuleChanged
from wayworn.table.changes.party import Edited
from wayworn.table.changes.track import Fell, Spared
from wayworn.table.play import advice, camp, moves
from wayworn.table.play.passing import throws_passed, time_passes
from wayworn.table.state import Refused

LONG = Rest("long")
every_game = pytest.mark.parametrize(
    "rules", [each(camp_rations=True) for each in SYSTEMS.values()], ids=SYSTEMS
)


def stocked(rules, **track):
    return table_of(rules, "Brom", carrying=pack(rations=20, pie=2), **track)


def later(table, minutes, roll=highest):
    return play(table, *time_passes(table, minutes, roll))


def camped(table, **plan):
    return play(table, *camp.night(table, camp.Plan(**plan), highest))


def rested(table, rest=LONG, minutes=NIGHT):
    return play(table, *moves.rest(table, {1: rest}, minutes, highest))


def eaten(table):
    return 20 - table.amount_of(1, "rations")


@every_game
class TestRations:
    def test_five_jumps_of_a_day_and_a_long_rest_cost_six(self, rules):
        table = stocked(rules)
        for _ in range(5):
            table = later(table, DAY)
        assert eaten(rested(table)) == 6

    def test_turns_cost_one_as_they_pass_dawn(self, rules):
        table = later(replace(stocked(rules), clock=DAY + 6 * HOUR - 2 * TURN), TURN)
        assert (eaten(table), eaten(later(table, TURN))) == (0, 1)

    def test_a_camp_from_eleven_to_seven_costs_one(self, rules):
        assert eaten(camped(replace(stocked(rules), clock=23 * HOUR))) == 1

    def test_four_camps_in_32_hours_are_two_days(self, rules):
        assert eaten(camped(camped(camped(camped(stocked(rules)))))) == 2

    def test_two_long_rests_in_a_day_cost_one_and_ten_in_200_hours_eight(self, rules):
        table = stocked(rules)
        assert eaten(rested(rested(table))) == 1
        for _ in range(10):
            table = later(rested(table), 12 * HOUR)
        assert eaten(table) == 8

    def test_a_day_is_charged_once_even_if_the_clock_is_set_back(self, rules):
        assert eaten(later(later(later(stocked(rules), 3 * DAY), -2 * DAY), 3 * DAY)) == 4

    @pytest.mark.parametrize("dawn", [0, 9, 23])
    def test_moving_dawn_does_not_charge_today_again(self, rules, dawn):
        table = play(camped(stocked(rules)), RuleChanged("dawn", dawn))
        assert eaten(rested(table, minutes=0)) == 1

    def test_one_eaten_by_hand_is_the_days_and_no_waste(self, rules):
        table = stocked(rules)
        assert moves.meal_warning(table, 1, table.food("rations")) == ""
        table = play(table, moves.eat(table, 1, "rations"))
        assert "has had today's ration" in moves.meal_warning(table, 1, table.food("rations"))
        slept = play(table, *moves.rest_alone(table, 1, Rest("fire")))
        assert (eaten(camped(table)), eaten(slept), eaten(later(table, DAY))) == (1, 1, 1)

    def test_the_away_and_an_untracked_table_eat_nothing(self, rules):
        for change in (Edited(1, "away", True), RuleChanged("camp_rations", False)):
            assert eaten(later(play(stocked(rules), change), 3 * DAY)) == 0

    def test_the_party_pack_is_shared_day_by_day_and_the_unfed_are_named(self, rules):
        table = replace(table_of(rules, "Brom", "Tam"), party_pack=pack(rations=3))
        assert told(table, *time_passes(table, 2 * DAY, ones)) == (
            "No ration for Tam. 2 days later. 3 rations eaten"
        )

    def test_a_newcomer_has_three_rations_and_two_restoring_foods(self, rules):
        joined = moves.join(table_of(rules), 1, rules.sheet_type("Ash"))
        assert {s.food: s.count for s in joined.character.pack} == {"hamper": 3, "pie": 2}


def test_hunger_counts_days_and_not_camps():
    table = hungry = table_of(Desperation(), "Maud")
    for _ in range(5):
        table = later(table, DAY)
    assert rested(table).standing(1) == "0 fatigue, 3 exhaustion"
    track = camped(camped(camped(camped(hungry)))).character(1).track
    assert (track.hungry_days, track.exhaustion) == (2, 0)


def test_the_sheet_tells_hunger_before_and_after_it_bites():
    def meaning(days):
        maud = (table := later(table_of(Desperation(), "Maud"), days * DAY)).character(1)
        return table.rules.meaning(maud.sheet, maud.track, table.clock)

    assert meaning(2) == "No ration for 2 days; exhaustion sets in after 3."
    assert "No ration for 4 days: each further day adds exhaustion" in meaning(4)


def test_a_plain_ration_takes_off_a_point_only_if_eaten_by_hand():
    table = stocked(Desperation(), fatigue=2)
    assert play(table, moves.eat(table, 1, "rations")).standing(1) == "1 fatigue"
    assert later(table, DAY).standing(1) == "2 fatigue"


def test_only_the_fed_get_the_fires_bonus():
    fed, unfed = stocked(Vigil(), fatigue=3), table_of(Vigil(), "Brom", fatigue=3, fed=True)
    by_hand = play(fed, moves.eat(fed, 1, "rations"))
    alone = play(unfed, *moves.rest_alone(unfed, 1, Rest("fire")))
    mornings = camped(fed), camped(by_hand), camped(unfed), alone
    assert [each.standing(1) for each in mornings] == ["-1", "-1", "-2", "-2"]


def test_a_jump_too_long_for_the_party_is_refused_at_once():
    with pytest.raises(Refused, match="at most 30 days"):
        time_passes(table_of(Vigil(), *map(str, range(200))), 31 * DAY, ones)


def test_recovery_is_counted_with_tonights_rota_and_from_the_morning():
    table = table_of(Vigil(), "Brom", "Tam", carrying=pack(rations=9))
    assert advice.nights_to_recover([*advice.recovering(table, camp.Plan())]) == 1
    assert (
        advice.nights_to_recover([*advice.recovering(table, camp.Plan(rota=((1,),) * 4))]) is None
    )


class TestLights:
    def lit(self, rules, countdown=False):
        table = table_of(rules, "Brom", "Tam", carrying=pack(rations=9))
        return play(table, PotPut(pot.light(1, "Torch", countdown, table.clock)))

    @every_game
    @pytest.mark.parametrize("countdown", [False, True])
    def test_a_torch_ends_in_a_rest_a_camp_or_a_day_and_is_named(self, rules, countdown):
        table = self.lit(rules, countdown)
        for changes in (
            moves.rest(table, dict.fromkeys((1, 2), Rest("long")), NIGHT, ones),
            camp.night(table, camp.Plan(), ones),
            time_passes(table, DAY, ones),
        ):
            assert "Torch goes out" in told(table, *changes)
            assert play(table, *changes).pot.ingredients == ()

    @pytest.mark.parametrize("step", [1, 3, 6])
    def test_each_throw_is_made_once_and_the_last_one_due_is_left_to_the_gm(self, step):
        table, made = self.lit(Vigil()), 0
        for _ in range(12 // step):
            made += throws_passed(table, step * TURN)
            table = later(table, step * TURN)
        assert (made, throws_passed(table, 2 * HOUR)) == (5, 7)

    def test_setting_the_clock_back_lengthens_no_collapse_and_no_countdown(self):
        table = later(play(self.lit(Vigil(), countdown=True), Fell(1, 2)), -8 * HOUR)
        assert table.character(1).track.out_until - table.clock == 2 * TURN
        assert table.pot.ingredients[0].ends_at - table.clock == 6 * TURN


class TestHoursUnconscious:
    @pytest.fixture
    def out(self):
        return later(play(table_of(Sleepless(), "Korr"), Fell(1)), 3)

    def test_they_count_as_rest_when_cut_short(self, out):
        woken = play(later(out, 5 * HOUR), Spared(1))
        assert woken.standing(1) == "Major"
        assert rested(woken, Rest("nap", minutes=2 * HOUR), 2 * HOUR).standing(1) == "Rested"

    def test_they_count_once_during_a_nap(self, out):
        table = rested(out, Rest("nap", minutes=3 * HOUR), 3 * HOUR)
        assert (table.standing(1), table.character(1).track.napped) == ("Unconscious", 3 * HOUR)
