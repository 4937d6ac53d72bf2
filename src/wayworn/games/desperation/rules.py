"""Desperation: fifth-edition play. Trying again, or past your limits, is paid for in fatigue."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, Self

from wayworn.rules.clock import DAY, HOUR, Minute
from wayworn.rules.fields import MOST_COUNTED, Ask, Called, Count, Line, Name, Span, Wire
from wayworn.rules.food import Food
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet as BaseSheet
from wayworn.rules.stew import Spread
from wayworn.rules.system import BaseTrack, Secretive, System
from wayworn.rules.words import counted, listed

MOST_FATIGUE = 6
MOST_EXHAUSTION = 12
MOST_TASKS = 8
RISING_DICE = (8, 10, 12, 20)
SLEEP_IN_A_LONG_REST = 6 * HOUR


@dataclass(frozen=True)
class Sheet(BaseSheet):
    constitution: Annotated[int, Span(1, 30), Wire(8, 10), Ask("Constitution")] = 10
    speed: Annotated[int, Span(0, 200), Wire(9, 30), Ask("Speed in feet")] = 30


@dataclass(frozen=True)
class Task:
    name: Annotated[Name, Wire(1), Ask("Task")]
    dc: Annotated[int, Span(1, 50), Wire(2), Ask("Base DC")]
    attempts: Annotated[Count, Wire(3, 0)] = 0

    @property
    def next_costs(self) -> int:
        """The first attempt is free. Each later one costs 1, paid after the roll."""
        return 1 if self.attempts else 0


@dataclass(frozen=True)
class Track(BaseTrack):
    fatigue: Annotated[int, Span(0, MOST_FATIGUE), Wire(1, 0), Ask("Fatigue")] = 0
    exhaustion: Annotated[int, Span(0, MOST_EXHAUSTION), Wire(2, 0), Ask("Exhaustion")] = 0
    dead: Annotated[bool, Wire(8, False)] = False
    # Desperate acts since the last long rest.
    desperations: Annotated[Count, Wire(3, 0), Called("Desperate acts")] = 0
    long_rest_at: Annotated[Minute | None, Wire(4, None), Called("Last long rest")] = None
    hungry_days: Annotated[int, Span(0, 99), Wire(5, 0), Ask("Days without food")] = 0
    # Only in journals from format 1. A character's days are in `Fed`.
    fed: Annotated[bool, Wire(6, False)] = False
    tasks: Annotated[tuple[Task, ...], Span(0, MOST_TASKS), Wire(7, ())] = ()
    # Exhaustion that they had before a house rule made it deadly.
    outlived: Annotated[
        int, Span(0, MOST_EXHAUSTION), Wire(9, 0), Called("Exhaustion outlived")
    ] = 0


def gain(track: Track, points: int) -> Track:
    """Points past 6 fatigue become exhaustion."""
    spill = max(0, track.fatigue + points - MOST_FATIGUE)
    fatigue = track.fatigue + points - spill
    return replace(track, fatigue=fatigue, exhaustion=track.exhaustion + spill)


def harder(track: Track, base: int) -> int:
    """A DC or an AC that the character rolls against, or a save made against them."""
    return base + track.fatigue


def speed(track: Track, base: int) -> int:
    return base // 10 * 5 if track.exhaustion else base


def days_without_food(sheet: Sheet) -> int:
    return max(1, 3 + (sheet.constitution - 10) // 2)


@dataclass(frozen=True, kw_only=True)
class Desperation(System[Sheet, Track], Secretive[Track]):
    key, number = "desperation", 2
    title = "Desperation"
    tagline = (
        "For fifth edition with a gamble: retry anything, cast past your limit, and pay for it"
    )
    sheet_type = Sheet
    sheet_fields = ("constitution", "speed", "overburdened", "heavy_armour")
    point_fields = ("fatigue", "exhaustion")
    fall_word, fall_deed = "death", "dies of exhaustion"
    fall_is_final = True
    worsens = "rises"
    carried_over: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("deadly", "death_at"), "It takes another point of exhaustion to kill {}"),
        "rising_dice": "Earlier desperate acts do not count for {}",
        "hunger": "Earlier days without food do not count for {}",
    }

    fatigue_dice: Annotated[bool, Wire(4, False), Ask("The stew holds fatigue dice")] = False
    spread: Annotated[Spread, Wire(5, False)] = False
    secret: Annotated[
        bool, Wire(6, False), Ask("Track in secret", "Phones show no track, risk or warning")
    ] = False
    deadly: Annotated[bool, Wire(7, True), Ask("Exhaustion can kill")] = True
    death_at: Annotated[
        int, Span(2, MOST_EXHAUSTION), Wire(8, 7), Ask("The exhaustion that kills")
    ] = 7
    rising_dice: Annotated[
        bool, Wire(9, False), Ask("Desperation dice rise", "d8, d10, d12, d20, until a long rest")
    ] = False
    short_rest: Annotated[
        Literal["all", "a fixed amount"], Wire(10, "all"), Ask("A short rest removes")
    ] = "all"
    short_rest_points: Annotated[
        int, Span(1, MOST_FATIGUE), Wire(11, 3), Ask("That fixed amount")
    ] = 3
    long_rest_clears: Annotated[
        bool, Wire(12, True), Ask("A long rest clears fatigue too", "If no exhaustion is left")
    ] = True
    hunger: Annotated[bool, Wire(13, False), Ask("Hunger causes exhaustion")] = True
    effects: Annotated[
        tuple[Line, ...], Span(6, 6), Wire(14, ("",) * 6), Ask("Your own effect at exhaustion {}")
    ] = ("",) * 6

    @property
    def stew_tires(self) -> bool:
        return self.fatigue_dice

    @property
    def stew_spreads(self) -> bool:
        return self.spread

    def veiled(self, track: Track) -> Track:
        return Track(dead=track.dead, desperations=track.desperations, tasks=track.tasks)

    def fresh(self, now: int) -> Track:
        return Track()

    def desperation_die(self, track: Track) -> int:
        step = min(track.desperations, len(RISING_DICE) - 1) if self.rising_dice else 0
        return RISING_DICE[step]

    def risks(self, sheet: Sheet, track: Track, costs: Sequence[int]) -> tuple[Fraction, Fraction]:
        """The chances of gaining exhaustion, and of death, when each cost is equally likely."""
        after = [self.tire(sheet, track, cost, "desperation") for cost in costs]
        exhausts = sum(result.exhaustion > track.exhaustion for result in after)
        return Fraction(exhausts, len(costs)), Fraction(sum(map(self.at_brink, after)), len(costs))

    def fatal_at(self, track: Track) -> int:
        return max(self.death_at, track.outlived + 1)

    def after_rule_change(self, old: Self, sheet: Sheet, track: Track, now: int) -> Track:
        if self.at_brink(track) and not old.at_brink(track):
            track = replace(track, outlived=track.exhaustion)
        if self.rising_dice and not old.rising_dice:
            track = replace(track, desperations=0)
        return replace(track, hungry_days=0) if self.hunger and not old.hunger else track

    def room(self, sheet: Sheet, track: Track) -> int:
        return MOST_FATIGUE - track.fatigue + self.fatal_at(track) - 1 - track.exhaustion

    def tire(self, sheet: Sheet, track: Track, points: int, cause: str) -> Track:
        desperations = min(track.desperations + (cause == "desperation"), MOST_COUNTED)
        return self.in_range(sheet, replace(gain(track, points), desperations=desperations))

    def recover(self, track: Track, points: int) -> Track:
        """The point that would kill comes off first."""
        if self.at_brink(track) and points:
            track, points = self.spare(track, 0), points - 1
        return super().recover(track, points)

    def in_range(self, sheet: Sheet, track: Track) -> Track:
        if track.outlived > track.exhaustion:
            track = replace(track, outlived=track.exhaustion * (track.exhaustion >= self.death_at))
        most = min(self.fatal_at(track), MOST_EXHAUSTION) if self.deadly else MOST_EXHAUSTION
        return replace(track, exhaustion=most) if track.exhaustion > most else track

    def at_brink(self, track: Track) -> bool:
        return self.deadly and track.exhaustion >= self.fatal_at(track) and not track.dead

    def fall(self, sheet: Sheet, track: Track, face: int, now: int) -> Track:
        return replace(track, dead=True)

    def spare(self, track: Track, now: int) -> Track:
        exhaustion = min(track.exhaustion, self.fatal_at(track) - 1)
        return replace(track, dead=False, exhaustion=exhaustion)

    def is_down(self, track: Track) -> bool:
        return track.dead

    def pass_time(self, sheet: Sheet, track: Track, minutes: int, now: int) -> Track:
        is_ahead = track.long_rest_at is not None and track.long_rest_at > now
        return replace(track, long_rest_at=now) if is_ahead else track

    def restores(self, track: Track, food: Food) -> int:
        """Even a plain ration helps, if it is eaten by hand."""
        return food.restores or int(food.ration)

    def meal_warning(self, track: Track, food: Food) -> str:
        if not self.restores(track, food):
            return f"{food.name} takes off no fatigue."
        if track.exhaustion:
            return "Food takes off no fatigue while exhausted."
        return "" if track.fatigue else "There is no fatigue to take off."

    def eat(self, track: Track, restores: int, ration: bool) -> Track:
        track = track if track.exhaustion else self.recover(track, restores)
        return replace(track, hungry_days=0) if ration else track

    def go_without(self, sheet: Sheet, track: Track) -> Track:
        if self.hunger:
            track = replace(track, hungry_days=min(track.hungry_days + 1, 99))
        more = self.is_starving(sheet, track)
        return self.in_range(sheet, replace(track, exhaustion=track.exhaustion + more))

    def is_starving(self, sheet: Sheet, track: Track) -> bool:
        return self.hunger and self.camp_rations and track.hungry_days > days_without_food(sheet)

    def after_short_rest(self, track: Track) -> Track:
        points = MOST_FATIGUE if self.short_rest == "all" else self.short_rest_points
        return track if track.exhaustion else self.recover(track, points)

    def after_long_rest(self, sheet: Sheet, track: Track, now: int) -> Track:
        track = replace(track, desperations=0, long_rest_at=now)
        if self.is_starving(sheet, track):
            return track
        track = replace(track, exhaustion=max(0, track.exhaustion - 1))
        clears = self.long_rest_clears and not track.exhaustion
        return replace(track, fatigue=0) if clears else track

    def rest(self, sheet: Sheet, track: Track, rest: Rest, now: int) -> Track:
        if rest.asleep >= SLEEP_IN_A_LONG_REST:
            track = self.after_long_rest(sheet, track, now)
        elif rest.kind == "short" or rest.asleep >= HOUR:
            track = self.after_short_rest(track)
        return self.in_range(sheet, track)

    def rest_warning(self, track: Track, rest: Rest, now: int) -> str:
        if rest.asleep < SLEEP_IN_A_LONG_REST:
            return "is exhausted, so a short rest removes nothing" if track.exhaustion else ""
        soon = track.long_rest_at is not None and now - track.long_rest_at < DAY
        return "has had a long rest in the last 24 hours" if soon else ""

    def standing(self, sheet: Sheet, track: Track) -> str:
        if track.dead:
            return "dead"
        exhaustion = f", {track.exhaustion} exhaustion" if track.exhaustion else ""
        return f"{track.fatigue} fatigue{exhaustion}"

    def meaning(self, sheet: Sheet, track: Track, now: int) -> str:
        if track.dead:
            return "Dead of exhaustion."
        if self.at_brink(track):
            return "Exhausted to the point of death. The GM decides."
        said = []
        if track.fatigue:
            said.append(f"+{track.fatigue} to every DC and AC you face, and to saves against you.")
        if track.exhaustion:
            said.append(f"Speed {speed(track, sheet.speed)} ft; food and short rests do nothing.")
            if own := [effect for effect in self.effects[: track.exhaustion] if effect]:
                said.append(f"Also: {listed(own)}.")
        unfed = f"No ration for {counted(track.hungry_days, 'day')}"
        if self.is_starving(sheet, track):
            said.append(f"{unfed}: each further day adds exhaustion, and rest removes none.")
        elif self.hunger and self.camp_rations and track.hungry_days:
            said.append(f"{unfed}; exhaustion sets in after {days_without_food(sheet)}.")
        return " ".join(said) or "Fresh. No penalty."
