"""A device takes a rescued store: each table in it that opens, as a new volume."""

from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress, in_parts
from wayworn.app.receive.differences import against_copy, summary
from wayworn.app.receive.plan import NOTHING_NEW, Plan, Received
from wayworn.app.shelf import Shelf
from wayworn.device.memory import MemoryStore
from wayworn.errors import WaywornError
from wayworn.formats.files import Rescue
from wayworn.merge.questions import Answers
from wayworn.rules.words import counted
from wayworn.storage.records import Batch, under
from wayworn.storage.volume import CHECKPOINTS, ENTRIES, PLACES, WAITING, prefix_of


@dataclass(frozen=True)
class Rescued(Received):
    # Those that open, ending with the one last played, and the names of those that do not.
    tables: list[OpenTable]
    lost: list[str]
    # The ids of those that were deleted, and had not been erased.
    deleted: frozenset[str]
    table_id: str = ""

    @classmethod
    async def of(cls, rescue: Rescue) -> "Rescued":
        shelf = await Shelf.open(MemoryStore(rescue.records))
        listings = sorted(
            shelf.listings, key=lambda each: (not each.deleted, each.id == shelf.last)
        )
        held = [(each, await shelf.held(each.id)) for each in listings]
        if not (tables := [table for _, table in held if table]):
            raise WaywornError("This rescue file holds no table that can be opened.")
        lost = [listing.name for listing, table in held if not table]
        return cls(tables, lost, frozenset(each.id for each in listings if each.deleted))

    async def _wanted(self, shelf: Shelf) -> list[tuple[OpenTable, OpenTable | None]]:
        """Each table that this device lacks or has otherwise, with what it would replace."""

        def gist(table: OpenTable | None) -> object:
            return table and (table.table, table.head.phones, table.head.link)

        pairs = [(source, await shelf.held(source.id)) for source in self.tables]
        # A table that was deleted there replaces none here.
        return [
            (source, here)
            for source, here in pairs
            if gist(source) != gist(here) and not (here and source.id in self.deleted)
        ]

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        if not (wanted := await self._wanted(shelf)):
            return Plan(
                *NOTHING_NEW, ("Every table in this file is already here.",), can_apply=False
            )
        warnings = [f"{name} is too damaged to open." for name in self.lost]
        lines = []
        for source, here in wanted:
            stays_deleted = source.id in self.deleted and source is not wanted[-1][0]
            kept = ". It comes back among the deleted tables" * stays_deleted
            lines.append(f"{source.table.name}: {'. '.join(summary(source.table))}{kept}")
            if here:
                changed, warned = against_copy(here, source.table, source.head.latest)
                lines, warnings = lines + changed, warnings + warned
        title = f"Restore {counted(len(wanted), 'table')}"
        return Plan("restore", title, tuple(lines), tuple(warnings))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        *others, last = [
            await _copy(shelf, each, progress) for each, _ in await self._wanted(shelf)
        ]
        for table in others:
            if table.id in self.deleted:
                await shelf.mark_deleted(table.id, True)
        return last


async def _copy(shelf: Shelf, source: OpenTable, progress: Progress | None) -> OpenTable:
    old, (volume, batch) = source.volume, shelf.next_volume(source.id)
    # The undo records stay behind, with the writer that made them.
    kept = (
        *(old.records.prefix + part for part in (ENTRIES, CHECKPOINTS, PLACES, WAITING)),
        old.sent.prefix,
    )
    found = await old.records.store.scan(under(prefix_of(source.id)))
    # Stray bytes were never written by Wayworn, and a store could not hold them.
    rows = [
        (
            key.replace(old.records.prefix, volume.records.prefix),
            text.encode(errors="replace").decode(),
        )
        for key, text in found
        if key.isascii() and key.startswith(kept)
    ]
    async for part in in_parts(rows, len(rows), progress):
        await volume.records.write(Batch({**batch.puts, **dict(part)}, batch.drops))
        batch = Batch()
    volume.tip, volume.loose, volume.waiting = old.tip, old.loose, old.waiting
    new, was = volume.head, old.head.ticked(volume.head.wall)
    counts = sorted((*was.outbox.made, *new.outbox.made), key=lambda each: each.taken)
    most = {each.writer: each for each in counts}
    made = tuple(
        most[id] for id in dict.fromkeys(p.writer for p in was.outbox.made + new.outbox.made)
    )
    volume.head = replace(new, outbox=replace(new.outbox, made=made))
    count = len(await volume.sent.store.scan(under(volume.sent.prefix)))
    link = was.link and replace(
        was.link, counted=count - len(await outbox.unsent(volume, was.phones))
    )
    line = f"Restored {source.table.name} from a rescue file"
    head, entry = replace(
        new.from_time(was.latest + 1),
        floor=was.floor,
        entries=was.entries,
        playing=was.playing,
        phones=was.phones,
        link=link,
        outbox=replace(new.outbox, made=made, count=count),
        notices=source.notices,
        last_line=line,
    ).next_entry()
    return await shelf.install(volume, batch, head, [replace(entry, note=line)])
