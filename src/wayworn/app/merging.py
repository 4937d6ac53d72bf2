"""A host takes a player code."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wayworn.app.head import Action, Head, Mark, Side
from wayworn.app.open_table import OpenTable
from wayworn.app.preview import (
    Choices,
    Conflict,
    Option,
    Preview,
    differences,
    nothing_new,
    shortened,
)
from wayworn.app.progress import Progress
from wayworn.app.records import Batch
from wayworn.app.volume import Volume
from wayworn.rules.words import counted
from wayworn.sync.filing import UNDONE, Choice, Filing
from wayworn.sync.messages import Event, Phones, PlayerCode
from wayworn.sync.pairing import NEAR, NEAR_FOR_RESTS
from wayworn.sync.placing import Placed, fresh_events, place
from wayworn.table.changes import Fell
from wayworn.table.entry import Entry, key_at
from wayworn.table.journal import Folded, Stretch, gist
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
class Merge:
    """A phone's fresh events, and as much of the journal as they bear on."""

    head: Head
    scan: Entry
    phones: Phones
    placed: Sequence[Placed]
    stretch: Stretch
    folds: Sequence[Folded]

    def filing(self, choices: Choices) -> Filing:
        return Filing(self.folds, self.placed, self.scan, choices)

    def head_after(self, filing: Filing) -> Head:
        ties = replace(self.head.ties, phones=self.phones)
        return replace(self.head, entries=self.head.entries + len(filing.filed), ties=ties)


async def prepare(volume: Volume, head: Head, code: PlayerCode, arrived: int) -> Merge | None:
    events, phones = fresh_events(code, head.ties.phones)
    if not events:
        return None
    # Whatever another host showed the phone, it had seen nothing of this one's.
    events = [
        event
        if event.host == head.writer
        else replace(event, basis=min(event.basis, head.since - 1))
        for event in events
    ]
    previous = await volume.journal.find(events[0].writer, events[0].seq - 1)
    floor = max(head.floor, previous.at if previous and not previous.void else 0)
    placed = list(place(events, min(floor, head.latest), min(arrived, head.latest)))
    stretch = await volume.journal.stretch(await _first_key(volume, events, placed))
    head, scan = head.next_entry()
    folds = stretch.amended([scan]).folded()
    return Merge(head, scan, phones, placed, stretch, folds)


async def _first_key(volume: Volume, events: Sequence[Event], placed: Sequence[Placed]) -> str:
    journal, first = volume.journal, key_at(placed[0].at)
    earliest = key_at(min(event.basis for event in events) - NEAR_FOR_RESTS)
    unseen = await journal.keys(earliest, first, LOOK_BACK)
    keys = [first, *unseen]
    for event in events:
        earlier = event.voids or event.redoes
        if earlier and (target := await journal.find(event.writer, earlier)):
            keys += [target.key, *(cut.partner for cut in target.cuts if cut.partner)]
    return min(keys)


async def look(table: OpenTable, code: PlayerCode, by_camera: bool, arrived: int) -> Preview:
    volume, today = table.volume, table.table
    player = today.find(code.playing)
    phone = f"{player.name}'s phone" if player else "a phone"
    warnings = []
    if by_camera and abs(code.shown - arrived) > NEAR:
        code = replace(code, events=tuple(replace(each, untimed=True) for each in code.events))
    if not (merge := await prepare(volume, volume.ticked(), code, arrived)):
        return nothing_new(f"Everything from {phone} is already here.")
    if code.host != volume.head.writer:
        warnings.append("This phone last followed another host. Have it scan your party code next.")
    if any(each.stamp.untimed for each in merge.placed):
        warnings.append(
            "This phone's clock is out, so its changes were matched by order, not time."
        )
    paired = merge.filing({})
    conflicts = _conflicts(merge, paired, today)
    line = f"Took {counted(len(merge.placed), 'change')} from {phone}"

    async def perform(choices: Choices, _: Progress | None) -> OpenTable:
        chosen = {c.who: choices[c.who] for c in conflicts if choices.get(c.who) in _others(c)}
        filing, batch = merge.filing(chosen), Batch()
        head = merge.head_after(filing)
        scan = replace(merge.scan, note=line)
        before = (
            *map(Mark.of, filing.altered.values()),
            *(Mark(key, True) for key in filing.filed),
        )
        after = tuple(map(Mark.of, filing.entries))
        action = Action(line, Side(before, merge.head.ties), Side(after, head.ties))
        head = volume.acted(batch, head, action)
        await volume.save(batch, head, [scan, *filing.entries], merge.stretch)
        return table

    lines = (*shortened(_lines(paired)), *differences(today, paired.table))
    warnings += [*shortened(_refusals(merge, paired)), *_falls(merge, paired, today)]
    return Preview("events", f"From {phone}", lines, tuple(warnings), conflicts, perform)


def _others(conflict: Conflict) -> set[Choice]:
    """The preselected option is always the pairing's own answer, under whichever name."""
    return {option.key for option in conflict.options} - {conflict.preselected}


def _conflicts(merge: Merge, paired: Filing, today: Table) -> tuple[Conflict, ...]:
    contested = [who for who in paired.contested if today.find(who) and paired.table.find(who)]
    ways: tuple[Choice, ...] = ("gm", "player", "both") if contested else ()
    tables = {way: merge.filing(dict.fromkeys(contested, way)).table for way in ways}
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
    keys = {entry.key for entry in filing.entries}
    return [
        f"Undone: {each.line}" if each.entry.void else each.line
        for each in filing.folds
        if each.entry.key in keys
        and (each.entry.changes or each.entry.note != UNDONE)
        and each.line
    ]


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
    return {
        step.change.who
        for folded in folds
        for step in folded.steps.values()
        if isinstance(step.change, Fell)
        and not step.refusal
        and not step.before.rules.at_brink(step.before.character(step.change.who).track)
    }
