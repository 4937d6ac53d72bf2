"""Ladder: fifth edition's own exhaustion, or any track of steps that a table writes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from wayworn.rules.clock import HOUR, TURN, Minute, turns_until
from wayworn.rules.dice import Check
from wayworn.rules.fields import Ask, Called, Line, Name, Span, Wire
from wayworn.rules.food import Food, Restores
from wayworn.rules.rest import NIGHT, SHORTEST_NIGHT, USUAL_MARCH, March, Rest
from wayworn.rules.sheet import Sheet as BaseSheet
from wayworn.rules.stew import Cast, Die, Spread
from wayworn.rules.system import BaseTrack, System
from wayworn.rules.words import counted, listed

MOST_STEPS = 12
Step = Annotated[int, Span(0, MOST_STEPS)]
SPEED_WORDS = "speed halved", "speed 0"
NEVER = "At 0, never"
SIX_STEPS = tuple(f"Exhaustion {step}" for step in range(1, 7))

# Where the 2014 rules (SRD 5.1) differ from the 2024 rules (SRD 5.2), which are the defaults.
RULES_OF_2014: dict[str, Any] = {
    "effects": (
        "disadvantage on ability checks",
        "speed halved",
        "disadvantage on attacks and saves",
        "hit point maximum halved",
        "speed 0",
    ),
    "roll_penalty": 0,
    "speed_loss": 0,
    "halved_at": 2,
    "stopped_at": 5,
    "hard_checks_at": 1,
    "hard_saves_at": 3,
    "rest_needs_fare": True,
    "days_without_food": 3,
    "constitution_counts": True,
    "thirst": "a step, or two if tired already",
}


@dataclass(frozen=True)
class Sheet(BaseSheet):
    constitution: Annotated[int, Span(1, 30), Wire(8, 10), Ask("Constitution")] = 10
    speed: Annotated[int, Span(0, 200), Wire(9, 30), Ask("Speed in feet")] = 30
    save_bonus: Annotated[
        int, Span(-10, 20), Wire(10, 0), Ask("Bonus to Constitution saves", "Besides the modifier")
    ] = 0

    @property
    def modifier(self) -> int:
        return (self.constitution - 10) // 2


@dataclass(frozen=True)
class Track(BaseTrack):
    fatigue: Annotated[Step, Wire(1, 0), Ask("Step")] = 0
    dead: Annotated[bool, Wire(2, False)] = False
    out_until: Annotated[Minute | None, Wire(3, None), Called("Out cold until")] = None
    long_rest_at: Annotated[Minute | None, Wire(4, None), Called("Last long rest")] = None
    hungry_days: Annotated[int, Span(0, 99), Wire(5, 0), Ask("Days without food")] = 0
    thirsty: Annotated[bool, Wire(6, False), Called("Without water")] = False
    # These stay until a day's food, or a day's water.
    from_hunger: Annotated[Step, Wire(7, 0), Called("Steps from hunger")] = 0
    from_thirst: Annotated[Step, Wire(8, 0), Called("Steps from thirst")] = 0


def _reached(track: Track, step: int) -> bool:
    return 0 < step <= track.fatigue


@dataclass(frozen=True, kw_only=True)
class Ladder(System[Sheet, Track]):
    key, number = "ladder", 4
    title = "Ladder"
    tagline = "For fifth edition as printed, 2014 or 2024, or a track that you write yourself"
    sheet_type = Sheet
    sheet_fields = ("constitution", "speed", "save_bonus", "overburdened", "heavy_armour")
    worsens = "sinks"

    steps: Annotated[
        tuple[Name, ...], Span(1, MOST_STEPS), Wire(4, SIX_STEPS), Ask("Name of step {}")
    ] = SIX_STEPS
    effects: Annotated[
        tuple[Line, ...], Span(0, MOST_STEPS), Wire(5, ()), Ask("Effect of step {}")
    ] = ()
    last: Annotated[
        Literal["death", "collapse", "nothing more"], Wire(6, "death"), Ask("The last step is")
    ] = "death"
    roll_penalty: Annotated[int, Span(0, 10), Wire(7, 2), Ask("Penalty to rolls, a step")] = 2
    speed_loss: Annotated[int, Span(0, 60), Wire(8, 5), Ask("Feet of speed lost, a step")] = 5
    halved_at: Annotated[Step, Wire(9, 0), Ask("Speed is halved at step", NEVER)] = 0
    stopped_at: Annotated[Step, Wire(10, 0), Ask("Speed is 0 at step", NEVER)] = 0
    hard_checks_at: Annotated[Step, Wire(11, 0), Ask("Disadvantage on checks at step", NEVER)] = 0
    hard_saves_at: Annotated[Step, Wire(12, 0), Ask("Disadvantage on saves at step", NEVER)] = 0
    short_rest: Annotated[Step, Wire(13, 0), Ask("A short rest takes off")] = 0
    long_rest: Annotated[Step, Wire(14, 1), Ask("A long rest takes off")] = 1
    rest_wait: Annotated[
        int, Span(0, 168), Wire(15, 16), Ask("Hours between long rests", "16 makes one in 24 hours")
    ] = 16
    rest_needs_fare: Annotated[bool, Wire(16, False), Ask("A long rest needs food and water")] = (
        False
    )
    food_restores: Annotated[Restores, Wire(17, 0), Ask("A restoring food takes off")] = 0
    days_without_food: Annotated[
        int, Span(0, 30), Wire(18, 4), Ask("Days that one lasts unfed", "At 0, hunger never tires")
    ] = 4
    constitution_counts: Annotated[
        bool, Wire(19, False), Ask("Add the Constitution modifier to those days")
    ] = False
    thirst: Annotated[
        Literal["a step", "a step, or two if tired already", "nothing"],
        Wire(20, "a step"),
        Ask("A day without water costs"),
    ] = "a step"
    marching: Annotated[
        Literal["a save each hour past 8", "a step if forced", "nothing"],
        Wire(21, "a save each hour past 8"),
        Ask("A day's march costs"),
    ] = "a save each hour past 8"
    fatigue_dice: Annotated[bool, Wire(22, False), Ask("The stew holds fatigue dice")] = False
    spread: Annotated[Spread, Wire(23, False)] = False

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        return {"2024 rules": cls(), "2014 rules": cls(**RULES_OF_2014)}

    @property
    def fall_is_final(self) -> bool:
        return self.last == "death"

    @property
    def fall_word(self) -> str:
        return "death" if self.fall_is_final else "collapse"

    @property
    def fall_deed(self) -> str:
        return "dies of exhaustion" if self.fall_is_final else "collapses for {}"

    @property
    def fall_die(self) -> int:
        return 0 if self.fall_is_final else 6

    @property
    def stew_tires(self) -> bool:
        return self.fatigue_dice

    @property
    def stew_spreads(self) -> bool:
        return self.spread

    @property
    def last_safe_step(self) -> int:
        return len(self.steps) - (self.last != "nothing more")

    def less_on_rolls(self, track: Track) -> int:
        return self.roll_penalty * track.fatigue

    def speed(self, sheet: Sheet, track: Track) -> int:
        left = max(0, sheet.speed - self.speed_loss * track.fatigue)
        halved = left // 2 if _reached(track, self.halved_at) else left
        return 0 if _reached(track, self.stopped_at) else halved

    def lasts_unfed(self, sheet: Sheet) -> int:
        return max(1, self.days_without_food + sheet.modifier * self.constitution_counts)

    def fresh(self, now: int) -> Track:
        return Track()

    def room(self, sheet: Sheet, track: Track) -> int:
        return self.last_safe_step - track.fatigue

    def in_range(self, sheet: Sheet, track: Track) -> Track:
        return _on_step(track, min(track.fatigue, len(self.steps)))

    def tire(self, sheet: Sheet, track: Track, points: int, cause: str) -> Track:
        return _on_step(track, min(track.fatigue + points, len(self.steps)))

    def recover(self, track: Track, points: int) -> Track:
        return _on_step(track, max(0, track.fatigue - points))

    def held_steps(self, track: Track) -> int:
        """Those from hunger or thirst, which no rest or treat takes off."""
        return track.from_hunger * self.camp_rations + track.from_thirst * self.water

    def eased(self, track: Track, points: int) -> Track:
        return self.recover(track, min(points, track.fatigue - self.held_steps(track)))

    def after_rule_change(self, old: Self, sheet: Sheet, track: Track, now: int) -> Track:
        """No edit of the ladder fells anyone."""
        if track.out_until is not None and self.fall_is_final:
            track = self.spare(track, now)
        is_past = old.at_brink(track) or self.is_down(track)
        highest = len(self.steps) if is_past else self.last_safe_step
        return _on_step(track, min(track.fatigue, highest))

    def at_brink(self, track: Track) -> bool:
        return track.fatigue > self.last_safe_step and not self.is_down(track)

    def fall(self, sheet: Sheet, track: Track, face: int, now: int) -> Track:
        if self.fall_is_final:
            return replace(track, dead=True)
        return replace(track, out_until=now + face * TURN)

    def is_down(self, track: Track) -> bool:
        return track.dead or track.out_until is not None

    def spare(self, track: Track, now: int) -> Track:
        track = _on_step(track, min(track.fatigue, self.last_safe_step))
        return replace(track, dead=False, out_until=None)

    def pass_time(self, sheet: Sheet, track: Track, minutes: int, now: int) -> Track:
        if minutes < 0 and track.long_rest_at is not None and track.long_rest_at > now:
            track = replace(track, long_rest_at=now)
        return self.coming_round(track, minutes, now)

    def restores(self, track: Track, food: Food) -> int:
        return self.food_restores * (food.restores > 0)

    def meal_warning(self, track: Track, food: Food) -> str:
        if not self.restores(track, food):
            return f"{food.name} takes off no step."
        return "" if self.eased(track, 1) != track else "There is no step that food can take off."

    def eat(self, track: Track, restores: int, ration: bool) -> Track:
        track = replace(track, hungry_days=0, from_hunger=0) if ration else track
        return track if self.at_brink(track) else self.eased(track, restores)

    def drink(self, track: Track) -> Track:
        return replace(track, thirsty=False, from_thirst=0)

    def go_without(self, sheet: Sheet, track: Track) -> Track:
        days = min(track.hungry_days + 1, 99)
        is_starving = bool(self.days_without_food) and days > self.lasts_unfed(sheet)
        worse = self.tire(sheet, track, is_starving, "hunger")
        gained = worse.fatigue - track.fatigue
        return replace(worse, hungry_days=days, from_hunger=track.from_hunger + gained)

    def go_thirsty(self, sheet: Sheet, track: Track) -> Track:
        points = {"nothing": 0, "a step": 1}.get(self.thirst, 1 + (track.fatigue > 0))
        worse = self.tire(sheet, track, points, "thirst")
        gained = worse.fatigue - track.fatigue
        return replace(worse, thirsty=True, from_thirst=track.from_thirst + gained)

    def is_too_soon(self, track: Track, now: int) -> bool:
        """Of a longer camp, the long rest is the last eight hours."""
        last = track.long_rest_at
        return (
            bool(self.rest_wait) and last is not None and now - NIGHT - last < self.rest_wait * HOUR
        )

    def lacks_fare(self, track: Track) -> bool:
        is_short = (self.camp_rations and track.hungry_days) or (self.water and track.thirsty)
        return self.rest_needs_fare and bool(is_short)

    def rest(self, sheet: Sheet, track: Track, rest: Rest, now: int) -> Track:
        if rest.asleep >= SHORTEST_NIGHT and not self.is_too_soon(track, now):
            points = self.short_rest if self.lacks_fare(track) else self.long_rest
            return replace(self.eased(track, points), long_rest_at=now)
        return self.eased(track, self.short_rest * (rest.kind == "short" or rest.asleep >= HOUR))

    def rest_alone(self, sheet: Sheet, track: Track, rest: Rest, now: int) -> Track:
        """It starts no sooner than now, and is taken on trust unless it overlaps the last."""
        if track.long_rest_at is not None and track.long_rest_at <= now:
            track = replace(track, long_rest_at=None) if rest.asleep >= SHORTEST_NIGHT else track
        return self.rest(sheet, track, rest, now + NIGHT)

    def rest_warning(self, track: Track, rest: Rest, now: int) -> str:
        if rest.asleep < SHORTEST_NIGHT:
            return "sleeps too little for a long rest" * rest.is_night
        if self.is_too_soon(track, now):
            return (
                f"needs {counted(self.rest_wait, 'hour')} between long rests, and has not had them"
            )
        return ""

    def notice(self, sheet: Sheet, track: Track) -> Check:
        """Disadvantage counts as 5, as it does for a passive check."""
        harder = self.less_on_rolls(track) + 5 * _reached(track, self.hard_checks_at)
        return Check(20, 10 + harder, under=False)

    def march(
        self, sheet: Sheet, track: Track, was: March, now: March, cast: Cast
    ) -> tuple[int, str]:
        if self.marching != "a save each hour past 8":
            return int(self.marching != "nothing" and now.forced and not was.forced), ""
        worse, told, usual = track, [], USUAL_MARCH // HOUR
        for hour in range(max(usual, was.minutes // HOUR) + 1, now.minutes // HOUR + 1):
            if self.at_brink(worse):
                break
            dc, dice = 10 + hour - usual, 1 + _reached(worse, self.hard_saves_at)
            bonus = sheet.modifier + sheet.save_bonus - self.less_on_rolls(worse)
            die = Die("own", 20, f"DC {dc}", tuple(range(1, min(dc - bonus, 21))))
            total = min(cast(die) for _ in range(dice)) + bonus
            worse = self.tire(sheet, worse, total < dc, "march")
            told.append(f"{'fails' if total < dc else 'passes'} DC {dc} with {total}")
        return worse.fatigue - track.fatigue, listed(told)

    def standing(self, sheet: Sheet, track: Track) -> str:
        if self.is_down(track):
            return "dead" if track.dead else "out cold"
        return ("fresh", *self.steps)[min(track.fatigue, len(self.steps))]

    def consequences(self, sheet: Sheet, track: Track) -> list[str]:
        """The effects add up."""
        less, speed = self.less_on_rolls(track), self.speed(sheet, track)
        # The speed is given as a figure.
        words = [
            e
            for e in self.effects[: track.fatigue]
            if e and (e not in SPEED_WORDS or speed == sheet.speed)
        ]
        return [
            *[f"-{less} to d20 tests"] * bool(less),
            *[f"speed {speed} ft"] * (speed != sheet.speed),
            *words,
        ]

    def meaning(self, sheet: Sheet, track: Track, now: int) -> str:
        if track.out_until is not None:
            return f"Out cold for {counted(turns_until(track.out_until, now), 'turn')}."
        if track.dead or self.at_brink(track):
            return "Dead." if track.dead else f"At the point of {self.fall_word}. The GM decides."
        said = [
            f"{each[0].upper()}{each[1:].rstrip('.')}." for each in self.consequences(sheet, track)
        ]
        if self.camp_rations and track.hungry_days:
            said.append(f"No ration for {counted(track.hungry_days, 'day')}.")
        if held := self.held_steps(track):
            said.append(f"Until hunger and thirst are met, {counted(held, 'step')} cannot go.")
        return " ".join(said) or ("No penalty yet." if track.fatigue else "Fresh. No penalty.")


def _on_step(track: Track, step: int) -> Track:
    hunger = min(track.from_hunger, step)
    thirst = min(track.from_thirst, step - hunger)
    return replace(track, fatigue=step, from_hunger=hunger, from_thirst=thirst)
