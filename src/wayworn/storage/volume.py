"""One table's journal in the store, with its head and its undo, and the table that it folds to.

Every save is one store write, and the table moves only once that write has returned. No call
reads more than the stretch that it is about. Checkpoints are a cache, and any can be lost.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Annotated

from wayworn.errors import WaywornError
from wayworn.formats.messages import Lead, Phones
from wayworn.progress import Progress, stages
from wayworn.rules.clock import Millisecond, Second
from wayworn.rules.fields import Wire
from wayworn.storage import bulk
from wayworn.storage.catalogue import Catalogue, Listing
from wayworn.storage.records import ASIDE, END, Batch, Records, from_text, only, under
from wayworn.table.journal import (
    Checkpoint,
    Digest,
    Entry,
    Folded,
    Key,
    Serial,
    Stretch,
    Writer,
    unfold,
)
from wayworn.table.play.throw import Held
from wayworn.table.state import CharacterId, Table

CHECKPOINT_EVERY = 32

TABLES, SENT = "table/", "sent/"
HEAD, ENTRIES, CHECKPOINTS, PLACES, UNDO = "head", "entry/", "check1/", "place/", "action/"
# A copy of each entry that waits for an answer, so that none has to be searched for.
WAITING = "waiting/"
DAMAGED = "That reaches back into a part of the journal that is damaged."

# Of a digest: whether its changes are to be read.
Needs = Callable[[Entry], bool]


def always(entry: Entry) -> bool:
    return True


def counts(entry: Entry) -> bool:
    return not entry.void


def wall_clock() -> int:
    return time.time_ns() // 1_000_000


def prefix_of(id: str, volume: int | None = None) -> str:
    return f"{TABLES}{id}/" if volume is None else f"{TABLES}{id}/{volume:06}/"


def brief(line: str) -> str:
    return line if len(line) <= 280 else f"{line[:279]}…"


@dataclass(frozen=True)
class Link:
    """The party code that a guest last took."""

    host: Writer
    shown: Second
    # When it was made, by this phone's clock.
    scanned: Millisecond
    # As its events will give them.
    skew: Lead
    lead: Lead
    # How many of this phone's events it had.
    counted: Serial


@dataclass(frozen=True)
class Outbox:
    """A guest's own events."""

    # Its last sequence number as each writer that it has been, the present one last.
    made: Phones = ()
    # The highest that it has ever seen acknowledged, and how many events there are in all.
    acknowledged: Serial = 0
    count: Serial = 0


