"""A journal's entries, and the fold that makes a table of them. It never rolls and never raises.

An entry's changes are never rewritten. Only a sync or an undo alters how much of them counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal

from wayworn.errors import WaywornError
from wayworn.rules.clock import Millisecond, Second, Seconds
from wayworn.rules.fields import Sort, Span, Wire
from wayworn.rules.system import BaseTrack
from wayworn.table import secrecy
from wayworn.table.changes.base import Change, Pairable, Topic
from wayworn.table.fold import Outcome, Step, carry_out, sentence
from wayworn.table.state import MOST_CHARACTERS, Owner, Refused, Table

MOST_CHANGES = 30_000
MANY_CHANGES = 100
MOST_VERDICTS = 200
REMEMBERED = 4
MOST_RECENT = REMEMBERED * (MOST_CHARACTERS + 1)

# Drawn at random by each install, restore and takeover.
Writer = Annotated[int, Span(0, 2**32 - 1), Sort("writer")]
Serial = Annotated[int, Span(0, 999_999_999)]
Key = Annotated[str, Span(0, 22)]
Changes = Annotated[tuple[Change, ...], Span(0, MOST_CHANGES)]
Outcomes = Annotated[tuple[Outcome, ...], Span(0, MOST_CHANGES)]

Why = Literal["echo", "doubt", "waits", "overruled", "undone", "amended"]
CUT_WORDS: dict[Why, str] = {
    "echo": "counted once, as it was also recorded elsewhere",
    "doubt": "waits for the GM's answer",
    "waits": "waits for the GM's answer about an earlier change",
    "overruled": "set aside in a sync",
    "undone": "undone on a phone",
}


def key_at(at: int, number: int = 0) -> str:
    """Keys sort in the journal's order."""
    return f"{max(at, 0):012}.{number:09}"


def subject(change: Change) -> int | None:
    return change.subject if isinstance(change, Pairable) else None


@dataclass(frozen=True)
class Happening:
    """A change that another device might have recorded too."""

    change: Annotated[Change, Wire(5)]
    at: Annotated[Second, Wire(4)]
    # Who recorded it. 0 is the host.
    writer: Annotated[Writer, Wire(1, 0)] = 0
    # How long after `at` it was filed.
    late: Annotated[Seconds, Wire(2, 0)] = 0
    # The character's track just before it.
    before: Annotated[BaseTrack | None, Wire(3, None)] = None

    @cached_property
    def subject(self) -> int | None:
        return subject(self.change)

    @property
    def filed(self) -> int:
        return self.at + self.late


Recent = Annotated[tuple[Happening, ...], Span(0, MOST_RECENT)]


@dataclass(frozen=True)
class Waiting:
    """The part of a change that waits for the GM's answer, as a party code gives it."""

    happening: Annotated[Happening, Wire(3)]
    seq: Annotated[Serial, Wire(4)]
    # As in its cut. With no other record it is a namesake, a night unfed, or only depends on one.
    other: Annotated[Happening | None, Wire(1, None)] = None
    spare: Annotated[bool, Wire(2, False)] = False
    depends: Annotated[bool, Wire(5, False)] = False


@dataclass(frozen=True)
class Verdict:
    """Why some of a phone's event did not count."""

    seq: Annotated[Serial, Wire(2)]
    reason: Annotated[str, Span(1, 300), Wire(3)]
    on_track: Annotated[bool, Wire(1, False)] = False


Verdicts = Annotated[tuple[Verdict, ...], Span(0, MOST_VERDICTS)]
WaitingList = Annotated[tuple[Waiting, ...], Span(0, MOST_CHANGES)]


@dataclass(frozen=True)
class Checkpoint:
    """All that the fold carries from one entry to the next."""

    table: Table
    # The last few happenings of each character.
    recent: Annotated[Recent, Wire(1, ())] = ()
    # Only on a guest, whose journal holds no cuts: what waits, and what of its own did not count.
    waiting: Annotated[WaitingList, Wire(2, ())] = ()
    verdicts: Annotated[Verdicts, Wire(3, ())] = ()

    def check(self) -> None:
        for each in self.recent:
            fits = each.before is None or type(each.before) is type(self.table.rules.fresh(0))
            if subject(each.change) is None or not fits:
                raise Refused("A recent happening does not belong to this table.")


