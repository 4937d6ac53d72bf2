"""A phone takes over as host, from its last party code."""

from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress
from wayworn.app.receive.differences import summary
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.shelf import Shelf
from wayworn.formats.messages import Phone, taken_from
from wayworn.rules.words import counted
from wayworn.table.journal import Checkpoint
from wayworn.table.state import upserted

ADVICE = "If there is a recent backup, import that instead."


@dataclass(frozen=True)
class Takeover(Received):
    table_id: str = ""

    async def look(self, shelf: Shelf) -> Plan:
        table = await shelf.peek(self.table_id)
        outbox.link_of(table.head)
        lines = [*summary(table.table), "Everyone else then scans your party code, and you theirs"]
        if table.unsent:
            lines.append(f"Your {counted(table.unsent, 'unsent change')} will count as shown now")
        lost = [
            "Not recovered: what the GM recorded after your last scan.",
            "Not recovered: the journal so far, the pot and the GM's notes.",
        ]
        if table.hides_tracks:
            lost.append("Not recovered: the secret tracks, which start again from nothing.")
        title = f"Host {table.table.name} from this device"
        return Plan("takeover", title, tuple(lines), (*lost, ADVICE))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table = await shelf.peek(self.table_id)
        was, (volume, batch) = table.volume.ticked(), shelf.next_volume(table.id)
        now, phones = max(outbox.table_time(was), outbox.link_of(was).shown + 2), was.phones
        for own in was.outbox.made:
            taken = max(own.taken, taken_from(phones, own.writer))
            phones = upserted(phones, Phone(own.writer, taken), lambda phone: phone.writer)
        recent = tuple(
            replace(each, at=min(each.at, now), late=max(0, min(each.filed, now) - each.at))
            for each in table.volume.now.recent
        )
        line, lost = f"This device now hosts {table.table.name}", plan.warnings[:-1]
        head = replace(volume.head.from_time(now), phones=phones, notices=lost, last_line=line)
        head, entry = head.next_entry()
        first = replace(entry, note=line, start=Checkpoint(table.table, recent))
        return await shelf.install(volume, batch, head, [first])
