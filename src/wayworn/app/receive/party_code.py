"""A device takes a party code: to join a table, to catch up, or to follow another host."""

from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress
from wayworn.app.receive.differences import differences, shortened, summary
from wayworn.app.receive.plan import NOTHING_NEW, Plan, Received
from wayworn.app.shelf import Shelf, name_of_table
from wayworn.formats.messages import PartyCode, taken_from
from wayworn.merge.pairing import NEAR
from wayworn.merge.provisional import provisional
from wayworn.rules.words import counted
from wayworn.storage.records import Batch
from wayworn.storage.volume import Head, Link, UndoRecord, Volume
from wayworn.table import secrecy
from wayworn.table.journal import Checkpoint

# A smaller error, in seconds, may only be the time that the code has been on screen.
CLOCK_TOLERANCE = 60
# How many sent events are paired again, to learn what they have already echoed.
RECALLED = 30

STEPS_DOWN = (
    "This device hosts this table, and so does the one that made the code. "
    "Applying it makes this device a player's, and sets its own journal aside. "
    "Undo takes that back."
)
ANOTHER_HOST = (
    "This code is from another device than the host that you follow, and may be out of date. "
    "Apply it only if that device runs the table now."
)


@dataclass(frozen=True)
class PartyScan(Received):
    party: PartyCode
    # The wall time at which a camera saw the code, if one did.
    seen_at: int | None

    @property
    def table_id(self) -> str:
        return name_of_table(self.party.id)

    async def look(self, shelf: Shelf) -> Plan:
        party, name = self.party, self.party.table.name
        if not (table := await shelf.held(self.table_id)):
            return Plan("join", f"Join {name}", summary(party.table))
        link, rivalry = table.head.link, f"Another device hosts {name}"
        if not link and party.host == table.head.writer:
            return Plan(*NOTHING_NEW, ("That is this device's own party code.",), can_apply=False)
        if not link:
            lines = shortened(differences(table.table, party.table)) or summary(party.table)
            return Plan("other host", rivalry, lines, (STEPS_DOWN,))
        if party.host == link.host and party.shown <= link.shown:
            older = "This code is older than the one that you last took."
            why = "You have this code already." if party.shown == link.shown else older
            return Plan(*NOTHING_NEW, (why,), can_apply=False)
        head, start = await self._follow(table.volume, Batch(), table.volume.ticked())
        lines = shortened(differences(table.table, secrecy.table_for_players(start.table)))
        lines = lines or ("Nothing on this phone changes",)
        if unsent := outbox.count_past(head, party.phones):
            lines += (f"Provisional: the GM has yet to scan {counted(unsent, 'change')} of yours",)
        if party.host == link.host:
            return Plan("update", f"Update {name}", lines)
        return Plan("other host", rivalry, lines, (ANOTHER_HOST,))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table = await shelf.held(self.table_id)
        if table and not table.is_host:
            volume, batch, was = table.volume, Batch(), table.head
            head, start = await self._follow(volume, batch, volume.ticked())
            head, entry = head.next_entry()
            undo = UndoRecord("Took the party code", (entry.key,), (), was.phones, was.link)
            head = volume.undoable(batch, head, undo)
            await volume.save(batch, head, [replace(entry, note=undo.line, start=start)])
            return table
        (volume, batch), line = shelf.next_volume(self.table_id), f"Joined {self.party.table.name}"
        head = replace(volume.head, playing=table.playing if table else None, last_line=line)
        head, start = await self._follow(volume, batch, head)
        head, entry = head.next_entry()
        return await shelf.install(volume, batch, head, [replace(entry, note=line, start=start)])

    async def _follow(self, volume: Volume, batch: Batch, head: Head) -> tuple[Head, Checkpoint]:
        party, box = self.party, head.outbox
        events = await outbox.events_past(volume, party.phones, RECALLED)
        taken = taken_from(party.phones, head.writer)
        if self.seen_at is not None:
            offset = party.shown - self.seen_at // 1000
            error = abs(offset - box.offset)
            for place, event in enumerate(events):
                if (
                    error > NEAR
                    and event.writer == head.writer
                    and event.seq > max(box.timed, taken)
                ):
                    events[place] = replace(event, untimed=True)
                    outbox.put(volume, batch, events[place])
            offset = offset if error > CLOCK_TOLERANCE else box.offset
            box = replace(box, offset=offset, timed=outbox.made(head))
        box = replace(box, acknowledged=max(box.acknowledged, taken))
        link = Link(party.host, party.shown, head.wall)
        head = replace(head, outbox=box, phones=party.phones, link=link)
        return head, provisional(party, events, outbox.table_time(head))