@dataclass(frozen=True)
class Cut:
    """A part of one change that does not count."""

    change: Serial
    units: Serial
    why: Why
    # Of an echo or a doubt: the change that counts in its place.
    partner: Annotated[Key, Wire(1, "")] = ""
    partner_change: Annotated[Serial, Wire(2, 0)] = 0
    # The units are points, and the act itself still counts: a meal is eaten, but restores less.
    points_only: Annotated[bool, Wire(3, False)] = False
    # Once asked about: the partner, and whether another doubt has first claim on it.
    other: Annotated[Happening | None, Wire(4, None)] = None
    spare: Annotated[bool, Wire(5, False)] = False
    # What an answer made of the change.
    instead: Annotated[Change | None, Wire(6, None)] = None

    @property
    def is_open(self) -> bool:
        return self.why in ("doubt", "waits")

    def taken_from(self, change: Change) -> Change | None:
        if self.points_only and isinstance(change, Pairable):
            return change.eased(self.units)
        return self.instead or change.lessened(self.units)


@dataclass(frozen=True)
class Entry:
    # Its place in the journal: by the table's time, and then in the order of filing.
    at: Second
    number: Serial
    time: Millisecond
    writer: Writer
    seq: Serial
    changes: Annotated[Changes, Wire(1, ())] = ()
    # One for each change, and empty for a change that is cut out.
    outcomes: Annotated[Outcomes, Wire(2, ())] = ()
    # Said in place of changes: an undo, a scan or a beginning.
    note: Annotated[str, Span(0, 300), Wire(3, "")] = ""
    # The table starts afresh from here.
    start: Annotated[Checkpoint | None, Wire(4, None)] = None
    from_guest: Annotated[bool, Wire(5, False)] = False
    # How long after `at` it was filed.
    late: Annotated[Seconds, Wire(6, 0)] = 0
    void: Annotated[bool, Wire(7, False)] = False
    cuts: Annotated[tuple[Cut, ...], Span(0, MOST_CHANGES), Wire(8, ())] = ()
    # Of a guest's event: its clock could not be believed, so `at` is only a guess.
    untimed: Annotated[bool, Wire(9, False)] = False
    # In a guest's own journal: the sequence number of the event that tells the host of it.
    event: Annotated[Serial, Wire(10, 0)] = 0
    # Of a void entry: how it read, on a table that the fold no longer passes through.
    read_as: Annotated[str, Wire(11, "")] = ""

    def check(self) -> None:
        if any(cut.change >= len(self.changes) for cut in self.cuts):
            raise Refused("It cuts a change that it does not hold.")
        if len(self.outcomes) != len(self.changes):
            raise Refused("It needs one outcome for each change.")

    @property
    def key(self) -> str:
        return key_at(self.at, self.number)

    @property
    def is_waiting(self) -> bool:
        return not self.void and any(cut.is_open for cut in self.cuts)

    @property
    def is_huge(self) -> bool:
        """Too slow to read whenever the journal is, so it is stored as a digest and parts."""
        return len(self.changes) > MANY_CHANGES

    def undone(self, line: str) -> "Entry":
        return self if self.void else replace(self, void=True, read_as=line)

    def meant(self, index: int) -> Change:
        """A change, as any answer amended it."""
        amended = [cut.instead for cut in self.cuts if cut.change == index and cut.instead]
        return amended[-1] if amended else self.changes[index]

    def uncut(self) -> dict[int, Change]:
        """What is left of each change, by its index."""
        left = dict(enumerate(self.changes))
        for cut in self.cuts:
            if cut.change in left:
                if rest := cut.taken_from(left[cut.change]):
                    left[cut.change] = rest
                else:
                    del left[cut.change]
        return left

    def carrying_out(self, table: Table) -> Iterator[tuple[int, Step]]:
        for index, change in self.uncut().items():
            yield index, (step := carry_out(table, change, self.outcomes[index]))
            table = step.after

    def carried_out(self, table: Table) -> dict[int, Step]:
        return dict(self.carrying_out(table))

    def decided(self, steps: dict[int, Step]) -> "Entry":
        indexes = range(len(self.changes))
        outcomes = (steps[index].outcome if index in steps else Outcome() for index in indexes)
        return replace(self, outcomes=tuple(outcomes))


@dataclass(frozen=True)
class Concern:
    """Something that an entry is about, and to whom that happened."""

    topic: Topic
    people: tuple[Owner, ...]


