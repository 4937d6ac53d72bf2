"""A spell of rest and a day's march, in terms that every game shares."""

from dataclasses import dataclass
from typing import Annotated, Literal

from wayworn.rules.clock import DAY, HOUR
from wayworn.rules.fields import Span, Wire
from wayworn.rules.food import Day

SHIFTS = 4
SHIFT = 2 * HOUR
NIGHT = SHIFTS * SHIFT
# A camp that is broken sooner restores nothing.
SHORTEST_NIGHT = 6 * HOUR
# A day's travel, without its halts.
USUAL_MARCH = 8 * HOUR

Shelter = Literal["rough", "fire", "bed"]
SHELTERS: tuple[Shelter, ...] = ("rough", "fire", "bed")
# "long" is a full rest taken outside the camp flow: a long rest, or "I woke".
RestKind = Literal[Shelter, "long", "short", "nap"]


@dataclass(frozen=True)
class Rest:
    kind: Annotated[RestKind, Wire(1)]
    # Of a night: how many of its watches this character stood.
    shifts: Annotated[int, Span(0, SHIFTS), Wire(2, 0)] = 0
    # Of a nap, or of a night that was not eight hours long: how long they slept.
    minutes: Annotated[int, Span(0, DAY), Wire(3, 0)] = 0
    # Only in journals from format 1: the day's food came from a host or an inn.
    fed: Annotated[bool, Wire(4, False)] = False
    cut_short: Annotated[bool, Wire(5, False)] = False

    @property
    def is_night(self) -> bool:
        return self.kind in SHELTERS

    @property
    def takes_a_ration(self) -> bool:
        return self.is_night or self.kind == "long"

    @property
    def asleep(self) -> int:
        if self.minutes or self.kind in ("short", "nap"):
            return self.minutes
        return NIGHT - SHIFT * self.shifts


@dataclass(frozen=True)
class March:
    """All that the party has marched on one day."""

    day: Annotated[Day, Wire(1, -1)] = -1
    minutes: Annotated[int, Span(0, 2 * DAY), Wire(2, 0)] = 0
    forced: Annotated[bool, Wire(3, False)] = False
