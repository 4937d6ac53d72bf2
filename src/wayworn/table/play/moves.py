"""Joining, eating, buying and resting."""

from collections.abc import Iterable, Mapping
from typing import Any

from wayworn.rules.fields import options_of
from wayworn.rules.food import Pack, Stack
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Edited, Joined
from wayworn.table.changes.supplies import Ate, Bought
from wayworn.table.changes.track import Rested
from wayworn.table.state import Character, Refused, Table

STARTING_RATIONS = 3
STARTING_COPPER = 500


def check_name(table: Table, who: int, name: str) -> None:
    """Two of one name could not be told apart, aloud or by a screen reader."""
    options_of(Sheet)["name"].check(name)
    if any(each.id != who and each.name.casefold() == name.casefold() for each in table.characters):
        raise Refused(f"This table already has a character called {name}.")


def edit(character: Character, values: Mapping[str, Any]) -> list[Change]:
    had = character.sheet.values
    return [Edited(character.id, field, to) for field, to in values.items() if to != had[field]]


def join(table: Table, who: int, sheet: Sheet) -> Joined:
    """A newcomer, with enough to eat and to spend for a first evening."""
    check_name(table, who, sheet.name)
    pack = tuple(Stack(food.key, STARTING_RATIONS) for food in table.foods if food.ration)[:1]
    sheet = table.rules.sheet_type.of(sheet.values)
    return Joined(Character(who, sheet, table.rules.fresh(table.clock), pack, STARTING_COPPER))


def eat(table: Table, who: int, food: str, shared: bool = False) -> Ate:
    restores = table.rules.restores(table.character(who).track, table.food(food))
    return Ate(who, food, restores, shared)


def buy(table: Table, who: int, food: str, count: int = 1, shared: bool = False) -> Bought:
    return Bought(who, food, count, table.food(food).price * count, shared)


def rest(who: Iterable[int], taken: Rest, minutes: int = 0) -> list[Change]:
    """`minutes` is how far the party's clock moves meanwhile."""
    clock = [ClockMoved(minutes)] if minutes else []
    return [*clock, *(Rested(each, taken) for each in who)]


def weight(table: Table, pack: Pack) -> float:
    return sum(table.food(stack.food).weight * stack.count for stack in pack)


def rations(table: Table, pack: Pack) -> int:
    return sum(stack.count for stack in pack if table.food(stack.food).ration)
