"""A journal in the store. No call reads more than the stretch that it is about.

Checkpoints are a cache: each is the fold of every entry up to its key, and any can be lost.
"""

from collections.abc import Iterable

from wayworn.app.records import END, Batch, Records, only
from wayworn.table.entry import Entry
from wayworn.table.happenings import Moment
from wayworn.table.journal import NOTHING, Folded, Stretch

CHECKPOINT_EVERY = 32

ENTRIES = "entry/"
# A release that folds differently takes the next number, and so starts its own checkpoints.
CHECKPOINTS = "check1/"
PLACES = "place/"


def _place(writer: int, seq: int) -> str:
    return f"{PLACES}{writer:08x}.{seq:09}"


class Journal:
    def __init__(self, records: Records) -> None:
        self.records = records

    async def entries(
        self, first: str = "", last: str = END, limit: int | None = None, reverse: bool = False
    ) -> list[Entry]:
        rows = await self.records.scan((ENTRIES + first, ENTRIES + last), Entry, limit, reverse)
        return [entry for _, entry in rows]

    async def keys(self, first: str, last: str, limit: int) -> list[str]:
        """Of the last entries in a range, which are left unread."""
        start = self.records.prefix + ENTRIES
        rows = await self.records.store.scan(
            (start + first, start + last), limit=limit, reverse=True
        )
        return [key.removeprefix(start) for key, _ in rows]

    async def entry(self, key: str) -> Entry | None:
        return await self.records.get(ENTRIES + key, Entry)

    async def find(self, writer: int, seq: int) -> Entry | None:
        """Where a guest's event was last filed."""
        key = await self.records.get(_place(writer, seq), str)
        return await self.entry(key) if key else None

    async def stretch(self, first: str = END, last: str = END) -> Stretch:
        """From the checkpoint before `first`, up to but not including `last`."""
        found = await self.records.scan((CHECKPOINTS, CHECKPOINTS + first), Moment, 1, True)
        key, base = found[0] if found else (CHECKPOINTS, NOTHING)
        after = only(key.removeprefix(CHECKPOINTS))[1]
        return Stretch(base, tuple(await self.entries(after, last)))

    def put(self, batch: Batch, entry: Entry) -> None:
        self.records.put(batch, ENTRIES + entry.key, entry)
        if entry.from_guest:
            self.records.put(batch, _place(entry.writer, entry.seq), entry.key)

    def checkpoint(self, batch: Batch, folds: Iterable[Folded], loose: int) -> int:
        """Given how many entries lie past the last checkpoint, says how many will afterwards."""
        for folded in folds:
            loose += 1
            # The first entry gets one too, so that it is not the only copy of the table.
            if loose >= CHECKPOINT_EVERY or folded.before is NOTHING:
                self.records.put(batch, CHECKPOINTS + folded.entry.key, folded.after)
                loose = 0
        return loose

    def drop_checkpoints(self, batch: Batch, first: str) -> None:
        self.records.drop(batch, (CHECKPOINTS + first, CHECKPOINTS + END))
