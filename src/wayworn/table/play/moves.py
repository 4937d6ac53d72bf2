"""Joining, eating, buying and resting."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from wayworn.rules.dice import Roll
from wayworn.rules.fields import options_of
from wayworn.rules.food import Food, Need, Stack
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table.changes.base import Change
from wayworn.table.changes.party import Edited, Joined
from wayworn.table.changes.rations import RestedAlone
from wayworn.table.changes.supplies import Ate, Bought
from wayworn.table.changes.track import Rested
from wayworn.table.fold import attempt
from wayworn.table.play.passing import AS_USUAL, Fare, time_passes
from wayworn.table.state import Character, Refused, Table

STARTING_RATIONS = 3
STARTING_TREATS = 2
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
    ration = [Stack(food.key, STARTING_RATIONS) for food in table.foods if food.ration]
    treats = (food for food in table.foods if food.restores and not food.ration)
    treat = [Stack(food.key, STARTING_TREATS) for food in sorted(treats, key=lambda f: f.weight)]
    water = [Stack(food.key, STARTING_RATIONS) for food in table.foods if food.use == "water"]
    pack = () if sheet.is_beast else (*ration[:1], *treat[:1], *water[: table.rules.water])
    purse = STARTING_COPPER if sheet.role == "adventurer" else 0
    sheet = table.rules.sheet_type.of(sheet.values)
    return Joined(Character(who, sheet, table.rules.fresh(table.clock), pack, purse))


def eat(table: Table, who: int, food: str, shared: bool = False) -> Ate:
    restores = table.rules.restores(table.character(who).track, table.food(food))
    return Ate(who, food, restores, shared)


def meal_warning(table: Table, who: int, food: Food) -> str:
    """Why eating it now would be a waste, which the day's first ration never is."""
    character = table.character(who)
    if food.use == "water" and not food.restores:
        return f"{character.name} has had today's water." * (character.watered.on >= table.today)
    warning = table.rules.meal_warning(character.track, food)
    if not (warning and food.ration and table.rules.camp_rations):
        return warning
    return f"{character.name} has had today's ration. {warning}" * (character.fed.on >= table.today)


def buy(table: Table, who: int, food: str, count: int = 1, shared: bool = False) -> Bought:
    return Bought(who, food, count, table.food(food).price * count, shared)


def rest(
    table: Table, rests: Mapping[int, Rest], minutes: int, roll: Roll, fare: Fare = AS_USUAL
) -> list[Change]:
    """`minutes` is how far the party's clock moves meanwhile."""
    eaters = {who for who, each in rests.items() if each.takes_a_ration}
    passing = time_passes(table, minutes, roll, replace(fare, resting=eaters))
    later, is_down = attempt(table, passing[:1]), table.rules.is_down
    # Hours unconscious have counted already, so a nap adds nothing to them.
    sleeps = (Rested(who, each) for who, each in rests.items())
    return passing + [
        each
        for each in sleeps
        if not is_down((later if each.is_full else table).character(each.who).track)
        and not _would_count_twice(table, later, each)
    ]


def _would_count_twice(table: Table, later: Table, rested: Rested) -> bool:
    """Their phone has recorded this night, and it has counted already."""
    character = later.character(rested.who)
    if character.slept_alone != table.clock or not rested.is_full:
        return False
    after, room = rested.track_after(later, character), later.rules.room
    return room(character.sheet, after) != room(character.sheet, character.track)


def rest_alone(table: Table, who: int, taken: Rest) -> list[Change]:
    """A phone's own rest, which has no clock to move."""
    return [RestedAlone(who, taken) if taken.takes_a_ration else Rested(who, taken)]


def plain_ration(table: Table) -> Food | None:
    """What is found, when it is only said that rations are."""
    return min(
        (food for food in table.foods if food.ration), key=lambda f: f.restores, default=None
    )


def stock(table: Table, owner: int, need: Need = "food") -> int:
    """How many days of one need a pack holds."""
    return sum(each.count for each in table.pack_of(owner) if table.food(each.food).meets == need)
