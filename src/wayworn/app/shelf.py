"""A device's tables, and its own preferences."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from wayworn.app import chance
from wayworn.app.open_table import OpenTable
from wayworn.device.store import Store, StoreError
from wayworn.errors import WaywornError
from wayworn.formats import files, frames
from wayworn.rules.dice import Roll
from wayworn.storage import tidying
from wayworn.storage.catalogue import SHELF, Catalogue, Clock, Listing
from wayworn.storage.migrating import VERSION, is_old, upgrade
from wayworn.storage.records import Batch, from_text, only, to_text, under
from wayworn.storage.volume import Head, Outbox, Volume, prefix_of, wall_clock
from wayworn.table.journal import Checkpoint, Entry, Stretch
from wayworn.table.state import Table

LAST = "device/last"
PREFS = "device/pref/"


def name_of_table(number: int) -> str:
    return f"{number:08x}"


async def rescue(store: Store) -> bytes:
    """Every record, unread, for when nothing else works. It can be imported again."""
    return files.rescue_file(dict(await store.scan(("", "\x7f"))))


async def rescue_one(volume: Volume) -> bytes:
    records = {VERSION: str(frames.VERSION)}
    for prefix in (SHELF + volume.id, volume.records.prefix, volume.sent.prefix):
        records.update(await volume.records.store.scan(under(prefix)))
    return files.rescue_file(records)


class Shelf:
    def __init__(self, catalogue: Catalogue, device: dict[str, str]) -> None:
        self.catalogue = catalogue
        self._device = device
        # One object for each table, so that no two can disagree about it.
        self._open: dict[str, OpenTable] = {}

    @classmethod
    async def open(
        cls,
        store: Store,
        now: Clock = wall_clock,
        roll: Roll = chance.roll,
        upgrading: Callable[[], Awaitable[None]] | None = None,
    ) -> "Shelf":
        await store.claim()
        device = dict(await store.scan(under("device/")))
        needs_upgrade = is_old(device)
        shelf = cls(Catalogue(store, now, roll), device)
        await shelf.catalogue.load()
        if needs_upgrade or any(key.startswith(tidying.FILLING) for key in device):
            await shelf.sweep()
        if needs_upgrade:
            await upgrade(store, device, upgrading)
        return shelf

    async def sweep(self) -> None:
        # If the store will not have it now, the next launch tries again.
        with suppress(StoreError):
            await tidying.sweep(self.catalogue.store, self.catalogue.listings)

    @property
    def listings(self) -> tuple[Listing, ...]:
        listings = self.catalogue.listings.values()
        return tuple(sorted(listings, key=lambda each: (each.name.casefold(), each.id)))

    @property
    def last(self) -> str | None:
        listing = self.catalogue.listings.get(self._device.get(LAST, ""))
        return listing.id if listing and not listing.deleted else None

    @property
    def prefs(self) -> Mapping[str, str]:
        kept = self._device.items()
        return {key.removeprefix(PREFS): value for key, value in kept if key.startswith(PREFS)}

    async def set_pref(self, key: str, value: str) -> None:
        await self._keep({PREFS + key: value})

    async def create(self, origin: Table, playing: int | None = None) -> OpenTable:
        async with self.catalogue.lock:
            return await self.begin(origin, playing)

    async def begin(self, origin: Table, playing: int | None) -> OpenTable:
        """`create`, for a caller that holds the lock."""
        origin = from_text(to_text(origin), Table)
        while (id := name_of_table(self.catalogue.new_id())) in self.catalogue.listings:
            pass
        volume, batch = await self.next_volume(id)
        head, entry = replace(volume.head, playing=playing).next_entry()
        first = replace(entry, note=f"{origin.name} begins", start=Checkpoint(origin))
        return await self.install(volume, batch, head, [first])

    async def next_volume(self, id: str) -> tuple[Volume, Batch]:
        """An empty volume with a new writer, and the batch that clears the way for it."""
        listing, wall = self.catalogue.listings.get(id), self.catalogue.now()
        second, number = wall // 1000, listing.volume + 1 if listing else 1
        table = self._open.get(id)
        if not listing or (table and table.head.followed):
            # What Redo leads to, or a table that has lost its listing, stays until this is whole.
            number = max(await tidying.volumes_of(self.catalogue.store, id), default=0) + 1
        box = replace(table.head.outbox, acknowledged=0) if table else Outbox()
        head = Head(self.catalogue.new_id(), second, second, second, wall, outbox=box)
        head = replace(head, follows=table is not None, backed_up=wall)
        leftovers = prefix_of(id, number), prefix_of(id) + tidying.PAST_VOLUMES
        marks = {VERSION: str(frames.VERSION), tidying.FILLING + id: ""}
        batch = Batch(marks, tidying.with_damaged(leftovers))
        return Volume(self.catalogue, id, number, head), batch

    async def install(
        self,
        volume: Volume,
        batch: Batch,
        head: Head,
        entries: Sequence[Entry],
        within: Stretch | None = None,
    ) -> OpenTable:
        """Save a new volume, which makes it its table's, and that table the last opened."""
        listing = self.catalogue.listings.get(volume.id)
        former = listing.volume if listing else volume.number - 1
        batch.drops += [
            only(tidying.FILLING + volume.id),
            *tidying.volumes_but(volume.id, former, volume.number),
        ]
        batch.puts.pop(tidying.FILLING + volume.id, None)
        batch.puts[LAST] = volume.id
        await volume.save(batch, head, entries, within)
        self._device[LAST] = volume.id
        table = self._open.setdefault(volume.id, OpenTable(volume))
        table.volume = volume
        return table

    async def peek(self, id: str) -> OpenTable:
        """Open a table without making it the last one."""
        if id not in self._open:
            volume = await Volume.load(self.catalogue, id, self._listing(id).volume)
            self._open.setdefault(id, OpenTable(volume))
        return self._open[id]

    async def held(self, id: str) -> OpenTable | None:
        """None if this device has no such table, or only one too damaged to open."""
        try:
            return await self.peek(id)
        except StoreError:
            raise
        except WaywornError:
            return None

    async def open_table(self, id: str) -> OpenTable:
        table = await self.peek(id)
        if self._listing(id).deleted:
            await self.undelete(id)
        if self.last != id:
            await self._keep({LAST: id})
        return table

    async def delete(self, id: str) -> None:
        """It keeps its records, and can be brought back until it is purged."""
        async with self.catalogue.lock:
            await self.mark_deleted(id, True)

    async def undelete(self, id: str) -> None:
        async with self.catalogue.lock:
            await self.mark_deleted(id, False)

    async def mark_deleted(self, id: str, deleted: bool) -> None:
        """For a caller that holds the lock."""
        await self.catalogue.write(Batch(), replace(self._listing(id), deleted=deleted))

    async def purge(self, id: str) -> None:
        async with self.catalogue.lock:
            drops = tidying.with_damaged(under(prefix_of(self._listing(id).id)))
            await self.catalogue.remove(Batch(drops=drops), id)
            self._open.pop(id, None)

    def _listing(self, id: str) -> Listing:
        if id not in self.catalogue.listings:
            raise WaywornError("That table is no longer on this device.")
        return self.catalogue.listings[id]

    async def _keep(self, values: dict[str, str]) -> None:
        await self.catalogue.store.write(values)
        self._device.update(values)
