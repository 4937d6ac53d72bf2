"""Which of a phone's events are new, and where in the journal each belongs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wayworn.errors import WaywornError
from wayworn.sync.messages import MOST_PHONES, Event, Phone, Phones, PlayerCode, taken_from
from wayworn.sync.pairing import SLACK, Stamp
from wayworn.table.changes import Change
from wayworn.table.happenings import Happening, is_at_camp, subject
from wayworn.table.state import upserted


@dataclass(frozen=True)
class Placed:
    event: Event
    stamp: Stamp
    at: int


def fresh_events(code: PlayerCode, phones: Phones) -> tuple[list[Event], Phones]:
    """Those that the host lacks, and how far it will then have got with each phone."""
    fresh = []
    for event in code.events:
        taken = taken_from(phones, event.writer)
        if event.seq > taken + 1:
            raise WaywornError(
                "Some of this phone's changes are missing. Have it scan the party code first."
            )
        if event.seq == taken + 1:
            fresh.append(event)
            phone = Phone(event.writer, event.seq, code.playing)
            phones = upserted(phones, phone, lambda each: each.writer)
    if len(phones) > MOST_PHONES:
        raise WaywornError(f"A table can be played from at most {MOST_PHONES} phones in all.")
    return fresh, phones


def place(events: Iterable[Event], floor: int, now: int) -> Iterator[Placed]:
    """By wall time, in the phone's own order, between its party code and now."""
    previous = 0
    for event in events:
        earliest = max(event.basis + 1, previous)
        believed = earliest - SLACK <= event.time <= now + SLACK
        previous = min(max(event.time, earliest), now)
        stamp = Stamp(event.time, event.basis, event.untimed or not believed)
        yield Placed(event, stamp, max(previous, floor))


def happenings_of(changes: tuple[Change, ...], at: int) -> Iterator[tuple[int, Happening]]:
    for index, change in enumerate(changes):
        if subject(change) is not None:
            yield index, Happening(change, at, at_camp=is_at_camp(change, changes))
