"""Changes to a character's fatigue track, in any game."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated

from wayworn.rules.clock import HOUR, Minute
from wayworn.rules.dice import Roll, check_faces
from wayworn.rules.fields import Span, Wire, Word
from wayworn.rules.rest import SHIFTS, Rest
from wayworn.rules.system import BaseTrack
from wayworn.rules.words import counted, duration, listed
from wayworn.table.changes.base import Change, Likeness, Pairable, Personal, kind, set_field
from wayworn.table.state import Character, Refused, Table

MOST_POINTS = 100
Points = Annotated[int, Span(1, MOST_POINTS)]

# The family of every record that may move a track.
TRACK = "track"
# A bare plus. Any cause but these is told by its own word.
BY_HAND = "hand"
CAUSE_WORDS = {"march": " for the forced march", "retry": " for trying again"}
CAUSE_WORDS |= dict.fromkeys((BY_HAND, "load", "sentry"), "")
REST_WORDS = {"rough": "sleeps rough", "fire": "sleeps by the fire", "bed": "sleeps in a bed"}


class TrackChange(Personal):
    @abstractmethod
    def track_after(self, table: Table, character: Character) -> BaseTrack: ...

    @abstractmethod
    def deed(self, table: Table) -> str:
        """What the character did, to follow their name."""

    def apply(self, table: Table) -> Table:
        track = self.track_after(table, table.character(self.who))
        return table.with_character(self.who, track=track)

    def gist(self, table: Table) -> str:
        return f"{table.called(self.who)} {self.deed(table)}"

    def tell(self, before: Table, after: Table) -> str:
        return self.gist(before) + now_standing(after, self.who)


class TrackMark(TrackChange, Pairable):
    """A change to a track that two devices might both record."""

    family = TRACK

    def apply(self, table: Table) -> Table:
        if not isinstance(self, TrackSet):
            check_playing(table.character(self.who))
        return super().apply(table)

    @property
    def subject(self) -> int:
        return self.who

    def taken_back(self, table: Table) -> Table:
        return table


def now_standing(table: Table, who: int) -> str:
    return "" if table.hides_tracks else f", now {table.standing(who)}"


def undecided(table: Table, who: int) -> str:
    character = table.character(who)
    is_said = table.rules.at_brink(character.track) and not table.hides_tracks
    return f"{character.name}'s {table.rules.fall_word} is still to be decided" * is_said


def check_upright(table: Table, character: Character, so: str) -> None:
    if table.rules.is_down(character.track):
        raise Refused(f"{character.name} is {table.standing(character.id).lower()}, and {so}.")


def check_playing(character: Character) -> None:
    if character.sheet.retired:
        raise Refused(f"{character.name} is retired, and must rejoin the party first.")


def check_alive(table: Table, character: Character, so: str) -> None:
    if table.rules.fall_is_final:
        check_upright(table, character, so)


@kind(1, "tired", by="anyone", pairs="in minutes", secret="with tracks", topic="Fatigue")
class Tired(TrackMark):
    points: Annotated[Points, Wire(2, 1)] = 1
    cause: Annotated[Word, Wire(3, "hand")] = BY_HAND
    # The sides of the die whose face gave the points, if one did.
    die: Annotated[int, Span(0, 100), Wire(4, 0)] = 0

    @property
    def units(self) -> int:
        return self.points

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        check_upright(table, character, "takes no points")
        return table.rules.tire(character.sheet, character.track, self.points, self.cause)

    def tell(self, before: Table, after: Table) -> str:
        return tell_points([self], before, after)

    def deed(self, table: Table) -> str:
        return f"+{self.points}{self.reason}" + f" (d{self.die})" * bool(self.die)

    @property
    def reason(self) -> str:
        return CAUSE_WORDS.get(self.cause, f" for {self.cause}")

    @property
    def thing(self) -> Hashable:
        return Tired, self.cause, self.die and self.points

    @property
    def stake(self) -> int:
        return self.points

    def likeness(self, other: Pairable, by_host: bool) -> Likeness:
        if not isinstance(other, Tired):
            return "points" if isinstance(other, TrackSet) and other.stake else ""
        if other.cause == self.cause:
            return "rival" if self.die and other.die and self.points != other.points else "same"
        if self.cause == BY_HAND and by_host:
            # On a phone, the bare plus says that the GM called a point.
            return "same"
        return "points" if BY_HAND in (self.cause, other.cause) else ""

    def eased(self, points: int) -> Change | None:
        left = max(0, self.points - points)
        return replace(self, points=left) if left or self.cause != BY_HAND else None

    def points_alone(self, points: int) -> Change:
        return Tired(self.who, points)

    def lessened(self, by: int) -> Change | None:
        """The act itself is counted with the other part, so what is left is bare points."""
        return self if not by else Tired(self.who, self.points - by) if by < self.points else None


def by_standing(table: Table, whos: Iterable[int], link: str = "") -> str:
    """One number a character, and one for all who share it: "Brom to -2, the rest to -1"."""
    groups = defaultdict[str, list[int]](list)
    for who in whos:
        groups[table.standing(who)].append(who)
    *others, most = sorted(groups, key=lambda standing: len(groups[standing]))
    names = {each: listed([table.name_of(who) for who in groups[each]]) for each in groups}
    told = {who for group in groups.values() for who in group}
    if len(groups[most]) > 2 and told >= {each.id for each in table.upright}:
        names[most] = "the rest" if others else "everyone"
    return "; ".join(f"{names[each]}{link} {each}" for each in (*others, most))


def tell_points(points: Sequence[Tired], before: Table, after: Table) -> str:
    """Whoever is pushed over the end of their track is told of as that."""
    rules, points = after.rules, [each for each in points if each.points]
    if after.hides_tracks:
        return ". ".join(each.gist(before) for each in points)
    tracks = {each.who: found.track for each in points if (found := after.find(each.who))}
    whos = [who for who, now in tracks.items() if not (rules.at_brink(now) or rules.is_down(now))]
    rolled = "".join(f" ({each.points} on the d{each.die})" for each in points if each.die)
    if len(tracks) > 1 and whos:
        march = "Forced march" if after.march.forced else "The march"
        cause = march if any(each.cause == "march" for each in points) else "Fatigue"
        return f"{cause}: {by_standing(after, whos, ' to')}"
    if not whos:
        told = (e for e in points if e.reason or rules.at_brink(before.character(e.who).track))
        return ". ".join(each.gist(before) for each in told)
    was, now = before.standing(whos[0]), after.standing(whos[0])
    is_unforced = points[0].cause == "march" and after.march.day >= 0 and not after.march.forced
    reason = " on the march" if is_unforced else points[0].reason
    deed = f"tires, but stays at {now}" if was == now else f"{rules.worsens} to {now}"
    return f"{after.name_of(whos[0])} {deed}{reason}{rolled}"


@kind(2, "recovered", by="anyone", pairs="in minutes", secret="with tracks", topic="Fatigue")
class Recovered(TrackMark):
    points: Annotated[Points, Wire(2, 1)] = 1

    @property
    def units(self) -> int:
        return self.points

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        check_alive(table, character, "recovers nothing")
        return table.rules.recover(character.track, self.points)

    def deed(self, table: Table) -> str:
        return f"-{self.points}"

    def tell(self, before: Table, after: Table) -> str:
        if after.hides_tracks:
            return self.gist(before)
        was, now = before.standing(self.who), after.standing(self.who)
        deed = "recovers a little, and stays at" if was == now else "recovers to"
        return f"{after.name_of(self.who)} {deed} {now}"

    @property
    def thing(self) -> Hashable:
        return Recovered

    @property
    def stake(self) -> int:
        return self.points

    def likeness(self, other: Pairable, by_host: bool) -> Likeness:
        if isinstance(other, Recovered | Tired):
            return "same" if isinstance(other, Recovered) else ""
        return "points" if other.stake else ""

    def points_alone(self, points: int) -> Change:
        return Recovered(self.who, points)

    def lessened(self, by: int) -> Change | None:
        return replace(self, points=self.points - by) if by < self.points else None


@kind(5, "track set", by="anyone", pairs="in minutes", secret="with tracks", topic="Fatigue")
class TrackSet(TrackMark):
    field: Annotated[Word, Wire(2)]
    value: Annotated[Minute, Wire(3)]

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        wanted = set_field(character.track, self.field, self.value)
        return table.rules.in_range(character.sheet, wanted)

    def deed(self, table: Table) -> str:
        return "is set by hand"

    @property
    def thing(self) -> Hashable:
        return self

    @property
    def stake(self) -> int:
        """A value set by hand may take in any number of points."""
        return MOST_POINTS if self.field == "fatigue" else 0

    def likeness(self, other: Pairable, by_host: bool) -> Likeness:
        if isinstance(other, TrackSet):
            return "same" if other == self else "rival" if other.field == self.field else ""
        return "points" if self.stake and isinstance(other, Tired) else ""

    def eased(self, points: int) -> Change:
        return replace(self, value=max(0, self.value - points))

    def points_alone(self, points: int) -> Change:
        return Tired(self.who, points)


@kind(4, "rested", by="anyone", pairs="in an hour", secret="never", topic="Rest")
class Rested(TrackMark):
    """Dated by the clock when it ends, so any moving of the clock comes first."""

    is_alone = False

    rest: Annotated[Rest, Wire(2)]

    @property
    def is_full(self) -> bool:
        return self.rest.is_night or self.rest.asleep >= 6 * HOUR

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        check_upright(table, character, "cannot rest")
        if table.rules.at_brink(character.track):
            return character.track
        if self.rest.cut_short:
            watched = table.rules.stand_watch(character.sheet, character.track)
            return watched if self.rest.shifts else character.track
        rest = table.rules.rest_alone if self.is_alone else table.rules.rest
        return rest(character.sheet, character.track, self.rest, table.clock)

    def tell(self, before: Table, after: Table) -> str:
        told, was = super().tell(before, after), before.character(self.who).track
        if self.rest.kind == "long" and was == after.character(self.who).track and was.fatigue:
            told = told if after.hides_tracks else f"{after.name_of(self.who)} rests, to no effect"
        return ". ".join(filter(None, (told, undecided(after, self.who))))

    def deed(self, table: Table) -> str:
        if self.rest.kind == "nap":
            return f"naps for {duration(self.rest.minutes)}"
        if self.rest.cut_short:
            return "stands watch in a broken camp" if self.rest.shifts else "is roused too soon"
        if self.rest.shifts == SHIFTS:
            return "keeps watch all night"
        watch = f" and stands {counted(self.rest.shifts, 'shift')}" if self.rest.shifts else ""
        name = table.rules.long_rest_name if self.rest.kind == "long" else "short rest"
        return REST_WORDS.get(self.rest.kind, f"takes a {name}") + watch

    @property
    def thing(self) -> Hashable:
        return Rested, self.is_full


@kind(24, "fell", by="the host", pairs="never", secret="never", topic="Fatigue")
class Fell(TrackChange):
    """A collapse, a death or a passing out, on the host's word."""

    # Of the game's fall die, if it has one.
    face: Annotated[int, Span(0, 100), Wire(2, 0)] = 0

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        return table.rules.fall(character.sheet, character.track, self.face, table.clock)

    def apply(self, table: Table) -> Table:
        if table.rules.fall_die:
            check_faces([table.rules.fall_die], [self.face])
        sheet = replace(table.character(self.who).sheet, sentry=False)
        return super().apply(table).with_character(self.who, sheet=sheet)

    def deed(self, table: Table) -> str:
        return table.rules.fall_deed.format(counted(self.face, "turn"))

    def tell(self, before: Table, after: Table) -> str:
        return self.gist(before)

    def is_news(self, before: Table, after: Table) -> bool:
        return True


def fall_of(table: Table, who: int, roll: Roll) -> Fell:
    return Fell(who, roll(table.rules.fall_die) if table.rules.fall_die else 0)


def falls_between(before: Table, after: Table, roll: Roll) -> list[Change]:
    """The collapses that the host's own changes bring. Death waits to be confirmed."""
    rules = before.rules
    waiting = {each.id for each in before.characters if rules.at_brink(each.track)}
    pushed = (each.id for each in after.characters if rules.at_brink(each.track))
    falling = () if rules.fall_is_final else pushed
    return [fall_of(before, who, roll) for who in falling if who not in waiting]


@kind(25, "spared", by="the host", pairs="never", secret="never", topic="Fatigue")
class Spared(TrackChange):
    def track_after(self, table: Table, character: Character) -> BaseTrack:
        return table.rules.spare(character.track, table.clock)

    def deed(self, table: Table) -> str:
        down = table.rules.is_down(table.character(self.who).track)
        return "is up again" if down else f"is spared {table.rules.fall_word}"
