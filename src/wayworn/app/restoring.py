"""A device takes a backup or a rescued store.

A restored table is a new volume with a new writer. It replaces the one on the device only once it
is whole, and that one is kept for Undo.
"""

from collections.abc import Sequence
from dataclasses import replace

from wayworn.app import merging, outbox
from wayworn.app.catalogue import name_of_table
from wayworn.app.head import Ties
from wayworn.app.journal import CHECKPOINTS, ENTRIES, PLACES
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import Choices, Preview, differences, nothing_new, shortened, summary
from wayworn.app.progress import Progress, in_parts
from wayworn.app.records import Batch, under
from wayworn.app.shelf import Shelf
from wayworn.device.memory import MemoryStore
from wayworn.errors import WaywornError
from wayworn.rules.words import counted
from wayworn.sync.files import Backup, Cover, Rescue
from wayworn.sync.messages import PlayerCode, taken_from
from wayworn.table.entry import Entry
from wayworn.table.happenings import Moment

REPLACES = "This replaces {} as it is on this device. Undo takes that back."


async def checked(backup: Backup, progress: Progress | None = None) -> list[Entry]:
    parts = in_parts(backup.entries(), len(backup.journal), progress)
    return [entry async for part in parts for entry in part]


async def look(shelf: Shelf, cover: Cover, entries: Sequence[Entry]) -> Preview:
    id, name = name_of_table(cover.id), cover.table.name
    table = await shelf.held(id)
    lines = [*summary(cover.table), f"A journal of {counted(len(entries), 'event')}"]
    days = max(0, shelf.catalogue.now() - cover.saved) // 86_400_000
    lines.append(f"Saved {counted(days, 'day')} ago" if days else "Saved in the last day")
    warnings = []
    if (
        table
        and table.is_host
        and (table.table, table.volume.head.ties) == (cover.table, Ties(cover.phones))
    ):
        newest = await table.volume.journal.entries(limit=1, reverse=True)
        if not entries or not newest or newest[0].key >= entries[-1].key:
            return nothing_new(f"{name} is already as this backup has it.")
    if table:
        lines += shortened(differences(table.table, cover.table))
        warnings.append(REPLACES.format(table.table.name))
        if own := outbox.count_past(table.volume.head, cover.phones):
            lines.append(f"Then {counted(own, 'event')} made on this phone will be added")
        if not table.is_host:
            warnings.append("This device will host the table.")
    if cover.phones or table:
        warnings.append(
            "What the GM recorded after this backup cannot be recovered. "
            "Phones will send their own events again, once they have scanned your party code."
        )

    async def perform(_: Choices, progress: Progress | None) -> OpenTable:
        return await _restore(shelf, cover, entries, progress)

    return Preview("restore", f"Restore {name}", tuple(lines), tuple(warnings), perform=perform)


async def _restore(
    shelf: Shelf, cover: Cover, entries: Sequence[Entry], progress: Progress | None
) -> OpenTable:
    volume, batch = shelf.next_volume(name_of_table(cover.id))
    async for part in in_parts(entries, len(entries), progress):
        await volume.fill(batch, part)
        batch = Batch()
    latest = max([cover.latest, *(entry.at + entry.late for entry in entries)])
    count = max((entry.number for entry in entries), default=0)
    line = f"Restored {cover.table.name} from a backup"
    head = replace(
        volume.head.from_time(max(volume.head.latest, latest + 1)),
        entries=count,
        backed_up_entries=count,
        playing=cover.playing,
        ties=Ties(cover.phones),
        last_line=line,
    )
    head, entry = head.next_entry()
    starts = [each.at for each in entries if each.start and not each.void]
    if starts and volume.moment.table == cover.table:
        head = replace(head, floor=starts[-1])
    else:
        # A damaged entry was left out, or the file was edited. Its table has the last word.
        entry = replace(entry, start=Moment(cover.table))
    await volume.fill(batch, [replace(entry, note=line)])
    own = tuple(await outbox.events_past(volume, cover.phones))
    merge = await merging.prepare(volume, head, PlayerCode(cover.id, 0, 0, 0, 0, own), head.latest)
    if not merge:
        return await shelf.install(volume, Batch(), head, [])
    added = [replace(merge.scan, note="Took this phone's events"), *merge.filing({}).entries]
    return await shelf.install(volume, Batch(), merge.head_after(), added, merge.stretch)


async def rescued_tables(rescue: Rescue) -> tuple[list[OpenTable], list[str]]:
    """Those that open, ending with the one last played, and the names of those that do not."""
    shelf = await Shelf.open(MemoryStore(rescue.records))
    listings = sorted(shelf.listings, key=lambda each: each.id == shelf.last)
    held = [(each, await shelf.held(each.id)) for each in listings if not each.deleted]
    if not (tables := [table for _, table in held if table]):
        raise WaywornError("This rescue file holds no table that can be opened.")
    return tables, [listing.name for listing, table in held if not table]


async def look_at_rescue(shelf: Shelf, tables: Sequence[OpenTable], lost: Sequence[str]) -> Preview:
    wanted, warnings = [], [f"{name} is too damaged to open." for name in lost]
    for source in tables:
        here = await shelf.held(source.id)
        if not here or (here.table, here.volume.head.ties) != (
            source.table,
            source.volume.head.ties,
        ):
            wanted.append(source)
            warnings += [REPLACES.format(here.table.name)] if here else []
    if not wanted:
        return nothing_new("Every table in this file is already here.")

    async def perform(_: Choices, progress: Progress | None) -> OpenTable:
        return [await _copy(shelf, source, progress) for source in wanted][-1]

    lines = tuple(f"{each.table.name}: {'. '.join(summary(each.table))}" for each in wanted)
    title = f"Restore {counted(len(wanted), 'table')}"
    return Preview("restore", title, lines, tuple(warnings), perform=perform)


async def _copy(shelf: Shelf, source: OpenTable, progress: Progress | None) -> OpenTable:
    old, (volume, batch) = source.volume, shelf.next_volume(source.id)
    rows = []
    for theirs, ours in (
        *(
            (old.records.prefix + p, volume.records.prefix + p)
            for p in (ENTRIES, CHECKPOINTS, PLACES)
        ),
        (old.sent.prefix, volume.sent.prefix),
    ):
        found = await old.records.store.scan(under(theirs))
        rows += [(ours + key.removeprefix(theirs), text) for key, text in found]
    async for part in in_parts(rows, len(rows), progress):
        # The rest was never written by Wayworn, and a store could not hold it.
        batch.puts.update(
            (key, text.encode(errors="replace").decode()) for key, text in part if key.isascii()
        )
        await volume.records.write(batch)
        batch = Batch()
    volume.moment, volume.loose = old.moment, old.loose
    new, was = volume.head, old.head.ticked(volume.head.wall)
    newer = [p for p in new.outbox.made if p.taken > taken_from(was.outbox.made, p.writer)]
    made = (*(p for p in was.outbox.made if not taken_from(tuple(newer), p.writer)), *newer)
    line = f"Restored {source.table.name} from a rescue file"
    head, entry = replace(
        new.from_time(was.latest + 1),
        floor=was.floor,
        entries=was.entries,
        playing=was.playing,
        ties=was.ties,
        outbox=replace(new.outbox, made=made, offset=was.outbox.offset),
        notices=source.notices,
        last_line=line,
    ).next_entry()
    return await shelf.install(volume, batch, head, [replace(entry, note=line)])
