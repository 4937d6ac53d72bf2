"""What a guest shows: the party code, with its own unsent events filed on a scratch copy.

It pairs as the host will, against the last few happenings. The host's answer replaces it.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, replace

from wayworn.errors import WaywornError
from wayworn.rules.system import BaseTrack
from wayworn.sync.filing import happenings_of, place
from wayworn.sync.messages import Event, PartyCode, taken_from
from wayworn.sync.pairing import NEAR, Candidate, Pairing, spent
from wayworn.table import fold
from wayworn.table.changes import Ate, Bought, Change, Edited, Gave, PurseChanged, Stocked
from wayworn.table.entry import Entry, lessened, units
from wayworn.table.happenings import (
    ON_THE_TRACK,
    REMEMBERED,
    Happening,
    Moment,
    is_at_camp,
    remember,
    subject,
)
from wayworn.table.state import PARTY, Character, Table


def provisional(party: PartyCode, events: Sequence[Event]) -> Moment:
    """`events` are the unsent ones, after the last few sent, which show what is already echoed."""
    writers = {event.writer for event in events}
    known = [Candidate.of("party", index, each) for index, each in enumerate(party.recent)]
    pairing = Pairing(each for each in known if each.happening.writer not in writers)
    undos = {(event.writer, event.voids): event for event in events}
    # What is left of the party code's happenings, once this phone's undos are taken off.
    standing: list[Change | None] = [each.change for each in party.recent]
    table, mine = party.table, []

    def is_sent(event: Event) -> bool:
        return event.seq <= taken_from(party.phones, event.writer)

    def take_back(index: int, count: int) -> None:
        nonlocal table
        if was := standing[index]:
            standing[index] = lessened(was, count)
            taken = lessened(was, max(0, units(was) - count)) if count < units(was) else was
            table = _tried(table, _opposite(taken or was))

    for placed in place(events, 0, party.shown):
        event, undo = placed.event, undos.get((placed.event.writer, placed.event.seq))
        if undo and (is_sent(undo) or not (is_sent(event) or undo.acknowledged)):
            continue
        at = placed.at
        cuts = [
            cut
            for index, happening in happenings_of(event.changes, at)
            for cut in pairing.pair(index, happening, placed.stamp)
        ]
        counted = Entry(at, 0, 0, 0, 0, event.changes, cuts=tuple(cuts)).counted().values()
        if undo:
            for cut in cuts if undo.acknowledged else ():
                if partner := pairing.partner(cut):
                    count = spent(cut, event.changes[cut.change], partner.happening.change)
                    take_back(partner.index, count)
            for change in counted if is_sent(event) else ():
                own = [
                    each
                    for each in known
                    if (each.happening.writer, standing[each.index]) == (event.writer, change)
                    and (placed.stamp.untimed or abs(each.happening.at - at) <= NEAR)
                ]
                if own:
                    take_back(own[-1].index, units(change))
        elif not is_sent(event):
            for change in counted:
                with suppress(WaywornError):
                    table = _all_but_the_track(table, change)
                    mine.append(Happening(change, at, at_camp=is_at_camp(change, event.changes)))

    theirs = list(zip(party.recent, standing, strict=True))
    for character in table.characters:
        table = table.with_character(character.id, track=_track(table, character, theirs, mine))
    recent = tuple(replace(each, change=left) for each, left in theirs if left)
    for each in mine:
        if subject(each.change) is not None:
            recent = remember(recent, replace(each, late=party.shown + 1 - each.at))
    return Moment(table, recent)


def _all_but_the_track(table: Table, change: Change) -> Table:
    after = change.apply(table)
    if isinstance(change, ON_THE_TRACK):
        return after.with_character(change.who, track=table.character(change.who).track)
    return after


def _tried(table: Table, changes: Sequence[Change]) -> Table:
    for step in fold.steps(table, changes):
        table = step.after
    return table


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
) -> BaseTrack:
    """The character's track, with the phone's changes slotted in among the party code's."""
    today = character.track
    theirs = [pair for pair in theirs if subject(pair[0].change) == character.id]
    horizon = theirs[0][0].at if len(theirs) >= REMEMBERED else 0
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
