"""When a phone's events happened, and which of its records another device has made too.

A sure pair counts once. A pair that is in doubt waits for the GM. Everything else counts.
"""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter

from wayworn.formats.messages import Event
from wayworn.table.changes.base import Change, Likeness, Pairable
from wayworn.table.changes.supplies import Ate, Portions
from wayworn.table.changes.track import Rested, TrackSet
from wayworn.table.journal import Cut, Happening

# In seconds: how far two clocks that agree may differ, and how long a live code stays on screen.
SLACK = 90
ON_SCREEN = 3 * 60
# A file that seems older than this more likely shows a wrong clock.
OLDEST_FILE = 60 * 24 * 60 * 60
NEAR = 10 * 60
NEAR_FOR_RESTS = 60 * 60
EVER = 2**40
ALIKE: tuple[Likeness, ...] = ("same", "rival", "points")

_at = attrgetter("at")


@dataclass(frozen=True)
class Clocks:
    """What a code shows of two wall clocks, as it passes from one device to the other."""

    # The host's skew, and how far its clock is ahead of the phone's, plus the code's age.
    skew: int
    gap: int
    by_camera: bool

    def error(self, event: Event) -> int | None:
        """How far the phone's clock was behind the host's. None if that cannot be told.

        It lies between the event's lead and the gap, since no code is read before it is made.
        """
        if event.untimed or abs(event.skew - self.skew) > SLACK:
            return None
        if abs(self.gap - event.lead) <= ON_SCREEN and min(abs(self.gap), abs(event.lead)) > SLACK:
            return (self.gap + event.lead) // 2
        oldest = ON_SCREEN if self.by_camera else OLDEST_FILE
        return 0 if event.lead <= SLACK and -SLACK <= self.gap <= oldest else None


@dataclass(frozen=True)
class Placed:
    """A phone's event, and where in the journal it belongs."""

    event: Event
    at: int
    # By the table's time. None if its clock cannot be believed.
    time: int | None


def place(events: Sequence[Event], clocks: Clocks, floor: int, now: int) -> Iterator[Placed]:
    """By its time, in the phone's own order, between its party code and now."""
    previous = 0
    for event, later in zip(events, (*events[1:], None), strict=False):
        error, earliest = clocks.error(event), max(event.basis + 1, previous)
        time = event.time + event.skew + (event.lead if error is None else error)
        in_order = not later or later.time >= event.time - SLACK
        believed = error is not None and in_order and earliest - SLACK <= time <= now + SLACK
        previous = min(max(time, earliest), now)
        yield Placed(event, max(previous, floor), time if believed else None)


@dataclass(eq=False)
class Candidate:
    """Another device's record."""

    key: str
    index: int
    change: Pairable
    happening: Happening
    at: int
    # The share of it that this phone has yet to match.
    left: float = 1
    # When its character next had a full rest.
    slept_at: int = EVER
    # The phone had seen it, but marked the same thing just afterwards.
    in_play: bool = False
    # The one record that has matched the whole of it.
    twin: "Claim | None" = None

    @classmethod
    def of(cls, key: str, index: int, happening: Happening) -> "Candidate":
        assert isinstance(happening.change, Pairable)
        return cls(key, index, happening.change, happening, happening.at)

    def likeness(self, mine: Pairable) -> Likeness:
        return mine.likeness(self.change, not self.happening.writer)

    def spent(self, cut: Cut, mine: Change) -> int:
        """How many of its units, or of its points, a cut stands for."""
        whole = isinstance(mine, Pairable) and self.is_whole(mine)
        return self.change.units if whole else cut.units

    def is_whole(self, mine: Pairable) -> bool:
        """Of two dice for one act the first stands, whatever they show. Portions go one by one."""
        return self.likeness(mine) == "rival" and not isinstance(mine, Portions)

    def size(self, points_only: bool) -> int:
        return max(1, self.change.stake if points_only else self.change.units)


