"""Filing a phone's events in a journal, where they happened.

Each event is filed exactly once, as an entry that counts, echoes another, or says why it does not.
No filing makes or lifts a collapse or a death.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import Any, Literal

from wayworn.errors import WaywornError
from wayworn.formats.messages import Event
from wayworn.merge.pairing import Candidate, Pairing, Placed, spent
from wayworn.rules.clock import is_time
from wayworn.rules.fields import Span, mark_on
from wayworn.table.changes.base import Change, Pairable
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import BY_HAND, Spared
from wayworn.table.fold import Holding, Share, Step, carry_out, decide
from wayworn.table.journal import Cut, Entry, Folded, Happening, Stretch, advance, subject
from wayworn.table.state import PARTY, Table

UNDONE = "Undone on a phone"
OUT_OF_REACH = "A phone's undo or redo reaches back before this journal, and changes nothing"

# Whose record of a track stands. "paired" is the rule's own answer.
Choice = Literal["paired", "gm", "player", "both"]


def candidates(folds: Iterable[Folded], writers: set[int]) -> Iterator[Candidate]:
    for folded in folds:
        entry = folded.entry
        # After a takeover, the last host's happenings are known only from its party code.
        inherited = entry.start.recent if entry.start else ()
        for index, happening in enumerate(inherited, len(entry.changes)):
            if happening.writer not in writers:
                yield Candidate.of(entry.key, index, happening)
        for index, step in folded.steps.items():
            if not (entry.writer in writers or step.refusal or subject(step.change) is None):
                writer = entry.writer if entry.from_guest else 0
                happening = Happening(step.change, entry.at, writer, entry.late)
                yield Candidate.of(entry.key, index, happening)


def overruled(index: int, change: Change) -> Cut:
    """Food that was eaten stays eaten."""
    return Cut(index, 0 if isinstance(change, Ate) else change.units, "overruled")


class Filing:
    """One way to file some events into a stretch of the journal that reaches its end."""

    def __init__(
        self,
        folds: Sequence[Folded],
        placed: Sequence[Placed],
        choices: Mapping[int, Choice],
        horizons: Mapping[int, int] | None = None,
    ) -> None:
        """The last of the folds gives the time, and the numbers to follow.

        What the phone did to a track before that character's horizon does not count.
        """
        self._were = {each.entry.key: each for each in folds}
        self._entries = {key: each.entry for key, each in self._were.items()}
        self._last, self._choices, self._horizons = folds[-1].entry, choices, horizons or {}
        writers, today = {each.event.writer for each in placed}, folds[-1].after.table
        self._pairing = Pairing(candidates(folds, writers), today.rules)
        self._withdrawn = {
            (each.event.writer, each.event.voids) for each in placed if not each.event.acknowledged
        }
        # The key of each of this phone's events. A later filing stands for one that was undone.
        self._keys: dict[tuple[int, int], str] = {}
        for entry in sorted(self._entries.values(), key=lambda entry: entry.number):
            if entry.writer in writers:
                self._recall(entry)

        # The keys of the new entries, and of the older ones that they cut or undo.
        self.filed: list[str] = []
        self.marked: set[str] = set()
        # Whose tracks both sides touched, and those whom the phone's events may not raise.
        self.contested: dict[int, None] = {}
        self.kept_down: dict[int, None] = {}
        self._outvoted: dict[tuple[str, int], Candidate] = {}
        for each in placed:
            self._file(each)
        for rival in self._outvoted.values():
            # A meal that the phone echoed is the player's own value too.
            if rival.left > 0 or not isinstance(rival.change, Ate):
                self._cut(rival.key, overruled(rival.index, rival.change))
        self.folds = self._fold_keeping_down(folds, today)
        self._keep_up(today)

    @property
    def table(self) -> Table:
        return self.folds[-1].after.table

    @property
    def entries(self) -> list[Entry]:
        """All that has to be written: the new entries, and older ones that now read otherwise."""
        now = (each.entry for each in self.folds)
        return [
            each for each in now if each.key not in self._were or each != self._were[each.key].entry
        ]

    @property
    def replaced(self) -> tuple[Entry, ...]:
        return tuple(self._were[each.key].entry for each in self.entries if each.key in self._were)

    def _recall(self, entry: Entry) -> None:
        self._keys[entry.writer, entry.seq] = entry.key
        if not entry.void and (entry.writer, entry.seq) not in self._withdrawn:
            for cut in entry.cuts:
                self._pairing.recall(cut, entry.changes[cut.change])

    def _file(self, placed: Placed) -> None:
        event, now = placed.event, self._last
        at = max(placed.at, self._entries[self.filed[-1]].at if self.filed else 0)
        cuts: list[Cut] = []
        note = self._undo(event) if event.voids else ""
        if (undo := self._earlier(event, event.redoes)) and undo.note == OUT_OF_REACH:
            # It was never taken off, so it must not go on again.
            note = OUT_OF_REACH
            cuts = [Cut(index, each.units, "overruled") for index, each in enumerate(event.changes)]
        elif (event.writer, event.seq) not in self._withdrawn:
            for index, mine in placed.happenings():
                cuts += self._cuts(index, mine, placed)
                if self._choices.get(mine.subject or PARTY) != "both":
                    at = max(at, min(self._pairing.absorbs_until(mine, placed), now.at))
        time = max(0, now.time - (now.at - at) * 1000)
        entry = Entry(at, now.number + len(self.filed) + 1, time, event.writer, event.seq)
        entry = replace(entry, changes=event.changes, note=note, cuts=tuple(cuts))
        self._entries[entry.key] = replace(entry, from_guest=True, late=now.at - at)
        self._keys[event.writer, event.seq] = entry.key
        self.filed.append(entry.key)

    def _cuts(self, index: int, mine: Pairable, placed: Placed) -> list[Cut]:
        who, is_meal = mine.subject or PARTY, isinstance(mine, Ate)
        choice = self._choices.get(who, "paired") if mine.moves_track or is_meal else "paired"
        rivals = [each for each in self._pairing.unseen(mine, placed) if each.change.moves_track]
        # Whoever's value stands, a meal leaves the pack once. And no test can be taken twice.
        pairs = {"both": mine.kind.pairs == "at any time", "player": is_meal}
        cuts = self._pairing.pair(index, mine, placed) if pairs.get(choice, True) else []
        if (rivals and mine.moves_track) or (cuts and is_meal):
            self.contested[who] = None
        gives_way = choice == "gm" or placed.at < self._horizons.get(who, 0)
        if gives_way and mine.moves_track and sum(cut.units for cut in cuts) < mine.units:
            cuts.append(overruled(index, mine))
        if choice == "player":
            self._outvoted.update({(each.key, each.index): each for each in rivals})
        return cuts

    def _earlier(self, event: Event, seq: int) -> Entry | None:
        return self._entries.get(self._keys.get((event.writer, seq), ""))

    def _undo(self, event: Event) -> str:
        if not (target := self._earlier(event, event.voids)):
            return OUT_OF_REACH
        self._mark(replace(target, void=True))
        for cut in target.cuts if event.acknowledged else ():
            if partner := self._pairing.partner(cut):
                taken = spent(cut, target.changes[cut.change], partner.change)
                self._cut(partner.key, Cut(partner.index, taken, "undone"))
        return OUT_OF_REACH if target.note == OUT_OF_REACH else UNDONE

    def _cut(self, key: str, cut: Cut) -> None:
        entry = self._entries[key]
        if not entry.void and cut.change in entry.uncut():
            self._mark(replace(entry, cuts=(*entry.cuts, cut)))

    def _mark(self, entry: Entry) -> None:
        self._entries[entry.key] = entry
        self.marked.add(entry.key)

    def _fold_keeping_down(self, were: Sequence[Folded], today: Table) -> list[Folded]:
        """Only the GM lifts a fall, so a phone's change that would do so is set aside."""
        first = min([*self.filed, *self.marked])
        unmoved = min(bisect_left(were, first, key=lambda each: each.entry.key), len(were) - 1)
        stretch = Stretch(were[unmoved].before, tuple(each.entry for each in were[unmoved:]))
        is_down, filed = today.rules.is_down, set(self.filed)
        down = {each.id for each in today.characters if is_down(each.track)}
        while True:
            amended = stretch.amended(self._entries[key] for key in filed | self.marked)
            folds = [*were[:unmoved], *self._refolded(amended)]
            after = folds[-1].after.table
            risen = {each.id for each in after.characters if not is_down(each.track)} & down
            lifts = [
                (folded.entry.key, index, step.change, who)
                for folded in folds
                for index, step in folded.steps.items()
                if folded.entry.key in filed
                and (who := subject(step.change) or PARTY) in risen
                and not step.refusal
                and is_down(step.before.character(who).track)
                and not is_down(step.after.character(who).track)
            ]
            if not lifts:
                return folds
            for key, index, change, who in lifts:
                self._cut(key, Cut(index, change.units, "overruled"))
                self.kept_down[who] = None

    def _keep_up(self, today: Table) -> None:
        """If what raised someone no longer counts, they do not fall again for it."""
        is_down = today.rules.is_down
        upright = {each.id for each in today.characters if not is_down(each.track)}
        fallen = [each.id for each in self.table.characters if is_down(each.track)]
        if spared := tuple(Spared(who) for who in fallen if who in upright):
            number = self._last.number + len(self.filed) + 1
            entry = replace(self._last, number=number, seq=number, changes=spared)
            self.filed.append(entry.key)
            self.folds += self._refolded(Stretch(self.folds[-1].after, (entry,)))

    def _refolded(self, stretch: Stretch) -> Iterator[Folded]:
        """New changes are decided, and old ones follow the table as far as it has moved."""
        before = stretch.base
        for entry in stretch.entries:
            was, steps = self._were.get(entry.key), dict[int, Step]()
            if not (start := entry.start if entry.start and not entry.void else before):
                raise WaywornError("That reaches back before the start of the journal.")
            if not (was and entry.void):
                table = start.table
                for index, change in entry.uncut().items():
                    kept = was.steps.get(index) if was else None
                    same = kept and kept.change == change
                    steps[index] = moved(kept, table) if kept and same else decide(table, change)
                    table = steps[index].after
                entry = entry if was and steps == was.steps else entry.decided(steps)
            if folded := advance(before, entry, steps):
                yield folded
                before = folded.after


