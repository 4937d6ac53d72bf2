"""A table in play: a tap, its undo and the journal. Each is stored before it is shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from wayworn.app import outbox
from wayworn.app.round import RollCall, Round
from wayworn.device.store import StoreError
from wayworn.errors import WaywornError
from wayworn.merge.pairing import SLACK
from wayworn.merge.questions import grouped
from wayworn.progress import IN_A_PART, Progress, gathered, stages
from wayworn.rules.words import counted
from wayworn.storage.catalogue import SHELF
from wayworn.storage.records import END, Batch, from_text, to_text
from wayworn.storage.tidying import volumes_of
from wayworn.storage.volume import Head, UndoRecord, Volume, brief, prefix_of
from wayworn.table import fold, secrecy
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved, Thrown
from wayworn.table.changes.expedition import Arrived
from wayworn.table.changes.track import BY_HAND, Tired, falls_between
from wayworn.table.journal import MOST_CHANGES, Entry, Folded
from wayworn.table.play.throw import Held, Throw
from wayworn.table.play.turn import Turn
from wayworn.table.state import Table

# A backup is old after this many milliseconds, if there has been play since.
BACKUP_AGE = 7 * 24 * 60 * 60 * 1000
BACKUP_ENTRIES = 20

WAITS = "Not counted yet: it waits for the GM's answer."
STEP_DAMAGED = "The record of that step is damaged, so it stays as it is."
THROW_WAITS = "A throw of the stew is waiting. Apply or discard it first."

Move = Callable[[Table], Iterable[Change]]


def _checked(entry: Entry, changes: tuple[Change, ...]) -> Iterator[Change]:
    """Read back from text: what is out of bounds must reach neither the rules nor the store."""
    if len(changes) > MOST_CHANGES:
        raise WaywornError(f"That is too much at once: the limit is {MOST_CHANGES:,} changes.")
    for first in range(0, len(changes), IN_A_PART):
        draft = replace(entry, changes=changes[first : first + IN_A_PART]).decided({})
        yield from from_text(to_text(draft), Entry).changes


class OpenTable:
    def __init__(self, volume: Volume) -> None:
        self.volume, self.id, self.catalogue = volume, volume.id, volume.catalogue
        self.lock = self.catalogue.lock
        self.round = Round()
        # The last tap made here: where it left the journal, its steps and any quiet throw.
        self._last: tuple[object, Sequence[fold.Step], Throw | None] = None, (), None

    @property
    def head(self) -> Head:
        return self.volume.head

    @property
    def is_host(self) -> bool:
        return self.volume.is_host

    @property
    def hides_tracks(self) -> bool:
        return self.volume.table.hides_tracks and not self.is_host

    @property
    def table(self) -> Table:
        """On a guest this is provisional, until the host has taken its events."""
        table = self.volume.table
        return secrecy.table_for_players(table) if self.hides_tracks else table

    @property
    def playing(self) -> int | None:
        return self.head.playing if self.volume.table.find(self.head.playing) else None

    @property
    def last_line(self) -> str:
        return self.head.last_line

    @property
    def news(self) -> str:
        return self.head.news if self.last_line.startswith(self.head.news) else ""

    @property
    def can_undo(self) -> bool:
        return self.head.done > 0 or self.head.follows

    @property
    def can_redo(self) -> bool:
        return self.head.redoable > self.head.done or self.head.followed

    @property
    def unsent(self) -> int:
        """How many of a guest's events the host is not known to have."""
        return self.head.outbox.count - self.head.link.counted if self.head.link else 0

    @property
    def last_scan(self) -> int | None:
        """When the party code that a guest last took was made, in wall milliseconds."""
        return self.head.link.scanned if self.head.link else None

    def roll_call(self) -> RollCall:
        return self.round.roll_call(self.table, self.head.phones, self.catalogue.now())

    @property
    def questions(self) -> int:
        return len(grouped(self.volume.waiting.values())) if self.volume.waiting else 0

    @property
    def verdicts(self) -> dict[int, str]:
        """On a guest: why each of its events does not count, or not yet, by sequence number."""
        now, writer = self.volume.now, self.head.writer
        waits = {each.seq: WAITS for each in now.waiting if each.happening.writer == writer}
        return {each.seq: each.reason for each in now.verdicts} | waits

    @property
    def backup_is_old(self) -> bool:
        played = self.head.entries - self.head.backed_up_entries >= BACKUP_ENTRIES
        aged = abs(self.catalogue.now() - self.head.backed_up) > BACKUP_AGE
        return self.is_host and played and aged

    @property
    def notices(self) -> tuple[str, ...]:
        damaged = len(self._damaged())
        told = f"Set aside {counted(damaged, 'damaged record')}. Check the table, and back it up."
        return (*self.head.notices, told) if damaged else self.head.notices

    async def dismiss_notices(self) -> None:
        async with self.lock:
            with self.catalogue.no_longer_reporting(self._damaged(), Batch()) as batch:
                await self.volume.save(batch, replace(self.head, notices=()))

    def _damaged(self) -> set[str]:
        own = prefix_of(self.id), SHELF + self.id
        return {key for key in self.catalogue.damaged if key.startswith(own)}

    async def play(self, who: int | None) -> None:
        async with self.lock:
            if who is not None:
                self.table.character(who)
            await self.volume.save(Batch(), replace(self.head, playing=who))

    @property
    def throw(self) -> Throw | None:
        """Thrown, and waiting for the GM to apply it."""
        if not ((held := self.head.throw) and (thrown := held.on(self.table))):
            return None
        # A round may have brought a player's own mark of one of its points.
        marks = (
            e.change
            for e in self.volume.now.recent
            if e.writer and e.filed > held.at <= e.at + SLACK
        )
        calls = (each for each in marks if isinstance(each, Tired) and each.cause == BY_HAND)
        return replace(thrown, marked=tuple(each.who for each in calls for _ in range(each.points)))

    @property
    def fallen(self) -> Throw | None:
        """A quiet throw, whose dice lie where they fell until the next thing happens."""
        return self._last[2] if self._last[0] == self.mark else None

    @property
    def just_done(self) -> Sequence[fold.Step]:
        return self._last[1] if self._last[0] == self.mark else ()

    @property
    def mark(self) -> object:
        """Differs whenever anything has been added to the journal."""
        return self.volume, self.head.entries

    async def hold(self, thrown: Throw | None) -> None:
        async with self.lock:
            await self._hold(thrown)

    async def _hold(self, thrown: Throw | None) -> None:
        head = self.volume.ticked()
        at = head.throw.at if head.throw and self.throw else head.latest
        held = Held.of(at, self.table, thrown) if thrown else None
        await self.volume.save(Batch(), replace(head, throw=held))

    async def take_turn(self, move: Callable[[Table], Turn]) -> Throw | None:
        """Records what needs no word from the GM, and holds a throw that does."""
        async with self.lock:
            if self.throw:
                raise WaywornError(THROW_WAITS)
            turn = move(self.table)
            await self.record(tuple(turn.changes))
            if turn.thrown and not turn.thrown.is_quiet:
                await self._hold(turn.thrown)
            else:
                self._last = self.mark, self.just_done, turn.thrown
            return turn.thrown

    async def commit(self, move: Move, progress: Progress | None = None) -> str:
        """All of the move's changes apply and are stored, or none. Gives the line to read aloud."""
        async with self.lock:
            return await self.record(tuple(move(self.table)), progress=progress)

    async def record(
        self, changes: tuple[Change, ...], line: str = "", progress: Progress | None = None
    ) -> str:
        """`commit`, for a caller that holds the lock. `line` is said in place of the changes."""
        if not changes:
            return ""
        if any(isinstance(change, ClockMoved | Arrived) for change in changes) and self.throw:
            raise WaywornError(THROW_WAITS)
        volume, batch, table = self.volume, Batch(), self.volume.table
        head, entry = volume.ticked().next_entry()
        deciding = ((step, step.outcome) for step in fold.steps(table, _checked(entry, changes)))
        if len(changes) > IN_A_PART:
            first_half, progress = stages(progress, 2)
            decided = await gathered(deciding, len(changes), first_half)
        else:
            decided = list(deciding)
        if self.is_host:
            after = decided[-1][0].after
            falls = fold.steps(after, falls_between(table, after, self.catalogue.roll))
            decided += ((step, step.outcome) for step in falls)
        elif any(change.kind.by != "anyone" for change in changes):
            raise WaywornError("Only the GM's device can do that.")
        steps, outcomes = zip(*decided, strict=True)
        if refusal := next((step.refusal for step in steps if step.refusal), ""):
            raise WaywornError(refusal)
        entry = replace(entry, changes=tuple(s.change for s in steps), outcomes=outcomes)
        news, routine = fold.told(steps)
        head = replace(head, news=". ".join(news))
        undo = UndoRecord(line or ". ".join((*news, *routine)), (entry.key,))
        if not self.is_host:
            head = outbox.post(volume, batch, head, entry.changes)
            undo = replace(undo, seq=outbox.last_seq(head))
            entry = replace(entry, event=undo.seq)
        if head.throw and any(isinstance(change, Thrown | ClockMoved) for change in changes):
            head = replace(head, throw=None)
        head = volume.undoable(batch, head, undo)
        await volume.save(batch, head, [entry], progress=progress)
        self.round.is_over, self._last = True, (self.mark, steps, None)
        return undo.line

    async def undo(self, progress: Progress | None = None) -> str:
        async with self.lock:
            if self.head.done:
                await self._turn(back=True, progress=progress)
            elif self.head.follows:
                *older, number = [n for n in await self._volumes() if n < self.volume.number] or [0]
                former = await self._other(number)
                head = replace(former.head, redoable=former.head.done, followed=True)
                head = replace(head, follows=head.follows and bool(older))
                await self._go_to(former, head, "Undone: the table is as this device had it before")
            else:
                raise WaywornError("There is nothing to undo.")
            return self.last_line

    async def redo(self, progress: Progress | None = None) -> str:
        async with self.lock:
            if self.head.redoable > self.head.done:
                await self._turn(back=False, progress=progress)
            elif self.head.followed:
                number = next((n for n in await self._volumes() if n > self.volume.number), 0)
                later = await self._other(number)
                await self._go_to(later, later.head, "Redone: the table is replaced again")
            else:
                raise WaywornError("There is nothing to redo.")
            return self.last_line

    async def _volumes(self) -> list[int]:
        return await volumes_of(self.catalogue.store, self.id)

    async def _other(self, number: int) -> Volume:
        try:
            return await Volume.load(self.catalogue, self.id, number)
        except StoreError:
            raise
        except WaywornError:
            raise WaywornError(
                "The copy that this leads to is damaged, so nothing changes."
            ) from None

    async def _go_to(self, volume: Volume, head: Head, line: str) -> None:
        await volume.save(Batch(), replace(head, last_line=line))
        self.volume = volume

    async def _turn(self, back: bool, progress: Progress | None) -> None:
        """Undo and Redo are each an entry of their own, and on a guest an event for the host."""
        volume, batch, head = self.volume, Batch(), self.volume.ticked()
        depth = head.done if back else head.done + 1
        if not (record := await volume.undo_record(depth)):
            await volume.save(
                batch, replace(head, done=0, redoable=0, follows=False, followed=False)
            )
            raise WaywornError(STEP_DAMAGED)
        flips, swaps = set(record.flips), {each.key: each for each in record.swaps}
        first, is_scan = min((*flips, *swaps), default=END), record.phones is not None
        # A tap's own changes need no reading if they will not count.
        stretch = await volume.stretch(
            first,
            needs=lambda each: is_scan or each.key in swaps or each.void == (each.key in flips),
        )
        were = [each for each in stretch.entries if each.key in flips or each.key in swaps]
        if flips and not (were or back):
            await volume.save(batch, replace(head, redoable=head.done, followed=False))
            raise WaywornError(STEP_DAMAGED)
        # An entry that has been set aside as damaged still lives in its checkpoint.
        volume.drop_checkpoints(batch, first)
        # A tap's line is at hand, and only a scan's have to be folded for.
        is_tap = not is_scan and not record.line.endswith("…")
        lines = (
            {}
            if is_tap or not back
            else {f.entry.key: f.line for f in stretch.folded() if f.entry.key in flips}
        )
        turned = [
            swaps.get(each.key)
            or (
                each.undone(lines.get(each.key, record.line))
                if back
                else replace(each, void=False, read_as="")
            )
            for each in were
        ]
        reverse = replace(record, swaps=tuple(each for each in were if each.key in swaps))
        if record.phones is not None:
            reverse = replace(reverse, phones=head.phones, link=head.link)
            head = replace(head, phones=record.phones, link=record.link)
        if record.seq and back:
            head = outbox.post(volume, batch, head, voids=record.seq)
        elif record.seq and were:
            head = outbox.post(volume, batch, head, were[0].changes, redoes=record.seq)
            turned = [replace(each, event=outbox.last_seq(head)) for each in turned]
        volume.put_undo_record(
            batch, depth, replace(reverse, seq=record.seq and outbox.last_seq(head))
        )
        line = brief(f"{'Undone' if back else 'Redone'}: {record.line}")
        head, entry = replace(head, done=depth - back, last_line=line).next_entry()
        await volume.save(batch, head, [*turned, replace(entry, note=line)], stretch, progress)

    async def history(
        self,
        before: str | None = None,
        limit: int = 40,
        whole: bool = True,
        progress: Progress | None = None,
    ) -> list[Folded]:
        """Newest first. Pass the last entry's key for the next page."""
        async with self.lock:
            return await self.volume.page(before or END, limit, whole, progress)