@dataclass(eq=False)
class Claim:
    """One of the phone's records, as it is being matched."""

    placed: Placed
    index: int
    change: Pairable
    left: int
    # The phone went on to record a full rest for its character.
    sleeps_later: bool = False
    # It was marked in a rush of others, so its time says little.
    catching_up: bool = False
    cuts: list[Cut] = field(default_factory=list)

    @property
    def near(self) -> int:
        at_camp = isinstance(self.change, Ate) and self.change.at_camp
        return NEAR_FOR_RESTS if at_camp or self.change.kind.pairs == "in an hour" else NEAR

    def has_seen(self, theirs: Candidate) -> bool:
        return theirs.happening.filed <= self.placed.event.basis

    def is_another_days(self, theirs: Candidate) -> bool:
        """A rest lies between two things that each day brings anew, and nothing ties them."""
        differs = self.change.signature != theirs.change.signature
        return differs and theirs.slept_at <= (self.placed.time or 0)


class Alike:
    """Candidates that all say the same, in order of time."""

    def __init__(self, first: Candidate) -> None:
        self.sample = first
        # Those with something left, and those that only a doubt has used up.
        self.free: list[Candidate] = []
        self.held: list[Candidate] = []
        # Those that have a twin.
        self.twinned: list[Candidate] = []


