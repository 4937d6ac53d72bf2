"""A night and how the party wakes from it, as a preview shows them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from wayworn.rules.food import Need
from wayworn.rules.rest import SHIFTS
from wayworn.rules.words import time_of_day
from wayworn.table.changes.dungeon import endings
from wayworn.table.changes.rations import DaysFare
from wayworn.table.changes.supplies import Ate
from wayworn.table.fold import Step
from wayworn.table.play.camp import Plan, as_it_can_be
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.widgets.layout import Item
from wayworn.ui.widgets.night import Night
from wayworn.ui.widgets.text import aside


def night_of(table: Table, plan: Plan, marked: int | None = None) -> Night:
    rota = as_it_can_be(table, plan).rota
    starts = [table.clock + n * plan.minutes // SHIFTS for n in range(SHIFTS)]
    sky = tuple(map(time_of_day, starts)), tuple(map(table.rules.is_night, starts))
    watchers = (tuple(map(table.name_of, watch)) for watch in rota)
    sleepers = (each.name for each in table.present if not all(each.id in w for w in rota))
    is_alarm = table.camp.alarm is not None
    return Night(plan.shelter, *sky, tuple(watchers), tuple(sleepers), marked, is_alarm)


def result_of(before: Table, after: Table, who: int) -> str:
    was, now = before.standing(who), after.standing(who)
    return f"stays {now}" if was == now else f"{was} → {now}"


def by_person(steps: Sequence[Step]) -> Mapping[int, Sequence[Step]]:
    own = defaultdict(list)
    for step in steps:
        for who in step.change.people:
            own[who].append(step)
    return own


def fare_of(own: Sequence[Step]) -> tuple[list[str], Counter[Need]]:
    """The names of all that one character eats, and how many days they go without each need."""
    eaten, short = [], Counter[Need]()
    for step in own:
        if isinstance(day := step.change, Ate):
            eaten.append(day.food)
        elif isinstance(day, DaysFare):
            key = day.food_between(step.before, step.after)
            eaten += [key] if key and day.need == "food" else []
            short[day.need] += day.is_hunger(step.before, step.after)
    return [own[0].before.called(key) for key in eaten], short


def endings_line(before: Table, after: Table) -> Item:
    ended = endings(before, after)
    return bool(ended) and aside(f"{'. '.join(ended)}.", theme.EMBER)
