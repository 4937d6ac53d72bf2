"""A device takes a backup.

A restored table is a new volume with a new writer. It replaces the one on the device only once it
is whole, and that one is kept for Undo.
"""

from collections.abc import Awaitable
from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.receive import player_code
from wayworn.app.receive.differences import against_copy, summary
from wayworn.app.receive.plan import NOTHING_NEW, Plan, Received
from wayworn.app.shelf import Shelf, name_of_table
from wayworn.formats import frames
from wayworn.formats.files import Backup, Cover
from wayworn.formats.messages import phone_of
from wayworn.merge.pairing import Clocks
from wayworn.merge.questions import Answers
from wayworn.progress import Progress, in_parts, in_slices
from wayworn.rules.words import counted
from wayworn.storage.records import Batch, as_stored
from wayworn.storage.volume import Volume
from wayworn.table.journal import Checkpoint, Entry

# Each write waits for the disk.
IN_A_WRITE = 1000
RESENT = "Phones will send their own changes again, once they have scanned your party code."


@dataclass(frozen=True)
class Restore(Received):
    cover: Cover
    entries: list[Entry]
    # As the store will have them, which spares encoding them again. Empty for an older format.
    texts: list[str]
    cautions: tuple[str, ...]

    @classmethod
    async def of(cls, backup: Backup, progress: Progress | None = None) -> "Restore":
        entries, texts, is_current = [], [], backup.version == frames.VERSION
        checked = zip(backup.entries(), backup.journal, strict=True)
        async for part in in_parts(checked, len(backup.journal), progress):
            entries += [entry for entry, _ in part]
            texts += [as_stored(data) for _, data in part if is_current]
        return cls(backup.cover, entries, texts, backup.cautions)

    @property
    def table_id(self) -> str:
        return name_of_table(self.cover.id)

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        cover, entries, name = self.cover, self.entries, self.cover.table.name
        table, warnings = await shelf.held(self.table_id), list[str]()
        lines = [*summary(cover.table), f"A journal of {counted(len(entries), 'event')}"]
        days = max(0, shelf.catalogue.now() - cover.saved) // 86_400_000
        lines.append(f"Saved {counted(days, 'day')} ago" if days else "Saved in the last day")
        if (
            table
            and table.is_host
            and (table.table, table.head.phones) == (cover.table, cover.phones)
        ):
            newest = await table.volume.entries(limit=1, reverse=True)
            if not entries or not newest or newest[0].key >= entries[-1].key:
                why = f"{name} is already as this backup has it."
                return Plan(*NOTHING_NEW, (why,), can_apply=False)
        if table:
            changed, warnings = against_copy(table, cover.table, cover.latest)
            lines += changed
            if own := len(await outbox.unsent(table.volume, cover.phones)):
                lines.append(f"Then {counted(own, 'change')} made on this phone will be added")
        if not (table and table.is_host):
            lines.append(
                "This device will host the table. To play at it instead, take the party code"
            )
        if table and table.is_host:
            warnings += [RESENT] * bool(cover.phones or table.head.phones)
        elif cover.phones or table:
            warnings.append(f"What the GM recorded after this backup cannot be recovered. {RESENT}")
        return Plan("restore", f"Restore {name}", tuple(lines), (*self.cautions, *warnings))

    async def _fill(self, volume: Volume, batch: Batch, progress: Progress | None) -> Batch:
        """Each batch is made while the store writes the one before. Gives the last, unwritten."""
        writing: Awaitable[None] | None = None
        async for these in in_slices(len(self.entries), progress):
            await volume.fill(batch, self.entries[these], self.texts[these])
            if len(batch.puts) >= IN_A_WRITE:
                if writing:
                    await writing
                writing, batch = volume.records.write(batch), Batch()
        if writing:
            await writing
        return batch

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        cover, entries = self.cover, self.entries
        volume, batch = await shelf.next_volume(self.table_id)
        batch = await self._fill(volume, batch, progress)
        count = max((entry.number for entry in entries), default=0)
        line = f"Restored {cover.table.name} from a backup"
        head = volume.head.from_time(max(volume.head.latest, cover.latest + 1))
        head = replace(head, entries=count, backed_up_entries=count, last_line=line)
        head, entry = replace(head, playing=cover.playing, phones=cover.phones).next_entry()
        if volume.tip and volume.table == cover.table:
            head = replace(head, floor=max(e.at for e in entries if e.start and not e.void))
        else:
            # A damaged entry was left out, or the file was edited. Its table has the last word.
            entry = replace(entry, start=Checkpoint(cover.table))
        await volume.fill(batch, [replace(entry, note=line)])
        await volume.records.write(batch)
        if not (own := await outbox.unsent(volume, cover.phones)):
            return await shelf.install(volume, Batch(), head, [])
        lasts = {each.writer: each.seq for each in own}
        phones = {each.writer: each for each in head.phones}
        phones |= {w: replace(phone_of(head.phones, w), taken=seq) for w, seq in lasts.items()}
        # This device's clock made these events, and has the table's time from now on.
        head, clocks = (
            replace(head, phones=tuple(phones.values())),
            Clocks(head.skew // 1000, 0, False),
        )
        filed = await player_code.file_events(volume, head, own, clocks, head.latest)
        added = filed.entries("Took this phone's changes")
        return await shelf.install(volume, Batch(), filed.head_after(), added, filed.stretch)
