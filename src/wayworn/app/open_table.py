"""A table in play. Its changes are made one at a time, and stored before they are shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wayworn.app import outbox, undoing
from wayworn.app.catalogue import SHELF
from wayworn.app.head import Action, Mark, Side
from wayworn.app.records import END, UNREPORTED, Batch, from_text, only, to_text
from wayworn.app.volume import Volume, prefix_of
from wayworn.errors import WaywornError
from wayworn.rules.words import counted
from wayworn.sync.messages import veiled
from wayworn.table import fold, moves
from wayworn.table.changes import Change
from wayworn.table.entry import Entry
from wayworn.table.state import Table

# A backup is old after this many milliseconds, if there has been play since.
BACKUP_AGE = 7 * 24 * 60 * 60 * 1000
BACKUP_ENTRIES = 20


@dataclass(frozen=True)
class Record:
    cursor: str
    time: int
    line: str
    steps: tuple[fold.Step, ...]
    void: bool
    from_guest: bool


class OpenTable:
    def __init__(self, volume: Volume) -> None:
        self.volume = volume
        self.lock = volume.catalogue.lock
        # When each character's phone was scanned since opening. 0 once that round is over.
        self.heard: dict[int, int] = {}

    @property
    def id(self) -> str:
        return self.volume.id

    @property
    def is_host(self) -> bool:
        return self.volume.is_host

    @property
    def table(self) -> Table:
        """On a guest this is provisional, until the host has taken its events."""
        table = self.volume.moment.table
        return veiled(table) if table.rules.is_secret and not self.is_host else table

    @property
    def playing(self) -> int | None:
        who = self.volume.head.playing
        return who if self.volume.moment.table.find(who) else None

    @property
    def last_line(self) -> str:
        return self.volume.head.last_line

    @property
    def can_undo(self) -> bool:
        return self.volume.head.done > 0 or self.volume.head.follows

    @property
    def can_redo(self) -> bool:
        return self.volume.head.redoable > self.volume.head.done or self.volume.head.followed

    @property
    def unsent(self) -> int:
        """How many of a guest's events the host is not known to have."""
        return outbox.count_past(self.volume.head, self.volume.head.ties.phones)

    @property
    def last_scan(self) -> int | None:
        """When a guest last took a party code, in wall milliseconds."""
        link = self.volume.head.ties.link
        return link.scanned if link else None

    @property
    def backup_is_old(self) -> bool:
        head = self.volume.head
        played = head.entries - head.backed_up_entries >= BACKUP_ENTRIES
        aged = abs(self.volume.catalogue.now() - head.backed_up) > BACKUP_AGE
        return self.is_host and played and aged

    @property
    def notices(self) -> tuple[str, ...]:
        damaged = len(self._damaged())
        told = f"Set aside {counted(damaged, 'damaged record')}. Check the table, and back it up."
        return (*self.volume.head.notices, told) if damaged else self.volume.head.notices

    async def dismiss_notices(self) -> None:
        async with self.lock:
            damaged = self._damaged()
            batch = Batch(drops=[only(UNREPORTED + key) for key in damaged])
            await self.volume.save(batch, replace(self.volume.head, notices=()))
            self.volume.catalogue.damaged -= damaged

    def _damaged(self) -> set[str]:
        ours = prefix_of(self.id), SHELF
        return {key for key in self.volume.catalogue.damaged if key.startswith(ours)}

    async def play(self, who: int | None) -> None:
        async with self.lock:
            if who is not None:
                self.table.character(who)
            await self.volume.save(Batch(), replace(self.volume.head, playing=who))

    async def commit(self, make: Callable[[Table], Sequence[Change]]) -> str:
        """All of the changes apply and are stored, or none. Gives the line to read aloud."""
        async with self.lock:
            volume, batch = self.volume, Batch()
            if not (changes := tuple(make(self.table))):
                return ""
            head, entry = volume.ticked().next_entry()
            # Read back first: what is out of bounds must reach neither the rules nor the store.
            changes = from_text(to_text(replace(entry, changes=changes)), Entry).changes
            table = volume.moment.table
            if self.is_host:
                changes = tuple(moves.with_falls(table, changes, volume.catalogue.roll))
            elif all(change.players_may for change in changes):
                head = outbox.post(volume, batch, head, changes)
            else:
                raise WaywornError("Only the GM's device can do that.")
            steps = list(fold.steps(table, changes))
            if refusal := next((step.refusal for step in steps if step.refusal), ""):
                raise WaywornError(refusal)
            line, key = fold.sentence(steps), entry.key
            action = Action(line, Side((Mark(key, True),)), Side((Mark(key),)), outbox.made(head))
            head = volume.acted(batch, head, action)
            await volume.save(batch, head, [replace(entry, changes=changes)])
            return line

    async def undo(self) -> str:
        async with self.lock:
            self.volume = await undoing.undo(self.volume)
            return self.last_line

    async def redo(self) -> str:
        async with self.lock:
            self.volume = await undoing.redo(self.volume)
            return self.last_line

    async def history(self, before: str | None = None, limit: int = 40) -> list[Record]:
        """Newest first. Pass the last record's cursor for the next page."""
        async with self.lock:
            journal = self.volume.journal
            page = await journal.entries(last=before or END, limit=limit, reverse=True)
            if not page:
                return []
            stretch = await journal.stretch(page[-1].key, page[-1].key)
        return [
            Record(
                each.entry.key,
                each.entry.time,
                each.line,
                tuple(step for step in each.steps.values() if not step.refusal),
                each.entry.void,
                each.entry.from_guest,
            )
            for each in reversed(stretch.amended(page).folded()[-len(page) :])
        ]
