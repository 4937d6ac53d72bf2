"""Filing a phone's events in a journal where they happened, and revising it by the GM's answers.

Each event is filed exactly once, as an entry that counts, echoes another, waits, or says why it
does not count. Nothing here makes or lifts a collapse or a death.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import fields, replace
from typing import Any

from wayworn.errors import WaywornError
from wayworn.formats.messages import Alias, Event
from wayworn.merge import questions
from wayworn.merge.fare import ChargedDays
from wayworn.merge.pairing import Candidate, Pairing, Placed
from wayworn.rules.clock import is_time
from wayworn.rules.fields import Span, mark_on
from wayworn.table.changes.base import Pairable
from wayworn.table.changes.party import Joined
from wayworn.table.changes.rations import WentWithout
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import BY_HAND, Spared, TrackMark
from wayworn.table.fold import Holding, Outcome, Share, Step, carry_out, decide
from wayworn.table.journal import Cut, Entry, Folded, Happening, Stretch, advance, subject
from wayworn.table.state import PARTY, Table

UNDONE = "Undone on a phone"
OUT_OF_REACH = "A phone's undo or redo reaches back before this journal, and changes nothing"


def candidates(folds: Iterable[Folded], writers: set[int]) -> Iterator[Candidate]:
    for folded in folds:
        entry = folded.entry
        # After a takeover, the last host's happenings are known only from its party code.
        inherited = entry.start.recent if entry.start else ()
        for index, happening in enumerate(inherited, len(entry.changes)):
            if happening.writer not in writers:
                yield Candidate.of(entry.key, index, happening)
        if entry.writer not in writers and not entry.void:
            standing = {
                index: step.change for index, step in folded.steps.items() if not step.refusal
            }
            # One phone's record may be the same as another's that is still in doubt.
            doubted = {cut.change: entry.meant(cut.change) for cut in entry.cuts if cut.is_open}
            for index, change in (doubted | standing).items():
                if subject(change) is not None and change.units:
                    happening = Happening(
                        change, entry.at, entry.writer * entry.from_guest, entry.late
                    )
                    yield Candidate.of(entry.key, index, happening)


class Filing:
    """A stretch that reaches the end of the journal, as events and answers revise it."""

    def __init__(self, folds: Sequence[Folded]) -> None:
        """The last of the folds is the host's own, and gives the time."""
        self.folds = folds
        self._entries = {each.entry.key: each.entry for each in folds}
        self._were = {each.entry.key: each for each in folds}
        self._now, self._today = folds[-1].entry, folds[-1].after.table
        self.last_number = self._now.number
        # For each entry, those whose cuts name it as their partner.
        self._matched = defaultdict[str, list[str]](list)
        for key, entry in self._entries.items():
            for cut in entry.cuts:
                self._matched[cut.partner].append(key)
        # The entries revised since the last fold, and since the beginning.
        self._dirty: set[str] = set()
        self.touched: set[str] = set()
        # Those whom the phone may not raise; and each writer's newcomers that were not new.
        self.kept_down: dict[int, None] = {}
        self.aliases: list[tuple[int, Alias]] = []

    def copy(self) -> "Filing":
        twin = copy(self)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    @property
    def table(self) -> Table:
        return self.folds[-1].after.table

    def rewritten(self) -> Iterator[tuple[Entry | None, Folded]]:
        """Each entry that is new or now reads otherwise, after the version that it had."""
        for each in self.folds:
            was = self._were[each.entry.key].entry if each.entry.key in self._were else None
            if was is not each.entry and was != each.entry:
                yield was, each

    def file(self, placed: Sequence[Placed], horizons: Mapping[int, int] | None = None) -> "Filing":
        """What the phone did to a track before that character's horizon does not count."""
        placed = list(self._after_namesakes(placed))
        writers = {each.event.writer for each in placed}
        withdrawn = {(e.event.writer, e.event.voids) for e in placed if not e.event.acknowledged}
        pairing, fare = self._pairing(writers, withdrawn), ChargedDays(self.folds)
        placed = list(fare.in_time(placed))
        # The key of each of this phone's events. A later filing stands for one that was undone.
        own = sorted(
            (e for e in self._entries.values() if e.writer in writers), key=lambda e: e.number
        )
        keys = {(entry.writer, entry.seq): entry.key for entry in own}
        for each in placed:
            keys[each.event.writer, each.event.seq] = self._add(each, keys)
        stands = [e for e in placed if (e.event.writer, e.event.seq) not in withdrawn]
        stands = [e for e in stands if not self._entries[keys[e.event.writer, e.event.seq]].note]
        paired = pairing.pair(stands)
        for each in stands:
            id = each.event.writer, each.event.seq
            cuts = [*paired.get(id, ()), *self._unpaired_cuts(each, horizons or {})]
            cuts += fare.echoes(each, cuts) if each.time is not None else ()
            self._revise(replace(self._entries[keys[id]], cuts=tuple(cuts)))
        for event in (each.event for each in placed):
            if event.voids and (key := keys.get((event.writer, event.voids))):
                self._undo(self._entries[key], event, pairing)
        return self._settled()

    def answer(self, answers: questions.Answers) -> "Filing":
        for entry in questions.answered(self._entries.values(), answers, self.table):
            was = self._entries[entry.key]
            self._revise(entry)
            for index, change in enumerate(entry.changes):
                asked = any(cut.change == index and cut.why == "doubt" for cut in was.cuts)
                if asked and isinstance(change, Joined) and index not in entry.uncut():
                    self._take_for(entry.writer, change)
        return self._settled() if self._dirty else self

    def _after_namesakes(self, placed: Iterable[Placed]) -> Iterator[Placed]:
        """A newcomer may be someone who joined later, to whom nothing can be done before that."""
        earliest = 0
        for each in placed:
            for change in each.event.changes:
                if isinstance(change, Joined) and (
                    known := questions.namesake(self._today, change)
                ):
                    absent = (
                        f for f in self.folds if not (f.before or f.after).table.find(known.id)
                    )
                    earliest = max([earliest, *(folded.entry.at for folded in absent)])
            yield each if each.at >= earliest else replace(each, at=earliest)

    def _pairing(self, writers: set[int], withdrawn: set[tuple[int, int]]) -> Pairing:
        pairing = Pairing(candidates(self.folds, writers))
        for entry in self._entries.values():
            if entry.writer in writers and not (
                entry.void or (entry.writer, entry.seq) in withdrawn
            ):
                for cut in entry.cuts:
                    pairing.recall(cut, entry.meant(cut.change))
        return pairing

    def _add(self, placed: Placed, keys: Mapping[tuple[int, int], str]) -> str:
        event, now, at = placed.event, self._now, placed.at
        earlier = self._entries.get(keys.get((event.writer, event.voids or event.redoes), ""))
        cuts: tuple[Cut, ...] = ()
        note = UNDONE if event.voids else ""
        if (event.voids and not earlier) or (earlier and earlier.note == OUT_OF_REACH):
            # What was never taken off must not go on again.
            note = OUT_OF_REACH
            cuts = tuple(Cut(n, each.units, "overruled") for n, each in enumerate(event.changes))
        self.last_number += 1
        time = max(0, now.time - (now.at - at) * 1000)
        entry = Entry(at, self.last_number, time, event.writer, event.seq, event.changes, (), note)
        self._revise(
            replace(
                entry, from_guest=True, late=now.at - at, cuts=cuts, untimed=placed.time is None
            )
        )
        return entry.key

    def _unpaired_cuts(self, placed: Placed, horizons: Mapping[int, int]) -> Iterator[Cut]:
        for index, change in enumerate(placed.event.changes):
            if isinstance(change, Joined) and questions.namesake(self._today, change):
                yield Cut(index, 1, "doubt")
            elif isinstance(change, TrackMark | Ate) and placed.at < horizons.get(change.who, 0):
                is_meal = isinstance(change, Ate)
                yield Cut(
                    index,
                    change.stake if is_meal else change.units,
                    "overruled",
                    points_only=is_meal,
                )

    def _undo(self, target: Entry, event: Event, pairing: Pairing) -> None:
        was = self._were.get(target.key)
        self._revise(target.undone(was.line if was else ""))
        for cut in target.cuts if event.acknowledged and not target.void else ():
            # The player saw a sure pair as one, and so takes back both.
            if cut.why == "echo" and not cut.other and (partner := pairing.partner(cut)):
                taken = partner.spent(cut, target.meant(cut.change))
                self._cut(
                    partner.key, Cut(partner.index, taken, "undone", points_only=cut.points_only)
                )
        for key in self._matched.get(target.key, ()):
            # Another phone recorded it too, and now has the only record.
            gone = ("doubt",) if event.acknowledged else ("doubt", "echo")
            cuts = (
                c
                for c in self._entries[key].cuts
                if not (c.partner == target.key and c.why in gone)
            )
            self._revise(replace(self._entries[key], cuts=tuple(cuts)))

    def _take_for(self, writer: int, joined: Joined) -> None:
        """A phone's newcomer was here already, and takes on what the phone did to them."""
        if not (known := questions.namesake(self.table, joined)):
            return
        alias = Alias(joined.character.id, known.id)
        self.aliases.append((writer, alias))
        pairing, placed = self._pairing({writer}, set()), {}
        for entry in self._entries.values():
            changes = tuple(
                questions.aliased(entry.meant(n), [alias]) for n in range(len(entry.changes))
            )
            if entry.writer == writer and not entry.void and changes != entry.changes:
                event = Event(writer, entry.seq, entry.at, 0, 0, changes)
                placed[entry.key] = Placed(event, entry.at, None if entry.untimed else entry.at)
        paired = pairing.pair(placed.values())
        for key, each in placed.items():
            entry, meant = self._entries[key], enumerate(each.event.changes)
            amended = [Cut(n, 0, "amended", instead=c) for n, c in meant if c != entry.changes[n]]
            kept = [
                cut for cut in entry.cuts if not isinstance(entry.changes[cut.change], Pairable)
            ]
            self._revise(
                replace(entry, cuts=(*amended, *kept, *paired.get((writer, entry.seq), ())))
            )

    def _cut(self, key: str, cut: Cut) -> None:
        entry = self._entries[key]
        if not entry.void and cut.change in entry.uncut():
            self._revise(replace(entry, cuts=(*entry.cuts, cut)))

    def _revise(self, entry: Entry) -> None:
        self._entries[entry.key] = entry
        self._dirty.add(entry.key)
        self.touched.add(entry.key)

    def _settled(self) -> "Filing":
        for entry in list(self._entries.values()):
            if any(cut.why == "waits" for cut in entry.cuts) and not entry.void:
                self._entries[entry.key] = _without(entry, "waits")
                self._dirty.add(entry.key)
        before = self.folds
        self._refold()
        self._keep_down()
        self._keep_up()
        self._ask_about_hunger(before)
        self._hold_dependants()
        return self

    def _refold(self) -> None:
        if self._dirty:
            self.folds = _refolded(self.folds, [self._entries[key] for key in self._dirty])
            self._entries = {each.entry.key: each.entry for each in self.folds}
            self._dirty = set()

    def _keep_down(self) -> None:
        """Only the GM lifts a fall, so a phone's change that would do so is set aside."""
        is_down = self._today.rules.is_down
        down = {each.id for each in self._today.characters if is_down(each.track)}
        while (
            risen := {each.id for each in self.table.characters if not is_down(each.track)} & down
        ):
            for folded in self.folds:
                phones = folded.entry.from_guest and folded.entry.key in self.touched
                for index, step in folded.steps.items() if phones else ():
                    if (who := subject(step.change) or PARTY) in risen and not step.refusal:
                        was, now = (each.character(who).track for each in (step.before, step.after))
                        if is_down(was) and not is_down(now):
                            self._cut(folded.entry.key, Cut(index, step.change.units, "overruled"))
                            self.kept_down[who] = None
            if not self._dirty:
                return
            self._refold()

    def _keep_up(self) -> None:
        """If what raised someone no longer counts, they do not fall again for it."""
        is_down = self._today.rules.is_down
        upright = {each.id for each in self._today.characters if not is_down(each.track)}
        fallen = [each.id for each in self.table.characters if is_down(each.track)]
        if spared := tuple(Spared(who) for who in fallen if who in upright):
            number = self.last_number = self.last_number + 1
            self._revise(replace(self._now, number=number, seq=number, changes=spared, note=""))
            self._refold()

    def _ask_about_hunger(self, before: Sequence[Folded]) -> None:
        """The host let someone go without, and it now seems that there was food."""
        were = {each.entry.key: each.steps for each in before}
        for folded in self.folds:
            key, asked = folded.entry.key, {cut.change for cut in folded.entry.cuts if cut.is_open}
            for index, step in folded.steps.items():
                if isinstance(unfed := step.change, WentWithout) and not (
                    unfed.relents or step.refusal
                ):
                    was = were.get(key, {}).get(index, step)
                    had, has = (not s.refusal and unfed.could_eat(s.before) for s in (was, step))
                    if has and not (had or index in asked):
                        self._cut(key, Cut(index, 0, "doubt"))
                    elif index in asked and not has:
                        cuts = tuple(cut for cut in self._entries[key].cuts if cut.change != index)
                        self._revise(replace(self._entries[key], cuts=cuts))
        self._refold()

    def _hold_dependants(self) -> None:
        """What is refused only because a doubtful change is not yet counted waits with it."""
        doubted = [_without(each, "doubt") for each in self._entries.values() if each.is_waiting]
        guests = (each for each in self.folds if each.entry.from_guest)
        refused = {(f.entry.key, n) for f in guests for n, step in f.steps.items() if step.refusal}
        for folded in _refolded(self.folds, doubted) if doubted and refused else ():
            for index, step in folded.steps.items():
                if (folded.entry.key, index) in refused and not step.refusal:
                    self._cut(folded.entry.key, Cut(index, step.change.units, "waits"))
        self._refold()


