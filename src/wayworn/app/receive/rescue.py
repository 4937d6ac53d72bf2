"""A device takes a rescued store: each table in it that can be read, as a new volume."""

import re
from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.receive.differences import against_copy, summary
from wayworn.app.receive.plan import NOTHING_NEW, Plan, Received
from wayworn.app.receive.salvage import salvage
from wayworn.app.shelf import Shelf
from wayworn.device.memory import MemoryStore
from wayworn.errors import WaywornError
from wayworn.formats.files import Rescue
from wayworn.merge.questions import Answers
from wayworn.progress import Progress, in_parts
from wayworn.rules.words import counted
from wayworn.storage.bulk import BULK
from wayworn.storage.records import ASIDE, Batch, under
from wayworn.storage.tidying import stored_tables
from wayworn.storage.volume import CHECKPOINTS, ENTRIES, PLACES, WAITING, prefix_of

TABLE_ID = re.compile("[0-9a-f]{8}")


@dataclass(frozen=True)
class Rescued(Received):
    # Those that can be read, ending with the one last played, and what could not be.
    tables: list[OpenTable]
    losses: dict[str, tuple[str, ...]]
    lost: list[str]
    # The ids of those that were deleted, and had not been erased.
    deleted: frozenset[str]
    table_id: str = ""

    @classmethod
    async def of(cls, rescue: Rescue, progress: Progress | None = None) -> "Rescued":
        shelf = await Shelf.open(MemoryStore(rescue.records))
        catalogue, names = shelf.catalogue, {each.id: each.name for each in shelf.listings}
        deleted = frozenset(each.id for each in shelf.listings if each.deleted)
        unlisted = filter(TABLE_ID.fullmatch, await stored_tables(catalogue.store))
        ids = sorted(
            dict.fromkeys([*names, *unlisted]), key=lambda id: (id not in deleted, id == shelf.last)
        )
        found = {id: await salvage(catalogue, id, progress) for id in ids}
        lost = [
            f"{names.get(id, 'A table with no name left')} is too damaged to open: no record of "
            "its characters can be read."
            for id in ids
            if not found[id]
        ]
        if not (tables := [each.table for each in found.values() if each]):
            raise WaywornError(" ".join(lost) or "This rescue file holds no table.")
        return cls(tables, {id: each.losses for id, each in found.items() if each}, lost, deleted)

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
            why = f"Every table in this file{' that opens' * bool(self.lost)} is already here."
            return Plan(*NOTHING_NEW, (why,), tuple(self.lost), can_apply=False)
        warnings = [*self.lost, *(loss for each, _ in wanted for loss in self.losses[each.id])]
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
            await _copy(shelf, each, self.losses[each.id], progress)
            for each, _ in await self._wanted(shelf)
        ]
        for table in others:
            if table.id in self.deleted:
                await shelf.mark_deleted(table.id, True)
        return last


async def _copy(
    shelf: Shelf, source: OpenTable, losses: tuple[str, ...], progress: Progress | None
) -> OpenTable:
    old, (volume, batch) = source.volume, await shelf.next_volume(source.id)
    # The undo records stay behind, with the writer that made them.
    kept = (
        *(old.records.prefix + part for part in (ENTRIES, BULK, CHECKPOINTS, PLACES, WAITING)),
        old.sent.prefix,
    )
    # By what was set aside, a host knows which events to ask the phones for again.
    found = [
        *await old.records.store.scan(under(prefix_of(source.id))),
        *await old.records.store.scan(under(ASIDE + old.records.prefix + ENTRIES)),
    ]
    # Stray bytes were never written by Wayworn, and a store could not hold them.
    rows = [
        (
            key.replace(old.records.prefix, volume.records.prefix),
            text.encode(errors="replace").decode(),
        )
        for key, text in found
        if key.isascii() and key.removeprefix(ASIDE).startswith(kept)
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
        notices=(*source.head.notices, *losses),
        last_line=line,
    ).next_entry()
    return await shelf.install(volume, batch, head, [replace(entry, note=line)])
