"""The three kinds of time: the game's, the table's and a device's."""

from typing import Annotated, Any, get_args

from wayworn.rules.fields import Sort, Span, bare, mark_on

TURN = 10
HOUR = 60
DAY = 24 * HOUR
END_OF_TIME = 1_000_000_000

_ALL_TIME = Span(-END_OF_TIME, 2 * END_OF_TIME)
# Game time, from the first midnight.
Minute = Annotated[int, _ALL_TIME]
Seconds = Annotated[int, Span(0, 2**38)]
# The table's time, which orders its journal: the host's wall clock, kept from running backwards.
Second = Annotated[Seconds, Sort("rising")]
# The latest that it can be set to from outside, which leaves it room to run on.
LAST_SECOND = 2**37
# One device's wall clock, for people to read.
Millisecond = Annotated[int, Span(0, 2**48)]


def is_time(kind: Any) -> bool:
    """Whether a field of this type holds a game time."""
    return any(mark_on(each, Span) == _ALL_TIME for each in (kind, *get_args(bare(kind))))


def until_hour(hour: int, now: int) -> int:
    """The minutes to the next time that the clock strikes it."""
    return (hour * HOUR - now - 1) % DAY + 1


def turns_until(then: int, now: int) -> int:
    return max(0, -((now - then) // TURN))
