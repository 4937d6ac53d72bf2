"""What an actor carries, as a pack can hold it, with a note for whatever had to give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wayworn.errors import WaywornError
from wayworn.importers.cells import quoted, whole_coins
from wayworn.importers.pantry import name_key
from wayworn.importers.water import PINTS_A_DAY
from wayworn.rules.fields import options_of
from wayworn.rules.food import MOST_FOODS, MOST_IN_A_STACK, WATER, Food, food_key
from wayworn.rules.words import counted, listed

LONGEST_NAME = 60


@dataclass(frozen=True)
class Provision:
    name: str
    # None if the file does not say.
    count: float | None
    ration: bool
    # Of one, in pounds and in copper.
    weight: float = 0.0
    price: float = 0.0
    # In one, if it is water.
    pints: float | None = None

    @property
    def reckoned(self) -> float:
        return 1 if self.count is None else self.count


def shortened(name: str, notes: list[str]) -> str:
    if len(name) > LONGEST_NAME:
        notes.append(f"{quoted(name)} is cut to {LONGEST_NAME} characters.")
    return name[:LONGEST_NAME].rstrip()


def packed(
    provisions: Sequence[Provision], notes: list[str]
) -> tuple[tuple[tuple[Food, int], ...], frozenset[str]]:
    """Each food with its count, and the keys of those whose count is partly unknown."""
    stacks: dict[str, list[Provision]] = {}
    for item in provisions:
        if item.pints is not None:
            continue
        if name := shortened(item.name, notes):
            stacks.setdefault(name_key(name), []).append(replace(item, name=name))
        else:
            notes.append("A food with no name is left out.")
    if len(stacks) > MOST_FOODS:
        raise WaywornError(f"An actor can carry at most {MOST_FOODS:,} kinds of food.")
    kinds = [
        (_food(items, notes), sum(e.reckoned for e in items), items) for items in stacks.values()
    ]
    if water := [item for item in provisions if item.pints is not None]:
        kinds.append((WATER, _days_of(water, notes), water))
    carried = tuple((food, _whole(food, count, notes)) for food, count, _ in kinds)
    unknown = [food for food, _, items in kinds if any(each.count is None for each in items)]
    notes += [
        f"{food.name} with no quantity counts as 1, unless the pack has some." for food in unknown
    ]
    return carried, frozenset(food.key for food in unknown)


def _food(items: Sequence[Provision], notes: list[str]) -> Food:
    first, ration = items[0], any(each.ration for each in items)
    price = whole_coins(first.price) if first.price > 0 else first.price
    numbers: dict[str, Any] = {"weight": round(first.weight, 3), "price": price or 0}
    for field, value in list(numbers.items()):
        span = options_of(Food)[field].span
        if span and (fault := span.fault(value)):
            notes.append(f"The {field} of {first.name} is left out: it {fault}, not {value:,}.")
            del numbers[field]
    food = Food(food_key(first.name), first.name, ration=ration, **numbers)
    return replace(food, minutes=10) if ration else food


def _whole(food: Food, count: float, notes: list[str]) -> int:
    if (kept := min(int(count), MOST_IN_A_STACK)) != count:
        notes.append(
            f"{food.name} is counted as {kept:,}, not {count:,.10g}: "
            f"a pack holds whole ones, up to {MOST_IN_A_STACK:,}."
        )
    return kept


def _days_of(water: Sequence[Provision], notes: list[str]) -> int:
    pints = sum(each.reckoned * (each.pints or 0) for each in water)
    days = int(pints / PINTS_A_DAY + 0.5)
    names = list(dict.fromkeys(quoted(each.name) for each in water))
    notes.append(
        f"The water in {listed(names)} is taken as {pints:,.10g} pint{'s' * (pints != 1)}. "
        f"At {PINTS_A_DAY} pints a day, to the nearest day, that is {counted(days, 'day')}."
    )
    return days
