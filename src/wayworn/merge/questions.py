"""What waits for the GM's answer, how each answer revises it, and what the phones are told."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import chain, count, groupby
from typing import Any, Literal

from wayworn.formats.messages import Alias
from wayworn.rules.fields import Sort, mark_on
from wayworn.table import secrecy
from wayworn.table.changes.base import Change, Pairable
from wayworn.table.changes.party import Joined
from wayworn.table.changes.rations import WentWithout
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import TRACK, Rested
from wayworn.table.journal import Cut, Entry, Folded, Happening, Verdict, Waiting, gist, subject
from wayworn.table.state import Character, Table

# One tap's record about one character: its writer, its sequence number and whose it is.
RecordId = tuple[int, int, int]
# Of a day unfed, "once" is that they ate and "both" that they went without.
Answer = Literal["once", "both"]
WAYS: tuple[Answer, ...] = ("once", "both")
Answers = Mapping[RecordId, Answer]


@dataclass(frozen=True)
class Match:
    """One entry's changes about one character, and the cuts that set them against other records."""

    entry: Entry
    who: int
    cuts: tuple[Cut, ...]

    @property
    def id(self) -> RecordId:
        return self.entry.writer, self.entry.seq, self.who

    @property
    def change(self) -> Change:
        """Of a night and its ration, the night."""
        return self.entry.meant(self.cuts[-1].change)

    @property
    def matter(self) -> Hashable:
        """Equal for the alike records that share a question."""
        change = self.change
        if isinstance(change, Ate) and change.at_camp:
            return self.who, (Rested, True)
        if isinstance(change, Pairable) and (
            change.family != TRACK or isinstance(change, Ate | Rested)
        ):
            return self.who, change.thing
        return self.who, change.need if isinstance(change, WentWithout) else type(change)


def _whose(change: Change) -> int:
    who = subject(change)
    return change.people[0] if who is None else who


def matches(entries: Iterable[Entry], why: str) -> Iterator[Match]:
    """Those in "doubt", or the "echo"es that could be split."""
    for entry in entries:
        by_whom = defaultdict(list)
        for cut in () if entry.void else entry.cuts:
            if cut.why == why and (cut.partner or cut.is_open) and entry.meant(cut.change).people:
                by_whom[_whose(entry.meant(cut.change))].append(cut)
        yield from (Match(entry, who, tuple(cuts)) for who, cuts in by_whom.items())


def grouped(entries: Iterable[Entry]) -> list[list[Match]]:
    """The open questions, oldest first."""
    questions = defaultdict(list)
    for match in matches(sorted(entries, key=lambda each: each.key), "doubt"):
        questions[match.matter].append(match)
    return list(questions.values())


def namesake(table: Table, joined: Joined) -> Character | None:
    new = joined.character
    same = (each for each in table.characters if each.name.casefold() == new.name.casefold())
    return None if table.find(new.id) else next(same, None)


def aliased(change: Change, aliases: Sequence[Alias]) -> Change:
    """The change, about the characters that a phone's newcomers turned out to be."""
    ids, target = {each.was: each.now for each in aliases}, vars(change)
    people = (f.name for f in fields(change) if mark_on(f.type, Sort) == Sort("character"))
    moved: dict[str, Any] = {name: ids[target[name]] for name in people if target[name] in ids}
    return replace(change, **moved) if moved else change


def answered(entries: Iterable[Entry], answers: Answers, table: Table) -> Iterator[Entry]:
    """The entries that these answers alter. "both" also splits a pair that was counted once."""
    by_key = {entry.key: entry for entry in entries if entry.cuts}
    new: dict[tuple[str, int], Cut | None] = {}
    for match in matches(by_key.values(), "echo"):
        if answers.get(match.id) == "both":
            new |= {(match.entry.key, id(cut)): None for cut in match.cuts}
    names = {each.name.casefold() for each in table.characters}
    for question in grouped(by_key.values()):
        if any(match.id in answers for match in question):
            new |= _settled(question, answers, table, names)
    for key in sorted({key for key, _ in new}):
        cuts = (new.get((key, id(cut)), cut) for cut in by_key[key].cuts)
        yield replace(by_key[key], cuts=tuple(cut for cut in cuts if cut))


