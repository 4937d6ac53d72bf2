"""What a guest shows: its unsent events, filed as the host will file them.

They go into the end of the host's journal, rebuilt from the party code's last few happenings.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from wayworn.errors import WaywornError
from wayworn.formats.messages import Event, PartyCode, phone_of
from wayworn.merge import questions
from wayworn.merge.filing import Filing
from wayworn.merge.pairing import NEAR, Candidate, Clocks, Pairing, Placed, place
from wayworn.table.changes.base import Change, Pairable
from wayworn.table.changes.party import Noted
from wayworn.table.fold import Step, decide
from wayworn.table.journal import Checkpoint, Cut, Entry, Folded, Verdict, advance, subject
from wayworn.table.state import Table


def provisional(
    party: PartyCode, sent: Sequence[Event], unsent: Sequence[Event], clocks: Clocks, now: int
) -> Checkpoint:
    """The last few events that were `sent` show what the phone has echoed already."""
    if not unsent:
        return Checkpoint(party.table, party.recent, party.waiting)
    aliases = [
        alias
        for writer in {e.writer for e in unsent}
        for alias in phone_of(party.phones, writer).aliases
    ]
    events = [
        replace(e, changes=tuple(questions.aliased(c, aliases) for c in e.changes))
        for e in (*sent, *unsent)
    ]
    placed = list(place(events, clocks, 0, now := max(now, party.shown + 1)))
    folds = list(_folds(party, _entries(party, placed[: len(sent)]), now))
    # Where older happenings were left out, the phone cannot tell what its older events echo.
    counts = Counter(subject(each.change) for each in party.recent)
    firsts = {subject(each.change) or 0: each.at for each in reversed(party.recent)}
    horizons = {who: at for who, at in firsts.items() if counts[who] >= party.remembered}
    filing = Filing(folds).file(placed[len(sent) :], horizons)
    filed = [folded for was, folded in filing.rewritten() if not was and folded.entry.from_guest]
    undone = {(each.writer, each.voids) for each in unsent}
    waiting = [each for each in party.waiting if (each.happening.writer, each.seq) not in undone]
    waiting += questions.waiting(each.entry for each in filed)
    verdicts = [found for each in filed if (found := _verdict(each, horizons))]
    return Checkpoint(filing.table, filing.folds[-1].after.recent, tuple(waiting), tuple(verdicts))


def _verdict(folded: Folded, horizons: dict[int, int]) -> Verdict | None:
    entry, found = folded.entry, questions.verdict(folded)
    is_old = any(entry.at < horizons.get(subject(each) or -1, 0) for each in entry.changes)
    if found and is_old and not any(step.refusal for step in folded.steps.values()):
        return replace(found, reason="Too far back for this phone to place. The GM's scan will.")
    return found


def _entries(party: PartyCode, sent: Sequence[Placed]) -> list[Entry]:
    """One for each happening, and for each of this phone's sent events as the host took it."""
    writers = {each.event.writer for each in sent}
    entries = [
        Entry(each.at, number, 0, each.writer, 0, (each.change,), late=each.late, from_guest=True)
        for number, each in enumerate(party.recent)
    ]
    theirs = (Candidate.of(e.key, 0, h) for e, h in zip(entries, party.recent, strict=True))
    pairing = Pairing(e for e in theirs if e.happening.writer not in writers)
    undone = {(each.event.writer, each.event.voids) for each in sent}
    sent = [each for each in sent if (each.event.writer, each.event.seq) not in undone]
    paired = pairing.pair(sent)
    for number, placed in enumerate(sent, len(entries)):
        event = placed.event
        # Whatever it was asked about has been answered, or is among those that wait.
        cuts = [cut for cut in paired.get((event.writer, event.seq), ()) if not cut.is_open]
        entry = Entry(placed.at, number, 0, event.writer, event.seq, event.changes)
        for index, change in replace(entry, cuts=tuple(cuts)).uncut().items():
            own = [
                e for e in entries if (e.writer, e.seq) == (event.writer, 0) and _says(e, change)
            ]
            own = [each for each in own if placed.time is None or abs(each.at - placed.at) <= NEAR]
            if own:
                entries.remove(own[0])
                entry = replace(entry, at=own[0].at, number=own[0].number, late=own[0].late)
            else:
                cuts.append(Cut(index, change.units, "overruled"))
        entries.append(replace(entry, cuts=tuple(cuts), from_guest=True))
    return sorted(entries, key=lambda each: each.key)


def _says(entry: Entry, change: Change) -> bool:
    theirs = entry.changes[0]
    if not (isinstance(theirs, Pairable) and isinstance(change, Pairable)):
        return False
    return (theirs.subject, theirs.thing) == (change.subject, change.thing)


def _folds(party: PartyCode, entries: Sequence[Entry], now: int) -> Iterator[Folded]:
    """The happenings are taken back and played again, with the rest of the difference as notes."""
    today = table = party.table
    lasts = {subject(c): entry.key for entry in entries for c in entry.uncut().values()}
    for change in reversed([change for entry in entries for change in entry.uncut().values()]):
        with suppress(WaywornError):
            table = change.taken_back(table) if isinstance(change, Pairable) else table
    for each in party.recent:
        if each.before and table.find(who := subject(each.change) or 0):
            table = table.with_character(who, track=each.before)
    before, last = Checkpoint(table), max((each.number for each in entries), default=0)
    for entry in (*entries, Entry(party.shown, last + 1, 0, 0, 0), Entry(now, last + 2, 0, 0, 0)):
        steps = {}
        for index, change in entry.uncut().items():
            steps[index] = replace(decide(table, change), refusal="")
            table = steps[index].after
        caught_up = today if entry.number > last else _with_tracks(table, today, lasts, entry.key)
        if caught_up != table:
            steps[len(entry.changes)] = Step(Noted(""), table, table := caught_up)
            entry = replace(entry, changes=(*entry.changes, Noted("")))
        if folded := advance(before, entry.decided(steps), steps):
            yield folded
            before = folded.after


def _with_tracks(table: Table, today: Table, lasts: dict[int | None, str], key: str) -> Table:
    for each in today.characters:
        if lasts.get(each.id) == key:
            table = table.with_character(each.id, track=each.track)
    return table
