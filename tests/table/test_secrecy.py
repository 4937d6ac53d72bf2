from tests.table.playing import play, table_of
from wayworn.games.vigil import Vigil
from wayworn.rules import pot
from wayworn.table.changes.dungeon import ClockMoved, PotPut
from wayworn.table.fold import sentence, steps
from wayworn.table.secrecy import sentence_for_players


def test_the_players_sentence_does_not_name_a_spell_that_ends_in_a_jump():
    curse = pot.counting_down(pot.spell(1, "The ghoul's curse"), 3, 480)
    jump = list(steps(play(table_of(Vigil(), "Brom"), PotPut(curse)), [ClockMoved(180)]))
    assert sentence(jump) == "3 hours later. The ghoul's curse ends"
    assert sentence_for_players(jump) == "3 hours later"
