import pytest

from tests.support.kinds import did
from tests.table.playing import fatigue, pack, play, table_of, told
from wayworn.games import desperation
from wayworn.games.desperation.rules import Desperation, Task
from wayworn.games.sleepless.rules import Sleepless
from wayworn.games.vigil import rules as vigil
from wayworn.games.vigil.rules import Vigil
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table.fold import steps
from wayworn.table.state import PARTY, Character

TABLE = table_of(
    Vigil(), "Brom", Sheet("Tam", away=True), carrying=pack(pie=2), purse=125, fatigue=1
)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (did.Tired(1), "Brom drops to -2"),
        (did.Tired(1, 1, "march"), "Brom drops to -2 for the forced march"),
        (did.Recovered(1), "Brom recovers to 0"),
        (did.TrackSet(1, "fatigue", 5), "Brom is set by hand, now -3"),
        (did.Ate(1, "pie", 1), "Brom eats Pie, now 0"),
        (did.Rested(1, Rest("rough", 4)), "Brom keeps watch all night, now -2"),
        (did.Fell(1, 3), "Brom collapses for 3 turns"),
        (did.Edited(1, "sentry", True), "Brom stands sentry"),
        (did.Bought(1, "rations", 2, 100), "Brom buys 2 × Rations at 1 gp"),
        (did.Gave(1, PARTY, "pie"), "Brom gives 1 × Pie to the party pack"),
        (did.PurseChanged(1, -25), "Brom spends 2 sp 5 cp"),
        (did.FoodRemoved("hamper"), "Hamper is taken out of the pantry"),
        (did.RuleChanged("throw_every", 3), "House rule. Turns between throws: 3"),
        (did.ClockMoved(-60), "The clock goes back to Day 1, 07:00"),
    ],
)
def test_a_change_reads_as_a_sentence(change, line):
    assert told(TABLE, change) == line
    assert play(TABLE, change) != TABLE


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (did.Tired(9), "That character is not at this table."),
        (did.Ate(1, "rations"), "Brom has no Rations left."),
        (did.Ate(1, "pie", shared=True), "The party pack has no Pie left."),
        (did.Ate(2, "pie"), "Tam is away, and eats nothing."),
        (did.Gave(1, 2, "pie", 3), "Brom has only 2 Pie left."),
        (did.Gave(1, 9, "pie"), "That character is not at this table."),
        (did.Bought(1, "rations", 3, 150), "Brom has 1 gp 2 sp 5 cp, and needs 1 gp 5 sp."),
        (did.Bought(1, "pie", 9998, 1), "A pack holds at most 9,999 of one food."),
        (did.Stocked(1, "cake", 1), "This table has no food called cake."),
        (did.FoodRemoved("pie"), "Pie is still carried by: Brom and Tam."),
        (did.Edited(1, "extra_boxes", 3), "Extra boxes must be from 0 to 2."),
        (did.Edited(1, "name", " "), "Name cannot be blank."),
        (did.Edited(1, "sentry", 1), "Sentry cannot be 1."),
        (did.TrackSet(1, "out_until", 0), "There is no setting called out_until."),
        (did.RuleChanged("hunger", True), "There is no setting called hunger."),
        (did.Fell(1, 7), "A d6 has no face 7."),
        (did.ClockMoved(-481), "The clock cannot go there: it starts at midnight on day 1."),
        (did.PotTaken(1), "That is no longer in the pot."),
        (did.SleepTested(1, 0, 1, 30, 50), "That belongs to another rule system."),
        (did.Joined(TABLE.character(1)), "Brom is already at this table."),
        (
            did.Joined(Character(3, Sheet("Maud"), desperation.Track())),
            "Maud does not play by the Vigil rules.",
        ),
    ],
)
def test_a_change_that_does_not_apply_changes_nothing_and_says_why(change, why):
    [step] = steps(TABLE, [change])
    assert (step.after, step.refusal) == (TABLE, why)


def test_the_last_of_the_party_pack_goes_to_the_first_to_take_it():
    take = [did.Gave(PARTY, who, "hamper") for who in (1, 2)]
    assert told(TABLE, did.Stocked(PARTY, "hamper", 1), *take).endswith(
        "Brom takes 1 × Hamper from the party pack. Not counted: The party pack has no Hamper left"
    )


def test_losing_an_extra_box_keeps_the_track_in_range():
    table = table_of(Vigil(), vigil.Sheet("Odo", extra_boxes=2), fatigue=5)
    assert fatigue(play(table, did.Edited(1, "extra_boxes", 0))) == [3]


def test_a_house_rule_affects_play_from_then_on():
    table, rest = table_of(Desperation(), "Maud"), did.Rested(1, Rest("short"))
    table = play(table, did.Tired(1, 5), rest, did.RuleChanged("short_rest", "a fixed amount"))
    assert fatigue(table) == [0]
    assert fatigue(play(table, did.Tired(1, 5), rest)) == [2]


@pytest.mark.parametrize(
    "change", [did.Tired(1), did.Recovered(1), did.Ate(1, "pie"), did.Rested(1, Rest("long"))]
)
def test_the_dead_do_nothing_until_brought_back(change):
    dead = play(table_of(Desperation(), "Maud", carrying=pack(pie=1)), did.Fell(1))
    assert told(dead, change).startswith("Not counted: Maud is dead")
    assert "Not counted" not in told(dead, did.Spared(1), change)


def test_lines_under_secret_tracking_give_no_number_away():
    table = table_of(Desperation(secret=True), "Maud", carrying=pack(pie=1), fatigue=4)
    lines = told(table, did.TaskTried(1, Task("the door", 20, 1)), did.Ate(1, "pie", 3))
    assert lines == "Maud tries the door: attempt 1. Maud eats Pie"


def test_a_sleep_test_counts_whatever_counters_it_carries():
    test = did.SleepTested(1, rests=0, number=1, target=22, roll=17, advantage=-1)
    assert told(table_of(Sleepless(), "Korr"), test, test) == (
        "Korr fails sleep test 1 (71 against 22, -5 SL), now Minor. "
        "Korr fails sleep test 1 (71 against 22, -5 SL), now Major"
    )
