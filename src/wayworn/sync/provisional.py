"""What a guest shows: the party code, with its own unsent events filed on a scratch copy.

It pairs as the host will, against the last few happenings. The host's answer replaces it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace

from wayworn.errors import WaywornError
from wayworn.rules.system import BaseTrack
from wayworn.sync.messages import Event, PartyCode, taken_from
from wayworn.sync.pairing import NEAR, Candidate, Pairing, spent
from wayworn.sync.placing import Placed, happenings_of, place
from wayworn.table import fold
from wayworn.table.changes import Ate, Bought, Change, Edited, Gave, PurseChanged, Stocked
from wayworn.table.entry import Cut, Entry, lessened, units
from wayworn.table.happenings import (
    ON_THE_TRACK,
    Happening,
    Moment,
    is_at_camp,
    remember,
    subject,
)
from wayworn.table.state import PARTY, Character, Table


def provisional(party: PartyCode, events: Sequence[Event], now: int) -> Moment:
    """`events` are the unsent ones, after the last few sent, which show what is already echoed."""
    scratch = _Scratch(party, {event.writer for event in events})
    undos = {(event.writer, event.voids): event for event in events}
    for placed in place(events, 0, max(now, party.shown + 1)):
        scratch.file(placed, undos.get((placed.event.writer, placed.event.seq)))
    return scratch.moment()


class _Scratch:
    def __init__(self, party: PartyCode, writers: set[int]) -> None:
        self.party = party
        # With all of the phone's changes but those to tracks, which wait in `mine`.
        self.table = party.table
        self.mine: list[Happening] = []
        # What is left of each of the party code's happenings, after this phone's undos.
        self.left: list[Change | None] = [each.change for each in party.recent]
        self.pairing = Pairing(
            Candidate.of("party", index, each)
            for index, each in enumerate(party.recent)
            if each.writer not in writers
        )

    def is_sent(self, event: Event) -> bool:
        return event.seq <= taken_from(self.party.phones, event.writer)

    def file(self, placed: Placed, undo: Event | None) -> None:
        event, at = placed.event, max([placed.at, *(each.at for each in self.mine[-1:])])
        if undo and (self.is_sent(undo) or not (self.is_sent(event) or undo.acknowledged)):
            return
        cuts: list[Cut] = []
        for index, happening in happenings_of(event.changes, at):
            cuts += self.pairing.pair(index, happening, placed.stamp)
            at = max(at, self.pairing.absorbs_until(happening, placed.stamp))
        counted = Entry(at, 0, 0, 0, 0, event.changes, cuts=tuple(cuts)).counted().values()
        for cut in cuts if undo and undo.acknowledged else ():
            if partner := self.pairing.partner(cut):
                count = spent(cut, event.changes[cut.change], partner.happening.change)
                self.take_back(partner.index, count)
        for change in counted:
            if undo and self.is_sent(event):
                self.take_back_own(placed, change)
            elif not undo and not self.is_sent(event):
                self.add(Happening(change, at, at_camp=is_at_camp(change, event.changes)))

    def add(self, happening: Happening) -> None:
        with suppress(WaywornError):
            self.table = _all_but_the_track(self.table, happening.change)
            self.mine.append(happening)

    def take_back_own(self, placed: Placed, change: Change) -> None:
        own = [
            index
            for index, each in enumerate(self.party.recent)
            if (each.writer, self.left[index]) == (placed.event.writer, change)
            and (placed.stamp.untimed or abs(each.at - placed.at) <= NEAR)
        ]
        if own:
            self.take_back(own[-1], units(change))

    def take_back(self, index: int, count: int) -> None:
        if was := self.left[index]:
            self.left[index] = lessened(was, count)
            taken = lessened(was, max(0, units(was) - count)) or was
            for step in fold.steps(self.table, _opposite(taken)):
                self.table = step.after

    def moment(self) -> Moment:
        table, party = self.table, self.party
        theirs = list(zip(party.recent, self.left, strict=True))
        for character in table.characters:
            track = _track(table, character, theirs, self.mine, party.remembered)
            table = table.with_character(character.id, track=track)
        recent = tuple(replace(each, change=left) for each, left in theirs if left)
        for each in self.mine:
            if subject(each.change) is not None:
                recent = remember(recent, replace(each, late=max(0, party.shown + 1 - each.at)))
        return Moment(table, recent)


def _all_but_the_track(table: Table, change: Change) -> Table:
    after = change.apply(table)
    if isinstance(change, ON_THE_TRACK):
        return after.with_character(change.who, track=table.character(change.who).track)
    return after


def _opposite(change: Change) -> list[Change]:
    """What takes back all but its effect on a track."""
    match change:
        case Ate():
            return [Stocked(PARTY if change.shared else change.who, change.food, 1)]
        case Bought():
            goods = Stocked(PARTY if change.shared else change.who, change.food, -change.count)
            return [goods, PurseChanged(change.who, change.cost)]
        case Gave():
            return [replace(change, giver=change.taker, taker=change.giver)]
        case Stocked():
            return [replace(change, count=-change.count)]
        case PurseChanged():
            return [replace(change, copper=-change.copper)]
        case Edited():
            return [replace(change, value=not change.value)]
    return []


def _track(
    table: Table,
    character: Character,
    theirs: Sequence[tuple[Happening, Change | None]],
    mine: Sequence[Happening],
    remembered: int,
) -> BaseTrack:
    """The character's track, with the phone's changes slotted in among the party code's."""
    today = character.track
    theirs = [pair for pair in theirs if subject(pair[0].change) == character.id]
    horizon = theirs[0][0].at if len(theirs) >= remembered else 0
    mine = [each for each in mine if subject(each.change) == character.id and each.at >= horizon]
    if table.rules.is_down(today):
        return today
    in_order = not (mine and theirs) or mine[0].at >= theirs[-1][0].at
    if table.rules.is_secret or (in_order and all(each.change == left for each, left in theirs)):
        return _replayed(table, character, today, [each.change for each in mine])
    start = theirs[0][0].before or today
    left = [replace(each, change=change) for each, change in theirs if change]
    merged = sorted([*left, *mine], key=lambda each: each.at)
    without = _replayed(table, character, start, [each.change for each, _ in theirs])
    together = _replayed(table, character, start, [each.change for each in merged])
    # The clock and the GM's rulings are not among the happenings, so only the difference is used.
    moved = {
        field.name: getattr(together, field.name)
        for field in fields(today)
        if getattr(together, field.name) != getattr(without, field.name)
    }
    return table.rules.in_range(character.sheet, replace(today, **moved))


def _replayed(
    table: Table, character: Character, track: BaseTrack, changes: Sequence[Change]
) -> BaseTrack:
    who = character.id
    for change in changes:
        with suppress(WaywornError):
            if isinstance(change, Ate):
                track = table.rules.eat(track, change.restores, table.food(change.food).ration)
            elif isinstance(change, ON_THE_TRACK):
                track = change.apply(table.with_character(who, track=track)).character(who).track
    return track
