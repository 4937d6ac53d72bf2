"""A night's camp, and days that pass normally, in any game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wayworn.rules.clock import DAY
from wayworn.rules.food import count_of
from wayworn.rules.rest import NIGHT, SHIFTS, Rest, Shelter
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import ClockMoved, PotTaken
from wayworn.table.changes.supplies import WentWithout, ration_for, within_reach
from wayworn.table.changes.track import Rested
from wayworn.table.fold import attempt
from wayworn.table.play import moves
from wayworn.table.state import Table

MOST_DAYS = 30


@dataclass(frozen=True)
class Plan:
    shelter: Shelter = "fire"
    # Those who sleep somewhere else than the rest.
    shelters: Mapping[int, Shelter] = field(default_factory=dict)
    # Who stands each shift of the night.
    rota: tuple[int | None, ...] = (None,) * SHIFTS
    # A chosen ration, or "" to go without. Anyone not named has the cheapest to hand.
    rations: Mapping[int, str] = field(default_factory=dict)
    # A restoring food, eaten before sleep.
    treats: Mapping[int, str] = field(default_factory=dict)

    def rest_of(self, who: int) -> Rest:
        return Rest(self.shelters.get(who, self.shelter), self.rota.count(who))


def supper(table: Table, plan: Plan) -> list[Change]:
    meals: list[Change] = []
    for character in table.present:
        who = character.id
        eaten: list[Change] = []
        if (treat := plan.treats.get(who)) in within_reach(table, who) and treat:
            meal = moves.eat(table, who, treat, not count_of(table.pack_of(who), treat))
            eaten.append(replace(meal, at_camp=True))
            table = attempt(table, eaten)
        if ration := ration_for(table, who, plan.rations.get(who)):
            eaten.append(ration)
            table = ration.apply(table)
        elif table.rules.camp_eats:
            eaten.append(WentWithout(who))
        meals += eaten
    return meals


def burnt_out(table: Table) -> list[Change]:
    """No light or spell that is kept by dice lasts the night."""
    return [PotTaken(item.id) for item in table.pot.ingredients if item.burns and item.dice]


def night(table: Table, plan: Plan, minutes: int = NIGHT) -> list[Change]:
    sleeps = [Rested(each.id, plan.rest_of(each.id)) for each in table.present]
    return [*supper(table, plan), *burnt_out(table), ClockMoved(minutes), *sleeps]


def days_pass(table: Table, days: int, shelter: Shelter, own_food: bool = True) -> list[Change]:
    """Whole days of sleep and meals. Without `own_food`, the party is fed by others."""
    changes: list[Change] = []
    for _ in range(days):
        if own_food:
            day = night(table, Plan(shelter), DAY)
        else:
            sleeps = [Rested(each.id, Rest(shelter, fed=True)) for each in table.present]
            day = [*burnt_out(table), ClockMoved(DAY), *sleeps]
        table = attempt(table, day)
        changes += day
        # Someone is starving to death, which the GM must decide before more time passes.
        if any(table.rules.at_brink(each.track) for each in table.present):
            break
    return changes


def sleep_alone(table: Table, who: int, rest: Rest) -> list[Change]:
    """A phone's "I slept", which has no clock to move."""
    ration = ration_for(table, who)
    return [ration, Rested(who, rest)] if ration else [Rested(who, rest)]
