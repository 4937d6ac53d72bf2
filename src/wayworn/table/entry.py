"""An event as a journal files it.

What happened is never rewritten. Only `void` and `cuts`, which say how much of it counts, are.
"""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from wayworn.rules.options import Span
from wayworn.table.changes import Ate, Bought, Change, Gave, Recovered, Stocked, Tired
from wayworn.table.happenings import Moment, Second, Writer
from wayworn.table.state import Refused

MOST_CHANGES = 30_000

Serial = Annotated[int, Span(0, 999_999_999)]
Millisecond = Annotated[int, Span(0, 2**48)]
Key = Annotated[str, Span(0, 22)]
Changes = Annotated[tuple[Change, ...], Span(0, MOST_CHANGES)]


def key_at(at: int, number: int = 0) -> str:
    """Keys sort in the journal's order."""
    return f"{max(at, 0):012}.{number:09}"


@dataclass(frozen=True)
class Cut:
    """A part of one change that does not count."""

    change: Serial
    # Points, or portions of food. None of them, for a meal that is eaten but restores nothing.
    units: Serial
    why: Literal["echo", "overruled", "undone"]
    # Of an echo: the record that counts in its place.
    partner: Key = ""
    partner_change: Serial = 0


@dataclass(frozen=True)
class Entry:
    # Its place in the journal: by the table's time, and then in the order of filing.
    at: Second
    number: Serial
    # By the wall clock, for people to read.
    time: Millisecond
    writer: Writer
    seq: Serial
    changes: Changes = ()
    # Said in place of changes: an undo, a scan or a beginning.
    note: Annotated[str, Span(0, 300)] = ""
    # The table starts afresh from here.
    start: Moment | None = None
    from_guest: bool = False
    # How many seconds after `at` it was filed.
    late: Second = 0
    void: bool = False
    cuts: Annotated[tuple[Cut, ...], Span(0, MOST_CHANGES)] = ()

    def check(self) -> None:
        if any(cut.change >= len(self.changes) for cut in self.cuts):
            raise Refused("It cuts a change that it does not hold.")

    @property
    def key(self) -> str:
        return key_at(self.at, self.number)

    def counted(self) -> dict[int, Change]:
        """What is left of each change, by its index."""
        left: dict[int, Change] = {} if self.void else dict(enumerate(self.changes))
        for cut in self.cuts:
            if cut.change in left:
                if rest := lessened(left[cut.change], cut.units):
                    left[cut.change] = rest
                else:
                    del left[cut.change]
        return left


def units(change: Change) -> int:
    """How many parts of it can be paired or cut, one by one."""
    if isinstance(change, Tired | Recovered):
        return change.points
    return abs(change.count) if isinstance(change, Bought | Gave | Stocked) else 1


def lessened(change: Change, by: int) -> Change | None:
    if not by:
        return replace(change, restores=0) if isinstance(change, Ate) else change
    left = units(change) - by
    match change:
        case Tired() if left > 0:
            # The act itself is counted with the other part, so these are bare points.
            return Tired(change.who, left)
        case Recovered() if left > 0:
            return replace(change, points=left)
        case Gave() if left > 0:
            return replace(change, count=left)
        case Stocked() if left > 0:
            return replace(change, count=left if change.count > 0 else -left)
        case Bought() if left > 0:
            return replace(change, count=left, cost=change.cost * left // change.count)
    return None