@dataclass(frozen=True, kw_only=True)
class Digest(Entry):
    """A huge entry without its changes, and all that the journal shows of it."""

    size: Serial
    line: str
    concerns: tuple[Concern, ...]

    def check(self) -> None:
        if self.changes or any(cut.change >= self.size for cut in self.cuts):
            raise Refused("It is not the digest of an entry.")


@dataclass(frozen=True)
class Folded:
    """An entry, with the table before and after it."""

    entry: Entry
    # None before a journal's first entry.
    before: Checkpoint | None
    after: Checkpoint
    # By the index of each change that counts.
    steps: dict[int, Step]

    @property
    def done(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps.values() if not step.refusal)

    @property
    def concerns(self) -> tuple[Concern, ...]:
        """None at all if nothing in it counts."""
        if isinstance(self.entry, Digest):
            return () if self.entry.void else self.entry.concerns
        people: dict[Topic, set[int]] = {}
        for step in self.done:
            people.setdefault(step.change.kind.topic, set()).update(step.change.people)
        return tuple(Concern(topic, tuple(sorted(whose))) for topic, whose in people.items())

    @property
    def line(self) -> str:
        entry, table = self.entry, (self.before or self.after).table
        if entry.read_as:
            return entry.read_as
        if isinstance(entry, Digest):
            return entry.line
        told = entry.carried_out(table) if entry.void else self.steps
        cuts = {cut.change: cut for cut in entry.cuts if cut.why != "amended"}
        asides = dict.fromkeys(
            f"{gist(entry.meant(index), table)}: "
            + "partly " * (index in told and told[index].change != entry.meant(index))
            + CUT_WORDS[cut.why]
            for index, cut in cuts.items()
        )
        return ". ".join(part for part in (entry.note, sentence(told.values()), *asides) if part)


def gist(change: Change, table: Table) -> str:
    with suppress(WaywornError, KeyError):
        if told := change.gist(table):
            return told
    return change.kind.name.capitalize()


def advance(
    before: Checkpoint | None, entry: Entry, steps: dict[int, Step] | None = None
) -> Folded | None:
    """None while there is no table yet. `steps` spares carrying out what was just decided."""
    if not (start := entry.start if entry.start and not entry.void else before):
        return None
    table, new = start.table, []
    steps = {} if entry.void else entry.carried_out(table) if steps is None else steps
    for step in steps.values():
        table, change = step.after, step.change
        # A secret must not so much as push another happening out of the last few.
        hidden = table.hides_tracks and not secrecy.players_may_know(change, table)
        if (who := subject(change)) is not None and change.units and not (step.refusal or hidden):
            was, writer = step.before.find(who), entry.writer if entry.from_guest else 0
            track = was.track if was else None
            new.append(Happening(change, entry.at, writer, entry.late, track))
    after = Checkpoint(table, _remembered(start.recent, new), start.waiting, start.verdicts)
    return Folded(entry, before, after if steps else start, steps)


def _remembered(recent: Recent, new: Sequence[Happening]) -> Recent:
    if not new:
        return recent
    if new[1:]:
        # Of a run of nights in one entry, only the last is recent.
        last_rest = {each.subject: each for each in new if each.change.kind.topic == "Rest"}
        new = [e for e in new if e.change.kind.topic != "Rest" or last_rest[e.subject] is e]
    room, kept = dict.fromkeys((each.subject for each in new), REMEMBERED), []
    for each in reversed((*recent, *new)):
        if (who := each.subject) in room:
            if not room[who]:
                continue
            room[who] -= 1
        kept.append(each)
    return tuple(kept[MOST_RECENT - 1 :: -1])


def unfold(checkpoint: Checkpoint | None, entries: Iterable[Entry]) -> Iterator[Folded]:
    for entry in entries:
        if folded := advance(checkpoint, entry):
            yield folded
            checkpoint = folded.after


@dataclass(frozen=True)
class Stretch:
    """A run of a journal's entries, and how the table stood before them."""

    base: Checkpoint | None
    entries: tuple[Entry, ...]

    def amended(self, entries: Iterable[Entry]) -> "Stretch":
        """With these added, or in place of the ones that have their keys."""
        by_key = {entry.key: entry for entry in (*self.entries, *entries)}
        return Stretch(self.base, tuple(by_key[key] for key in sorted(by_key)))

    def folded(self) -> list[Folded]:
        return list(unfold(self.base, self.entries))

    @property
    def end(self) -> Checkpoint | None:
        end = self.base
        for folded in unfold(self.base, self.entries):
            end = folded.after
        return end
