"""Sleepless: grim d100 play. Stay up too long and the tests come, each harder than the last."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, Self

from wayworn.games.sleepless.d100 import (
    VERY_HARD,
    Difficulty,
    Test,
    chance_of_passing,
    one_step_easier,
    set_up,
)
from wayworn.rules.clock import END_OF_TIME, HOUR, Minute
from wayworn.rules.dice import Check, Roll
from wayworn.rules.fields import MOST_COUNTED, Ask, Called, Count, Span, Wire
from wayworn.rules.food import Food
from wayworn.rules.rest import March, Rest
from wayworn.rules.sheet import Sheet as BaseSheet
from wayworn.rules.stew import Cast
from wayworn.rules.system import BaseTrack, System, TracksRations
from wayworn.rules.words import counted, duration

RESTED, MINOR, MAJOR, UNCONSCIOUS = range(4)
CONDITIONS = ("Rested", "Minor", "Major", "Unconscious")
FULL_REST = 6 * HOUR
BETWEEN_TESTS = 6 * HOUR
MOST_TESTS = 999
# The sheet holds no skill for keeping watch.
WATCHFULNESS = 50

Severity = Literal["minor", "major"]


@dataclass(frozen=True)
class Sheet(BaseSheet):
    endurance: Annotated[int, Span(0, 200), Wire(8, 30), Ask("Fortitude (Endurance)")] = 30
    toughness: Annotated[int, Span(0, 200), Wire(9, 30), Ask("Toughness")] = 30


@dataclass(frozen=True)
class Track(BaseTrack):
    fatigue: Annotated[int, Span(RESTED, UNCONSCIOUS), Wire(1, 0), Ask("Fatigue")] = RESTED
    woke_at: Annotated[
        Minute, Wire(2, 0), Ask("Hours awake", hours_ago=True), Called("Awake since")
    ] = 0
    rests: Annotated[Count, Wire(3, 0), Called("Full rests")] = 0
    tests: Annotated[int, Span(0, MOST_TESTS), Wire(4, 0), Ask("Sleep tests taken")] = 0
    napped: Annotated[int, Span(0, FULL_REST), Wire(5, 0), Ask("Minutes napped")] = 0
    braced: Annotated[bool, Wire(6, False), Called("Next test eased by food")] = False
    out_until: Annotated[Minute | None, Wire(7, None), Called("Unconscious until")] = None
    # Set if the house rule has changed since they woke.
    old_hours: Annotated[int, Span(0, 24), Wire(8, 0), Called("Hours to the first test")] = 0


def any_test(
    track: Track, skill: int, difficulty: Difficulty, sources: int = 0, modifier: int = 0
) -> Test:
    """Any test, with the condition applied."""
    difficulty, sources = fatigued(track, difficulty, sources)
    return set_up(skill, difficulty, sources, ("modifier", modifier))


def sleep_test(
    sheet: Sheet, track: Track, difficulty: Difficulty = 0, sources: int = 0, modifier: int = 0
) -> Test:
    difficulty, sources = fatigued(track, difficulty, sources)
    if track.braced:
        difficulty = one_step_easier(difficulty)
    earlier = (counted(track.tests, "earlier test"), -10 * track.tests)
    return set_up(sheet.endurance, difficulty, sources, earlier, ("modifier", modifier))


def fatigued(track: Track, difficulty: Difficulty, sources: int) -> tuple[Difficulty, int]:
    """Minor is a Disadvantage. Major is that, and makes everything Very Hard."""
    if track.fatigue >= MINOR:
        sources -= 1
    return VERY_HARD if track.fatigue >= MAJOR else difficulty, sources


def after_sleep_test(track: Track, failure: Severity | None, extra: bool = False) -> Track:
    """An extra test neither takes the place of the next, nor makes it harder."""
    fatigue = track.fatigue
    if failure:
        fatigue = min(max(fatigue + 1, MAJOR if failure == "major" else MINOR), UNCONSCIOUS)
    return replace(
        track, fatigue=fatigue, tests=min(track.tests + (not extra), MOST_TESTS), braced=False
    )


def after_full_rest(track: Track, ended: int) -> Track:
    return Track(woke_at=ended, rests=min(track.rests + 1, MOST_COUNTED))


@dataclass(frozen=True, kw_only=True)
class Sleepless(System[Sheet, Track]):
    key, number = "sleepless", 3
    title = "Sleepless"
    tagline = "For grim d100 games: every hour awake brings the next Endurance test closer"
    sheet_type = Sheet
    sheet_fields = ("endurance", "toughness")
    fall_word, fall_deed = "unconsciousness", "is passing out"
    long_rest_name = "full rest"
    pantry = "pantry-far-future.csv"
    carried_over: ClassVar[Mapping[str, str]] = {
        "first_test_hours": "The old hours hold until the next full rest for {}",
        "naps_add_up": "Naps so far are lost for {}",
        "food_eases": "The next test is no longer eased for {}",
    }

    first_test_hours: Annotated[
        Literal[24, 18], Wire(4, 24), Ask("Hours awake before the first test")
    ] = 24
    naps_add_up: Annotated[bool, Wire(5, True), Ask("Naps add up to a full rest")] = True
    food_eases: Annotated[bool, Wire(6, True), Ask("Restoring food eases the next sleep test")] = (
        True
    )

    uses_pot: Annotated[
        bool, Wire(7, True), Ask("Use the pot", "Turns, lights and the wandering die")
    ] = False
    coin: Annotated[
        str, Span(0, 20), Wire(8, ""), Ask("The coin's name (blank for gold, silver and copper)")
    ] = "scrip"
    camp_rations: TracksRations = False

    @property
    def has_pot(self) -> bool:
        return self.uses_pot

    @property
    def only_coin(self) -> str:
        return self.coin

    def next_test_at(self, track: Track) -> int:
        hours = track.old_hours or self.first_test_hours
        return track.woke_at + hours * HOUR + track.tests * BETWEEN_TESTS

    def after_rule_change(self, old: Self, sheet: Sheet, track: Track, now: int) -> Track:
        if self.first_test_hours != old.first_test_hours:
            had, hours = track.old_hours or old.first_test_hours, self.first_test_hours
            has_begun = track.tests or now >= track.woke_at + min(had, hours) * HOUR
            track = replace(track, old_hours=had if has_begun and had != hours else 0)
        return self.as_played(track)

    def as_played(self, track: Track) -> Track:
        """Without the naps and the food that this table has switched off."""
        napped, braced = track.napped * self.naps_add_up, track.braced and self.food_eases
        return replace(track, napped=napped, braced=braced)

    def tests_due(self, sheet: Sheet, track: Track, now: int) -> int:
        if not sheet.present or sheet.is_beast or track.fatigue == UNCONSCIOUS:
            return 0
        return max(0, (now - self.next_test_at(track)) // BETWEEN_TESTS + 1)

    def fresh(self, now: int) -> Track:
        return Track(woke_at=now)

    def room(self, sheet: Sheet, track: Track) -> int:
        return MAJOR - track.fatigue

    def tire(self, sheet: Sheet, track: Track, points: int, cause: str) -> Track:
        return replace(track, fatigue=min(track.fatigue + points, UNCONSCIOUS))

    def recover(self, track: Track, points: int) -> Track:
        return replace(track, fatigue=max(RESTED, track.fatigue - points), out_until=None)

    def in_range(self, sheet: Sheet, track: Track) -> Track:
        return track if track.fatigue == UNCONSCIOUS else replace(track, out_until=None)

    def at_brink(self, track: Track) -> bool:
        return track.fatigue == UNCONSCIOUS and track.out_until is None

    def fall(self, sheet: Sheet, track: Track, face: int, now: int) -> Track:
        """Toughness Bonus minutes on their feet, then six hours that count as rest."""
        out_until = now + sheet.toughness // 10 + FULL_REST
        return replace(track, fatigue=UNCONSCIOUS, out_until=out_until)

    def spare(self, track: Track, now: int) -> Track:
        if track.out_until is not None and track.napped >= FULL_REST:
            return after_full_rest(track, now)
        return replace(track, fatigue=min(track.fatigue, MAJOR), out_until=None)

    def is_down(self, track: Track) -> bool:
        return track.out_until is not None

    def pass_time(self, sheet: Sheet, track: Track, minutes: int, now: int) -> Track:
        if minutes < 0:
            out_until = None if track.out_until is None else track.out_until + minutes
            woke_at = max(-END_OF_TIME, track.woke_at + minutes * (not sheet.present))
            return replace(track, out_until=out_until, woke_at=woke_at)
        if track.out_until is not None:
            if track.out_until <= now:
                return after_full_rest(track, track.out_until if sheet.present else now)
            out_for = max(0, min(minutes, now - (track.out_until - FULL_REST))) * self.naps_add_up
            track = replace(track, napped=min(track.napped + out_for, FULL_REST))
        # An absent character's hours awake stand still, so they come back owing no more tests.
        return track if sheet.present else replace(track, woke_at=min(track.woke_at + minutes, now))

    def endure(self, sheet: Sheet, track: Track, now: int, roll: Roll) -> Track:
        while self.tests_due(sheet, track, now):
            passed = sleep_test(sheet, track).judge(roll(100)).passed
            track = after_sleep_test(track, None if passed else "minor")
        return track

    def notice(self, sheet: Sheet, track: Track) -> Check:
        test = any_test(track, WATCHFULNESS, 0)
        return Check(100, int(100 * chance_of_passing(test.target, test.advantage)), under=True)

    def march(
        self, sheet: Sheet, track: Track, was: March, now: March, cast: Cast
    ) -> tuple[int, str]:
        """It costs only the hours awake."""
        return 0, ""

    def restores(self, track: Track, food: Food) -> int:
        return int(self.food_eases and food.restores > 0)

    def meal_warning(self, track: Track, food: Food) -> str:
        if not self.restores(track, food):
            return f"{food.name} does nothing for a sleep test."
        return "The next sleep test is already eased, and it never stacks." if track.braced else ""

    def food_effect(self, food: Food) -> str:
        return "eases a sleep test" if self.food_eases and food.restores else ""

    def eat(self, track: Track, restores: int, ration: bool) -> Track:
        return replace(track, braced=True) if restores else track

    def rest(self, sheet: Sheet, track: Track, rest: Rest, now: int) -> Track:
        slept = rest.asleep + (track.napped if self.naps_add_up else 0)
        if slept >= FULL_REST:
            return after_full_rest(track, now)
        return replace(track, napped=slept) if self.naps_add_up else track

    def rest_warning(self, track: Track, rest: Rest, now: int) -> str:
        is_wasted = rest.asleep < FULL_REST and not self.naps_add_up
        return "gains nothing from under six hours' sleep at this table" if is_wasted else ""

    def standing(self, sheet: Sheet, track: Track) -> str:
        return CONDITIONS[track.fatigue]

    def meaning(self, sheet: Sheet, track: Track, now: int) -> str:
        if track.out_until is not None:
            if (upright := track.out_until - FULL_REST - now) > 0:
                return f"Passes out in {duration(upright)}, for six hours."
            return f"Unconscious for {duration(track.out_until - now)} more, which counts as rest."
        return (
            "Rested. No penalty.",
            "Fatigued (Minor): every test is at Disadvantage.",
            "Fatigued (Major): every test is Very Hard, and at Disadvantage.",
            "About to pass out. The GM decides.",
        )[track.fatigue]
