"""A guest's own events. It keeps them all, so that any host can be sent what it lacks."""

from dataclasses import replace

from wayworn.errors import WaywornError
from wayworn.formats.messages import MOST_EVENTS, Event, Phone, Phones, taken_from
from wayworn.rules.clock import LAST_SECOND
from wayworn.storage.records import END, Batch
from wayworn.storage.volume import Head, Link, Volume
from wayworn.table.journal import Changes
from wayworn.table.state import upserted


def _key(writer: int, seq: int | None) -> str:
    return f"{writer:08x}.{END if seq is None else f'{seq:09}'}"


def link_of(head: Head) -> Link:
    if not head.link:
        raise WaywornError("This device already hosts the table.")
    return head.link


def table_time(head: Head) -> int:
    return min(max(0, head.wall // 1000 + head.outbox.offset), LAST_SECOND)


def made(head: Head) -> int:
    return taken_from(head.outbox.made, head.writer)


def put(volume: Volume, batch: Batch, event: Event) -> None:
    volume.sent.put(batch, _key(event.writer, event.seq), event)


def post(
    volume: Volume, batch: Batch, head: Head, changes: Changes = (), voids: int = 0, redoes: int = 0
) -> Head:
    link, seq = link_of(head), made(head) + 1
    seen = 0 < voids <= head.outbox.acknowledged
    event = Event(head.writer, seq, table_time(head), link.host, link.shown, changes, voids, seen)
    put(volume, batch, replace(event, redoes=redoes))
    counts = upserted(head.outbox.made, Phone(head.writer, seq), lambda phone: phone.writer)
    return replace(head, outbox=replace(head.outbox, made=counts))


def count_past(head: Head, phones: Phones) -> int:
    return sum(max(0, own.taken - taken_from(phones, own.writer)) for own in head.outbox.made)


async def events_past(volume: Volume, phones: Phones, and_before: int = 0) -> list[Event]:
    """Those that a host with these phones lacks. A damaged one is sent empty, to leave no gap."""
    head, events = volume.head, []
    for own in head.outbox.made:
        first = max(1, taken_from(phones, own.writer) + 1 - and_before)
        rows = await volume.sent.scan((_key(own.writer, first), _key(own.writer, None)), Event)
        kept = {event.seq: event for _, event in rows}
        events += [
            kept.get(seq) or Event(own.writer, seq, 0, 0, 0)
            for seq in range(first, min(own.taken + 1, first + len(kept) + MOST_EVENTS))
        ]
    return events
