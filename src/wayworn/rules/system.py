"""What every rule system provides. An instance holds one table's house rules."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, Generic, Literal, TypeVar

from wayworn.rules.dice import Roll
from wayworn.rules.food import Food
from wayworn.rules.options import Ask, Count, Span
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet

# Why a point was taken. "hand" is a bare plus or minus.
Cause = Literal["hand", "load", "sentry", "march", "retry", "desperation", "exertion"]


@dataclass(frozen=True)
class BaseTrack:
    fatigue: Count = 0


T = TypeVar("T", bound=BaseTrack)


@dataclass(frozen=True, kw_only=True)
class System(ABC, Generic[T]):
    key: ClassVar[str]
    title: ClassVar[str]
    tagline: ClassVar[str]
    # The parts of the sheet that this system reads.
    sheet_fields: ClassVar[tuple[str, ...]]
    # A fall is what lies past the end of the track. Only the host's word makes one happen.
    fall_word: ClassVar[str]
    fall_die: ClassVar[int] = 0
    fall_is_final: ClassVar[bool] = False

    throw_every: Annotated[int, Span(1, 36), Ask("Turns between throws")] = 2
    encounter_on: Annotated[int, Span(0, 6), Ask("Encounter on a d6 of at most")] = 1
    light_countdown: Annotated[
        bool, Ask("Lights count down", "A torch lasts 6 turns and a lantern 24, with no dice")
    ] = False

    @property
    def stew_tires(self) -> bool:
        return False

    @property
    def stew_spreads(self) -> bool:
        return False

    @property
    def is_secret(self) -> bool:
        return False

    @property
    def camp_eats(self) -> bool:
        return True

    def veiled(self, track: T) -> T:
        """The track as players may know it."""
        return track

    @abstractmethod
    def fresh(self, now: int) -> T: ...

    @abstractmethod
    def room(self, sheet: Sheet, track: T) -> int:
        """How many more points can be taken without a fall."""

    @abstractmethod
    def tire(self, sheet: Sheet, track: T, points: int, cause: Cause) -> T: ...

    @abstractmethod
    def recover(self, track: T, points: int) -> T: ...

    @abstractmethod
    def in_range(self, sheet: Sheet, track: T) -> T:
        """The nearest legal track, after a value was set by hand."""

    @abstractmethod
    def at_brink(self, track: T) -> bool:
        """Past the end of the track, with the fall not yet decided."""

    @abstractmethod
    def fall(self, sheet: Sheet, track: T, face: int, now: int) -> T: ...

    @abstractmethod
    def spare(self, track: T) -> T:
        """Back from the brink, or up again after a fall."""

    @abstractmethod
    def is_down(self, track: T) -> bool: ...

    def pass_time(self, sheet: Sheet, track: T, minutes: int, now: int) -> T:
        return track

    def endure(self, sheet: Sheet, track: T, now: int, roll: Roll) -> T:
        """For a forecast: take any tests that time has brought, with the default choices."""
        return track

    @abstractmethod
    def restores(self, track: T, food: Food) -> int:
        """What this food is worth, as recorded with the meal."""

    @abstractmethod
    def meal_warning(self, track: T, food: Food) -> str:
        """Why eating it now would be a waste. Empty if it would not."""

    @abstractmethod
    def food_effect(self, food: Food) -> str: ...

    @abstractmethod
    def eat(self, track: T, restores: int, ration: bool) -> T: ...

    @abstractmethod
    def rest(self, sheet: Sheet, track: T, rest: Rest, now: int) -> T:
        """The track at `now`, when the rest ends."""

    def rest_warning(self, track: T, rest: Rest, now: int) -> str:
        return ""

    @abstractmethod
    def standing(self, sheet: Sheet, track: T) -> str:
        """A word or two, to follow "now"."""

    @abstractmethod
    def meaning(self, sheet: Sheet, track: T, now: int) -> str:
        """What the track does to play right now."""
