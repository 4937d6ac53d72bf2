"""Matching what a file names to what a table has."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count

from wayworn.importers.cells import tidy
from wayworn.rules.food import Food, food_key

# Spreadsheets and phone keyboards curl quotes and lengthen dashes as they are typed.
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return food_key(tidy(name)).translate(_STRAIGHT)


def by_any_name(foods: Sequence[Food]) -> dict[str, Food]:
    """A renamed food is still known by its first name, unless another food now has that."""
    return {name_key(food.key): food for food in foods} | {name_key(f.name): f for f in foods}


def new_food(food: Food, taken: Container[str]) -> Food:
    """The food under a free key: a renamed food still holds the key of its first name."""
    if food.key not in taken:
        return food
    keys = (f"{food.key[:170]} {number}" for number in count(2))
    return replace(food, key=next(key for key in keys if key not in taken))
