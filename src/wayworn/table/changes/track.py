"""Changes to a character's fatigue track, under any system."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated

from wayworn.rules.dice import check_faces
from wayworn.rules.options import Minute, Name, Span
from wayworn.rules.rest import SHIFTS, Rest
from wayworn.rules.system import BaseTrack, Cause
from wayworn.rules.words import counted, duration
from wayworn.table.changes.base import Change, set_field
from wayworn.table.state import Character, CharacterId, Refused, Table

Points = Annotated[int, Span(1, 100)]

CAUSE_WORDS: dict[Cause, str] = {
    "march": " for the forced march",
    "retry": " for trying again",
    "desperation": " for desperation",
    "exertion": " for exertion",
}
REST_WORDS = {
    "rough": "sleeps rough",
    "fire": "sleeps by the fire",
    "bed": "sleeps in a bed",
    "long": "takes a long rest",
    "short": "takes a short rest",
}


@dataclass(frozen=True)
class TrackChange(Change):
    who: CharacterId

    @abstractmethod
    def track_after(self, table: Table, character: Character) -> BaseTrack: ...

    @abstractmethod
    def deed(self, table: Table) -> str:
        """What the character did, to follow their name."""

    def apply(self, table: Table) -> Table:
        track = self.track_after(table, table.character(self.who))
        return table.with_character(self.who, track=track)

    def tell(self, before: Table, after: Table) -> str:
        return f"{before.name_of(self.who)} {self.deed(before)}{now_standing(after, self.who)}"


def now_standing(table: Table, who: int) -> str:
    """Left out under secret tracking, where lines are read aloud and shown on phones."""
    return "" if table.rules.is_secret else f", now {table.standing(who)}"


def check_upright(table: Table, character: Character, so: str) -> None:
    if table.rules.is_down(character.track):
        raise Refused(f"{character.name} is {table.standing(character.id).lower()}, and {so}.")


def check_alive(table: Table, character: Character, so: str) -> None:
    if table.rules.fall_is_final:
        check_upright(table, character, so)


@dataclass(frozen=True)
class Tired(TrackChange):
    players_may = True
    points: Points = 1
    cause: Cause = "hand"
    # The sides of the die whose face gave the points, if one did.
    die: Annotated[int, Span(0, 100)] = 0

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        check_upright(table, character, "takes no points")
        return table.rules.tire(character.sheet, character.track, self.points, self.cause)

    def deed(self, table: Table) -> str:
        die = f" (d{self.die})" if self.die else ""
        return f"+{self.points}{CAUSE_WORDS.get(self.cause, '')}{die}"


@dataclass(frozen=True)
class Recovered(TrackChange):
    players_may = True
    points: Points = 1

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        check_alive(table, character, "recovers nothing")
        return table.rules.recover(character.track, self.points)

    def deed(self, table: Table) -> str:
        return f"-{self.points}"


@dataclass(frozen=True)
class TrackSet(TrackChange):
    players_may = True
    field: Name
    value: Minute

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        wanted = set_field(character.track, self.field, self.value)
        return table.rules.in_range(character.sheet, wanted)

    def deed(self, table: Table) -> str:
        return "is set by hand"


@dataclass(frozen=True)
class Rested(TrackChange):
    """Dated by the clock when it ends, so any moving of the clock comes first."""

    players_may = True
    rest: Rest

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        check_alive(table, character, "cannot rest")
        track = character.track
        if self.rest.fed:
            track = table.rules.eat(track, 0, ration=True)
        return table.rules.rest(character.sheet, track, self.rest, table.clock)

    def deed(self, table: Table) -> str:
        if self.rest.kind == "nap":
            return f"naps for {duration(self.rest.minutes)}"
        if self.rest.shifts == SHIFTS:
            return "keeps watch all night"
        watch = f" and stands {counted(self.rest.shifts, 'shift')}" if self.rest.shifts else ""
        return REST_WORDS[self.rest.kind] + watch


@dataclass(frozen=True)
class Fell(TrackChange):
    """A collapse, a death or a passing out, on the host's word."""

    # Of the system's fall die, if it has one.
    face: Annotated[int, Span(0, 100)] = 0

    def track_after(self, table: Table, character: Character) -> BaseTrack:
        return table.rules.fall(character.sheet, character.track, self.face, table.clock)

    def apply(self, table: Table) -> Table:
        if table.rules.fall_die:
            check_faces([table.rules.fall_die], [self.face])
        sheet = replace(table.character(self.who).sheet, sentry=False)
        return super().apply(table).with_character(self.who, sheet=sheet)

    def deed(self, table: Table) -> str:
        if table.rules.fall_is_final:
            return "dies of exhaustion"
        return f"collapses for {counted(self.face, 'turn')}" if self.face else "is passing out"

    def tell(self, before: Table, after: Table) -> str:
        return f"{before.name_of(self.who)} {self.deed(before)}"


@dataclass(frozen=True)
class Spared(TrackChange):
    def track_after(self, table: Table, character: Character) -> BaseTrack:
        return table.rules.spare(character.track)

    def deed(self, table: Table) -> str:
        down = table.rules.is_down(table.character(self.who).track)
        return "is up again" if down else f"is spared {table.rules.fall_word}"
