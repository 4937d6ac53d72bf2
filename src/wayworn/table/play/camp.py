"""A night's camp, and days that pass normally, in any game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from wayworn.rules.clock import DAY, until_hour
from wayworn.rules.dice import Roll
from wayworn.rules.food import count_of
from wayworn.rules.rest import NIGHT, SHELTERS, SHIFTS, SHORTEST_NIGHT, Rest, Shelter
from wayworn.rules.stew import Cast, casting, plain_die, wandering_die
from wayworn.table.changes.base import Change
from wayworn.table.changes.expedition import CampSet
from wayworn.table.changes.party import Noted
from wayworn.table.fold import attempt
from wayworn.table.play import moves, throw
from wayworn.table.play.passing import Fare
from wayworn.table.state import NO_WATCH, Alarm, Camp, Order, Rota, Table

MOST_DAYS = 30
ORDERED: tuple[Literal["shelters", "rations", "treats"], ...] = "shelters", "rations", "treats"


@dataclass(frozen=True)
class Plan:
    shelter: Shelter = "fire"
    # Those who sleep somewhere else than the rest.
    shelters: Mapping[int, Shelter] = field(default_factory=dict)
    rota: Rota = NO_WATCH
    # A chosen ration, or "" to go without. Anyone not named has the cheapest to hand.
    rations: Mapping[int, str] = field(default_factory=dict)
    # A restoring food, eaten before sleep.
    treats: Mapping[int, str] = field(default_factory=dict)

    minutes: int = NIGHT
    # The watch half-way through which the camp is broken, if it is.
    broken_in: int | None = None

    @property
    def lasts(self) -> int:
        if self.broken_in is None:
            return self.minutes
        return self.minutes * (2 * self.broken_in + 1) // (2 * SHIFTS)

    def rest_of(self, who: int) -> Rest:
        shelter, watch = self.shelters.get(who, self.shelter), self.minutes / SHIFTS
        begun = self.rota if self.broken_in is None else self.rota[: self.broken_in + 1]
        stood = [n for n, watchers in enumerate(begun) if who in watchers]
        if self.lasts == NIGHT and self.broken_in is None:
            return Rest(shelter, len(stood))
        if len(stood) == len(begun) and self.lasts >= SHORTEST_NIGHT:
            return Rest(shelter, SHIFTS)
        asleep = round(self.lasts - sum(min(watch, self.lasts - n * watch) for n in stood))
        return Rest(shelter, len(stood), asleep, cut_short=self.lasts < SHORTEST_NIGHT)


def until_dawn(table: Table) -> int:
    return until_hour(table.rules.dawn, table.clock)


def usual_plan(table: Table) -> Plan:
    """As on the last night, and from dusk on until dawn, if that is the longer."""
    minutes = max(NIGHT, until_dawn(table)) if table.rules.is_night(table.clock) else NIGHT
    plan = Plan(table.camp.shelter, {}, table.camp.rota, minutes=minutes)
    if not (alarm := table.camp.alarm):
        return plan
    chosen: dict[str, Any] = {about: {} for about in ORDERED}
    for each in alarm.orders:
        if each.about != "shelters" or each.choice in SHELTERS:
            chosen[each.about][each.who] = each.choice
    return replace(plan, minutes=alarm.minutes, **chosen)


def as_it_can_be(table: Table, plan: Plan) -> Plan:
    """Without those who cannot keep watch tonight."""
    able = {each.id for each in table.upright}
    return replace(plan, rota=tuple(tuple(w for w in each if w in able) for each in plan.rota))


def _alarm(table: Table, plan: Plan, cast: Cast, roll: Roll) -> Alarm:
    watch, rolls, noticed = cast(plain_die("Watch", SHIFTS)) - 1, [], False
    for each in map(table.character, as_it_can_be(table, plan).rota[watch]):
        check = table.rules.notice(each.sheet, each.track)
        face = cast(plain_die("Notice", check.sides).of(each.id, each.name))
        rolls.append(f"{each.name} rolls {face} ({check})")
        noticed |= check.passes(face)
    told = "The watch notices in time" if noticed else "The party is surprised"
    told += f": {'; '.join(rolls) or 'nobody is on watch'}"
    met = throw.encounter(table, casting(roll), in_camp=True)
    orders = (Order(who, of, to) for of in ORDERED for who, to in getattr(plan, of).items())
    return Alarm(watch, met, told[:300], plan.minutes, tuple(orders))


def pitch(table: Table, plan: Plan, cast: Cast, roll: Roll, lights: Roll) -> list[Change]:
    """The whole night, unless the place's check brings an alarm, which then waits for the GM."""
    die = replace(wandering_die(table.pot.place.by_night), label="Night")
    if not die.triggers:
        return make(table, plan, lights)
    alarm = _alarm(table, plan, cast, roll) if (face := cast(die)) in die.triggers else None
    if alarm and not alarm.met.is_nothing:
        return remember(table, plan, alarm)
    return [Noted(f"The night die shows {face}: no encounter", True), *make(table, plan, lights)]


def remember(table: Table, plan: Plan, alarm: Alarm | None = None) -> list[Change]:
    camp = Camp(plan.rota, plan.shelter, alarm)
    return [CampSet(camp)] * (camp != table.camp)


def make(table: Table, plan: Plan, roll: Roll) -> list[Change]:
    """The night, with its rota remembered and any alarm settled."""
    kept = remember(table, plan)
    return [*kept, *night(attempt(table, kept), plan, roll)]


def treats_for(table: Table, who: int) -> list[str]:
    stacks = (*table.pack_of(who), *table.party_pack)
    return list(dict.fromkeys(each.food for each in stacks if table.food(each.food).use == "food"))


def treats(table: Table, plan: Plan) -> list[Change]:
    meals: list[Change] = []
    for who in (each.id for each in table.upright):
        if (treat := plan.treats.get(who)) and treat in treats_for(table, who):
            meal = moves.eat(table, who, treat, not count_of(table.pack_of(who), treat))
            meals.append(replace(meal, at_camp=True))
            table = meals[-1].apply(table)
    return meals


def night(
    table: Table, plan: Plan, roll: Roll, minutes: int = 0, provided: bool = False
) -> list[Change]:
    """`minutes` moves the clock by more than the camp itself."""
    plan, minutes = as_it_can_be(table, plan), minutes or plan.lasts
    meals, rests = treats(table, plan), {each.id: plan.rest_of(each.id) for each in table.present}
    fare = Fare(chosen=plan.rations, provided=provided)
    return [*meals, *moves.rest(attempt(table, meals), rests, minutes, roll, fare)]


def days_pass(
    table: Table, days: int, shelter: Shelter, roll: Roll, own_food: bool = True
) -> Iterator[Change]:
    """Whole days of sleep and meals. Without `own_food`, the party is fed by others."""
    for _ in range(days):
        day = night(table, Plan(shelter), roll, DAY, provided=not own_food)
        table = attempt(table, day)
        yield from day
        # Someone is starving to death, which the GM must decide before more time passes.
        if any(table.rules.at_brink(each.track) for each in table.present):
            return
