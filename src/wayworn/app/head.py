"""The small records beside a journal: where it has got to, and how to undo each action."""

from dataclasses import dataclass, replace

from wayworn.sync.messages import Phones
from wayworn.table.entry import Cut, Entry, Key, Millisecond, Serial
from wayworn.table.happenings import Second, Writer
from wayworn.table.state import CharacterId


@dataclass(frozen=True)
class Link:
    """The party code that a guest last took."""

    host: Writer
    shown: Second
    scanned: Millisecond


@dataclass(frozen=True)
class Ties:
    """What a scan changes besides the journal."""

    # How far the host has got with each phone.
    phones: Phones = ()
    link: Link | None = None


@dataclass(frozen=True)
class Outbox:
    """A guest's own events."""

    # How many it has made as each writer that it has been, the present one last.
    made: Phones = ()
    # The most that it has ever seen acknowledged, and how many it had made at its last camera scan.
    acknowledged: Serial = 0
    timed: Serial = 0
    # The seconds from its wall clock to the table's time.
    offset: int = 0


@dataclass(frozen=True)
class Head:
    writer: Writer
    # When this writer began, and the earliest time at which anything can be filed.
    since: Second
    floor: Second
    # Nothing new is dated before this.
    latest: Second
    # The wall clock as last seen, and the milliseconds from it to the table's time.
    wall: Millisecond
    skew: int = 0
    entries: Serial = 0
    playing: CharacterId | None = None
    ties: Ties = Ties()
    outbox: Outbox = Outbox()
    # How many actions stand, and how many there are counting those that can be redone.
    done: Serial = 0
    redoable: Serial = 0
    # Whether Undo or Redo, with nothing left to do here, leads to another volume.
    follows: bool = False
    followed: bool = False
    last_line: str = ""
    backed_up: Millisecond = 0
    backed_up_entries: Serial = 0
    notices: tuple[str, ...] = ()

    def ticked(self, wall: int) -> "Head":
        """The table's time runs on at the wall clock's pace, even when that is put back."""
        skew = self.skew + max(0, self.wall - wall)
        return replace(self, wall=wall, skew=skew, latest=max(self.latest, (wall + skew) // 1000))

    def from_time(self, second: int) -> "Head":
        """For a new writer, which carries a table's time on from here."""
        skew = second * 1000 - self.wall // 1000 * 1000
        return replace(self, since=second, floor=second, latest=second, skew=skew)

    def next_entry(self) -> tuple["Head", Entry]:
        number = self.entries + 1
        entry = Entry(self.latest, number, self.wall, self.writer, number)
        return replace(self, entries=number), entry


@dataclass(frozen=True)
class Mark:
    """How much of an entry counts."""

    key: Key
    void: bool = False
    cuts: tuple[Cut, ...] = ()

    @classmethod
    def of(cls, entry: Entry) -> "Mark":
        return cls(entry.key, entry.void, entry.cuts)


@dataclass(frozen=True)
class Side:
    marks: tuple[Mark, ...]
    ties: Ties | None = None


@dataclass(frozen=True)
class Action:
    """One step of Undo."""

    line: str
    before: Side
    after: Side
    # On a guest, the last event that told the host of it, or of its undoing.
    seq: Serial = 0
