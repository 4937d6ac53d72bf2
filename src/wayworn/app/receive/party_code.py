"""A device takes a party code: to join a table, to catch up, or to follow another host."""

from dataclasses import dataclass, replace

from wayworn.app import outbox
from wayworn.app.open_table import OpenTable
from wayworn.app.receive.differences import differences, differences_for_players, shortened, summary
from wayworn.app.receive.plan import NOTHING_NEW, Plan, Received
from wayworn.app.shelf import Shelf, name_of_table
from wayworn.errors import WaywornError
from wayworn.formats.messages import MOST_PHONES, PartyCode, Phone, phone_of
from wayworn.merge.pairing import ON_SCREEN, SLACK, Clocks
from wayworn.merge.provisional import provisional
from wayworn.merge.questions import Answers
from wayworn.progress import Progress
from wayworn.rules.words import counted
from wayworn.storage.records import Batch
from wayworn.storage.volume import Head, Link, UndoRecord, Volume
from wayworn.table.journal import MOST_VERDICTS, Checkpoint, Verdict

# How many sent events are paired again, to learn what they have already echoed.
RECALLED = 30

STEPS_DOWN = (
    "This device hosts this table, and so does the one that made the code. "
    "Applying it makes this device a player's, and sets its own journal aside. "
    "Undo takes that back."
)
JOINED = "Joined "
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

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        party, name = self.party, self.party.table.name
        if not (table := await shelf.held(self.table_id)):
            if len(party.phones) >= MOST_PHONES:
                raise WaywornError(f"{name} has had {MOST_PHONES:,} phones, and can hear no more.")
            return Plan("join", f"Join {name}", summary(party.table))
        link, rivalry = table.head.link, f"Another device hosts {name}"
        if not link and party.host == table.head.writer:
            return Plan(*NOTHING_NEW, ("That is this device's own party code.",), can_apply=False)
        if not link:
            lines = shortened(differences(table.table, party.table)) or [*summary(party.table)]
            return Plan("other host", rivalry, tuple(lines), (STEPS_DOWN,))
        if party.host == link.host and party.shown <= link.shown:
            older = "This code is older than the one that you last took."
            why = "You have this code already." if party.shown == link.shown else older
            return Plan(*NOTHING_NEW, (why,), can_apply=False)
        head, start, unsent = await self._follow(table.volume, table.volume.ticked())
        lines = shortened(differences_for_players(table.table, start.table))
        lines = lines or ["Nothing on this phone changes"]
        if waits := len(
            {each.seq for each in start.waiting if each.happening.writer == head.writer}
        ):
            lines.append(f"Waiting for the GM's answer: {counted(waits, 'change')} of yours")
        if unsent:
            lines.append(
                f"Provisional: the GM has yet to scan {counted(unsent, 'change')} of yours"
            )
        news = [each.reason for each in start.verdicts if each not in table.volume.now.verdicts]
        if party.host == link.host:
            return Plan("update", f"Update {name}", tuple(lines), tuple(shortened(news)))
        return Plan("other host", rivalry, tuple(lines), (ANOTHER_HOST, *shortened(news)))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table = await shelf.held(self.table_id)
        if table and not table.is_host:
            volume, batch, was = table.volume, Batch(), table.head
            head, start, _ = await self._follow(volume, volume.ticked())
            head, entry = head.next_entry()
            undo = UndoRecord("Took the party code", (entry.key,), (), was.phones, was.link)
            head = volume.undoable(batch, head, undo)
            await volume.save(batch, head, [replace(entry, note=undo.line, start=start)])
            return table
        volume, batch = await shelf.next_volume(self.table_id)
        line = JOINED + self.party.table.name
        head = replace(volume.head, playing=table.playing if table else None, last_line=line)
        head, start, _ = await self._follow(volume, head)
        head, entry = head.next_entry()
        return await shelf.install(volume, batch, head, [replace(entry, note=line, start=start)])

    async def _follow(self, volume: Volume, head: Head) -> tuple[Head, Checkpoint, int]:
        """The head and the table once the code is taken, and how many events the host lacks."""
        party, box, now = self.party, head.outbox, outbox.wall_second(head)
        own, unsent = phone_of(party.phones, head.writer), await outbox.unsent(volume, party.phones)
        sent = await outbox.last_sent(volume, party.phones, RECALLED) if unsent else []
        lead = party.shown - party.skew - (now if self.seen_at is None else self.seen_at // 1000)
        # A code that seems to be from the past may only be old, unless a camera saw it.
        is_plausible = lead <= SLACK and (self.seen_at is None or lead >= -ON_SCREEN)
        clocks = Clocks(party.skew, 0 if is_plausible else lead, self.seen_at is not None)
        start = provisional(party, sent, unsent, clocks, now + party.skew + max(0, lead))
        verdicts = (*_verdicts(volume.tip, start, own), *start.verdicts)[-MOST_VERDICTS:]
        made = max(0, head.wall + 1000 * min(0, lead) * (self.seen_at is None))
        counted = max(0, box.count - len(unsent))
        link = Link(party.host, party.shown, made, party.skew, lead * (abs(lead) > SLACK), counted)
        playing = next((each.now for each in own.aliases if each.was == head.playing), head.playing)
        box = replace(box, acknowledged=max(box.acknowledged, own.taken))
        head = replace(head, outbox=box, phones=party.phones, link=link, playing=playing)
        return head, replace(start, verdicts=verdicts), len(unsent)


def _verdicts(was: Checkpoint | None, now: Checkpoint, own: Phone) -> list[Verdict]:
    """The host's, and the older ones that it no longer repeats."""
    waits = {each.seq for each in now.waiting if each.happening.writer == own.writer}
    kept = [v for v in was.verdicts if v.seq <= own.settled and v.seq not in waits] if was else []
    return list({each.seq: each for each in (*kept, *own.verdicts)}.values())
