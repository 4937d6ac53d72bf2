"""Time passing, with all that it brings. Whatever moves the clock does so through here."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from wayworn.rules import pot
from wayworn.rules.clock import HOUR
from wayworn.rules.dice import Roll
from wayworn.rules.food import Need
from wayworn.rules.pot import Ingredient
from wayworn.rules.words import counted
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved, PotPut, PotTaken
from wayworn.table.changes.expedition import ALARM_WAITS
from wayworn.table.changes.rations import Rationed, WentWithout, owes, ration_for
from wayworn.table.state import Refused, Table

# Days times characters, in one move of the clock.
MOST_RATIONS = 6_000


@dataclass(frozen=True)
class Fare:
    # Those who settle the day that it starts in, whether or not that ends: they are resting.
    resting: Collection[int] = ()
    # A chosen ration, or "" to go without. Anyone not named has the cheapest to hand.
    chosen: Mapping[int, str] = field(default_factory=dict)
    provided: bool = False


AS_USUAL = Fare()


def time_passes(table: Table, minutes: int, roll: Roll, fare: Fare = AS_USUAL) -> list[Change]:
    return list(as_time_passes(table, minutes, roll, fare))


def as_time_passes(
    table: Table, minutes: int, roll: Roll, fare: Fare = AS_USUAL
) -> Iterator[Change]:
    if minutes and table.camp.alarm:
        raise Refused(ALARM_WAITS)
    moved = [ClockMoved(minutes)] if minutes else []
    ended = range(table.today, table.rules.day_of(table.clock + minutes))
    yield from (*moved, *_burnt(table, minutes, roll))
    if not (table.rules.needs and (ended or fare.resting)):
        return
    if len(ended) * len(table.present) > MOST_RATIONS:
        most = counted(MOST_RATIONS // len(table.present), "day")
        raise Refused(f"For a party of this size, the clock moves at most {most} at a time.")
    # Those who wake meanwhile eat too.
    later = moved[0].apply(table) if moved else table
    for day in ended or [table.today]:
        for who in (each.id for each in later.present if ended or each.id in fare.resting):
            for need in (need for need in table.rules.needs if owes(later, who, day, need)):
                yield (meal := _meal(later, who, day, need, fare))
                later = meal.apply(later)


def _meal(table: Table, who: int, day: int, need: Need, fare: Fare) -> Change:
    chosen = fare.chosen.get(who) if need == "food" else None
    provided = fare.provided or (need == "water" and table.pot.place.has_water)
    if provided or (chosen != "" and ration_for(table, who, need=need)):
        return Rationed(who, day, chosen or None, fare.provided, need)
    return WentWithout(who, day, need=need)


def throws_passed(table: Table, minutes: int) -> int:
    """A throw that is due waits for the GM, until the next one or a jump of over an hour."""
    every, was = table.throw_every, table.pot.turns_since_throw
    turns = table.turns_after(minutes)
    return max(0, turns // every - (minutes <= HOUR) - max(0, was // every - 1)) * (minutes > 0)


def _burnt(table: Table, minutes: int, roll: Roll) -> Iterator[Change]:
    """The light and spell dice of the throws that nobody made."""
    throws = throws_passed(table, minutes)
    for item in (each for each in table.pot.ingredients if each.burns and each.ends_at is None):
        left: Ingredient | None = item
        for _ in range(throws):
            if left and any(roll(item.sides) in item.triggers for _ in range(item.dice)):
                left = pot.burnt_down(left)
        if left != item:
            yield PotPut(left) if left else PotTaken(item.id)
