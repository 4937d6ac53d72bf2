"""One table's records, and the state that they fold to.

Every change is one store write, and the state moves only once that write has returned.
"""

from collections.abc import Sequence
from dataclasses import replace

from wayworn.app.catalogue import Catalogue, Listing
from wayworn.app.head import Action, Head
from wayworn.app.journal import CHECKPOINT_EVERY, Journal
from wayworn.app.records import Batch, from_text
from wayworn.errors import WaywornError
from wayworn.table.entry import Entry
from wayworn.table.journal import NOTHING, Stretch, unfold

HEAD = "head"
ACTIONS = "action/"
SENT = "sent/"


def prefix_of(id: str, volume: int | None = None) -> str:
    return f"table/{id}/" if volume is None else f"table/{id}/{volume:06}/"


def brief(line: str) -> str:
    return line if len(line) <= 280 else f"{line[:279]}…"


class Volume:
    def __init__(self, catalogue: Catalogue, id: str, number: int, head: Head) -> None:
        self.catalogue = catalogue
        self.id = id
        self.number = number
        self.records = catalogue.records_under(prefix_of(id, number))
        self.journal = Journal(self.records)
        # A device's own events outlast the volume that they were made in.
        self.sent = catalogue.records_under(prefix_of(id) + SENT)
        self.head = head
        self.moment = NOTHING
        # How many entries lie past the last checkpoint.
        self.loose = 0

    @classmethod
    async def load(cls, catalogue: Catalogue, id: str, number: int) -> "Volume":
        records = catalogue.records_under(prefix_of(id, number))
        if head := await records.get_either(HEAD, Head):
            volume = cls(catalogue, id, number, head)
            stretch = await volume.journal.stretch()
            if stretch.is_rooted:
                volume.moment, volume.loose = stretch.base, len(stretch.entries)
                for folded in unfold(stretch.base, stretch.entries):
                    volume.moment = folded.after
                return volume
        raise WaywornError("This table is too damaged to open. Import a backup of it.")

    @property
    def is_host(self) -> bool:
        return self.head.ties.link is None

    def ticked(self) -> Head:
        return self.head.ticked(self.catalogue.now())

    async def action(self, depth: int) -> Action | None:
        return await self.records.get(f"{ACTIONS}{depth:09}", Action)

    def put_action(self, batch: Batch, depth: int, action: Action) -> None:
        self.records.put(batch, f"{ACTIONS}{depth:09}", action)

    def acted(self, batch: Batch, head: Head, action: Action) -> Head:
        """A new action ends the chance to redo."""
        done = head.done + 1
        self.put_action(batch, done, replace(action, line=brief(action.line)))
        return replace(head, done=done, redoable=done, followed=False, last_line=action.line)

    async def fill(self, batch: Batch, entries: Sequence[Entry]) -> None:
        """Add to a new volume, which is nobody's until it is first saved."""
        folds = list(unfold(self.moment, entries))
        for entry in entries:
            self.journal.put(batch, entry)
        self.loose = self.journal.checkpoint(batch, folds, self.loose)
        self.moment = folds[-1].after if folds else self.moment
        await self.records.write(batch)

    async def save(
        self,
        batch: Batch,
        head: Head,
        entries: Sequence[Entry] = (),
        within: Stretch | None = None,
    ) -> None:
        """Entries go at the end, or else `within` a stretch that reaches the end."""
        for entry in entries:
            self.journal.put(batch, entry)
        if within is None and entries and self.loose > CHECKPOINT_EVERY:
            # The checkpoints were lost, so this is the time to make them again.
            within = await self.journal.stretch()
        if within is None:
            base, loose = self.moment, self.loose
        elif not within.is_rooted:
            raise WaywornError("That reaches back into a part of the journal that is damaged.")
        else:
            base, loose, entries = within.base, 0, within.amended(entries).entries
            self.journal.drop_checkpoints(batch, entries[0].key)
        folds = list(unfold(base, entries))
        loose = self.journal.checkpoint(batch, folds, loose)
        moment = folds[-1].after if folds else base
        self.records.put_twice(batch, HEAD, head)
        # A head that could not be read back would shut the table for good.
        from_text(batch.puts[self.records.prefix + HEAD], Head)
        table, was = moment.table, self.catalogue.listings.get(self.id)
        deleted = was is not None and was.deleted and was.volume == self.number
        is_host = head.ties.link is None
        listing = Listing(self.id, table.name, table.rules.key, is_host, deleted, self.number)
        await self.catalogue.write(batch, listing)
        self.head, self.moment, self.loose = head, moment, loose
