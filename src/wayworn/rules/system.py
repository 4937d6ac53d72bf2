"""What a game provides. An instance holds one table's house rules.

A game answers the abstract methods. The rest are hooks, which do nothing until it gives them a use.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar, cast

from wayworn.rules.clock import DAY, HOUR
from wayworn.rules.dice import Check, Roll
from wayworn.rules.fields import Ask, Count, Span, Wire
from wayworn.rules.food import Food, Need
from wayworn.rules.rest import March, Rest
from wayworn.rules.sheet import Sheet
from wayworn.rules.stew import Cast
from wayworn.rules.words import coins


@dataclass(frozen=True)
class BaseTrack:
    fatigue: Annotated[Count, Wire(1, 0)] = 0


TracksRations = Annotated[
    bool, Wire(24, True), Ask("Track rations", "Each character eats one a day")
]
S = TypeVar("S", bound=Sheet)
T = TypeVar("T", bound=BaseTrack)


@dataclass(frozen=True, kw_only=True)
class System(ABC, Generic[S, T]):
    """Wire numbers 4 to 23 are left to the games."""

    # Its name in files and its number in codes.
    key: ClassVar[str]
    number: ClassVar[int]
    title: ClassVar[str]
    tagline: ClassVar[str]
    sheet_type: ClassVar[type[Sheet]]
    # The parts of the sheet that its forms ask for, and the parts of the track that count points.
    sheet_fields: ClassVar[tuple[str, ...]]
    point_fields: ClassVar[tuple[str, ...]] = ("fatigue",)
    # The verb for a standing that gets worse.
    worsens: ClassVar[str] = "drops"
    # The file in assets/ that a new table's foods come from.
    pantry: ClassVar[str] = "pantry.csv"
    long_rest_name: ClassVar[str] = "long rest"
    # For a rule whose change could reach back: what holds instead. {} stands for the names.
    carried_over: ClassVar[Mapping[str, str]] = {}

    throw_every: Annotated[
        int, Span(1, 36), Wire(1, 2), Ask("Turns between throws", "Unless a place has its own")
    ] = 2
    encounter_on: Annotated[
        int,
        Span(0, 6),
        Wire(2, 1),
        Ask("Encounter on a d6 of at most", "Unless a place has its own"),
    ] = 1
    light_countdown: Annotated[
        bool,
        Wire(3, False),
        Ask("Lights count down", "A torch lasts 6 turns and a lantern 24, with no dice"),
    ] = False
    camp_rations: TracksRations = True
    dawn: Annotated[int, Span(0, 23), Wire(25, 6), Ask("The hour of dawn", "A day starts here")] = 6
    dusk: Annotated[int, Span(0, 23), Wire(26, 18), Ask("The hour of dusk")] = 18
    water: Annotated[bool, Wire(27, False), Ask("Track water", "It is used like rations")] = False
    forage_on: Annotated[
        int, Span(0, 6), Wire(28, 1), Ask("Foraging succeeds, in 6", "It finds 1d6 rations")
    ] = 1
    throws_itself: Annotated[
        bool, Wire(29, False), Ask("Next turn throws the stew", "Off, it waits for real dice")
    ] = True
    lights_from_packs: Annotated[
        bool, Wire(30, False), Ask("Lights come from packs", "Off, torches and oil never run out")
    ] = False
    encounter_details: Annotated[
        bool,
        Wire(31, True),
        Ask("Roll distance, surprise and reaction", "In a place that has a name or a list"),
    ] = True

    @property
    @abstractmethod
    def fall_word(self) -> str:
        """What lies past the end of the track. Only the host's word makes a fall happen."""

    @property
    @abstractmethod
    def fall_deed(self) -> str:
        """To follow the character's name. {} stands for the turns on the fall's die."""

    @abstractmethod
    def fresh(self, now: int) -> T:
        """A newcomer's track."""

    @abstractmethod
    def room(self, sheet: S, track: T) -> int:
        """How many more points can be taken without a fall."""

    @abstractmethod
    def tire(self, sheet: S, track: T, points: int, cause: str) -> T:
        """The track with these points taken. It stops at the brink."""

    @abstractmethod
    def rest(self, sheet: S, track: T, rest: Rest, now: int) -> T:
        """The track at `now`, when the rest ends."""

    @abstractmethod
    def at_brink(self, track: T) -> bool:
        """Past the end of the track, with the fall not yet decided."""

    @abstractmethod
    def fall(self, sheet: S, track: T, face: int, now: int) -> T:
        """The track once the host has confirmed a fall."""

    @abstractmethod
    def is_down(self, track: T) -> bool:
        """Fallen, and not yet up again."""

    @abstractmethod
    def spare(self, track: T, now: int) -> T:
        """Back from the brink, or up again after a fall."""

    @abstractmethod
    def standing(self, sheet: S, track: T) -> str:
        """A word or two, to follow "now"."""

    @abstractmethod
    def meaning(self, sheet: S, track: T, now: int) -> str:
        """What the track does to play right now."""

    @classmethod
    def presets(cls) -> Mapping[str, Self]:
        """Rules that are ready to pick, by name. The first are the defaults."""
        return {}

    @property
    def fall_die(self) -> int:
        return 0

    @property
    def fall_is_final(self) -> bool:
        return False

    @property
    def has_pot(self) -> bool:
        """Whether the GM's screen shows it."""
        return True

    @property
    def only_coin(self) -> str:
        """The name of a table's one coin. Empty for gold, silver and copper."""
        return ""

    def money(self, amount: int) -> str:
        return f"{amount:,} {self.only_coin}" if self.only_coin else coins(amount)

    @property
    def stew_tires(self) -> bool:
        return False

    @property
    def stew_spreads(self) -> bool:
        return False

    def day_of(self, minute: int) -> int:
        """Days run from dawn to dawn. The hours before the first dawn are day 0."""
        return (minute - self.dawn * HOUR) // DAY + 1

    def is_night(self, minute: int) -> bool:
        daylight = (self.dusk - self.dawn) * HOUR % DAY or DAY
        return (minute - self.dawn * HOUR) % DAY >= daylight

    @property
    def needs(self) -> tuple[Need, ...]:
        tracked: dict[Need, bool] = {"food": self.camp_rations, "water": self.water}
        return tuple(need for need in tracked if tracked[need])

    def notice(self, sheet: S, track: T) -> Check:
        """The roll of someone on watch."""
        return Check(20, 10 + self.penalty(sheet, track), under=False)

    def rest_alone(self, sheet: S, track: T, rest: Rest, now: int) -> T:
        """A phone's own rest. `now` is only the last time that the phone knows of."""
        return self.rest(sheet, track, rest, now)

    def stand_watch(self, sheet: S, track: T) -> T:
        """The track after keeping watch in a camp that restored nothing."""
        return track

    def march(self, sheet: S, track: T, was: March, now: March, cast: Cast) -> tuple[int, str]:
        """The points that a day's march costs as it grows, and a line on any rolls."""
        return int(now.forced and not was.forced), ""

    def penalty(self, sheet: S, track: T) -> int:
        """How bad things are, for a chart."""
        return track.fatigue

    def tell_penalty(self, penalty: str) -> str:
        return penalty

    def after_rule_change(self, old: Self, sheet: S, track: T, now: int) -> T:
        """The track, kept from anything that the new rules would do to its past."""
        return track

    def recover(self, track: T, points: int) -> T:
        return replace(track, fatigue=max(0, track.fatigue - points))

    def in_range(self, sheet: S, track: T) -> T:
        """The nearest legal track, after a value was set by hand."""
        return track

    def pass_time(self, sheet: S, track: T, minutes: int, now: int) -> T:
        """`minutes` is negative if the clock was set back, which lengthens no fall."""
        return track

    def coming_round(self, track: T, minutes: int, now: int) -> T:
        """For the `pass_time` of a game whose track has `out_until`, when a collapse will end."""
        collapsed: Any = track
        if collapsed.out_until is None:
            return track
        if minutes < 0:
            return cast(T, replace(collapsed, out_until=collapsed.out_until + minutes))
        return self.spare(track, now) if collapsed.out_until <= now else track

    def endure(self, sheet: S, track: T, now: int, roll: Roll) -> T:
        """For a forecast: take any tests that time has brought, with the default choices."""
        return track

    def restores(self, track: T, food: Food) -> int:
        """What this food is worth, as recorded with the meal."""
        return food.restores

    def food_effect(self, food: Food) -> str:
        """A few words for the food's line in a list."""
        return f"takes off {worth}" if (worth := self.restores(self.fresh(0), food)) else ""

    def eat(self, track: T, restores: int, ration: bool) -> T:
        return self.recover(track, restores)

    def go_without(self, sheet: S, track: T) -> T:
        """The track after a day with no ration."""
        return track

    def drink(self, track: T) -> T:
        """The track after a day's water."""
        return track

    def go_thirsty(self, sheet: S, track: T) -> T:
        return track

    def meal_warning(self, track: T, food: Food) -> str:
        """Why eating it now would be a waste. Empty if it would not."""
        return ""

    def rest_warning(self, track: T, rest: Rest, now: int) -> str:
        """To follow the character's name."""
        return ""


class Secretive(ABC, Generic[T]):
    """For a game whose tracks the GM may keep from the players."""

    secret: bool

    @abstractmethod
    def veiled(self, track: T) -> T:
        """What players may know of a secret track."""


Rules = System[Sheet, BaseTrack]
