"""Counting a happening once, when two devices recorded it.

A phone's record is an echo of the earliest record from another device that is of the same thing,
was unknown to the phone, is near it in time, and has not been echoed by this phone already.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from wayworn.rules.clock import HOUR
from wayworn.rules.rest import Rest
from wayworn.table.changes import (
    Ate,
    Bought,
    Change,
    Edited,
    Gave,
    Recovered,
    Rested,
    SleepTested,
    Stocked,
    Tired,
    TrackSet,
)
from wayworn.table.entry import Cut, units
from wayworn.table.happenings import Happening, subject

# In seconds.
NEAR = 5 * 60
NEAR_FOR_RESTS = 60 * 60
# How far two clocks that agree may still differ.
SLACK = 90


@dataclass(frozen=True)
class Stamp:
    """When a phone's event happened, as far as can be told."""

    time: int
    # It had seen all that was filed up to this.
    basis: int
    untimed: bool


@dataclass
class Candidate:
    """Another device's record."""

    key: str
    index: int
    happening: Happening
    # How many of its units this phone has yet to echo.
    left: int

    @classmethod
    def of(cls, key: str, index: int, happening: Happening) -> "Candidate":
        return cls(key, index, happening, units(happening.change))


def is_full(rest: Rest) -> bool:
    return rest.is_night or rest.asleep >= 6 * HOUR


def is_same(mine: Happening, theirs: Happening) -> bool:
    match mine.change, theirs.change:
        case Tired() as a, Tired() as b:
            return a.cause == b.cause or "hand" in (a.cause, b.cause)
        case Recovered(), Recovered():
            return True
        case Ate() as a, Ate() as b:
            # Each device picks the night's ration by itself, and they need not agree.
            rations = mine.at_camp and theirs.at_camp and not (a.restores or b.restores)
            return a.food == b.food or rations
        case Rested() as a, Rested() as b:
            return is_full(a.rest) == is_full(b.rest)
        case SleepTested() as a, SleepTested() as b:
            return (a.rests, a.number) == (b.rests, b.number)
        case Gave() as a, Gave() as b:
            return (a.giver, a.taker, a.food) == (b.giver, b.taker, b.food)
        case Bought() as a, Bought() as b:
            return (a.food, a.shared) == (b.food, b.shared)
        case Stocked() as a, Stocked() as b:
            return a.food == b.food and (a.count > 0) == (b.count > 0)
    return mine.change == theirs.change


def overrules(theirs: Happening, mine: Change) -> bool:
    """The GM's switches win, and a value set by hand absorbs changes to it."""
    match theirs.change, mine:
        case Edited() as a, Edited() as b:
            return a.field == b.field and not theirs.writer
        case TrackSet() as a, TrackSet() as b:
            return a.field == b.field
    return absorbs(theirs.change, mine)


def absorbs(setting: Change, change: Change) -> bool:
    sets_points = isinstance(setting, TrackSet) and setting.field in ("fatigue", "exhaustion")
    return sets_points and isinstance(change, Tired | Recovered)


def is_one_roll(mine: Change, theirs: Change) -> bool:
    """Two dice for one cause. The first recorded stands, whatever the other showed."""
    match mine, theirs:
        case Tired() as a, Tired() as b:
            return a.cause == b.cause and bool(a.die and b.die)
    return False


def spent(cut: Cut, mine: Change, theirs: Change) -> int:
    """How many of its partner's units an echo stands for."""
    return units(theirs) if is_one_roll(mine, theirs) else cut.units


def is_near(mine: Happening, theirs: Happening, stamp: Stamp) -> bool:
    if stamp.untimed or isinstance(mine.change, SleepTested | Edited):
        return True
    slow = isinstance(mine.change, Rested) or mine.at_camp or theirs.at_camp
    return abs(stamp.time - theirs.at) <= (NEAR_FOR_RESTS if slow else NEAR)


def _likeliest(mine: Change, alike: list[Candidate], stamp: Stamp) -> list[Candidate]:
    """The earliest comes first, except that a roll says more about its partner than a mark does."""
    if not (isinstance(mine, Tired) and mine.die):
        return alike
    if rolls := [each for each in alike if is_one_roll(mine, each.happening.change)]:
        return sorted(rolls, key=lambda each: each.happening.change != mine)
    if stamp.untimed or sum(each.left for each in alike) >= mine.points:
        return alike
    # Too few marks, made before the die was rolled, were for something else.
    return [each for each in alike if each.happening.at >= stamp.time - SLACK]


class Pairing:
    """One phone's records against everyone else's, taken in the phone's own order."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._by_place = {(each.key, each.index): each for each in candidates}
        self._by_subject: dict[int | None, list[Candidate]] = {}
        for each in self._by_place.values():
            self._by_subject.setdefault(subject(each.happening.change), []).append(each)

    def partner(self, cut: Cut) -> Candidate | None:
        return self._by_place.get((cut.partner, cut.partner_change))

    def unseen(self, who: int | None, basis: int) -> list[Candidate]:
        return [each for each in self._by_subject.get(who, ()) if each.happening.filed > basis]

    def nearby(self, mine: Happening, stamp: Stamp) -> list[Candidate]:
        unseen = self.unseen(subject(mine.change), stamp.basis)
        return [each for each in unseen if is_near(mine, each.happening, stamp)]

    def absorbs_until(self, mine: Happening, stamp: Stamp) -> int:
        """A value set on the phone is filed no earlier than the changes that it absorbs."""
        nearby = () if stamp.untimed else (each.happening for each in self.nearby(mine, stamp))
        return max((each.at for each in nearby if absorbs(mine.change, each.change)), default=0)

    def recall(self, cut: Cut, mine: Change) -> None:
        """Take account of an echo that was filed earlier."""
        if partner := self.partner(cut):
            partner.left -= spent(cut, mine, partner.happening.change)

    def pair(self, index: int, mine: Happening, stamp: Stamp) -> list[Cut]:
        """The parts of a phone's change that do not count."""
        cuts, left = [], units(mine.change)
        nearby = self.nearby(mine, stamp)
        alike = [each for each in nearby if each.left > 0 and is_same(mine, each.happening)]
        for each in _likeliest(mine.change, alike, stamp):
            if left:
                whole = is_one_roll(mine.change, each.happening.change)
                taken = left if whole else min(left, each.left)
                cuts.append(Cut(index, taken, "echo", each.key, each.index))
                self.recall(cuts[-1], mine.change)
                left -= taken
        if left and any(self._overrules(each.happening, mine, stamp) for each in nearby):
            cuts.append(Cut(index, left, "overruled"))
        return cuts

    @staticmethod
    def _overrules(theirs: Happening, mine: Happening, stamp: Stamp) -> bool:
        # A set value would swallow any number of untimed points, so it takes none.
        timed = not stamp.untimed or isinstance(mine.change, Edited)
        return timed and theirs.change != mine.change and overrules(theirs, mine.change)
