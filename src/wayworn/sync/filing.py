"""The host files a phone's events where they happened.

Each event is filed exactly once, as an entry that counts, echoes another, or says why it does not.
Filing the same code again adds nothing, and no filing makes or lifts a collapse or a death.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from wayworn.sync.messages import Event
from wayworn.sync.pairing import Candidate, Pairing, Stamp, spent
from wayworn.sync.placing import Placed, happenings_of
from wayworn.table.changes import Ate, Change, SleepTested, Spared
from wayworn.table.entry import Cut, Entry, units
from wayworn.table.happenings import ON_THE_TRACK, Happening, is_at_camp, subject
from wayworn.table.journal import Folded, Stretch, advance
from wayworn.table.state import Table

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
            if entry.writer in writers or step.refusal or subject(step.change) is None:
                continue
            writer = entry.writer if entry.from_guest else 0
            at_camp = is_at_camp(step.change, entry.changes)
            happening = Happening(step.change, entry.at, writer, entry.late, at_camp)
            yield Candidate.of(entry.key, index, happening)


def moves_track(change: Change) -> bool:
    return change.restores > 0 if isinstance(change, Ate) else isinstance(change, ON_THE_TRACK)


def overruled(index: int, change: Change) -> Cut:
    """Food that was eaten stays eaten."""
    return Cut(index, 0 if isinstance(change, Ate) else units(change), "overruled")


class Filing:
    """One way to file some events into a stretch of the journal that reaches its end."""

    def __init__(
        self,
        folds: Sequence[Folded],
        placed: Sequence[Placed],
        template: Entry,
        choices: Mapping[int, Choice],
    ) -> None:
        """`template` is the host's latest entry: it gives the time, and the numbers to follow."""
        self._entries = {each.entry.key: each.entry for each in folds}
        self._template, self._choices = template, choices
        writers = {each.event.writer for each in placed}
        self._pairing = Pairing(candidates(folds, writers))
        self._withdrawn = {
            (each.event.writer, each.event.voids) for each in placed if not each.event.acknowledged
        }
        # The key of each of this phone's events. A later filing stands for one that was undone.
        self._keys: dict[tuple[int, int], str] = {}
        for entry in sorted(self._entries.values(), key=lambda entry: entry.number):
            if entry.writer in writers:
                self._recall(entry)

        # The keys of the new entries and of the older ones that they alter.
        self.filed: list[str] = []
        self.altered: dict[str, Entry] = {}
        # Whose tracks both sides touched, and those whom the phone's events may not raise.
        self.contested: dict[int, None] = {}
        self.kept_down: dict[int, None] = {}
        self._outvoted: dict[tuple[str, int], Candidate] = {}
        for each in placed:
            self._file(each)
        for rival in self._outvoted.values():
            # A meal that the phone echoed is the player's own value too.
            if rival.left > 0 or not isinstance(rival.happening.change, Ate):
                self._cut(rival.key, overruled(rival.index, rival.happening.change))
        self.folds = self._fold_keeping_down(folds)
        self._keep_up(folds[-1].after.table)

    @property
    def entries(self) -> list[Entry]:
        """All that has to be written."""
        return [self._entries[key] for key in (*self.altered, *self.filed)]

    @property
    def table(self) -> Table:
        return self.folds[-1].after.table

    def _recall(self, entry: Entry) -> None:
        self._keys[entry.writer, entry.seq] = entry.key
        if not entry.void and (entry.writer, entry.seq) not in self._withdrawn:
            for cut in entry.cuts:
                self._pairing.recall(cut, entry.changes[cut.change])

    def _file(self, placed: Placed) -> None:
        event, now = placed.event, self._template
        at = max(placed.at, self._entries[self.filed[-1]].at if self.filed else 0)
        cuts: list[Cut] = []
        note = self._undo(event) if event.voids else ""
        if (undo := self._earlier(event, event.redoes)) and undo.note == OUT_OF_REACH:
            # It was never taken off, so it must not go on again.
            note = OUT_OF_REACH
            cuts = [
                Cut(index, units(each), "overruled") for index, each in enumerate(event.changes)
            ]
        elif (event.writer, event.seq) not in self._withdrawn:
            for index, mine in happenings_of(event.changes, at):
                cuts += self._cuts(index, mine, placed.stamp)
                if self._choices.get(subject(mine.change) or 0) != "both":
                    at = max(at, min(self._pairing.absorbs_until(mine, placed.stamp), now.at))
        entry = Entry(
            at,
            now.number + len(self.filed) + 1,
            max(0, now.time - (now.at - at) * 1000),
            event.writer,
            event.seq,
            event.changes,
            note,
            from_guest=True,
            late=now.at - at,
            cuts=tuple(cuts),
        )
        self._entries[entry.key] = entry
        self._keys[event.writer, event.seq] = entry.key
        self.filed.append(entry.key)

    def _cuts(self, index: int, mine: Happening, stamp: Stamp) -> list[Cut]:
        change, who = mine.change, subject(mine.change) or 0
        choice = self._choices.get(who, "paired") if isinstance(change, ON_THE_TRACK) else "paired"
        unseen = self._pairing.unseen(who, stamp.basis)
        rivals = [each for each in unseen if moves_track(each.happening.change)]
        # Whoever's value stands, a meal leaves the pack once. And no test can be taken twice.
        pairs = {"both": isinstance(change, SleepTested), "player": isinstance(change, Ate)}
        cuts = self._pairing.pair(index, mine, stamp) if pairs.get(choice, True) else []
        if (rivals and moves_track(change)) or (cuts and isinstance(change, Ate)):
            self.contested[who] = None
        if choice == "gm" and moves_track(change) and sum(c.units for c in cuts) < units(change):
            cuts.append(overruled(index, change))
        if choice == "player":
            self._outvoted.update({(each.key, each.index): each for each in rivals})
        return cuts

    def _earlier(self, event: Event, seq: int) -> Entry | None:
        return self._entries.get(self._keys.get((event.writer, seq), ""))

    def _undo(self, event: Event) -> str:
        if not (target := self._earlier(event, event.voids)):
            return OUT_OF_REACH
        self._alter(replace(target, void=True))
        for cut in target.cuts if event.acknowledged else ():
            if partner := self._pairing.partner(cut):
                taken = spent(cut, target.changes[cut.change], partner.happening.change)
                self._cut(partner.key, Cut(partner.index, taken, "undone"))
        return OUT_OF_REACH if target.note == OUT_OF_REACH else UNDONE

    def _cut(self, key: str, cut: Cut) -> None:
        entry = self._entries[key]
        if cut.change in entry.counted():
            self._alter(replace(entry, cuts=(*entry.cuts, cut)))

    def _alter(self, entry: Entry) -> None:
        if entry.number <= self._template.number:
            self.altered.setdefault(entry.key, self._entries[entry.key])
        self._entries[entry.key] = entry

    def _fold_keeping_down(self, were: Sequence[Folded]) -> list[Folded]:
        """Only the GM lifts a fall, so a phone's change that would do so is set aside."""
        first = min(entry.key for entry in self.entries)
        unmoved = min(bisect_left(were, first, key=lambda each: each.entry.key), len(were) - 1)
        stretch = Stretch(were[unmoved].before, tuple(each.entry for each in were[unmoved:]))
        today = were[-1].after.table
        is_down, filed = today.rules.is_down, set(self.filed)
        down = {each.id for each in today.characters if is_down(each.track)}
        while True:
            folds = [*were[:unmoved], *stretch.amended(self.entries).folded()]
            after = folds[-1].after.table
            risen = {each.id for each in after.characters if not is_down(each.track)} & down
            lifts = [
                (folded.entry.key, index, step.change, who)
                for folded in folds
                for index, step in folded.steps.items()
                if folded.entry.key in filed
                and (who := subject(step.change) or 0) in risen
                and not step.refusal
                and is_down(step.before.character(who).track)
                and not is_down(step.after.character(who).track)
            ]
            if not lifts:
                return folds
            for key, index, change, who in lifts:
                self._cut(key, Cut(index, units(change), "overruled"))
                self.kept_down[who] = None

    def _keep_up(self, today: Table) -> None:
        """If what raised someone no longer counts, they do not fall again for it."""
        is_down = today.rules.is_down
        upright = {each.id for each in today.characters if not is_down(each.track)}
        fallen = [each.id for each in self.table.characters if is_down(each.track)]
        if spared := tuple(Spared(who) for who in fallen if who in upright):
            number = self._template.number + len(self.filed) + 1
            entry = replace(self._template, number=number, seq=number, changes=spared)
            self._entries[entry.key] = entry
            self.filed.append(entry.key)
            self.folds.append(advance(self.folds[-1].after, entry))
