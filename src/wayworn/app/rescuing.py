"""A device takes a rescued store: each table in it that opens, as a new volume."""

from collections.abc import Sequence
from dataclasses import replace

from wayworn.app.journal import CHECKPOINTS, ENTRIES, PLACES
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import Choices, Preview, nothing_new, summary
from wayworn.app.progress import Progress, in_parts
from wayworn.app.records import Batch, under
from wayworn.app.restoring import REPLACES
from wayworn.app.shelf import Shelf
from wayworn.app.volume import Volume, prefix_of
from wayworn.device.memory import MemoryStore
from wayworn.errors import WaywornError
from wayworn.rules.words import counted
from wayworn.sync.files import Rescue


async def rescued_tables(rescue: Rescue) -> tuple[list[OpenTable], list[str]]:
    """Those that open, ending with the one last played, and the names of those that do not."""
    shelf = await Shelf.open(MemoryStore(rescue.records))
    listings = sorted(shelf.listings, key=lambda each: each.id == shelf.last)
    held = [(each, await shelf.held(each.id)) for each in listings if not each.deleted]
    if not (tables := [table for _, table in held if table]):
        raise WaywornError("This rescue file holds no table that can be opened.")
    return tables, [listing.name for listing, table in held if not table]


async def look(shelf: Shelf, tables: Sequence[OpenTable], lost: Sequence[str]) -> Preview:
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
    table = prefix_of(source.id)
    rows = [
        # Stray bytes were never written by Wayworn, and a store could not hold them.
        (
            key.replace(old.records.prefix, volume.records.prefix),
            text.encode(errors="replace").decode(),
        )
        for key, text in await old.records.store.scan(under(table))
        if key.isascii() and key.startswith(_wanted(old))
    ]
    async for part in in_parts(rows, len(rows), progress):
        await volume.records.write(Batch({**batch.puts, **dict(part)}, batch.drops))
        batch = Batch()
    volume.moment, volume.loose = old.moment, old.loose
    new, was = volume.head, old.head.ticked(volume.head.wall)
    counts = sorted((*was.outbox.made, *new.outbox.made), key=lambda each: each.taken)
    most = {each.writer: each for each in counts}
    made = tuple(
        most[id] for id in dict.fromkeys(p.writer for p in was.outbox.made + new.outbox.made)
    )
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


def _wanted(volume: Volume) -> tuple[str, ...]:
    """The steps of Undo stay behind, with the writer that took them."""
    kept = (volume.records.prefix + part for part in (ENTRIES, CHECKPOINTS, PLACES))
    return (*kept, volume.sent.prefix)
