"""Counting a happening once, when two devices recorded it.

A phone's record is an echo of the earliest record from another device that is of the same thing,
was unknown to the phone, is near it in time, and has not been echoed by this phone already.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wayworn.formats.messages import Event
from wayworn.rules.system import Rules
from wayworn.table.changes.base import Change, Pairable
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import Tired
from wayworn.table.journal import Cut, Happening, subject

# In seconds.
NEAR = 5 * 60
NEAR_FOR_RESTS = 60 * 60
# How far two clocks that agree may still differ.
SLACK = 90


@dataclass(frozen=True)
class Placed:
    """A phone's event, and where in the journal it belongs."""

    event: Event
    at: int
    # Its own time cannot be believed.
    untimed: bool

    def happenings(self) -> Iterator[tuple[int, Pairable]]:
        for index, change in enumerate(self.event.changes):
            if isinstance(change, Pairable) and change.subject is not None:
                yield index, change


def place(events: Iterable[Event], floor: int, now: int) -> Iterator[Placed]:
    """By wall time, in the phone's own order, between its party code and now."""
    previous = 0
    for event in events:
        earliest = max(event.basis + 1, previous)
        believed = earliest - SLACK <= event.time <= now + SLACK
        previous = min(max(event.time, earliest), now)
        yield Placed(event, max(previous, floor), event.untimed or not believed)


@dataclass
class Candidate:
    """Another device's record."""

    key: str
    index: int
    change: Pairable
    happening: Happening
    # How many of its units this phone has yet to echo.
    left: int

    @classmethod
    def of(cls, key: str, index: int, happening: Happening) -> "Candidate":
        assert isinstance(happening.change, Pairable)
        return cls(key, index, happening.change, happening, happening.change.units)


def is_one_roll(mine: Change, theirs: Change) -> bool:
    """Two dice for one cause. The first recorded stands, whatever the other showed."""
    match mine, theirs:
        case Tired() as a, Tired() as b:
            return a.cause == b.cause and bool(a.die and b.die)
    return False


def spent(cut: Cut, mine: Change, theirs: Change) -> int:
    """How many of its partner's units an echo stands for."""
    return theirs.units if is_one_roll(mine, theirs) else cut.units


def _is_near(mine: Change, theirs: Happening, placed: Placed) -> bool:
    if placed.untimed or mine.kind.pairs == "at any time":
        return True
    at_camp = any(isinstance(each, Ate) and each.at_camp for each in (mine, theirs.change))
    slow = at_camp or mine.kind.pairs == "in an hour"
    return abs(placed.event.time - theirs.at) <= (NEAR_FOR_RESTS if slow else NEAR)


def _likeliest(mine: Change, alike: list[Candidate], placed: Placed) -> list[Candidate]:
    """The earliest comes first, except that a roll says more about its partner than a mark does."""
    if not (isinstance(mine, Tired) and mine.die):
        return alike
    if rolls := [each for each in alike if is_one_roll(mine, each.change)]:
        return sorted(rolls, key=lambda each: each.change != mine)
    if placed.untimed or sum(each.left for each in alike) >= mine.points:
        return alike
    # Too few marks, made before the die was rolled, were for something else.
    return [each for each in alike if each.happening.at >= placed.event.time - SLACK]


class Pairing:
    """One phone's records against everyone else's, taken in the phone's own order."""

    def __init__(self, candidates: Iterable[Candidate], rules: Rules) -> None:
        self._rules = rules
        self._by_place = {(each.key, each.index): each for each in candidates}
        self._by_subject: dict[int | None, list[Candidate]] = {}
        for each in self._by_place.values():
            self._by_subject.setdefault(subject(each.change), []).append(each)

    def partner(self, cut: Cut) -> Candidate | None:
        return self._by_place.get((cut.partner, cut.partner_change))

    def unseen(self, mine: Pairable, placed: Placed) -> list[Candidate]:
        theirs = self._by_subject.get(mine.subject, ())
        return [each for each in theirs if each.happening.filed > placed.event.basis]

    def _nearby(self, mine: Pairable, placed: Placed) -> list[Candidate]:
        return [
            each for each in self.unseen(mine, placed) if _is_near(mine, each.happening, placed)
        ]

    def absorbs_until(self, mine: Pairable, placed: Placed) -> int:
        """A value set on the phone is filed no earlier than the changes that it absorbs."""
        nearby = () if placed.untimed else self._nearby(mine, placed)
        others = (each for each in nearby if each.change.kind != mine.kind)
        return max(
            (e.happening.at for e in others if mine.overrules(e.change, self._rules)), default=0
        )

    def recall(self, cut: Cut, mine: Change) -> None:
        """Take account of an echo that was filed earlier."""
        if partner := self.partner(cut):
            partner.left -= spent(cut, mine, partner.change)

    def pair(self, index: int, mine: Pairable, placed: Placed) -> list[Cut]:
        """The parts of a phone's change that do not count."""
        cuts, left, nearby = [], mine.units, self._nearby(mine, placed)
        alike = [each for each in nearby if each.left > 0 and mine.is_same(each.change)]
        for each in _likeliest(mine, alike, placed):
            if left:
                taken = left if is_one_roll(mine, each.change) else min(left, each.left)
                cuts.append(Cut(index, taken, "echo", each.key, each.index))
                self.recall(cuts[-1], mine)
                left -= taken
        if left and any(self._overrules(each, mine, placed) for each in nearby):
            cuts.append(Cut(index, left, "overruled"))
        return cuts

    def _overrules(self, theirs: Candidate, mine: Pairable, placed: Placed) -> bool:
        """Only the GM's switch wins. A set value takes no untimed points, as it would take all."""
        may = (
            not theirs.happening.writer if mine.kind.pairs == "at any time" else not placed.untimed
        )
        return may and theirs.change != mine and theirs.change.overrules(mine, self._rules)