def _without(entry: Entry, why: str) -> Entry:
    return replace(entry, cuts=tuple(cut for cut in entry.cuts if cut.why != why))


def _refolded(folds: Sequence[Folded], revised: Sequence[Entry]) -> list[Folded]:
    """New changes are decided, and old ones follow the table as far as it has moved."""
    first = min(entry.key for entry in revised)
    unmoved = min(bisect_left(folds, first, key=lambda each: each.entry.key), len(folds) - 1)
    were, after = {each.entry.key: each for each in folds[unmoved:]}, list(folds[:unmoved])
    before = folds[unmoved].before
    for entry in (
        Stretch(before, tuple(each.entry for each in were.values())).amended(revised).entries
    ):
        was, steps = were.get(entry.key), dict[int, Step]()
        if not (start := entry.start if entry.start and not entry.void else before):
            raise WaywornError("That reaches back before the start of the journal.")
        if was and entry is was.entry and before is was.before:
            after.append(was)
            before = was.after
            continue
        if not (was and entry.void):
            table = start.table
            for index, change in entry.uncut().items():
                kept = was.steps.get(index) if was else None
                if kept and kept.change == change:
                    steps[index] = _moved(kept, entry.outcomes[index], table)
                else:
                    steps[index] = decide(table, change)
                table = steps[index].after
            entry = entry if was and steps == was.steps else entry.decided(steps)
        if folded := advance(before, entry, steps):
            after.append(folded)
            before = folded.after
    return after


