"""A device takes a backup.

A restored table is a new volume with a new writer. It replaces the one on the device only once it
is whole, and that one is kept for Undo.
"""

from collections.abc import Sequence
from dataclasses import replace

from wayworn.app import merging, outbox
from wayworn.app.catalogue import name_of_table
from wayworn.app.head import Ties
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import Choices, Preview, differences, nothing_new, shortened, summary
from wayworn.app.progress import Progress, in_parts
from wayworn.app.records import Batch
from wayworn.app.shelf import Shelf
from wayworn.rules.words import counted
from wayworn.sync.files import Backup, Cover
from wayworn.sync.messages import PlayerCode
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
            lines.append(f"Then {counted(own, 'change')} made on this phone will be added")
    if not (table and table.is_host):
        lines.append("This device will host the table. To play at it instead, take the party code")
    if cover.phones or table:
        warnings.append(
            "What the GM recorded after this backup cannot be recovered. "
            "Phones will send their own changes again, once they have scanned your party code."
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
    count = max((entry.number for entry in entries), default=0)
    line = f"Restored {cover.table.name} from a backup"
    head = replace(
        volume.head.from_time(max(volume.head.latest, cover.latest + 1)),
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
    filing = merge.filing({})
    added = [replace(merge.scan, note="Took this phone's changes"), *filing.entries]
    return await shelf.install(volume, Batch(), merge.head_after(filing), added, merge.stretch)
