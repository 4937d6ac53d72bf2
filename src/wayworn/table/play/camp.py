"""A night's camp, and days that pass normally, in any game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from wayworn.rules.clock import DAY
from wayworn.rules.dice import Roll
from wayworn.rules.food import count_of
from wayworn.rules.rest import NIGHT, SHIFTS, Rest, Shelter
from wayworn.table.changes.base import Change
from wayworn.table.changes.rations import within_reach
from wayworn.table.fold import attempt
from wayworn.table.play import moves
from wayworn.table.play.passing import Fare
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


def treats(table: Table, plan: Plan) -> list[Change]:
    meals: list[Change] = []
    for who in (each.id for each in table.upright):
        if (treat := plan.treats.get(who)) and treat in within_reach(table, who):
            meal = moves.eat(table, who, treat, not count_of(table.pack_of(who), treat))
            meals.append(replace(meal, at_camp=True))
            table = meals[-1].apply(table)
    return meals


def night(
    table: Table, plan: Plan, roll: Roll, minutes: int = NIGHT, provided: bool = False
) -> list[Change]:
    meals, rests = treats(table, plan), {each.id: plan.rest_of(each.id) for each in table.present}
    fare = Fare(chosen=plan.rations, provided=provided)
    return [*meals, *moves.rest(attempt(table, meals), rests, minutes, roll, fare)]


def days_pass(
    table: Table, days: int, shelter: Shelter, roll: Roll, own_food: bool = True
) -> list[Change]:
    """Whole days of sleep and meals. Without `own_food`, the party is fed by others."""
    changes: list[Change] = []
    for _ in range(days):
        day = night(table, Plan(shelter), roll, DAY, provided=not own_food)
        table = attempt(table, day)
        changes += day
        # Someone is starving to death, which the GM must decide before more time passes.
        if any(table.rules.at_brink(each.track) for each in table.present):
            break
    return changes
