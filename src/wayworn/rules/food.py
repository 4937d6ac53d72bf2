"""Foods, and packs that never hold less than nothing."""

from dataclasses import dataclass
from typing import Annotated, Literal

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
# What each day costs a character.
Need = Literal["food", "water"]
Use = Literal[Need, "torch", "oil"]


def food_key(name: str) -> str:
    """A new food is known by its name, so two devices that add the same one agree."""
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class Food:
    """Anything that a pack holds: mostly food, but water, torches and oil too."""

    # Outlives any renaming.
    key: Annotated[FoodKey, Wire(7)]
    name: Annotated[Name, Wire(6), Ask("Name")]
    restores: Annotated[Restores, Wire(1, 0), Ask("Fatigue restored")] = 0
    minutes: Annotated[int, Span(1, 10), Wire(2, 5), Ask("Minutes to eat")] = 5
    weight: Annotated[float, Span(0, 1000), Wire(3, 0.0), Ask("Weight in pounds")] = 0.0
    price: Annotated[Copper, Wire(4, 0), Ask("Price", "In the smallest coin")] = 0
    ration: Annotated[
        bool, Wire(5, False), Ask("A day's ration", "One feeds a character for a day")
    ] = False
    use: Annotated[Use, Wire(8, "food"), Ask("Used as")] = "food"

    @property
    def meets(self) -> Need | None:
        """The need that one of these meets for a day."""
        return "water" if self.use == "water" else "food" if self.ration else None

    @property
    def is_fuel(self) -> bool:
        return self.use in ("torch", "oil")


# These go into a pantry when a house rule first calls for them.
FUELS = (
    Food("torch", "Torch", weight=1.0, price=1, use="torch"),
    Food("flask of oil", "Flask of oil", weight=1.0, price=10, use="oil"),
)
WATER = Food("water", "Water", minutes=1, weight=8.0, use="water")


LAST_DAY = 1_000_000
Day = Annotated[int, Span(-1, LAST_DAY)]


@dataclass(frozen=True)
class Fed:
    """The last day on which a need of a character's was met, and the last on which it was not."""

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
