"""Which tables a device holds, and what they all share: the store, the clock, the dice, a lock."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from wayworn.device.store import Store
from wayworn.rules.dice import Roll
from wayworn.rules.fields import Count, Name, Span, Wire
from wayworn.storage.records import SPARE, UNREPORTED, Batch, Records, only, under

# Wall time, in milliseconds.
Clock = Callable[[], int]

SHELF = "shelf/"


@dataclass(frozen=True)
class Listing:
    id: Annotated[str, Span(1, 9)]
    name: Name
    system: Name
    is_host: bool
    deleted: Annotated[bool, Wire(1, False)] = False
    volume: Annotated[Count, Wire(2, 1)] = 1


class Catalogue:
    def __init__(self, store: Store, now: Clock, roll: Roll) -> None:
        self.store, self.now, self.roll = store, now, roll
        self.lock = asyncio.Lock()
        self.listings: dict[str, Listing] = {}
        # The keys of records that were set aside, and that nobody has been told of.
        self.damaged: set[str] = set()
        self.records = Records(store, SHELF, self.damaged)
        # Counts every save, so that a plan can tell that nothing has moved since it was made.
        self.saves = 0

    async def load(self) -> None:
        marks = await self.store.scan(under(UNREPORTED))
        self.damaged.update(key.removeprefix(UNREPORTED) for key, _ in marks)
        for key, listing in await self.records.scan(under(""), Listing):
            if key.removesuffix(SPARE) == listing.id:
                self.listings.setdefault(listing.id, listing)

    @property
    def lost_listings(self) -> set[str]:
        """The keys of those that were damaged in both copies."""
        return {
            key
            for key in self.damaged
            if key.startswith(SHELF)
            and key.removeprefix(SHELF).removesuffix(SPARE) not in self.listings
        }

    @contextmanager
    def no_longer_reporting(self, keys: set[str], batch: Batch) -> Iterator[Batch]:
        """Around the batch's write, so that a failed one leaves the damage still reported."""
        batch.drops += [only(UNREPORTED + key) for key in keys]
        yield batch
        self.damaged -= keys

    async def stop_reporting_lost_listings(self) -> None:
        with self.no_longer_reporting(self.lost_listings, Batch()) as batch:
            await self.records.write(batch)

    def new_id(self) -> int:
        return self.roll(2**32 - 1)

    async def write(self, batch: Batch, listing: Listing) -> None:
        """The batch and the table's listing, in one transaction."""
        self.records.put_twice(batch, listing.id, listing)
        await self.records.write(batch)
        self.listings[listing.id] = listing

    async def remove(self, batch: Batch, id: str) -> None:
        self.records.drop(batch, only(id))
        self.records.drop(batch, only(id + SPARE))
        with self.no_longer_reporting({SHELF + id, SHELF + id + SPARE}, batch):
            await self.records.write(batch)
        del self.listings[id]
        self.saves += 1
