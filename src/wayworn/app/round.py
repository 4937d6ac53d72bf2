"""What a host knows of a round of scans. It lasts only while the app is open."""

from dataclasses import dataclass, field

from wayworn.formats.messages import Phones, phone_of
from wayworn.table.state import Table

# How long a phone counts as scanned, in milliseconds, if play does not go on first.
ROUND = 30 * 60 * 1000


@dataclass(frozen=True)
class Scan:
    who: int
    # The phone's last sequence number as each writer, and the wall time of the scan.
    made: Phones
    time: int
    # The keys of the entries that it added, what it warned of, and whose sheets it changed.
    keys: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    changed: frozenset[int] = frozenset()
    # Its place among the steps of Undo.
    depth: int = 0

    def is_stored(self, phones: Phones) -> bool:
        return all(phone_of(phones, own.writer).taken >= own.taken for own in self.made)


@dataclass(frozen=True)
class RollCall:
    """Phones, by the characters that they play."""

    scanned: tuple[int, ...]
    missing: tuple[int, ...]
    # Scanned, but another phone has since brought something for them.
    news: tuple[int, ...] = ()


@dataclass
class Round:
    scans: list[Scan] = field(default_factory=list)
    # Play has gone on since; and the GM has yet to see what was taken without a preview.
    is_over: bool = False
    is_unread: bool = False

    def add(self, scan: Scan) -> None:
        if self.is_over or (self.scans and abs(scan.time - self.scans[-1].time) > ROUND):
            self.scans, self.is_over = [], False
        self.scans.append(scan)

    def stored(self, phones: Phones) -> list[Scan]:
        """A scan that was undone is left out, and so is one that a later scan made again."""
        standing = [each for each in self.scans if each.is_stored(phones)]
        latest = {(each.made, bool(each.keys)): each for each in standing}
        return [each for each in standing if latest[each.made, bool(each.keys)] is each]

    def may_undo(self, phones: Phones, depth: int) -> bool:
        """Whether the next step of Undo is one of this round's scans."""
        return any(each.depth == depth and each.keys for each in self.stored(phones))

    def roll_call(self, table: Table, phones: Phones, now: int) -> RollCall:
        heard: dict[int, bool] = {}
        for scan in () if self.is_over else self.scans:
            if not scan.is_stored(phones):
                heard.pop(scan.who, None)
            elif abs(now - scan.time) <= ROUND:
                heard |= dict.fromkeys(scan.changed & heard.keys(), True) | {scan.who: False}
        known = {phone.playing for phone in phones} | {each.who for each in self.scans}
        return RollCall(
            tuple(each.id for each in table.roster if each.id in heard),
            tuple(c.id for c in table.roster if c.id in known - heard.keys() and not c.sheet.away),
            tuple(each.id for each in table.roster if heard.get(each.id)),
        )
