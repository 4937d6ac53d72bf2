"""A guest's own events. It keeps them all, so that any host can be sent what it lacks."""

from dataclasses import replace

from wayworn.errors import WaywornError
from wayworn.formats.messages import Event, Phone, Phones, phone_of
from wayworn.rules.clock import LAST_SECOND
from wayworn.storage.records import END, Batch
from wayworn.storage.volume import Head, Link, Volume
from wayworn.table.journal import Changes
from wayworn.table.state import upserted

# Leaves room under the highest sequence number, however wrong a clock is.
FURTHEST_JUMP = 900_000_000


def _key(writer: int, seq: int | None) -> str:
    return f"{writer:08x}.{END if seq is None else f'{seq:09}'}"


def link_of(head: Head) -> Link:
    if not head.link:
        raise WaywornError("This device already hosts the table.")
    return head.link


def wall_second(head: Head) -> int:
    return min(head.wall // 1000, LAST_SECOND)


def last_seq(head: Head) -> int:
    return phone_of(head.outbox.made, head.writer).taken


def post(
    volume: Volume, batch: Batch, head: Head, changes: Changes = (), voids: int = 0, redoes: int = 0
) -> Head:
    link, box, now = link_of(head), head.outbox, wall_second(head)
    seq = max(last_seq(head), phone_of(head.phones, head.writer).taken) + 1
    if not volume.has_posted:
        # This store may be an older copy, put back by the phone's own backup. The numbers jump to
        # the seconds since it joined, and so past any that the newer copy used.
        seq, volume.has_posted = max(seq, min(now - head.since, FURTHEST_JUMP)), True
    seen = 0 < voids <= box.acknowledged
    event = Event(head.writer, seq, now, link.host, link.shown, changes, voids, seen)
    event = replace(event, redoes=redoes, skew=link.skew, lead=link.lead)
    volume.sent.put(batch, _key(event.writer, seq), event)
    made = upserted(box.made, Phone(head.writer, seq), lambda phone: phone.writer)
    return replace(head, outbox=replace(box, made=made, count=box.count + 1))


async def unsent(volume: Volume, phones: Phones) -> list[Event]:
    """The events that a host with these phones lacks."""
    events: list[Event] = []
    for own in volume.head.outbox.made:
        host_has = phone_of(phones, own.writer)
        first = min((host_has.taken + 1, *host_has.lacks))
        rows = await volume.sent.scan((_key(own.writer, first), _key(own.writer, None)), Event)
        undone = {event.voids for _, event in rows}
        for _, event in rows:
            if event.seq > host_has.taken:
                events.append(event)
            elif event.seq in host_has.lacks:
                # An undo has done its work already, and what it undid must not come back.
                changes = () if event.seq in undone else event.changes
                events.append(replace(event, changes=changes, voids=0, redoes=0))
    return events


async def last_sent(volume: Volume, phones: Phones, most: int) -> list[Event]:
    events: list[Event] = []
    for own in volume.head.outbox.made:
        host_has = phone_of(phones, own.writer)
        keys = _key(own.writer, 0), _key(own.writer, host_has.taken + 1)
        rows = await volume.sent.scan(keys, Event, most, reverse=True)
        events += [event for _, event in reversed(rows) if event.seq not in host_has.lacks]
    return events
