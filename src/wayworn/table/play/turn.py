"""Next turn, which never passes a throw that is due."""

from dataclasses import dataclass

from wayworn.rules.clock import TURN
from wayworn.rules.dice import Roll
from wayworn.table.changes.base import Change
from wayworn.table.fold import attempt
from wayworn.table.play import passing, throw
from wayworn.table.play.throw import Throw
from wayworn.table.state import Table


@dataclass(frozen=True)
class Turn:
    changes: list[Change]
    # The last throw that was made. Unless it was quiet, it waits for the GM's word.
    thrown: Throw | None


def throwing(thrown: Throw) -> Turn:
    """A throw in which nothing comes up needs no word."""
    return Turn(thrown.changes() * thrown.is_quiet, thrown)


def next_turn(table: Table, roll: Roll, due: Throw | None = None) -> Turn:
    """`due` is a throw that was due already, as real dice fell."""
    if not (due or throw.is_extra(table)):
        due = throw.propose(table, False, roll)
    if due and not due.is_quiet:
        return Turn([], due)
    changes = due.changes() if due else []
    changes += passing.time_passes(attempt(table, changes), TURN, roll)
    table = attempt(table, changes)
    if throw.is_extra(table) or not table.rules.throws_itself:
        return Turn(changes, due)
    then = throwing(throw.propose(table, False, roll))
    return Turn(changes + then.changes, then.thrown)