class Pairing:
    """One phone's records against everyone else's."""

    def __init__(self, candidates: Iterable[Candidate]) -> None:
        self._by_place = {(each.key, each.index): each for each in candidates}
        self._families: dict[Hashable, dict[Hashable, Alike]] = defaultdict(dict)
        slept_at: dict[int | None, int] = {}
        for each in reversed(self._by_place.values()):
            each.slept_at = slept_at.get(each.change.subject, EVER)
            if isinstance(each.change, Rested) and each.change.is_full:
                slept_at[each.change.subject] = each.at
        for each in sorted(self._by_place.values(), key=_at):
            self._group(each).free.append(each)

    def _group(self, each: Candidate) -> Alike:
        family = self._families[each.change.subject, each.change.family]
        if (key := (_looks(each.change), not each.happening.writer)) not in family:
            family[key] = Alike(each)
        return family[key]

    def partner(self, cut: Cut) -> Candidate | None:
        return self._by_place.get((cut.partner, cut.partner_change))

    def recall(self, cut: Cut, mine: Change) -> None:
        """Take account of a match that was made earlier."""
        if not cut.spare and (theirs := self.partner(cut)) and theirs.left > 0:
            theirs.left -= theirs.spent(cut, mine) / theirs.size(cut.points_only)
            if theirs.left < 1e-6:
                theirs.left, group = 0, self._group(theirs)
                place = group.free.index(theirs, bisect_left(group.free, theirs.at, key=_at))
                del group.free[place]
                if cut.why == "doubt":
                    insort(group.held, theirs, key=_at)

    def pair(self, placed: Iterable[Placed]) -> dict[tuple[int, int], list[Cut]]:
        """The parts that do not count, or not yet, by each event's writer and sequence number."""
        claims = [
            Claim(each, index, change, change.units)
            for each in placed
            for index, change in enumerate(each.event.changes)
            if isinstance(change, Pairable) and change.subject is not None
        ]
        sleepers: set[int | None] = set()
        for claim in reversed(claims):
            claim.sleeps_later = claim.change.subject in sleepers
            if isinstance(claim.change, Rested) and claim.change.is_full:
                sleepers.add(claim.change.subject)
        # The likeliest readings go first, so that no lesser one takes their partners.
        _note_rushes(claims)
        _apply(claims, self._switch, self._identical, self._same_roll, self._same)
        _apply(claims, self._stranded, self._late)
        _note_catching_up(claims)
        _apply(claims, self._as_large, self._related, self._crossed)
        cuts = defaultdict[tuple[int, int], list[Cut]](list)
        for claim in claims:
            self._spare(claim)
            cuts[claim.placed.event.writer, claim.placed.event.seq] += claim.cuts
        return cuts

    def _alike(self, claim: Claim, *wanted: Likeness) -> list[Alike]:
        groups = self._families.get((claim.change.subject, claim.change.family), {}).values()
        return [each for each in groups if each.sample.likeness(claim.change) in wanted]

    def _switch(self, claim: Claim) -> None:
        """If both sides threw one switch, the GM's stands."""
        if claim.change.kind.pairs == "at any time":
            thrown = (group.free[-1] for group in self._alike(claim, "same", "") if group.free)
            gms = [each for each in thrown if not (each.happening.writer or claim.has_seen(each))]
            if gms:
                agrees = any(each.change == claim.change for each in gms)
                claim.cuts.append(Cut(claim.index, 1, "echo" if agrees else "overruled"))
            claim.left = 0

    def _copies(self, claim: Claim) -> list[Alike]:
        looks = _looks(claim.change)
        return [each for each in self._alike(claim, "same") if _looks(each.sample.change) == looks]

    def _sized(self, claim: Claim, *wanted: Likeness) -> list[Alike]:
        """Three points are likelier the other side's three than a part of something."""
        size = claim.change.stake
        return [each for each in self._alike(claim, *wanted) if each.sample.change.stake == size]

    def _identical(self, claim: Claim) -> None:
        """A record that could be one of several things, as a bare plus could, chooses later."""
        if all(
            each.sample.change.thing == claim.change.thing for each in self._alike(claim, "same")
        ):
            self._sure(claim, self._copies(claim))

    def _same_roll(self, claim: Claim) -> None:
        if claim.change.signature is not None:
            self._doubt(claim, self._copies(claim))

    def _same(self, claim: Claim) -> None:
        self._sure(claim, self._sized(claim, "same"))
        if claim.catching_up:
            self._doubt(claim, self._sized(claim, "same"))
        self._sure(claim, self._alike(claim, "same"))

    def _late(self, claim: Claim) -> None:
        self._doubt(claim, self._sized(claim, "same"))
        self._doubt(claim, self._alike(claim, "same"))

    def _as_large(self, claim: Claim) -> None:
        self._doubt(claim, self._sized(claim, "rival", "points"))

    def _related(self, claim: Claim) -> None:
        self._doubt(claim, self._alike(claim, "rival", "points"))

    def _stranded(self, claim: Claim) -> None:
        """With nothing else left for it, it goes before a late record takes what a pair could."""
        if not _nearest(claim, self._alike(claim, *ALIKE)):
            self._crossed(claim)

    def _crossed(self, claim: Claim) -> None:
        """A pair gives up what may be this record's, if it has another partner as good."""
        theirs = _nearest(claim, self._alike(claim, *ALIKE), attrgetter("twinned"))
        if not (theirs and (twin := theirs.twin)):
            return
        groups, was_sure = self._sized(twin, "same"), twin.cuts[0].why == "echo"
        sure = self._surely(twin, groups)
        other = sure or (None if was_sure and not twin.catching_up else _nearest(twin, groups))
        if other and other.left == 1:
            group = self._group(theirs)
            for kept in (group.twinned,) if was_sure else (group.twinned, group.held):
                del kept[kept.index(theirs, bisect_left(kept, theirs.at, key=_at))]
            insort(group.free, theirs, key=_at)
            theirs.left, twin.left, twin.cuts = 1, twin.change.units, []
            self._take(twin, other, sure=bool(sure))
            self._take(claim, theirs)

    def _spare(self, claim: Claim) -> None:
        """Which of several records is the other's is for the GM to say, so they all wait."""
        groups = self._alike(claim, *ALIKE) if claim.left and not claim.cuts else ()
        if theirs := _nearest(claim, groups, attrgetter("held")):
            self._take(claim, theirs, spare=True)

    def _doubt(self, claim: Claim, groups: Sequence[Alike]) -> None:
        while claim.left and (theirs := _nearest(claim, groups)):
            self._take(claim, theirs)

    def _sure(self, claim: Claim, groups: Sequence[Alike]) -> None:
        while claim.left and (theirs := self._surely(claim, groups)):
            self._take(claim, theirs, sure=True)

    def _surely(self, claim: Claim, groups: Sequence[Alike]) -> Candidate | None:
        """The earliest that is near enough to be the claim's for sure."""
        if (time := claim.placed.time) is None:
            return None
        found = []
        for group in groups:
            # Either of two phones may be the late one.
            free, lead = group.free, claim.near if group.sample.happening.writer else SLACK
            for place in range(bisect_left(free, time - claim.near, key=_at), len(free)):
                if (each := free[place]).at > time + lead:
                    break
                if claim.has_seen(each):
                    each.in_play = True
                elif not claim.is_another_days(each):
                    found.append(each)
                    break
        return min(found, key=_at, default=None)

    def _take(
        self, claim: Claim, theirs: Candidate, sure: bool = False, spare: bool = False
    ) -> None:
        points_only = theirs.likeness(claim.change) == "points"
        cut_already = sum(cut.units for cut in claim.cuts)
        mine = claim.change.stake - cut_already if points_only else claim.left
        free = max(1, round(theirs.size(points_only) * (1 if spare else theirs.left)))
        units = mine if theirs.is_whole(claim.change) else min(mine, free)
        cut = Cut(claim.index, units, "echo", theirs.key, theirs.index, points_only)
        if not sure:
            other = replace(theirs.happening, before=None)
            cut = replace(cut, why="doubt", other=other, spare=spare)
        is_fresh = theirs.left == 1 and not claim.cuts
        claim.cuts.append(cut)
        claim.left = min(claim.left, mine - units) if points_only else claim.left - units
        self.recall(cut, claim.change)
        if is_fresh and not (claim.left or theirs.left) and theirs.likeness(claim.change) == "same":
            theirs.twin = claim
            insort(self._group(theirs).twinned, theirs, key=_at)


