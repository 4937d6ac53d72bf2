"""The changes that two devices might both record, and the last few for each character."""

from dataclasses import dataclass
from typing import Annotated

from wayworn.rules.options import Span
from wayworn.rules.system import BaseTrack
from wayworn.table.changes import (
    Ate,
    Bought,
    Change,
    Edited,
    Gave,
    PurseChanged,
    Recovered,
    Rested,
    SleepTested,
    Stocked,
    Tired,
    TrackSet,
)
from wayworn.table.state import MOST_CHARACTERS, Refused, Table

REMEMBERED = 4
MOST_RECENT = REMEMBERED * (MOST_CHARACTERS + 1)

# The table's time: the host's wall clock in seconds, kept from running backwards.
Second = Annotated[int, Span(0, 2**38)]
# The latest that a table's time can be set to from outside, which leaves it room to run on.
LAST_SECOND = 2**37
# Drawn at random by each install, restore and takeover.
Writer = Annotated[int, Span(0, 2**32 - 1)]

# These give a track's value away.
TELLING = (Tired, Recovered, TrackSet, SleepTested)
ON_THE_TRACK = (*TELLING, Ate, Rested)


@dataclass(frozen=True)
class Happening:
    change: Change
    at: Second
    # Who recorded it. 0 is the host.
    writer: Writer = 0
    # How many seconds after `at` it was filed.
    late: Second = 0
    # Of a meal: it was recorded together with a rest.
    at_camp: bool = False
    # The character's track just before it.
    before: BaseTrack | None = None

    @property
    def filed(self) -> int:
        return self.at + self.late


Recent = Annotated[tuple[Happening, ...], Span(0, MOST_RECENT)]


@dataclass(frozen=True)
class Moment:
    """All that the fold carries from one entry to the next."""

    table: Table
    recent: Recent = ()

    def check(self) -> None:
        for each in self.recent:
            fits = each.before is None or type(each.before) is type(self.table.rules.fresh(0))
            if subject(each.change) is None or not fits:
                raise Refused("A recent happening does not belong to this table.")


def subject(change: Change) -> int | None:
    """Whose happening it is. None if it is not one."""
    if isinstance(change, ON_THE_TRACK):
        return change.who
    match change:
        case Bought() | PurseChanged() | Edited(value=bool()):
            return change.who
        case Gave():
            return change.taker or change.giver
        case Stocked():
            return change.owner
    return None


def is_at_camp(change: Change, among: tuple[Change, ...]) -> bool:
    return isinstance(change, Ate) and isinstance(among[-1], Rested)


def remember(recent: Recent, happening: Happening) -> Recent:
    who = subject(happening.change)
    theirs = [place for place, each in enumerate(recent) if subject(each.change) == who]
    if len(theirs) >= REMEMBERED:
        recent = recent[: theirs[0]] + recent[theirs[0] + 1 :]
    return (*recent[1 - MOST_RECENT :], happening)
