"""Folding a journal's entries. It never rolls and never raises."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wayworn.errors import WaywornError
from wayworn.rules.vigil import Vigil
from wayworn.table import fold
from wayworn.table.changes import Change
from wayworn.table.changes.track import TrackChange
from wayworn.table.entry import Entry, lessened
from wayworn.table.happenings import TELLING, Happening, Moment, is_at_camp, remember, subject
from wayworn.table.state import Table

# What stands before a journal's first entry.
NOTHING = Moment(Table("No table", Vigil()))  # type: ignore[arg-type]

CUT_WORDS = {
    "echo": "counted once, as it was also recorded elsewhere",
    "overruled": "set aside in a sync",
    "undone": "undone on a phone",
}


@dataclass(frozen=True)
class Folded:
    entry: Entry
    before: Moment
    after: Moment
    # By the index of each change that was left to count.
    steps: dict[int, fold.Step]

    @property
    def line(self) -> str:
        entry, table = self.entry, self.before.table
        told = fold.steps(table, entry.changes) if entry.void else self.steps.values()
        cut = [
            f"{gist(entry.changes[index], table)}: {'partly ' * (index in self.steps)}{why}"
            for index, why in {cut.change: CUT_WORDS[cut.why] for cut in entry.cuts}.items()
            if not entry.void
        ]
        return ". ".join(part for part in (entry.note, fold.sentence(told), *cut) if part)


def gist(change: Change, table: Table) -> str:
    """What a change is, without saying what came of it."""
    try:
        if isinstance(change, TrackChange):
            return f"{table.name_of(change.who)} {change.deed(table)}"
        if subject(change) is not None:
            change = lessened(change, 0) or change
            return change.tell(table, table)
        return change.tell(table, change.apply(table))
    except (WaywornError, KeyError):
        return "A change"


def advance(before: Moment, entry: Entry) -> Folded:
    moment = entry.start if entry.start and not entry.void else before
    table, recent = moment.table, moment.recent
    counted = entry.counted()
    steps = dict(zip(counted, fold.steps(table, counted.values()), strict=True))
    for step in steps.values():
        table, change = step.after, step.change
        who = subject(change)
        # A secret must not so much as push another happening out of the last four.
        if who is None or step.refusal or (table.rules.is_secret and isinstance(change, TELLING)):
            continue
        character = step.before.find(who)
        happening = Happening(
            change,
            entry.at,
            entry.writer if entry.from_guest else 0,
            entry.late,
            is_at_camp(change, entry.changes),
            character.track if character else None,
        )
        recent = remember(recent, happening)
    return Folded(entry, before, Moment(table, recent) if steps else moment, steps)


def unfold(moment: Moment, entries: Iterable[Entry]) -> Iterator[Folded]:
    for entry in entries:
        folded = advance(moment, entry)
        yield folded
        moment = folded.after


@dataclass(frozen=True)
class Stretch:
    """A run of a journal's entries, and how the table stood before them."""

    base: Moment
    entries: tuple[Entry, ...]

    @property
    def is_rooted(self) -> bool:
        """False if the table that it starts from has been lost."""
        return self.base is not NOTHING or any(entry.start for entry in self.entries)

    def amended(self, entries: Iterable[Entry]) -> "Stretch":
        """With these added, or in place of the ones that have their keys."""
        by_key = {entry.key: entry for entry in (*self.entries, *entries)}
        return Stretch(self.base, tuple(by_key[key] for key in sorted(by_key)))

    def folded(self) -> list[Folded]:
        return list(unfold(self.base, self.entries))
