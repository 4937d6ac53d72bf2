"""What devices tell each other: the party code one way, and the player code the other."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.clock import Second
from wayworn.rules.fields import Sort, Span, Wire
from wayworn.table import journal, secrecy
from wayworn.table.journal import REMEMBERED, Checkpoint, Serial, Writer, subject
from wayworn.table.state import Owner, Refused, Table

MOST_PHONES = 250
MOST_EVENTS = 2_000

TableId = Annotated[int, Span(1, 2**32)]


@dataclass(frozen=True)
class Phone:
    writer: Annotated[Writer, Wire(1)]
    # The last sequence number taken from it.
    taken: Annotated[Serial, Wire(2)]
    # Its character, or 0.
    playing: Annotated[Owner, Wire(3, 0)] = 0


Phones = Annotated[tuple[Phone, ...], Span(0, MOST_PHONES)]


def taken_from(phones: Phones, writer: int) -> int:
    return next((phone.taken for phone in phones if phone.writer == writer), 0)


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

    def check(self) -> None:
        Checkpoint(self.table, self.recent).check()


@dataclass(frozen=True)
class Event:
    """Something done on a guest's phone, on its way to the host's journal."""

    writer: Annotated[Writer, Wire(6)]
    seq: Annotated[Serial, Wire(7), Sort("rising")]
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
    # By the phone's idea of the table's time.
    shown: Annotated[Second, Wire(4)]
    playing: Annotated[Owner, Wire(5, 0)] = 0
    events: Annotated[tuple[Event, ...], Span(0, MOST_EVENTS), Wire(6, ())] = ()


Code = PartyCode | PlayerCode


def party_code(
    id: int, host: int, shown: int, now: Checkpoint, phones: Phones, remembered: int = REMEMBERED
) -> PartyCode:
    table = secrecy.table_for_players(now.table)
    public = [each for each in now.recent if secrecy.players_may_know(each.change, table)]
    to_come = Counter(subject(each.change) for each in public)
    recent, met = [], set()
    for each in public:
        character = table.find(who := subject(each.change))
        if to_come[who] <= remembered:
            first = character and who not in met and each.before != character.track
            recent.append(each if first and not table.hides_tracks else replace(each, before=None))
            met.add(who)
        to_come[who] -= 1
    # Only the host needs to know who plays whom.
    phones = tuple(replace(phone, playing=0) for phone in phones)
    return PartyCode(id, host, shown, table, phones, tuple(recent), remembered)
