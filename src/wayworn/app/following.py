"""A device takes a party code: to join a table, to catch up, or to follow another host."""

from dataclasses import replace

from wayworn.app import outbox
from wayworn.app.catalogue import name_of_table
from wayworn.app.head import Action, Head, Link, Mark, Side, Ties
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import Choices, Preview, differences, nothing_new, shortened, summary
from wayworn.app.progress import Progress
from wayworn.app.records import Batch
from wayworn.app.shelf import Shelf
from wayworn.app.volume import Volume
from wayworn.rules.words import counted
from wayworn.sync.messages import PartyCode, taken_from, veiled
from wayworn.sync.pairing import NEAR
from wayworn.sync.provisional import provisional
from wayworn.table.entry import Entry
from wayworn.table.journal import advance

# A smaller error, in seconds, may only be the time that the code has been on screen.
CLOCK_TOLERANCE = 60
# How many sent events are paired again, to learn what they have already echoed.
RECALLED = 30


async def look(shelf: Shelf, party: PartyCode, seen_at: int | None) -> Preview:
    """`seen_at` is the wall time at which a camera saw the code, if one did."""
    id, name = name_of_table(party.id), party.table.name
    table = await shelf.held(id)
    if table and not table.is_host:
        return await _update(table, party, seen_at)
    if table and party.host == table.volume.head.writer:
        return nothing_new("That is this device's own party code.")

    async def join(_: Choices, __: Progress | None) -> OpenTable:
        volume, batch = shelf.next_volume(id)
        head = replace(volume.head, playing=table.playing if table else None)
        head, entry = await _take(volume, batch, head, party, seen_at)
        line = f"Joined {name}"
        return await shelf.install(
            volume, batch, replace(head, last_line=line), [replace(entry, note=line)]
        )

    if not table:
        return Preview("join", f"Join {name}", summary(party.table), perform=join)
    warning = (
        "This device hosts this table, and so does the one that made the code. "
        "Applying it makes this device a player's, and sets its own journal aside. "
        "Undo takes that back."
    )
    lines = shortened(differences(table.table, party.table)) or summary(party.table)
    return Preview("other host", f"Another device hosts {name}", lines, (warning,), perform=join)


async def _update(table: OpenTable, party: PartyCode, seen_at: int | None) -> Preview:
    volume, batch = table.volume, Batch()
    link = outbox.link_of(volume.head)
    if party.host == link.host and party.shown <= link.shown:
        older = "This code is older than the one that you last took."
        return nothing_new("You have this code already." if party.shown == link.shown else older)
    head, entry = await _take(volume, batch, volume.ticked(), party, seen_at)

    async def perform(_: Choices, __: Progress | None) -> OpenTable:
        before = Side((Mark(entry.key, True),), volume.head.ties)
        action = Action(entry.note, before, Side((Mark(entry.key),), head.ties))
        await volume.save(batch, volume.acted(batch, head, action), [entry])
        return table

    lines = list(
        shortened(differences(table.table, veiled(advance(volume.moment, entry).after.table)))
    )
    lines = lines or ["Nothing on this phone changes"]
    if unsent := outbox.count_past(head, party.phones):
        lines.append(f"Provisional: the GM has yet to scan {counted(unsent, 'change')} of yours")
    name = party.table.name
    if party.host == link.host:
        return Preview("update", f"Update {name}", tuple(lines), perform=perform)
    warning = (
        "This code is from another device than the host that you follow, and may be out of date. "
        "Apply it only if that device runs the table now."
    )
    title = f"Another device hosts {name}"
    return Preview("other host", title, tuple(lines), (warning,), perform=perform)


async def _take(
    volume: Volume, batch: Batch, head: Head, party: PartyCode, seen_at: int | None
) -> tuple[Head, Entry]:
    box, events = head.outbox, await outbox.events_past(volume, party.phones, RECALLED)
    if seen_at is not None:
        offset = party.shown - seen_at // 1000
        error = abs(offset - box.offset)
        for place, event in enumerate(events):
            unchecked = event.writer == head.writer and event.seq > box.timed
            if error > NEAR and unchecked and event.seq > taken_from(party.phones, event.writer):
                events[place] = replace(event, untimed=True)
                outbox.put(volume, batch, events[place])
        offset = offset if error > CLOCK_TOLERANCE else box.offset
        box = replace(box, offset=offset, timed=outbox.made(head))
    box = replace(box, acknowledged=max(box.acknowledged, taken_from(party.phones, head.writer)))
    ties = Ties(party.phones, Link(party.host, party.shown, head.wall))
    head, entry = replace(head, outbox=box, ties=ties).next_entry()
    start = provisional(party, events, outbox.table_time(head))
    return head, replace(entry, note="Took the party code", start=start)