def moved(kept: Step, table: Table) -> Step:
    """An old step, now that something has been filed before it.

    It is decided again only if today's rules still give what it led to. If they have been mended
    since, it makes the difference that it made then.
    """
    if table == kept.before:
        return kept
    again = decide(kept.before, kept.change)
    if (again.after, bool(again.refusal)) == (kept.after, bool(kept.refusal)):
        return decide(table, kept.change)
    outcome = kept.outcome
    shares = tuple(_shifted(share, kept.before, table) for share in outcome.shares)
    return carry_out(table, kept.change, replace(outcome, shares=shares))


def _shifted(share: Share, then: Table, now: Table) -> Share:
    who, was, character = share.who, then.find(share.who), now.find(share.who)
    if who != PARTY and not (was and character):
        return share
    gained = {each.good: each.amount - then.amount_of(who, each.good) for each in share.holds}
    holds = tuple(Holding(good, now.amount_of(who, good) + by) for good, by in gained.items())
    if not (was and character):
        return replace(share, holds=holds)
    sheet = replace(character.sheet, **_altered(was.sheet, share.sheet))
    track, parts = character.track, _altered(was.track, share.track)
    points = parts.pop("fatigue", was.track.fatigue) - was.track.fatigue
    for field in fields(track):
        span = mark_on(field.type, Span)
        if span and type(parts.get(field.name)) is int and not is_time(field.type):
            count = parts[field.name] + getattr(track, field.name) - getattr(was.track, field.name)
            parts[field.name] = min(max(count, span.low), span.high)
    track, rules = replace(track, **parts), now.rules
    if points > 0:
        track = rules.tire(sheet, track, points, BY_HAND)
    elif points:
        track = rules.recover(track, -points)
    return Share(who, sheet, rules.in_range(sheet, track), holds)


def _altered(was: Any, became: Any) -> dict[str, Any]:
    return {name: to for name, to in vars(became or was).items() if to != getattr(was, name)}
