"""Making camp: who sleeps where, the watch, supper, and each morning seen before it is applied."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from wayworn.rules.fields import Span
from wayworn.rules.rest import NIGHT, SHIFTS, Shelter
from wayworn.rules.words import counted, day_and_time, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.dungeon import endings
from wayworn.table.changes.rations import DaysFare, owes, ration_for, within_reach
from wayworn.table.changes.supplies import Ate
from wayworn.table.changes.track import undecided
from wayworn.table.fold import Step, steps
from wayworn.table.play import advice, camp, moves
from wayworn.table.play.camp import Plan
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.player.rest import SHELTER_NAMES
from wayworn.ui.widgets.buttons import area, button, choice, switch
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import (
    Item,
    beside,
    captioned,
    card,
    column,
    grow,
    notice,
    page,
    pane,
    row,
)
from wayworn.ui.widgets.text import aside, dotted, heading, strong

Replan = Callable[[Callable[[Plan], Plan]], None]
ORDINALS = ("First", "Second", "Third", "Fourth")


def _result(before: Table, after: Table, who: int) -> str:
    was, now = before.standing(who), after.standing(who)
    return f"stays {now}" if was == now else f"{was} → {now}"


def _fare(night: Sequence[Step], who: int) -> tuple[list[str], int]:
    """The names of all that they eat, and how many days they go without."""
    eaten, unfed = [], 0
    for step in (each for each in night if who in each.change.people):
        if isinstance(step.change, Ate):
            eaten.append(step.change.food)
        elif isinstance(step.change, DaysFare):
            eaten += filter(None, [step.change.food_between(step.before, step.after)])
            unfed += step.change.is_hunger(step.before, step.after)
    return [night[0].before.called(key) for key in eaten], unfed


def _endings(before: Table, after: Table) -> Item:
    ended = endings(before, after)
    return bool(ended) and aside(f"{'. '.join(ended)}.", theme.EMBER)


def _recovery(nights: int | None) -> str:
    if nights == 1:
        return "Everyone wakes fresh."
    if nights:
        return f"Full recovery takes {counted(nights, 'night')} like this."
    return "Nights like this will never restore everyone."


def make_camp(app: App) -> ft.Control:
    plan, replan = use_state(Plan())
    # The character or the shift whose choices are laid open.
    opened, set_opened = use_state("")
    table = app.table
    if not table.present:
        return page(notice("Nobody is here to make camp."))
    names = tuple((each.id, each.name) for each in table.upright)
    plan = replace(plan, rota=tuple(who if who in dict(names) else None for who in plan.rota))
    night = list(steps(table, camp.night(table, plan, app.foreseen())))
    morning = night[-1].after

    async def apply() -> None:
        await app.record(lambda now: camp.night(now, plan, app.foreseen()))
        # The rota and the treats were for this night only.
        replan(Plan(plan.shelter))
        app.show_tab()

    def camper(who: int, name: str) -> Iterator[ft.Control]:
        rest, key = plan.rest_of(who), f"camper {who}"
        meals, unfed = _fare(night, who)
        warning = table.rules.rest_warning(table.character(who).track, rest, table.clock + NIGHT)
        treat = next(
            (s.change for s in night if isinstance(s.change, Ate) and s.change.who == who), None
        )
        fed = table.character(who).fed
        settled = "has eaten today" if fed.on == table.today else "today is charged already"
        caption = dotted(
            SHELTER_NAMES[plan.shelters[who]] if who in plan.shelters else "",
            counted(rest.shifts, "shift") if rest.shifts else "",
            settled * (table.rules.camp_rations and fed.covers(table.today)),
            listed(meals),
            "NO RATION" * bool(unfed),
            moves.meal_warning(table, who, table.food(treat.food)) if treat else "",
            undecided(morning, who) or warning,
        )
        yield _line(name, caption, _result(table, morning, who), key, set_opened)
        if opened == key:
            yield _choices(table, plan, replan, who)

    recovery = _recovery(advice.nights_to_recover(table, plan))
    lines = (line for each in table.present for line in camper(each.id, each.name))
    waking = heading(f"On waking: {day_and_time(morning.clock)}")
    mornings = card(waking, *lines, _endings(table, morning), aside(recovery), gap=2)
    setup = (
        _shelter(plan.shelter, replan),
        _watch(app, plan.rota, names, opened if "shift" in opened else "", set_opened, replan),
    )
    skip = button("Days pass normally", partial(app.go, "Days pass", days_pass), weight="quiet")
    dock = button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")
    if app.layout.is_tablet:
        return beside(pane(*setup, skip), pane(mornings, dock=dock))
    return page(*setup, mornings, skip, dock=dock)


@part
def _line(
    title: str, caption: str, value: str, key: str, open_up: Callable[..., None]
) -> ft.Control:
    answer = strong(value, theme.EMBER)
    answer.text_align = ft.TextAlign.END
    # A long name wraps, where it would push the title off the line.
    content = row(
        grow(captioned(title, caption), 2), grow(answer, 3) if len(value) > 16 else answer
    )
    name = f"{title}: {dotted(value, caption)}"
    return area(name, lambda: open_up(lambda was: "" if was == key else key), content)


@part
def _shelter(shelter: Shelter, replan: Replan) -> ft.Control:
    def pick(to: Shelter) -> None:
        replan(lambda plan: replace(plan, shelter=to, shelters={}))

    return card(heading("The party sleeps"), choice("", SHELTER_NAMES, shelter, pick))


@part
def _watch(
    app: App,
    rota: Sequence[int | None],
    names: Sequence[tuple[int, str]],
    opened: str,
    open_up: Callable[..., None],
    replan: Replan,
) -> ft.Control:
    watchers: dict[int | None, str] = {None: "Nobody", **dict(names)}

    def post(shift: int, who: int | None) -> None:
        replan(lambda plan: replace(plan, rota=(*plan.rota[:shift], who, *plan.rota[shift + 1 :])))
        open_up("")

    def slot(shift: int) -> ft.Control:
        key, title = f"shift {shift}", f"{ORDINALS[shift]} watch"
        return column(
            _line(title, "", watchers[rota[shift]], key, open_up),
            opened == key and choice("", watchers, rota[shift], partial(post, shift), "On watch"),
            gap=4,
        )

    def propose() -> None:
        replan(partial(advice.freshest, app.table))

    proposal = button("Propose the freshest plan", propose, ft.Icons.AUTO_AWESOME)
    return card(*map(slot, range(SHIFTS)), proposal, gap=2)


def _choices(table: Table, plan: Plan, replan: Replan, who: int) -> ft.Control:
    def pick(field: str, value: str) -> None:
        def picked(now: Any) -> Any:
            return replace(now, **{field: {**getattr(now, field), who: value}})

        replan(picked)

    foods, name = [table.food(key) for key in within_reach(table, who)], table.name_of(who)
    rations = {"": "None", **{food.key: food.name for food in foods if food.ration}}
    treats = {"": "None"} | {food.key: food.name for food in foods if table.rules.food_effect(food)}
    ration = (
        "" if plan.rations.get(who) == "" else ration_for(table, who, plan.rations.get(who)) or ""
    )
    shelter, eats = plan.shelters.get(who, plan.shelter), owes(table, who, table.today)
    return card(
        choice("Sleeps", SHELTER_NAMES, shelter, partial(pick, "shelters"), f"{name} sleeps"),
        eats and choice("Ration", rations, ration, partial(pick, "rations"), "Ration"),
        choice("Before sleep", treats, plan.treats.get(who, ""), partial(pick, "treats"), "Treat"),
        colour=ft.Colors.SURFACE,
        padding=10,
    )


def days_pass(app: App) -> ft.Control:
    days, set_days = use_state(3)
    in_bed: Shelter = "bed"
    shelter, set_shelter = use_state(in_bed)
    own_food, set_own_food = use_state(True)
    span, table = Span(1, camp.MOST_DAYS), app.table

    def skip(now: Table) -> list[Change]:
        return camp.days_pass(now, days, shelter, app.foreseen(), own_food)

    passed = list(steps(table, skip(table)))
    after = passed[-1].after

    def line(who: int) -> ft.Control:
        meals, short = _fare(passed, who)
        ate = len(meals)
        fare = dotted(
            counted(ate, "ration") * (ate > 0), f"{counted(short, 'day')} unfed" * (short > 0)
        )
        return row(grow(captioned(table.name_of(who), fare)), strong(_result(table, after, who)))

    async def apply() -> None:
        await app.record(skip)
        app.show_tab()

    stopped = listed([told for each in after.present if (told := undecided(after, each.id))])
    about = "Off, an inn or a host feeds them"
    return page(
        card(
            stepper("Days", days, set_days, span),
            choice("Sleeping", SHELTER_NAMES, shelter, set_shelter),
            table.rules.camp_rations
            and switch("Eat from the packs", own_food, set_own_food, about),
        ),
        card(
            heading(day_and_time(after.clock)),
            *(line(each.id) for each in table.present),
            _endings(table, after),
        ),
        stopped and notice(f"Time stops here: {stopped}.", grave=True),
        dock=button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main"),
    )
