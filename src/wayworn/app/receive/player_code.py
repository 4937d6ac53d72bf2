"""A host takes a player code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wayworn.app.open_table import OpenTable
from wayworn.app.progress import Progress
from wayworn.app.receive.differences import differences, shortened
from wayworn.app.receive.plan import NOTHING_NEW, Conflict, Option, Plan, Received
from wayworn.app.shelf import Shelf, name_of_table
from wayworn.errors import WaywornError
from wayworn.formats.messages import MOST_PHONES, Event, Phone, Phones, PlayerCode
from wayworn.merge.filing import UNDONE, Choice, Filing
from wayworn.merge.pairing import NEAR, NEAR_FOR_RESTS, Placed, place
from wayworn.rules.words import counted
from wayworn.storage.records import Batch
from wayworn.storage.volume import DAMAGED, Head, UndoRecord, Volume
from wayworn.table.changes.track import Fell
from wayworn.table.journal import Folded, Stretch, gist, key_at
from wayworn.table.state import Table

# How many entries before a phone's first event are searched for what it echoes.
LOOK_BACK = 2_000

LABELS: dict[Choice, str] = {
    "paired": "Each happening once",
    "gm": "The GM's value",
    "player": "The player's value",
    "both": "Count both",
}


@dataclass(frozen=True)
class PlayerScan(Received):
    code: PlayerCode
    # By the table's time.
    arrived: int

    @classmethod
    async def of(cls, shelf: Shelf, code: PlayerCode, by_camera: bool) -> "PlayerScan":
        if not (table := await shelf.held(name_of_table(code.id))):
            raise WaywornError(
                "That is a player's code from another table. To join it, scan its GM's."
            )
        arrived = table.volume.ticked().latest
        if by_camera and abs(code.shown - arrived) > NEAR:
            code = replace(code, events=tuple(replace(each, untimed=True) for each in code.events))
        return cls(code, arrived)

    @property
    def table_id(self) -> str:
        return name_of_table(self.code.id)

    def _phone(self, table: Table) -> str:
        player = table.find(self.code.playing)
        return f"{player.name}'s phone" if player else "a phone"

    async def look(self, shelf: Shelf) -> Plan:
        table = await shelf.peek(self.table_id)
        volume, today, warnings = table.volume, table.volume.table, []
        if not volume.is_host:
            raise WaywornError("That is a player's code, for the GM to scan. Scan the GM's code.")
        merge = await prepare(volume, volume.ticked(), self.code, self.arrived)
        table.heard[self.code.playing] = shelf.catalogue.now()
        if not merge:
            why = f"Everything from {self._phone(today)} is already here."
            return Plan(*NOTHING_NEW, (why,), can_apply=False)
        if self.code.host != volume.head.writer:
            warnings.append(
                "This phone last followed another host. Have it scan your party code next."
            )
        if any(each.untimed for each in merge.placed):
            warnings.append(
                "This phone's clock is out, so its changes were matched by order, not time."
            )
        paired = Filing(merge.folds, merge.placed, {})
        lines = (*shortened(_lines(paired)), *differences(today, paired.table))
        warnings += [*shortened(_refusals(merge, paired)), *_falls(merge, paired, today)]
        conflicts = _conflicts(merge, paired, today)
        return Plan("events", f"From {self._phone(today)}", lines, tuple(warnings), conflicts)

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table = await shelf.peek(self.table_id)
        volume, batch = table.volume, Batch()
        if merge := await prepare(volume, volume.ticked(), self.code, self.arrived):
            # The preselected option is always the pairing's own answer, under whichever name.
            offered = {
                (c.who, o.key) for c in plan.conflicts for o in c.options if o.key != c.preselected
            }
            filing = Filing(merge.folds, merge.placed, dict(offered & plan.answers.items()))
            line = f"Took {counted(len(merge.placed), 'change')} from {self._phone(volume.table)}"
            live = tuple(
                e.key for e in filing.entries if e.number > merge.head.entries and not e.void
            )
            undo = UndoRecord(line, live, filing.replaced, volume.head.phones)
            head = volume.undoable(batch, merge.head_after(filing), undo)
            scan = replace(merge.folds[-1].entry, note=line)
            await volume.save(batch, head, [scan, *filing.entries], merge.stretch)
        return table


@dataclass(frozen=True)
class Merge:
    """A phone's fresh events, and as much of the journal as they bear on, ending with the scan."""

    head: Head
    placed: Sequence[Placed]
    stretch: Stretch
    folds: Sequence[Folded]

    def head_after(self, filing: Filing) -> Head:
        return replace(self.head, entries=self.head.entries + len(filing.filed))


