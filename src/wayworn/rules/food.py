"""Foods, and packs that never hold less than nothing."""

from dataclasses import dataclass
from typing import Annotated

from wayworn.errors import WaywornError
from wayworn.rules.fields import Ask, Name, Sort, Span, Wire

MOST_IN_A_STACK = 9_999
MOST_COPPER = 1_000_000_000
MOST_FOODS = 1_000

# Case folding can make a name three times as long.
FoodKey = Annotated[str, Span(1, 180), Sort("food")]
Copper = Annotated[int, Span(0, MOST_COPPER)]
# Gained, or spent.
Sum = Annotated[int, Span(-MOST_COPPER, MOST_COPPER)]
Restores = Annotated[int, Span(0, 6)]


def food_key(name: str) -> str:
    """A new food is known by its name, so two devices that add the same one agree."""
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class Food:
    # Outlives any renaming.
    key: Annotated[FoodKey, Wire(7)]
    name: Annotated[Name, Wire(6), Ask("Name")]
    restores: Annotated[Restores, Wire(1, 0), Ask("Fatigue restored")] = 0
    minutes: Annotated[int, Span(1, 10), Wire(2, 5), Ask("Minutes to eat")] = 5
    weight: Annotated[float, Span(0, 1000), Wire(3, 0.0), Ask("Weight in pounds")] = 0.0
    price: Annotated[Copper, Wire(4, 0), Ask("Price in copper")] = 0
    ration: Annotated[
        bool, Wire(5, False), Ask("A day's ration", "One feeds a character for a day")
    ] = False


LAST_DAY = 1_000_000
Day = Annotated[int, Span(-1, LAST_DAY)]


@dataclass(frozen=True)
class Fed:
    """The last day on which a character had a ration, and the last on which they went without."""

    on: Annotated[Day, Wire(1, -1)] = -1
    without: Annotated[Day, Wire(2, -1)] = -1

    def covers(self, day: int) -> bool:
        """A day is charged once, even if the clock is set back."""
        return day <= max(self.on, self.without)

    def shifted(self, by: int) -> "Fed":
        return Fed(
            *(min(day + by, LAST_DAY) if day >= 0 else day for day in (self.on, self.without))
        )


@dataclass(frozen=True)
class Stack:
    food: Annotated[FoodKey, Wire(1)]
    count: Annotated[int, Span(1, MOST_IN_A_STACK), Wire(2)]


Pack = Annotated[tuple[Stack, ...], Span(0, MOST_FOODS)]


def count_of(pack: Pack, food: str) -> int:
    return next((stack.count for stack in pack if stack.food == food), 0)


def with_count(pack: Pack, food: str, count: int) -> Pack:
    """Stacks are kept in key order, so that equal contents make equal packs."""
    if count > MOST_IN_A_STACK:
        raise WaywornError(f"A pack holds at most {MOST_IN_A_STACK:,} of one food.")
    others = [stack for stack in pack if stack.food != food]
    stacks = [*others, Stack(food, count)] if count else others
    return tuple(sorted(stacks, key=lambda stack: stack.food))
