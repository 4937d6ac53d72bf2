"""What devices tell each other: the party code one way, and the player code the other."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.options import Span
from wayworn.table.entry import Changes, Serial
from wayworn.table.happenings import (
    REMEMBERED,
    TELLING,
    Happening,
    Moment,
    Recent,
    Second,
    Writer,
    subject,
)
from wayworn.table.state import Owner, Pot, Refused, Table

MOST_PHONES = 250
MOST_EVENTS = 2_000

TableId = Annotated[int, Span(1, 2**32)]


@dataclass(frozen=True)
class Phone:
    writer: Writer
    # The last sequence number taken from it.
    taken: Serial
    # Its character, or 0.
    playing: Owner = 0


Phones = Annotated[tuple[Phone, ...], Span(0, MOST_PHONES)]


def taken_from(phones: Phones, writer: int) -> int:
    return next((phone.taken for phone in phones if phone.writer == writer), 0)


@dataclass(frozen=True)
class PartyCode:
    id: TableId
    host: Writer
    # It holds all that was filed up to this time, and nothing filed later.
    shown: Second
    table: Table
    phones: Phones = ()
    # Only a character's first has a track before it, and only if that differs from today's.
    recent: Recent = ()
    # How many happenings it has room for, for each character.
    remembered: Annotated[int, Span(1, REMEMBERED)] = REMEMBERED

    def check(self) -> None:
        Moment(self.table, self.recent).check()


@dataclass(frozen=True)
class Event:
    """Something done on a guest's phone."""

    writer: Writer
    seq: Serial
    time: Second
    # The party code that it was made on.
    host: Writer
    basis: Second
    changes: Changes = ()
    # Of an undo: the sequence number undone, and whether the phone had seen that acknowledged.
    voids: Serial = 0
    acknowledged: bool = False
    untimed: bool = False
    # Of a redo, which holds the changes again: the sequence number of the undo.
    redoes: Serial = 0

    def check(self) -> None:
        if not all(change.players_may for change in self.changes):
            raise Refused("It holds a change that only the GM can make.")
        if max(self.voids, self.redoes) >= self.seq:
            raise Refused("An event can only undo an earlier one.")


@dataclass(frozen=True)
class PlayerCode:
    id: TableId
    host: Writer
    writer: Writer
    # By the phone's idea of the table's time.
    shown: Second
    playing: Owner = 0
    events: Annotated[tuple[Event, ...], Span(0, MOST_EVENTS)] = ()


def veiled(table: Table) -> Table:
    """The table as players may know it."""
    rules = table.rules
    characters = tuple(replace(each, track=rules.veiled(each.track)) for each in table.characters)
    return replace(table, characters=characters, pot=Pot(), notes="")


def party_code(
    id: int, host: int, shown: int, moment: Moment, phones: Phones, remembered: int = REMEMBERED
) -> PartyCode:
    table = veiled(moment.table)
    secret = table.rules.is_secret
    public = [each for each in moment.recent if not (secret and isinstance(each.change, TELLING))]
    to_come = Counter(subject(each.change) for each in public)
    recent: list[Happening] = []
    met = set()
    for each in public:
        character = table.find(who := subject(each.change))
        if to_come[who] <= remembered:
            first = character and who not in met and not secret and each.before != character.track
            recent.append(each if first else replace(each, before=None))
            met.add(who)
        to_come[who] -= 1
    # Only the host needs to know who plays whom.
    phones = tuple(replace(phone, playing=0) for phone in phones)
    return PartyCode(id, host, shown, table, phones, tuple(recent), remembered)
