"""Matching what a file names to what a table has."""

from collections.abc import Container
from dataclasses import replace
from itertools import count

from wayworn.importers.cells import tidy
from wayworn.rules.food import Food, food_key


def name_key(name: str) -> str:
    return food_key(tidy(name))


def new_food(food: Food, taken: Container[str]) -> Food:
    """The food under a free key: a renamed food still holds the key of its first name."""
    if food.key not in taken:
        return food
    keys = (f"{food.key[:170]} {number}" for number in count(2))
    return replace(food, key=next(key for key in keys if key not in taken))
