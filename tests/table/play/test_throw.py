from dataclasses import replace

import pytest

from tests.table.playing import dice, fatigue, play, table_of, told
from wayworn.errors import WaywornError
from wayworn.games.desperation.rules import Desperation
from wayworn.games.sleepless.rules import Sleepless
from wayworn.games.vigil.rules import Vigil
from wayworn.rules import pot
from wayworn.rules.readings import Reading
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.dungeon import ClockMoved, Met, PotPut
from wayworn.table.changes.party import Edited, Noted
from wayworn.table.changes.track import Fell
from wayworn.table.play import throw

PARTY = (
    Sheet("Brom", overburdened=True, heavy_armour=True),
    Sheet("Ysolde", heavy_armour=True),
    Sheet("Tam", sentry=True),
    Sheet("Pell", sentry=True),
)
WADING = play(table_of(Vigil(), *PARTY), PotPut(pot.hardship(1, "Wading")))
FACES = (1, 1, 3, 5, 6, 1, 4, 2)


def sides(table):
    return [die.sides for die in throw.dice_for(table, False)]


def thrown(table, *faces, extra=False):
    return play(table, *throw.propose(table, extra, dice(), faces).changes())


@pytest.mark.parametrize(("lot", "after"), [(1, [1, 1, 1, 0]), (2, [1, 1, 0, 1])])
def test_the_wading_party_throws_5d6_and_2d4_and_three_take_a_point(lot, after):
    assert sides(WADING) == [6, 6, 6, 6, 6, 4, 4, 6]
    proposal = throw.propose(WADING, False, dice(lot), FACES)
    assert fatigue(play(WADING, *proposal.changes())) == after


def test_rolled_and_entered_faces_take_the_same_path():
    assert throw.propose(WADING, False, dice(*FACES, 2)) == throw.propose(
        WADING, False, dice(2), FACES
    )


@pytest.mark.parametrize(
    ("faces", "message"),
    [
        (FACES[1:], "7 faces for 8 dice"),
        ((1, 1, 1, 1, 1, 5, 1, 1), "A d4 has no face 5"),
        ((0,) * 8, "no face 0"),
    ],
)
def test_faces_that_the_dice_cannot_show_are_refused(faces, message):
    with pytest.raises(WaywornError, match=message):
        throw.propose(WADING, False, dice(), faces)


def test_the_gm_may_move_a_point_and_gets_a_line_to_read_aloud():
    moved = throw.propose(WADING, False, dice(1), FACES).moved(1, to=1)
    assert told(WADING, *moved.changes()) == "Fatigue: Brom to -2; Tam to -1"


@pytest.mark.parametrize(
    "change", [Edited(1, "away", True), Edited(1, "retired", True), Fell(1, 3)]
)
def test_the_absent_and_the_unconscious_add_no_dice_and_take_no_points(change):
    table = play(WADING, change)
    assert sides(table) == [6, 6, 6, 4, 4, 6]
    assert fatigue(thrown(table, 1, 2, 2, 2, 2, 2)) == [0, 1, 0, 0]


@pytest.mark.parametrize(
    ("rules", "count"), [(Desperation(), 1), (Desperation(fatigue_dice=True), 7), (Sleepless(), 1)]
)
def test_outside_vigil_the_pot_holds_fatigue_dice_only_if_turned_on(rules, count):
    assert len(sides(table_of(rules, *PARTY))) == count


@pytest.mark.parametrize(("rules", "turns"), [(Vigil(), 2), (Vigil(throw_every=3), 3)])
def test_a_throw_is_due_every_two_turns_and_an_extra_one_does_not_delay_it(rules, turns):
    table = table_of(rules, "Brom")
    for _ in range(turns):
        assert throw.is_extra(table)
        table = play(thrown(table, 2, 2, extra=True), ClockMoved())
    assert (throw.is_extra(table), table.clock) == (False, 480 + 10 * turns)
    assert thrown(table, 2, 2).turns_to_throw == turns


@pytest.mark.parametrize(("rules", "faces"), [(Vigil(), [1]), (Vigil(encounter_on=2), [1, 2])])
def test_an_encounter_comes_on_a_one_and_is_the_gms_secret(rules, faces):
    throws = {n: throw.propose(table_of(rules), False, dice(n)) for n in range(1, 7)}
    assert [face for face, each in throws.items() if each.readings] == faces
    assert throws[1].upshots() == [Met(Reading("An encounter"))]


@pytest.mark.parametrize(("source", "steps", "holds"), [("Torch", 4, 5), ("Lantern", 1, 2)])
def test_a_light_goes_from_lit_to_guttering_to_out(source, steps, holds):
    table, seen = play(table_of(Vigil()), PotPut(pot.light(1, source, False, 480))), []
    for face in (holds, steps, holds, steps):
        table = thrown(table, 6, face)
        seen.append([item.guttering for item in table.pot.ingredients])
    assert seen == [[False], [True], [True], []]


def test_a_spell_ends_on_a_one():
    table = play(table_of(Vigil()), PotPut(pot.spell(1, "Fly", 8)))
    assert [len(thrown(table, 6, face).pot.ingredients) for face in (1, 2, 8)] == [0, 1, 1]


def test_a_countdown_throws_no_die_and_ends_by_the_clock():
    torch = pot.light(1, "Torch", True, 480)
    fly = pot.counting_down(pot.spell(2, "Fly"), 5, 480)
    table = play(table_of(Vigil()), PotPut(torch), PotPut(fly), ClockMoved(40))
    assert sides(table) == [6]
    assert told(table, ClockMoved(), ClockMoved()) == (
        "A turn passes. Torch goes out. The party is in darkness. A turn passes. Fly ends"
    )


def test_the_gms_own_die_speaks_on_its_faces_and_stays_in_the_pot():
    omen = pot.Ingredient(1, "own", "Omen", sides=12, triggers=(11, 12), message="A bell tolls")
    table = play(table_of(Vigil()), PotPut(replace(omen, colour="blue")))
    upshots = [throw.propose(table, True, dice(6, face)).upshots() for face in (1, 11)]
    assert upshots == [[], [Noted("A bell tolls", secret=True)]]
    assert len(thrown(table, 6, 12).pot.ingredients) == 1


@pytest.mark.parametrize(("spread", "after"), [(False, [3, 0]), (True, [2, 1])])
def test_a_table_may_spread_points_across_throws(spread, after):
    table = table_of(Vigil(spread=spread), Sheet("Brom", heavy_armour=True), "Tam")
    for _ in range(3):
        table = thrown(table, 1, 2, 2)
    assert fatigue(table) == after
