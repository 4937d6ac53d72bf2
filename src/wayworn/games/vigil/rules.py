"""Vigil: old-school dungeon play. The stew deals out points; each is -1 to watchfulness."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from wayworn.rules.clock import TURN, Minute, turns_until
from wayworn.rules.dice import Check
from wayworn.rules.fields import Ask, Called, Span, Wire
from wayworn.rules.food import Food
from wayworn.rules.rest import SHIFTS, March, Rest
from wayworn.rules.sheet import Sheet as BaseSheet
from wayworn.rules.stew import Cast, Spread
from wayworn.rules.system import BaseTrack, System
from wayworn.rules.words import counted

WORST = 3


@dataclass(frozen=True)
class Sheet(BaseSheet):
    extra_boxes: Annotated[
        int, Span(0, 2), Wire(8, 0), Ask("Extra boxes", "For a tough character")
    ] = 0
    wisdom: Annotated[int, Span(1, 30), Wire(9, 10), Ask("Wisdom")] = 10
    notice_bonus: Annotated[
        int, Span(-10, 20), Wire(10, 0), Ask("Bonus to notice", "For d20 against a DC")
    ] = 0
    save: Annotated[int, Span(1, 30), Wire(11, 14), Ask("Save number", "To stay awake")] = 14


@dataclass(frozen=True)
class Track(BaseTrack):
    fatigue: Annotated[int, Span(0, WORST + 2), Wire(1, 0), Ask("Fatigue")] = 0
    overdrawn: Annotated[bool, Wire(2, False), Called("Pushed past -3")] = False
    out_until: Annotated[Minute | None, Wire(3, None), Called("Out cold until")] = None
    refreshed: Annotated[bool, Wire(4, False), Called("Helped by food since sleeping")] = False
    # The latest day that was charged had its ration.
    fed: Annotated[bool, Wire(5, False), Called("")] = False
    marched: Annotated[bool, Wire(6, False), Called("Today's forced march is paid for")] = False


def boxes(sheet: Sheet) -> int:
    return sheet.extra_boxes + WORST


def penalty(sheet: Sheet, track: Track) -> int:
    return -max(0, track.fatigue - sheet.extra_boxes)


def stay_awake(sheet: Sheet, track: Track) -> Check:
    """d20 + penalty against the save number."""
    return Check(20, sheet.save - penalty(sheet, track), under=False)


@dataclass(frozen=True, kw_only=True)
class Vigil(System[Sheet, Track]):
    key, number = "vigil", 1
    title = "Vigil"
    tagline = "For old-school dungeons: heavy loads and long watches wear the party down"
    sheet_type = Sheet
    sheet_fields = ("extra_boxes", "wisdom", "save", "notice_bonus", "overburdened", "heavy_armour")
    fall_word, fall_deed = "collapse", "collapses for {}"
    fall_die, fall_is_final = 6, False

    spread: Annotated[Spread, Wire(4, False)] = False
    initiative: Annotated[
        Literal["individual", "group"],
        Wire(5, "individual"),
        Ask("Initiative", "Fatigue slows only individuals"),
    ] = "individual"
    initiative_die: Annotated[
        Literal[6, 10, 20], Wire(6, 6), Ask("Sides of the initiative die")
    ] = 6
    notice_roll: Annotated[
        Literal["under Wisdom", "x-in-6", "against a DC"],
        Wire(7, "under Wisdom"),
        Ask("Sentry and alertness rolls"),
    ] = "under Wisdom"
    notice_in_six: Annotated[int, Span(1, 6), Wire(8, 3), Ask("The x of x-in-6")] = 3
    notice_dc: Annotated[int, Span(1, 30), Wire(9, 12), Ask("The DC to notice")] = 12
    watch_points: Annotated[
        int, Span(0, 3), Wire(10, 1), Ask("Fatigue for a night with a watch")
    ] = 1
    march_points: Annotated[
        int, Span(1, 3), Wire(11, 1), Ask("Fatigue for a day's forced march")
    ] = 1
    fire_needs_ration: Annotated[bool, Wire(13, False), Ask("No ration, no fire bonus")] = True
    food_restores: Annotated[bool, Wire(14, True), Ask("Food takes off a point between sleeps")] = (
        True
    )

    @property
    def stew_tires(self) -> bool:
        return True

    @property
    def stew_spreads(self) -> bool:
        return self.spread

    def penalty(self, sheet: Sheet, track: Track) -> int:
        return -penalty(sheet, track)

    def tell_penalty(self, penalty: str) -> str:
        return f"-{penalty}" if float(penalty) else "0"

    def fresh(self, now: int) -> Track:
        return Track()

    def room(self, sheet: Sheet, track: Track) -> int:
        return boxes(sheet) - track.fatigue

    def tire(self, sheet: Sheet, track: Track, points: int, cause: str) -> Track:
        overdrawn = track.overdrawn or points > self.room(sheet, track)
        fatigue = min(track.fatigue + points, boxes(sheet))
        marched = track.marched or cause == "march"
        return replace(track, fatigue=fatigue, overdrawn=overdrawn, marched=marched)

    def recover(self, track: Track, points: int) -> Track:
        """The point past the end comes off first."""
        if track.overdrawn and points:
            track, points = replace(track, overdrawn=False), points - 1
        return super().recover(track, points)

    def in_range(self, sheet: Sheet, track: Track) -> Track:
        overdrawn = track.overdrawn and track.fatigue >= boxes(sheet)
        return replace(track, fatigue=min(track.fatigue, boxes(sheet)), overdrawn=overdrawn)

    def at_brink(self, track: Track) -> bool:
        return track.overdrawn

    def fall(self, sheet: Sheet, track: Track, face: int, now: int) -> Track:
        return replace(track, overdrawn=False, out_until=now + face * TURN)

    def spare(self, track: Track, now: int) -> Track:
        return replace(track, overdrawn=False, out_until=None)

    def is_down(self, track: Track) -> bool:
        return track.out_until is not None

    def pass_time(self, sheet: Sheet, track: Track, minutes: int, now: int) -> Track:
        if track.marched and self.day_of(now) > self.day_of(now - minutes):
            track = replace(track, marched=False)
        return self.coming_round(track, minutes, now)

    def restores(self, track: Track, food: Food) -> int:
        return int(self.food_restores and food.restores > 0 and not track.refreshed)

    def meal_warning(self, track: Track, food: Food) -> str:
        if not (self.food_restores and food.restores):
            return f"{food.name} takes off no fatigue."
        if track.refreshed:
            return "Food has already helped once since the last sleep."
        return "" if track.fatigue else "There is no fatigue to take off."

    def eat(self, track: Track, restores: int, ration: bool) -> Track:
        refreshed = track.refreshed or min(restores, track.fatigue) > 0
        return replace(self.recover(track, restores), refreshed=refreshed, fed=track.fed or ration)

    def go_without(self, sheet: Sheet, track: Track) -> Track:
        return replace(track, fed=False)

    def sleep_restores(self, track: Track, rest: Rest) -> int:
        if rest.shifts == SHIFTS:
            return 0
        cooked = track.fed or not (self.camp_rations and self.fire_needs_ration)
        return 2 if rest.kind == "bed" or (rest.kind == "fire" and cooked) else 1

    def rest(self, sheet: Sheet, track: Track, rest: Rest, now: int) -> Track:
        if not rest.is_night:
            return track
        # Watch and sleep are netted first, and only then clamped.
        net = (self.watch_points if rest.shifts else 0) - self.sleep_restores(track, rest)
        fatigue = min(max(0, track.fatigue + net), boxes(sheet))
        return replace(track, fatigue=fatigue, refreshed=track.refreshed and rest.shifts == SHIFTS)

    def stand_watch(self, sheet: Sheet, track: Track) -> Track:
        return replace(track, fatigue=min(track.fatigue + self.watch_points, boxes(sheet)))

    def march(
        self, sheet: Sheet, track: Track, was: March, now: March, cast: Cast
    ) -> tuple[int, str]:
        return self.march_points * (now.forced and not track.marched), ""

    def notice(self, sheet: Sheet, track: Track) -> Check:
        """The roll of a sentry, or of anyone whose alertness is tested."""
        tired = penalty(sheet, track)
        if self.notice_roll == "x-in-6":
            return Check(6, self.notice_in_six + tired, under=True)
        if self.notice_roll == "against a DC":
            return Check(20, self.notice_dc - sheet.notice_bonus - tired, under=False)
        return Check(20, sheet.wisdom + tired, under=True)

    def initiative_penalty(self, sheet: Sheet, track: Track) -> int:
        return penalty(sheet, track) if self.initiative == "individual" else 0

    def standing(self, sheet: Sheet, track: Track) -> str:
        return "out cold" if self.is_down(track) else str(penalty(sheet, track))

    def meaning(self, sheet: Sheet, track: Track, now: int) -> str:
        if track.out_until is not None:
            turns = counted(turns_until(track.out_until, now), "turn")
            return f"Out cold for {turns}: adds no dice, takes no points and is off sentry."
        if track.overdrawn:
            return "Pushed past -3. The GM decides whether this is a collapse."
        tired = penalty(sheet, track)
        if not tired:
            return "Weary, but too tough to show it." if track.fatigue else "Fresh. No penalty."
        fights = ", and to initiative" if self.initiative_penalty(sheet, track) else ""
        worst = " May doze when idle; one more point is a collapse." if tired == -WORST else ""
        return f"{tired} to study, watchfulness and reflexes out of danger{fights}.{worst}"
