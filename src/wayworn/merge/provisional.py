"""What a guest shows: its unsent events, filed as the host will file them.

They go into the end of the host's journal, rebuilt from the party code's last few happenings.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from wayworn.errors import WaywornError
from wayworn.formats.messages import Event, PartyCode, taken_from
from wayworn.merge.filing import Filing
from wayworn.merge.pairing import NEAR, Candidate, Pairing, Placed, place
from wayworn.table.changes.base import Pairable
from wayworn.table.changes.party import Noted
from wayworn.table.fold import Step, decide
from wayworn.table.journal import Checkpoint, Cut, Entry, Folded, advance, subject
from wayworn.table.state import Table


def provisional(party: PartyCode, events: Sequence[Event], now: int) -> Checkpoint:
    """`events` are the unsent ones, after the last few sent, which show what is already echoed."""
    placed = list(place(events, 0, now := max(now, party.shown + 1)))
    sent, unsent = list[Placed](), list[Placed]()
    for each in placed:
        (unsent if each.event.seq > taken_from(party.phones, each.event.writer) else sent).append(
            each
        )
    if not unsent:
        return Checkpoint(party.table, party.recent)
    folds = list(_folds(party, _entries(party, sent), now))
    # Where older happenings were left out, the phone cannot tell what its older events echo.
    counts = Counter(subject(each.change) for each in party.recent)
    firsts = {subject(each.change) or 0: each.at for each in reversed(party.recent)}
    horizons = {who: at for who, at in firsts.items() if counts[who] >= party.remembered}
    return Filing(folds, unsent, {}, horizons).folds[-1].after


def _entries(party: PartyCode, sent: Sequence[Placed]) -> list[Entry]:
    """One for each happening, and for each of this phone's sent events as the host took it."""
    writers = {each.event.writer for each in sent}
    entries = [
        Entry(each.at, number, 0, each.writer, 0, (each.change,), late=each.late, from_guest=True)
        for number, each in enumerate(party.recent)
    ]
    theirs = (Candidate.of(e.key, 0, h) for e, h in zip(entries, party.recent, strict=True))
    pairing = Pairing((e for e in theirs if e.happening.writer not in writers), party.table.rules)
    undone = {(each.event.writer, each.event.voids) for each in sent}
    for number, placed in enumerate(sent, len(entries)):
        event = placed.event
        if (event.writer, event.seq) in undone:
            continue
        cuts = [cut for each in placed.happenings() for cut in pairing.pair(*each, placed)]
        entry = Entry(placed.at, number, 0, event.writer, event.seq, event.changes)
        for index, change in replace(entry, cuts=tuple(cuts)).uncut().items():
            own = [
                e for e in entries if (e.writer, e.seq, e.changes) == (event.writer, 0, (change,))
            ]
            own = [each for each in own if placed.untimed or abs(each.at - placed.at) <= NEAR]
            if own:
                entries.remove(own[0])
                entry = replace(entry, at=own[0].at, number=own[0].number, late=own[0].late)
            else:
                cuts.append(Cut(index, change.units, "overruled"))
        entries.append(replace(entry, cuts=tuple(cuts), from_guest=True))
    return sorted(entries, key=lambda each: each.key)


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