def _settled(
    question: Sequence[Match], answers: Answers, table: Table, names: set[str]
) -> dict[tuple[str, int], Cut | None]:
    """One record pairs with one: a spare doubt gets only a partner that another has let go."""
    order = {"once": 0, None: 1, "both": 2}
    doubts = [(match, cut, answers.get(match.id)) for match in question for cut in match.cuts]
    new: dict[tuple[str, int], Cut | None] = {}

    def kind_of(doubt: tuple[Match, Cut, Answer | None]) -> str:
        return doubt[0].entry.meant(doubt[1].change).kind.name

    for _, alike in groupby(sorted(doubts, key=kind_of), kind_of):
        ranked = sorted(alike, key=lambda each: (order[each[2]], each[1].spare))
        partners = sum(not cut.spare for _, cut, _ in ranked)
        kept = [
            not cut.spare and place < partners and answer != "both"
            for place, (_, cut, answer) in enumerate(ranked)
        ]
        free = [
            cut for (_, cut, _), keeps in zip(ranked, kept, strict=True) if not (cut.spare or keeps)
        ]
        used = sum(answer == "once" for _, _, answer in ranked)
        for place, (match, cut, answer) in enumerate(ranked):
            key, change = (match.entry.key, id(cut)), match.entry.meant(cut.change)
            is_alone = isinstance(change, Joined) and not namesake(table, change)
            if answer == "both" or is_alone or (place >= partners and used >= partners):
                new[key] = _apart(cut, change, names)
                continue
            # A meal that the GM recorded too is a better partner than a bare minus.
            is_better = answer and cut.points_only and free and not free[-1].points_only
            if place < partners and (cut.spare or is_better):
                given = free.pop()
                if not cut.spare:
                    free.insert(0, cut)
                cut = _partnered(cut, change, given)
            new[key] = replace(_as_one(cut, change) if answer else cut, spare=place >= partners)
    return new


def _partnered(cut: Cut, change: Change, given: Cut) -> Cut:
    """With another doubt's partner, which may stand for the whole act or only for its points."""
    if cut.points_only != given.points_only and isinstance(change, Pairable):
        units = min(change.stake, given.units) if given.points_only else change.units
        cut = replace(cut, units=units, points_only=given.points_only)
    return replace(
        cut, partner=given.partner, partner_change=given.partner_change, other=given.other
    )


def _as_one(cut: Cut, change: Change) -> Cut:
    if isinstance(change, WentWithout):
        return Cut(cut.change, 0, "amended", instead=replace(change, relents=True))
    return replace(cut, why="echo")


def _apart(cut: Cut, change: Change, names: set[str]) -> Cut | None:
    """Two characters of one name could not be told apart, so the second gets a number."""
    if not isinstance(change, Joined):
        return None
    new = change.character
    numbered = (f"{new.name[:55]} {number}" for number in count(2))
    name = next(each for each in chain([new.name], numbered) if each.casefold() not in names)
    names.add(name.casefold())
    renamed = Joined(replace(new, sheet=replace(new.sheet, name=name)))
    return None if renamed == change else Cut(cut.change, 0, "amended", instead=renamed)


def waiting(entries: Iterable[Entry]) -> Iterator[Waiting]:
    """The parts of these entries that do not count yet, each as a change of its own."""
    for entry in sorted(entries, key=lambda each: each.key):
        for cut in entry.cuts if entry.is_waiting else ():
            if cut.is_open:
                part: Change | None = entry.meant(cut.change)
                if isinstance(part, Pairable) and cut.points_only:
                    part = part.points_alone(cut.units)
                elif part and 0 < cut.units < part.units:
                    part = part.lessened(part.units - cut.units)
                happening = Happening(
                    part or entry.meant(cut.change), entry.at, entry.writer * entry.from_guest
                )
                yield Waiting(happening, entry.seq, cut.other, cut.spare, cut.why == "waits")


def entries_for(waiting: Iterable[Waiting], now: Entry) -> Iterator[Entry]:
    """For a new host: entries that wait as these did, numbered on from `now`."""
    events = groupby(waiting, lambda each: (each.happening.writer, each.seq, each.happening.at))
    for number, ((writer, seq, at), found) in enumerate(events, now.number + 1):
        parts = list(found)
        cuts = tuple(
            Cut(
                n,
                each.happening.change.units,
                "waits" if each.depends else "doubt",
                other=each.other,
                spare=each.spare,
            )
            for n, each in enumerate(parts)
        )
        time, changes = (
            max(0, now.time - (now.at - at) * 1000),
            tuple(each.happening.change for each in parts),
        )
        entry = Entry(min(at, now.at), number, time, writer, seq, changes, from_guest=True)
        yield replace(entry, late=now.at - entry.at, cuts=cuts).decided({})


def verdict(folded: Folded) -> Verdict | None:
    """Why some of a phone's event does not count. A sure pair needs none, since it did count."""
    entry, table = folded.entry, (folded.before or folded.after).table
    found: list[tuple[Change, Happening | None, str]]
    found = [(step.change, None, step.refusal) for step in folded.steps.values() if step.refusal]
    for cut in () if entry.void else entry.cuts:
        change = entry.meant(cut.change)
        if cut.why == "overruled":
            found.append((change, None, "The GM's record stands."))
        elif cut.why == "echo" and (cut.other or isinstance(change, Joined)):
            found.append((change, cut.other, "The GM says that it was counted already."))
    if not found:
        return None
    change, _, why = found[0]
    about = [c for change, other, _ in found for c in (change, *([other.change] if other else ()))]
    on_track = any(map(secrecy.tells_of_a_track, about))
    return Verdict(entry.seq, f"{gist(change, table)}: not counted. {why}"[:300], on_track)
