"""A host takes a player code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wayworn.app.open_table import OpenTable
from wayworn.app.receive.answering import Revision
from wayworn.app.receive.differences import differences
from wayworn.app.receive.plan import NOTHING_NEW, Plan, Received
from wayworn.app.round import Scan
from wayworn.app.shelf import Shelf, name_of_table
from wayworn.errors import WaywornError
from wayworn.formats.messages import MOST_PHONES, Event, Phone, Phones, PlayerCode, phone_of
from wayworn.merge.pairing import NEAR_FOR_RESTS, Clocks, Placed, place
from wayworn.merge.questions import Answers, aliased
from wayworn.progress import Progress
from wayworn.rules.words import counted
from wayworn.storage.records import Batch
from wayworn.storage.volume import Head, Volume
from wayworn.table.journal import key_at
from wayworn.table.state import Table

# How many entries before a phone's first event are searched for what it echoes.
LOOK_BACK = 5_000

MISSING = "Some of {}'s changes are missing here. Have it scan the party code first."
OTHER_HOST = "This phone last followed another host. Have it scan your party code next."
MORE = "This phone has more to send. Have it scan your party code, and then scan it again."
CLOCKS = "The two clocks do not agree, so no pair was taken as sure."


@dataclass(frozen=True)
class PlayerScan(Received):
    code: PlayerCode
    clocks: Clocks
    # By the table's time.
    arrived: int

    @classmethod
    async def of(cls, shelf: Shelf, code: PlayerCode, by_camera: bool) -> "PlayerScan":
        if not (table := await shelf.held(name_of_table(code.id))):
            raise WaywornError(
                "That is a player's code from another table. To join it, scan its GM's."
            )
        head = table.volume.ticked()
        return cls(
            code, Clocks(head.skew // 1000, head.wall // 1000 - code.shown, by_camera), head.latest
        )

    @property
    def table_id(self) -> str:
        return name_of_table(self.code.id)

    def _playing(self, phones: Phones) -> int:
        aliases = {each.was: each.now for each in phone_of(phones, self.code.writer).aliases}
        return aliases.get(self.code.playing, self.code.playing)

    def _phone(self, table: Table, phones: Phones) -> str:
        player = table.find(self._playing(phones))
        return f"{player.name}'s phone" if player else "a phone"

    def _scan(self, shelf: Shelf, phones: Phones) -> Scan:
        made = {each.writer: each.taken for each in self.code.since}
        for event in self.code.events:
            made[event.writer] = max(event.seq, made.get(event.writer, 0))
        lasts = tuple(Phone(writer, seq) for writer, seq in (made or {self.code.writer: 0}).items())
        return Scan(self._playing(phones), lasts, shelf.catalogue.now())

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        table, code = await shelf.peek(self.table_id), self.code
        volume, head = table.volume, table.volume.ticked()
        if not volume.is_host:
            raise WaywornError("That is a player's code, for the GM to scan. Scan the GM's code.")
        lost, phone = await volume.lost(), self._phone(volume.table, head.phones)
        events, phones = _fresh(code, head.phones, lost, self._playing(head.phones))
        lacks = {
            (own.writer, seq)
            for own in code.since
            for seq in lost.get(own.writer, ())
            if seq <= own.taken
        }
        is_whole = not (code.more or lacks - {(each.writer, each.seq) for each in events})
        if any(own.taken > phone_of(head.phones, own.writer).taken for own in code.since) or not (
            events or is_whole
        ):
            raise WaywornError(MISSING.format(phone))
        if not events:
            await self._hear(shelf, table, phones)
            return Plan(
                *NOTHING_NEW, (f"Everything from {phone} is already here.",), can_apply=False
            )
        filed = await file_events(
            volume, replace(head, phones=phones), events, self.clocks, self.arrived
        )
        final, keys = filed.with_answers(answers), filed.filing.touched
        asked, more = filed.questions(keys)
        warnings = [OTHER_HOST] * (code.host != head.writer) + [MORE] * (not is_whole)
        new = (each.entry for each in filed.filing.folds if each.entry.key in keys)
        warnings += [CLOCKS] * any(
            each.untimed and each.is_waiting for each in new
        ) + final.warnings()
        lines = (*final.lines(final.filing.touched), *differences(volume.table, final.filing.table))
        title = f"From {self._phone(final.filing.table, phones)}"
        work = final, len(events), is_whole
        return Plan(
            "events", title, lines, tuple(warnings), True, asked, more, filed.pairs(keys), work=work
        )

    async def _hear(self, shelf: Shelf, table: OpenTable, phones: Phones) -> None:
        """A phone with nothing to send is ticked too, and is expected in later rounds."""
        if (
            phone_of(phones, self.code.writer).playing
            != phone_of(table.head.phones, self.code.writer).playing
        ):
            await table.volume.save(Batch(), replace(table.head, phones=phones))
        table.round.add(self._scan(shelf, phones))

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table = await shelf.peek(self.table_id)
        volume, before = table.volume, table.volume.table
        assert isinstance(plan.work, tuple)
        revision, count, is_whole = plan.work
        await revision.save(
            volume, f"Took {counted(count, 'change')} {plan.title[0].lower()}{plan.title[1:]}"
        )
        changed = frozenset(
            each.id for each in volume.table.characters if each != before.find(each.id)
        )
        scan = replace(
            self._scan(shelf, volume.head.phones), changed=changed, warnings=plan.warnings
        )
        scan = replace(scan, depth=volume.head.done)
        table.round.add(replace(scan, who=scan.who * is_whole, keys=tuple(revision.filing.touched)))
        return table


def _fresh(
    code: PlayerCode, phones: Phones, lost: dict[int, list[int]], playing: int
) -> tuple[list[Event], Phones]:
    """The events that the host lacks, and how far it will then have got with each phone."""
    fresh, known = [], {each.writer: each for each in phones}
    aliases = [alias for own in code.since for alias in phone_of(phones, own.writer).aliases]
    phone = known.get(code.writer, Phone(code.writer, 0))
    if code.basis >= phone.judged and (phone.verdicts or phone.aliases):
        # It has taken a party code that held these.
        phone = replace(phone, verdicts=(), aliases=(), settled=phone.taken)
    known[code.writer] = replace(phone, playing=playing)
    taken = {writer: each.taken for writer, each in known.items()}
    lacks = {(writer, seq) for writer, seqs in lost.items() for seq in seqs}
    for event in code.events:
        if event.seq > taken.get(event.writer, 0) or (event.writer, event.seq) in lacks:
            lacks.discard((event.writer, event.seq))
            taken[event.writer] = max(event.seq, taken.get(event.writer, 0))
            changes = tuple(aliased(each, aliases) for each in event.changes) if aliases else None
            fresh.append(replace(event, changes=changes) if changes else event)
    if len(taken) > MOST_PHONES:
        raise WaywornError(f"A table can be played from at most {MOST_PHONES:,} phones in all.")
    return fresh, tuple(
        replace(known.get(w, Phone(w, 0, playing)), taken=seq) for w, seq in taken.items()
    )


async def file_events(
    volume: Volume, head: Head, events: Sequence[Event], clocks: Clocks, arrived: int
) -> Revision:
    # Whatever another host showed the phone, it had seen nothing of this one's.
    unseen = head.since - 1
    events = [
        e if e.host == head.writer else replace(e, basis=min(e.basis, unseen)) for e in events
    ]
    previous = await volume.find_before(events[0].writer, events[0].seq)
    floor = max(head.floor, previous.at if previous and not previous.void else 0)
    placed = list(place(events, clocks, min(floor, head.latest), min(arrived, head.latest)))
    stretch = await volume.stretch(await _first_key(volume, placed))
    if not (stretch.base or any(each.start for each in stretch.entries)):
        # A first entry that proves damaged is set aside as it is read. Its checkpoint then serves.
        stretch = await volume.stretch(await _first_key(volume, placed))
    revision = Revision.of(head, stretch)
    revision.filing.file(placed)
    return revision


async def _first_key(volume: Volume, placed: Sequence[Placed]) -> str:
    first, events = key_at(placed[0].at), [each.event for each in placed]
    earliest = min(event.basis for event in events) - NEAR_FOR_RESTS
    keys = [first, *volume.waiting, *await volume.keys(key_at(earliest), first, LOOK_BACK)]
    if earliest < volume.head.since:
        # After a takeover, the last host's happenings are all in the first entry.
        for entry in await volume.entries(key_at(volume.head.floor), limit=1):
            if entry.start and any(each.filed >= earliest for each in entry.start.recent):
                keys.append(entry.key)
    in_hand = {(event.writer, event.seq) for event in events}
    for event in events:
        earlier = event.voids or event.redoes
        is_filed = earlier and (event.writer, earlier) not in in_hand
        if is_filed and (target := await volume.find_before(event.writer, earlier + 1)):
            keys += [target.key, *(cut.partner for cut in target.cuts if cut.partner)]
    return min(keys)