def _apply(claims: Sequence[Claim], *readings: Callable[[Claim], None]) -> None:
    for reading in readings:
        for claim in claims:
            if claim.left:
                reading(claim)


def _note_rushes(claims: Sequence[Claim]) -> None:
    """Three different things in three quick taps were not marked as they happened."""
    for three in zip(claims, claims[1:], claims[2:], strict=False):
        taps = {each.placed.event.seq for each in three}
        things = {(each.change.family, each.change.thing) for each in three}
        if len(taps) == len(things) == 3 and three[-1].placed.at - three[0].placed.at <= SLACK:
            for claim in three:
                claim.catching_up = True


def _note_catching_up(claims: Sequence[Claim]) -> None:
    """Whoever marks old calls in a rush may be marking old deeds with them."""
    late = [
        claim.placed.at
        for claim in claims
        if any(cut.other and cut.other.at < claim.placed.at - NEAR for cut in claim.cuts)
    ]
    for claim in claims:
        place = bisect_left(late, claim.placed.at - SLACK)
        claim.catching_up |= place < len(late) and late[place] <= claim.placed.at + SLACK


def _looks(change: Pairable) -> Hashable:
    return change.thing, change.stake, change.signature


def _nearest(
    claim: Claim,
    groups: Sequence[Alike],
    among: Callable[[Alike], list[Candidate]] = attrgetter("free"),
) -> Candidate | None:
    """The last that could be the claim's before it, or else the first after it."""
    time, found = claim.placed.time, []
    middle = claim.placed.at if time is None else time + SLACK
    for group in groups:
        candidates, is_same = among(group), group.sample.likeness(claim.change) == "same"
        earliest = 0 if time is None or is_same or claim.catching_up else time - NEAR
        latest = EVER if time is None else time + (claim.near if is_same else NEAR)
        if is_same and group.sample.happening.writer:
            # Either of two phones may be the late one, whichever is scanned first.
            latest = EVER
        first = bisect_left(candidates, earliest, key=_at)
        last = bisect_right(candidates, latest, key=_at)
        split = max(first, min(last, bisect_right(candidates, middle, key=_at)))
        for places in (range(split - 1, first - 1, -1), range(split, last)):
            fits = (candidates[place] for place in places)
            if theirs := next((each for each in fits if _could_be(claim, each, is_same)), None):
                found.append(theirs)
                break
    return min(found, key=lambda each: (each.at > middle, abs(each.at - middle)), default=None)


def _could_be(claim: Claim, theirs: Candidate, is_same: bool) -> bool:
    time = claim.placed.time
    if claim.has_seen(theirs) and not (is_same and theirs.in_play):
        return False
    if time is None:
        return True
    if claim.is_another_days(theirs):
        return claim.sleeps_later or time - theirs.at <= claim.near
    # A value set by hand leaves nothing to ask about the points that came before it.
    sets = isinstance(claim.change, TrackSet), isinstance(theirs.change, TrackSet)
    return sets[0] == sets[1] or sets[0] == (time < theirs.at)