def _moved(kept: Step, stored: Outcome, table: Table) -> Step:
    """An old step, now that something has been filed before it.

    It is decided again only if today's rules still give what it led to. If they have been mended
    since, it makes the difference that it made then.
    """
    if table == kept.before:
        return kept
    fresh, again = decide(table, kept.change), decide(kept.before, kept.change)
    # An outcome may already allow for an entry that was lost, and has now been filed again.
    if (again.after, bool(again.refusal)) == (
        kept.after,
        bool(kept.refusal),
    ) or fresh.outcome == stored:
        return fresh
    outcome = kept.outcome
    shares = tuple(_shifted(share, kept.before, table) for share in outcome.shares)
    return carry_out(table, kept.change, replace(outcome, shares=shares))


def _shifted(share: Share, then: Table, now: Table) -> Share:
    who, was, character = share.who, then.find(share.who), now.find(share.who)
    if who != PARTY and (was == character or not (was and character)):
        return share
    gained = {each.good: each.amount - then.amount_of(who, each.good) for each in share.holds}
    holds = tuple(Holding(good, now.amount_of(who, good) + by) for good, by in gained.items())
    if not (was and character):
        return replace(share, holds=holds)
    sheet = replace(character.sheet, **_altered(was.sheet, share.sheet))
    track, parts = character.track, _altered(was.track, share.track)
    spill = 0
    for field in fields(track):
        span = mark_on(field.type, Span)
        if span and type(parts.get(field.name)) is int and not is_time(field.type):
            count = parts[field.name] + getattr(track, field.name) - getattr(was.track, field.name)
            parts[field.name] = min(max(count, span.low), span.high)
            spill = max(0, count - span.high) if field.name == "fatigue" else spill
    shifted = replace(track, **parts)
    track = now.rules.in_range(sheet, shifted)
    # Only points that no longer fit are left to today's rules.
    spill += shifted.fatigue - track.fatigue
    track = now.rules.tire(sheet, track, spill, BY_HAND) if spill else track
    fed = replace(character.fed, **_altered(was.fed, share.fed))
    watered = replace(character.watered, **_altered(was.watered, share.watered))
    return Share(who, sheet, track, holds, fed, watered, share.slept_alone)


def _altered(was: Any, became: Any) -> dict[str, Any]:
    return {name: to for name, to in vars(became or was).items() if to != getattr(was, name)}
