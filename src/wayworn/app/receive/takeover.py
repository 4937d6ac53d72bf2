"""A phone takes over as host, from its last party code."""

from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.receive.differences import summary
from wayworn.app.receive.plan import Plan, Received
from wayworn.app.shelf import Shelf
from wayworn.formats.messages import phone_of
from wayworn.merge import questions
from wayworn.merge.questions import Answers
from wayworn.progress import Progress
from wayworn.rules.words import counted, listed
from wayworn.table.journal import Checkpoint
from wayworn.table.state import upserted

ADVICE = "If there is a recent backup, import that instead."


@dataclass(frozen=True)
class Takeover(Received):
    table_id: str = ""

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        table = await shelf.peek(self.table_id)
        outbox.link_of(table.head)
        lines = [*summary(table.table), "Everyone else then scans your party code, and you theirs"]
        if table.unsent:
            lines.append(f"Your {counted(table.unsent, 'unsent change')} will count as shown now")
        lost = [
            "Not recovered: what the GM recorded after your last scan.",
            "Not recovered: the journal so far, the GM's notes, and what was hidden in the pot.",
        ]
        if table.hides_tracks:
            lost.append("Not recovered: the secret tracks, which start again from nothing.")
        if unfed := [each for each in table.volume.now.waiting if not each.happening.writer]:
            names = listed(
                [*dict.fromkeys(table.table.called(e.happening.change.people[0]) for e in unfed)]
            )
            lost.append(f"Not recovered: the question of whether {names} had rations after all.")
        title = f"Host {table.table.name} from this device"
        return Plan("takeover", title, tuple(lines), (*lost, ADVICE))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table = await shelf.peek(self.table_id)
        was, (volume, batch) = table.volume.ticked(), await shelf.next_volume(table.id)
        link, phones = outbox.link_of(was), was.phones
        now = max(outbox.wall_second(was) + link.skew, link.shown + 2)
        for own in was.outbox.made:
            known = phone_of(phones, own.writer)
            phones = upserted(
                phones, replace(known, taken=max(own.taken, known.taken)), lambda p: p.writer
            )
        phones = tuple(replace(phone, lacks=()) for phone in phones)
        recent = tuple(
            replace(each, at=min(each.at, now), late=max(0, min(each.filed, now) - each.at))
            for each in table.volume.now.recent
        )
        line, lost = f"This device now hosts {table.table.name}", plan.warnings[:-1]
        head = replace(volume.head.from_time(now), phones=phones, notices=lost, last_line=line)
        head, entry = replace(head, playing=was.playing).next_entry()
        # The journal starts before everything, so that what phones send again keeps its true order.
        first = replace(entry, at=0, note=line, start=Checkpoint(table.table, recent))
        waiting = (each for each in table.volume.now.waiting if each.happening.writer)
        entries = [first, *questions.entries_for(waiting, entry)]
        return await shelf.install(
            volume, batch, replace(head, floor=0, entries=entries[-1].number), entries
        )