async def prepare(volume: Volume, head: Head, code: PlayerCode, arrived: int) -> Merge | None:
    events, phones = _fresh_events(code, head.phones)
    if not events:
        return None
    # Whatever another host showed the phone, it had seen nothing of this one's.
    unseen = head.since - 1
    events = [
        e if e.host == head.writer else replace(e, basis=min(e.basis, unseen)) for e in events
    ]
    previous = await volume.find(events[0].writer, events[0].seq - 1)
    floor = max(head.floor, previous.at if previous and not previous.void else 0)
    placed = list(place(events, min(floor, head.latest), min(arrived, head.latest)))
    head, scan = replace(head, phones=phones).next_entry()
    # A first entry that proves damaged is set aside as it is read, and its checkpoint then serves.
    for _ in range(2):
        stretch = await volume.stretch(await _first_key(volume, placed))
        if folds := stretch.amended([scan]).folded():
            return Merge(head, placed, stretch, folds)
    raise WaywornError(DAMAGED)


def _fresh_events(code: PlayerCode, phones: Phones) -> tuple[list[Event], Phones]:
    """Those that the host lacks, and how far it will then have got with each phone."""
    fresh, by_writer = [], {each.writer: each for each in phones}
    for event in code.events:
        taken = by_writer[event.writer].taken if event.writer in by_writer else 0
        if event.seq > taken + 1:
            raise WaywornError(
                "Some of this phone's changes are missing. Have it scan the party code first."
            )
        if event.seq == taken + 1:
            fresh.append(event)
            by_writer[event.writer] = Phone(event.writer, event.seq, code.playing)
    if len(by_writer) > MOST_PHONES:
        raise WaywornError(f"A table can be played from at most {MOST_PHONES} phones in all.")
    return fresh, tuple(by_writer.values())


async def _first_key(volume: Volume, placed: Sequence[Placed]) -> str:
    first, events = key_at(placed[0].at), [each.event for each in placed]
    earliest = key_at(min(event.basis for event in events) - NEAR_FOR_RESTS)
    keys = [first, *await volume.keys(earliest, first, LOOK_BACK)]
    for event in events:
        earlier = event.voids or event.redoes
        if earlier and (target := await volume.find(event.writer, earlier)):
            keys += [target.key, *(cut.partner for cut in target.cuts if cut.partner)]
    return min(keys)


def _conflicts(merge: Merge, paired: Filing, today: Table) -> tuple[Conflict, ...]:
    contested = [who for who in paired.contested if today.find(who) and paired.table.find(who)]
    ways: tuple[Choice, ...] = ("gm", "player", "both") if contested else ()
    tables = {
        way: Filing(merge.folds, merge.placed, dict.fromkeys(contested, way)).table for way in ways
    }
    conflicts = []
    for who in contested:
        result = (paired.table.character(who), paired.table.party_pack)
        same = [way for way in ways if (tables[way].find(who), tables[way].party_pack) == result]
        if len(same) < len(ways):
            offered = tables if same else {"paired": paired.table, **tables}
            options = tuple(Option(way, LABELS[way], t.standing(who)) for way, t in offered.items())
            conflicts.append(
                Conflict(who, today.name_of(who), options, next(iter(same or offered)))
            )
    return tuple(conflicts)


def _lines(filing: Filing) -> list[str]:
    keys = {*filing.filed, *filing.marked}
    touched = (each for each in filing.folds if each.entry.key in keys)
    told = (each for each in touched if each.entry.changes or each.entry.note != UNDONE)
    return ["Undone: " * each.entry.void + line for each in told if (line := each.line)]


def _refusals(merge: Merge, filing: Filing) -> list[str]:
    """What will not count, be it the phone's or something that the phone's events get ahead of."""
    known = {(f.entry.key, index) for f in merge.folds for index, s in f.steps.items() if s.refusal}
    return [
        f"{gist(step.change, step.before)}: not counted. {step.refusal}"
        for folded in filing.folds
        for index, step in folded.steps.items()
        if step.refusal and (folded.entry.key, index) not in known
    ]


def _falls(merge: Merge, filing: Filing, today: Table) -> list[str]:
    after = filing.table
    rules, word = after.rules, after.rules.fall_word
    brink = {each.id for each in today.characters if rules.at_brink(each.track)}
    return [
        *(
            f"This brings {each.name} to the point of {word}. You decide, after applying it."
            for each in after.characters
            if rules.at_brink(each.track) and each.id not in brink
        ),
        *(
            f"{after.name_of(who)} would not have come to {word}. It stands, unless you spare them."
            for who in sorted(_needless(filing.folds) - _needless(merge.folds))
            if after.find(who)
        ),
        *(
            f"{after.name_of(who)} stays down whatever the phone recorded, unless you spare them."
            for who in filing.kept_down
        ),
    ]


def _needless(folds: Sequence[Folded]) -> set[int]:
    """Those who fell without being at the brink."""
    falls = (
        (s.before, s.change) for each in folds for s in each.done if isinstance(s.change, Fell)
    )
    return {
        fell.who for was, fell in falls if not was.rules.at_brink(was.character(fell.who).track)
    }
