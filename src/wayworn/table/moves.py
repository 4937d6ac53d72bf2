"""What people do at the table, as the changes to record. Dice are passed in."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from wayworn.rules import d100, desperation, sleepless
from wayworn.rules.dice import Roll
from wayworn.rules.food import Pack, Stack
from wayworn.rules.options import options_of
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table.changes import (
    Ate,
    Bought,
    Change,
    ClockMoved,
    Edited,
    Fell,
    Joined,
    Rested,
    SleepTested,
    TaskTried,
    Tired,
)
from wayworn.table.fold import attempt
from wayworn.table.state import Character, Refused, Table

STARTING_RATIONS = 3
STARTING_COPPER = 500


def fall_face(table: Table, roll: Roll) -> int:
    return roll(table.rules.fall_die) if table.rules.fall_die else 0


def with_falls(table: Table, changes: Sequence[Change], roll: Roll) -> list[Change]:
    """The host's own changes, and any collapse that they bring. Death waits to be confirmed."""
    rules = table.rules
    if rules.fall_is_final:
        return list(changes)
    undecided = {each.id for each in table.characters if rules.at_brink(each.track)}
    falls = [
        Fell(each.id, fall_face(table, roll))
        for each in attempt(table, changes).characters
        if rules.at_brink(each.track) and each.id not in undecided
    ]
    return [*changes, *falls]


def check_name(table: Table, who: int, name: str) -> None:
    """Two of one name could not be told apart, aloud or by a screen reader."""
    options_of(Sheet)["name"].check(name)
    if any(each.id != who and each.name.casefold() == name.casefold() for each in table.characters):
        raise Refused(f"This table already has a character called {name}.")


def edit(character: Character, sheet: Sheet) -> list[Change]:
    return [
        Edited(character.id, field, getattr(sheet, field))
        for field in options_of(Sheet)
        if getattr(sheet, field) != getattr(character.sheet, field)
    ]


def join(table: Table, who: int, sheet: Sheet) -> Joined:
    """A newcomer, with enough to eat and to spend for a first evening."""
    check_name(table, who, sheet.name)
    pack = tuple(Stack(food.key, STARTING_RATIONS) for food in table.foods if food.ration)[:1]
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


def try_task(who: int, task: desperation.Task) -> list[Change]:
    cost = [Tired(who, task.next_costs, "retry")] if task.next_costs else []
    return [TaskTried(who, replace(task, attempts=task.attempts + 1)), *cost]


def take_sleep_test(
    who: int, track: sleepless.Track, test: d100.Test, roll: int, severity: sleepless.Severity
) -> SleepTested:
    number = track.tests + 1
    return SleepTested(who, track.rests, number, test.target, roll, test.advantage, severity)


def weight(table: Table, pack: Pack) -> float:
    return sum(table.food(stack.food).weight * stack.count for stack in pack)


def rations(table: Table, pack: Pack) -> int:
    return sum(stack.count for stack in pack if table.food(stack.food).ration)
