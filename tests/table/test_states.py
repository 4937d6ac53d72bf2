"""A state forbids what it should, and a changed rule does not reach back."""

import pytest

from tests.support.dice import ones
from tests.table.playing import pack, play, table_of, told
from wayworn.games.desperation import Desperation
from wayworn.games.sleepless import Sleepless
from wayworn.games.sleepless.changes import SleepTested
from wayworn.games.vigil import Vigil
from wayworn.rules.clock import HOUR
from wayworn.rules.rest import NIGHT, Rest
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.house import RuleChanged
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import Ate, Bought
from wayworn.table.changes.track import Fell, Recovered, Rested, Tired
from wayworn.table.play import camp, moves
from wayworn.table.state import Refused

BRINKS = [(Vigil(), 4), (Desperation(), 13), (Sleepless(), 3)]


def track(table):
    return table.character(1).track


@pytest.mark.parametrize(("rules", "points"), BRINKS)
class TestAtTheEndOfATrack:
    @pytest.fixture
    def pushed(self, rules, points):
        table = table_of(rules, "Brom", carrying=pack(pie=2, rations=2), purse=500)
        return play(table, Tired(1, points))

    @pytest.mark.parametrize(
        "act",
        [
            Ate(1, "pie", 1),
            Edited(1, "sentry", True),
            Bought(1, "pie", 1, 9),
            Rested(1, Rest("bed")),
        ],
    )
    def test_someone_who_is_down_does_nothing(self, pushed, act):
        with pytest.raises(Refused, match=r"Brom is (out cold|dead|unconscious), and cannot"):
            play(pushed, Fell(1, 2), act)

    def test_a_minus_withdraws_the_fall_and_takes_off_that_one_point(self, pushed, rules, points):
        assert track(play(pushed, Recovered(1))) == track(
            play(table_of(rules, "Brom"), Tired(1, points - 1))
        )

    def test_no_rest_withdraws_it(self, pushed, rules):
        for changes in (
            moves.rest(pushed, {1: Rest("long")}, NIGHT, ones),
            camp.night(pushed, camp.Plan("bed"), ones),
        ):
            assert rules.at_brink(track(play(pushed, *changes)))
            assert f"Brom's {rules.fall_word} is still to be decided" in told(pushed, *changes)


def test_four_plus_and_three_minus_leave_one_point_and_no_collapse():
    table = play(table_of(Vigil(), "Brom"), *[Tired(1)] * 4, *[Recovered(1)] * 3)
    assert (table.standing(1), track(table).overdrawn) == ("-1", False)


def test_the_retired_take_no_fatigue():
    with pytest.raises(Refused, match="Brom is retired"):
        play(table_of(Vigil(), "Brom"), Edited(1, "retired", True), Tired(1))


class TestAChangedRule:
    def due(self, table):
        return table.rules.tests_due(table.character(1).sheet, track(table), table.clock)

    @pytest.mark.parametrize(("was", "now"), [(24, 18), (18, 24)])
    @pytest.mark.parametrize("hours", [0, 17, 18, 20, 24, 31])
    def test_the_hours_to_the_first_test_change_no_test_that_is_due(self, was, now, hours):
        table = play(table_of(Sleepless(first_test_hours=was), "Korr"), ClockMoved(hours * HOUR))
        changed = play(table, RuleChanged("first_test_hours", now))
        assert self.due(changed) == self.due(table)
        rested = play(changed, Rested(1, Rest("long")))
        assert rested.rules.next_test_at(track(rested)) - rested.clock == now * HOUR

    def test_rising_dice_count_no_earlier_act(self):
        table = play(table_of(Desperation(), "Maud"), *[Tired(1, 1, "desperation", 8)] * 2)
        change = RuleChanged("rising_dice", True)
        assert (after := play(table, change)).rules.desperation_die(track(after)) == 8
        assert told(table, change).endswith("Earlier desperate acts do not count for Maud")

    def test_a_lower_killing_level_kills_nobody_and_names_whom_it_affects(self):
        table, change = (
            table_of(Desperation(), "Maud", fatigue=6, exhaustion=5),
            RuleChanged("death_at", 3),
        )
        assert told(table, change).endswith("It takes another point of exhaustion to kill Maud")
        table = play(table, change)
        rested = play(table, Rested(1, Rest("long")))
        at_brink = [
            table.rules.at_brink(track(each))
            for each in (table, play(table, Tired(1)), rested, play(rested, Tired(1)))
        ]
        assert (at_brink, track(table).exhaustion) == ([False, True, False, True], 5)

    def test_a_long_rest_clears_no_fatigue_if_that_is_off(self):
        table = table_of(Desperation(long_rest_clears=False), "Maud", fatigue=4)
        assert track(play(table, Rested(1, Rest("long")))).fatigue == 4

    def test_naps_and_food_that_are_switched_off_no_longer_count(self):
        table = table_of(Sleepless(), "Korr", napped=60, braced=True)
        table = play(table, RuleChanged("naps_add_up", False), RuleChanged("food_eases", False))
        assert (track(table).napped, track(table).braced) == (0, False)


def test_an_extra_sleep_test_does_not_postpone_the_real_one():
    table = table_of(Sleepless(), "Korr")
    after = play(table, SleepTested(1, 0, 1, 30, 90, extra=True))
    assert after.standing(1) == "Minor"
    assert after.rules.next_test_at(track(after)) == table.rules.next_test_at(track(table))


def test_fewer_turns_between_throws_make_one_due_and_not_late():
    table = play(table_of(Vigil(throw_every=6), "Brom"), ClockMoved(50))
    assert play(table, RuleChanged("throw_every", 1)).turns_to_throw == 0


def test_the_clock_set_back_and_forth_brings_no_sleep_test():
    table = play(table_of(Sleepless(), "Korr"), ClockMoved(48 * HOUR), Rested(1, Rest("long")))
    assert track(play(table, ClockMoved(-48 * HOUR), ClockMoved(48 * HOUR))) == track(table)
