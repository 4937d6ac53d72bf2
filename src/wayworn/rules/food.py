"""Foods, and packs that never hold less than nothing."""

from dataclasses import dataclass
from typing import Annotated

from wayworn.rules.options import Ask, Name, Span

MOST_IN_A_STACK = 9_999
MOST_COPPER = 1_000_000_000
MOST_FOODS = 1_000

# Case folding can make a name three times as long.
FoodKey = Annotated[str, Span(1, 180)]
Copper = Annotated[int, Span(0, MOST_COPPER)]
Restores = Annotated[int, Span(0, 6)]


def food_key(name: str) -> str:
    """A new food is known by its name, so two devices that add the same one agree."""
    return " ".join(name.casefold().split())


@dataclass(frozen=True)
class Food:
    # Outlives any renaming.
    key: FoodKey
    name: Annotated[Name, Ask("Name")]
    restores: Annotated[Restores, Ask("Fatigue restored")] = 0
    minutes: Annotated[int, Span(1, 10), Ask("Minutes to eat")] = 5
    weight: Annotated[float, Span(0, 1000), Ask("Weight in pounds")] = 0.0
    price: Annotated[Copper, Ask("Price in copper")] = 0
    ration: Annotated[bool, Ask("A day's ration", "One feeds a character for a day")] = False


@dataclass(frozen=True)
class Stack:
    food: FoodKey
    count: Annotated[int, Span(1, MOST_IN_A_STACK)]


Pack = Annotated[tuple[Stack, ...], Span(0, MOST_FOODS)]


def count_of(pack: Pack, food: str) -> int:
    return next((stack.count for stack in pack if stack.food == food), 0)


def with_count(pack: Pack, food: str, count: int) -> Pack:
    """Stacks are kept in key order, so that equal contents make equal packs."""
    others = [stack for stack in pack if stack.food != food]
    stacks = [*others, Stack(food, count)] if count else others
    return tuple(sorted(stacks, key=lambda stack: stack.food))