@dataclass(frozen=True)
class Head:
    """Where a volume has got to."""

    writer: Writer
    # When this writer began, and the earliest time at which anything can be filed.
    since: Second
    floor: Second
    # Nothing new is dated before this.
    latest: Second
    # The wall clock as last seen, and the milliseconds from it to the table's time.
    wall: Millisecond
    skew: int = 0
    entries: Serial = 0
    playing: CharacterId | None = None
    # How far the host has got with each phone. Only a guest has a link.
    phones: Phones = ()
    link: Link | None = None
    outbox: Outbox = Outbox()
    # How many undo records stand, and how many there are counting those that can be redone.
    done: Serial = 0
    redoable: Serial = 0
    # Whether Undo or Redo, with nothing left to do here, leads to another volume.
    follows: bool = False
    followed: bool = False
    last_line: str = ""
    backed_up: Millisecond = 0
    backed_up_entries: Serial = 0
    notices: tuple[str, ...] = ()
    throw: Annotated[Held | None, Wire(1, None)] = None
    # The start of the last line, if that is news.
    news: Annotated[str, Wire(2, "")] = ""

    def ticked(self, wall: int) -> "Head":
        """The table's time runs on at the wall clock's pace, even when that is put back."""
        skew = self.skew + max(0, self.wall - wall)
        return replace(self, wall=wall, skew=skew, latest=max(self.latest, (wall + skew) // 1000))

    def from_time(self, second: int) -> "Head":
        """For a new writer, which carries a table's time on from here."""
        skew = second * 1000 - self.wall // 1000 * 1000
        return replace(self, since=second, floor=second, latest=second, skew=skew)

    def next_entry(self) -> tuple["Head", Entry]:
        number = self.entries + 1
        entry = Entry(self.latest, number, self.wall, self.writer, number)
        return replace(self, entries=number), entry


@dataclass(frozen=True)
class UndoRecord:
    """How to take back one tap or scan. Undo leaves in its place how to do it again."""

    line: str
    # The entries to make void, or to count again; and the other versions of those that it altered.
    flips: Annotated[tuple[Key, ...], Wire(1, ())] = ()
    swaps: Annotated[tuple[Entry, ...], Wire(2, ())] = ()
    # Of a scan: the head's other phones and link.
    phones: Annotated[Phones | None, Wire(3, None)] = None
    link: Annotated[Link | None, Wire(4, None)] = None
    # On a guest, the last event that told the host of it, or of its undoing.
    seq: Annotated[Serial, Wire(5, 0)] = 0


def _place(writer: int, seq: int) -> str:
    return f"{PLACES}{writer:08x}.{seq:09}"


class Volume:
    """A restore or a takeover starts a new one, and leaves the last for Undo."""

    def __init__(self, catalogue: Catalogue, id: str, number: int, head: Head) -> None:
        self.catalogue, self.id, self.number, self.head = catalogue, id, number, head
        self.records = Records(catalogue.store, prefix_of(id, number), catalogue.damaged)
        # A device's own events outlast the volume that they were made in.
        self.sent = Records(catalogue.store, prefix_of(id) + SENT, catalogue.damaged)
        # The fold of every entry, and how many of them lie past the last stored checkpoint.
        self.tip: Checkpoint | None = None
        self.loose = 0
        self.waiting: dict[str, Entry] = {}
        # Whether a guest has made an event since this was opened.
        self.has_posted = False

    @classmethod
    async def load(cls, catalogue: Catalogue, id: str, number: int) -> "Volume":
        records = Records(catalogue.store, prefix_of(id, number), catalogue.damaged)
        if head := await records.get_either(HEAD, Head):
            volume = cls(catalogue, id, number, head)
            stretch = await volume.stretch(needs=counts)
            volume.tip, volume.loose = stretch.end, len(stretch.entries)
            if volume.tip:
                volume.waiting = {e.key: e for _, e in await records.scan(under(WAITING), Entry)}
                return volume
        raise WaywornError("This table is too damaged to open. Import a backup of it.")

    @property
    def now(self) -> Checkpoint:
        assert self.tip, "A new volume has no table until its first entry."
        return self.tip

    @property
    def table(self) -> Table:
        return self.now.table

    @property
    def is_host(self) -> bool:
        return self.head.link is None

    def ticked(self) -> Head:
        return self.head.ticked(self.catalogue.now())

    async def entries(
        self,
        first: str = "",
        last: str = END,
        limit: int | None = None,
        reverse: bool = False,
        needs: Needs = always,
    ) -> list[Entry]:
        async def read(entry: Entry) -> Entry | None:
            if not (isinstance(entry, Digest) and needs(entry)):
                return entry
            if not (whole := await bulk.filled(self.records, entry)):
                await self.records.set_aside(ENTRIES + entry.key)
            return whole

        keys = ENTRIES + first, ENTRIES + last
        return [e for _, e in await self.records.scan(keys, bulk.StoredEntry, limit, reverse, read)]

    async def keys(self, first: str, last: str, limit: int) -> list[str]:
        """Of the last entries in a range, which are left unread."""
        start = self.records.prefix + ENTRIES
        rows = await self.records.store.scan(
            (start + first, start + last), limit=limit, reverse=True
        )
        return [key.removeprefix(start) for key, _ in rows]

    async def find_before(self, writer: int, seq: int) -> Entry | None:
        """Where a guest's last event before this one was filed."""
        found = await self.records.scan((_place(writer, 0), _place(writer, seq)), str, 1, True)
        return next(iter(await self.entries(*only(found[0][1]))), None) if found else None

    async def lost(self) -> dict[int, list[int]]:
        """For each writer, the events whose entries were set aside and not yet filed again."""
        start, lost = self.records.prefix + ENTRIES, dict[int, list[int]]()
        keys = {
            key.removeprefix(ASIDE + start)
            for key, _ in await self.records.store.scan(under(ASIDE + start))
        }
        for place, key in await self.records.scan(under(PLACES), str) if keys else ():
            if key in keys:
                writer, seq = place.removeprefix(PLACES).split(".")
                lost.setdefault(int(writer, 16), []).append(int(seq))
        return lost

    async def stretch(self, first: str = END, last: str = END, needs: Needs = always) -> Stretch:
        """From the checkpoint before `first`, up to but not including `last`."""
        found = await self.records.scan((CHECKPOINTS, CHECKPOINTS + first), Checkpoint, 1, True)
        key, base = found[0] if found else (CHECKPOINTS, None)
        after = only(key.removeprefix(CHECKPOINTS))[1]
        return Stretch(base, tuple(await self.entries(after, last, needs=needs)))

    async def page(
        self, before: str, limit: int, whole: bool, progress: Progress | None
    ) -> list[Folded]:
        """Newest first. Unless it is wanted whole, a huge entry is only its digest."""
        needs = counts if whole else lambda _: False
        if not (entries := await self.entries("", before, limit, True, needs)):
            return []
        table = (await self.stretch(entries[-1].key, entries[-1].key, counts)).end
        folds: list[Folded] = []
        for entry in reversed(entries):
            if not (isinstance(entry, Digest) and counts(entry)):
                folds += await bulk.unfolded(table, [entry], progress)
            elif after := await self._after(entry, before == END and entry is entries[0]):
                folds.append(Folded(entry, table, after, {}))
            table = folds[-1].after if folds else table
        return folds[::-1]

    async def _after(self, entry: Entry, is_last: bool) -> Checkpoint | None:
        """A huge entry has a checkpoint, so there is nothing to fold unless that is lost."""
        end = only(entry.key)[1]
        return self.now if is_last else (await self.stretch(end, end, counts)).end

    def drop_checkpoints(self, batch: Batch, first: str) -> None:
        self.records.drop(batch, (CHECKPOINTS + first, CHECKPOINTS + END))

    async def undo_record(self, depth: int) -> UndoRecord | None:
        return await self.records.get(f"{UNDO}{depth:09}", UndoRecord)

    def put_undo_record(self, batch: Batch, depth: int, record: UndoRecord) -> None:
        self.records.put(batch, f"{UNDO}{depth:09}", record)

    def undoable(self, batch: Batch, head: Head, record: UndoRecord) -> Head:
        """Something new ends the chance to redo."""
        done = head.done + 1
        self.put_undo_record(batch, done, replace(record, line=brief(record.line)))
        return replace(head, done=done, redoable=done, followed=False, last_line=record.line)

    async def fill(self, batch: Batch, entries: Sequence[Entry], texts: Sequence[str] = ()) -> None:
        """Add to a new volume, which is nobody's until it is first saved.

        `texts` are the entries as the store would have them, if those are known.
        """
        folds = list(unfold(self.tip, entries))
        self.loose = await self._put(batch, entries, folds, self.loose, None, texts)
        self.waiting = self._waiting_after(batch, entries)
        self.tip = folds[-1].after if folds else self.tip

    async def save(
        self,
        batch: Batch,
        head: Head,
        entries: Sequence[Entry] = (),
        within: Stretch | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Entries go at the end, or else `within` a stretch that reaches the end."""
        if within is None and entries and self.loose > CHECKPOINT_EVERY:
            # The checkpoints were lost, so this is the time to make them again.
            within = await self.stretch(needs=counts)
        run = within.amended(entries) if within else Stretch(self.tip, tuple(entries))
        if any(each.is_huge for each in run.entries):
            folding, progress = stages(progress, 2)
            folds = await bulk.unfolded(run.base, run.entries, folding)
        else:
            folds = run.folded()
        if within and not folds:
            raise WaywornError(DAMAGED)
        if within:
            self.drop_checkpoints(batch, folds[0].entry.key)
        loose = await self._put(batch, entries, folds, 0 if within else self.loose, progress)
        tip = folds[-1].after if folds else self.now
        waiting = self._waiting_after(batch, entries)
        self.records.put_twice(batch, HEAD, head)
        # A head that could not be read back would shut the table for good.
        from_text(batch.puts[self.records.prefix + HEAD], Head)
        table, was = tip.table, self.catalogue.listings.get(self.id)
        deleted = was is not None and was.deleted and was.volume == self.number
        listing = Listing(self.id, table.name, table.rules.key, not head.link, deleted, self.number)
        await (
            self.records.write(batch) if listing == was else self.catalogue.write(batch, listing)
        )
        self.head, self.tip, self.loose, self.waiting = head, tip, loose, waiting
        self.catalogue.saves += 1

    def _waiting_after(self, batch: Batch, entries: Iterable[Entry]) -> dict[str, Entry]:
        waiting = dict(self.waiting)
        for entry in entries:
            if entry.is_waiting:
                waiting[entry.key] = entry
                self.records.put(batch, WAITING + entry.key, entry)
            elif waiting.pop(entry.key, None):
                self.records.drop(batch, only(WAITING + entry.key))
        return waiting

    async def _put(
        self,
        batch: Batch,
        entries: Iterable[Entry],
        folds: Sequence[Folded],
        loose: int,
        progress: Progress | None,
        texts: Sequence[str] = (),
    ) -> int:
        """Given how many entries lie past the last checkpoint, says how many will afterwards."""
        huge = {each.entry.key: each for each in folds if each.entry.is_huge}
        for entry, text in zip_longest(entries, texts):
            if (key := entry.key) not in huge:
                self.records.put(batch, ENTRIES + key, entry, text)
            if entry.from_guest:
                self.records.put(batch, _place(entry.writer, entry.seq), key)
        # Even those that are only folded again: how one reads depends on what is before it.
        for key, folded in huge.items():
            await bulk.put_parts(self.records, batch, folded.entry, progress)
            self.records.put(batch, ENTRIES + key, bulk.digest_of(folded))
        for folded in folds:
            loose += CHECKPOINT_EVERY if folded.entry.is_huge else 1
            # The first entry gets one too, so that it is not the only copy of the table.
            if loose >= CHECKPOINT_EVERY or folded.before is None:
                self.records.put(batch, CHECKPOINTS + folded.entry.key, folded.after)
                loose = 0
        return loose
