"""What devices tell each other: the party code one way, and the player code the other."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.clock import Second, Seconds
from wayworn.rules.fields import Sort, Span, Wire
from wayworn.table import journal, secrecy
from wayworn.table.journal import REMEMBERED, Checkpoint, Happening, Serial, Writer, subject
from wayworn.table.kit import Kit
from wayworn.table.state import MOST_CHARACTERS, CharacterId, Owner, Refused, Table

MOST_PHONES = 5_000
MOST_EVENTS = 2_000

TableId = Annotated[int, Span(1, 2**32)]


@dataclass(frozen=True)
class Alias:
    """A phone's newcomer, and the character whom the GM says it is."""

    was: Annotated[CharacterId, Wire(1)]
    now: Annotated[CharacterId, Wire(2)]


@dataclass(frozen=True)
class Phone:
    writer: Annotated[Writer, Wire(1)]
    # The last sequence number taken from it.
    taken: Annotated[Serial, Wire(2)]
    # Its character, or 0.
    playing: Annotated[Owner, Wire(3, 0)] = 0
    # Events that were taken, and whose entries the host can no longer read.
    lacks: Annotated[tuple[Serial, ...], Span(0, MOST_EVENTS), Wire(4, ())] = ()
    # What it has yet to be told. Any verdict on an event past `settled` is among these.
    verdicts: Annotated[journal.Verdicts, Wire(5, ())] = ()
    aliases: Annotated[tuple[Alias, ...], Span(0, MOST_CHARACTERS), Wire(6, ())] = ()
    settled: Annotated[Serial, Wire(7, 0)] = 0
    # When the last of those was added. Only the host keeps this, and `playing`.
    judged: Annotated[Seconds, Wire(8, 0)] = 0


Phones = Annotated[tuple[Phone, ...], Span(0, MOST_PHONES)]


# How far one clock is ahead of another, in seconds.
Lead = Annotated[int, Span(-(2**39), 2**39)]


def phone_of(phones: Phones, writer: int) -> Phone:
    return next((phone for phone in phones if phone.writer == writer), Phone(writer, 0))


@dataclass(frozen=True)
class PartyCode:
    id: Annotated[TableId, Wire(1)]
    host: Annotated[Writer, Wire(2)]
    # It holds all that was filed up to this time, and nothing filed later.
    shown: Annotated[Second, Wire(3)]
    table: Annotated[Table, Wire(4)]
    phones: Annotated[Phones, Wire(5, ())] = ()
    # Only a character's first has a track before it, and only if that differs from today's.
    recent: Annotated[journal.Recent, Wire(6, ())] = ()
    # How many happenings it has room for, for each character.
    remembered: Annotated[int, Span(1, REMEMBERED), Wire(7, 4)] = REMEMBERED
    # How far the table's time is ahead of the host's wall clock.
    skew: Annotated[Lead, Wire(8, 0)] = 0
    waiting: Annotated[journal.WaitingList, Wire(9, ())] = ()

    def check(self) -> None:
        Checkpoint(self.table, self.recent).check()


@dataclass(frozen=True)
class Event:
    """Something done on a guest's phone, on its way to the host's journal."""

    writer: Annotated[Writer, Wire(6)]
    seq: Annotated[Serial, Wire(7), Sort("rising")]
    # By the phone's own wall clock.
    time: Annotated[Second, Wire(8)]
    # The party code that it was made on.
    host: Annotated[Writer, Wire(9)]
    basis: Annotated[Second, Wire(10)]
    changes: Annotated[journal.Changes, Wire(1, ())] = ()
    # Of an undo: the sequence number undone, and whether the phone had seen that acknowledged.
    voids: Annotated[Serial, Wire(2, 0)] = 0
    acknowledged: Annotated[bool, Wire(3, False)] = False
    untimed: Annotated[bool, Wire(4, False)] = False
    # Of a redo, which holds the changes again: the sequence number of the undo.
    redoes: Annotated[Serial, Wire(5, 0)] = 0
    # Of that party code: its skew, and how far its wall time was ahead of the phone's when taken.
    skew: Annotated[Lead, Wire(11, 0)] = 0
    lead: Annotated[Lead, Wire(12, 0)] = 0

    def check(self) -> None:
        if any(change.kind.by != "anyone" for change in self.changes):
            raise Refused("It holds a change that only the GM can make.")
        if max(self.voids, self.redoes) >= self.seq:
            raise Refused("An event can only undo an earlier one.")


@dataclass(frozen=True)
class PlayerCode:
    id: Annotated[TableId, Wire(1)]
    host: Annotated[Writer, Wire(2)]
    writer: Annotated[Writer, Wire(3)]
    # By the phone's own wall clock.
    shown: Annotated[Second, Wire(4)]
    playing: Annotated[Owner, Wire(5, 0)] = 0
    events: Annotated[tuple[Event, ...], Span(0, MOST_EVENTS), Wire(6, ())] = ()
    # How far it believes that the host has got with each writer that it has been.
    since: Annotated[Phones, Wire(7, ())] = ()
    # The party code that it last took, and whether it has more events than one code holds.
    basis: Annotated[Second, Wire(8, 0)] = 0
    more: Annotated[bool, Wire(9, False)] = False


Code = PartyCode | PlayerCode | Kit


def for_players(party: PartyCode) -> PartyCode:
    """From the host's whole knowledge, the code that may be shown."""
    table = secrecy.table_for_players(party.table)

    def may_know(*happenings: Happening | None) -> bool:
        return all(secrecy.players_may_know(each.change, table) for each in happenings if each)

    def veiled(each: Happening) -> Happening:
        change = secrecy.change_for_players(each.change, table)
        return replace(each, change=change, before=None if table.hides_tracks else each.before)

    public = [veiled(each) for each in party.recent if may_know(each)]
    to_come = Counter(subject(each.change) for each in public)
    recent, met = [], set()
    for each in public:
        character = table.find(who := subject(each.change))
        if to_come[who] <= party.remembered:
            first = character and who not in met and each.before != character.track
            recent.append(each if first else replace(each, before=None))
            met.add(who)
        to_come[who] -= 1
    waiting = tuple(each for each in party.waiting if may_know(each.happening, each.other))
    phones = tuple(
        replace(phone, playing=0, judged=0, verdicts=told)
        for phone in party.phones
        for told in [tuple(v for v in phone.verdicts if not (v.on_track and table.hides_tracks))]
        if phone.taken
    )
    return replace(party, table=table, phones=phones, recent=tuple(recent), waiting=waiting)
