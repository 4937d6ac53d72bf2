"""Making camp: who sleeps where, the watch, supper, and each morning seen before it is applied."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from wayworn.rules.clock import DAY
from wayworn.rules.fields import Span
from wayworn.rules.rest import NIGHT, SHIFTS, Shelter
from wayworn.rules.words import counted, day_and_time, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import Ate, ration_for, within_reach
from wayworn.table.fold import attempt
from wayworn.table.play import advice, camp
from wayworn.table.play.camp import Plan
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.player.rest import SHELTER_NAMES
from wayworn.ui.widgets.buttons import area, button, choice, switch
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import beside, captioned, card, column, grow, notice, page, pane, row
from wayworn.ui.widgets.text import aside, dotted, heading, strong

Replan = Callable[[Callable[[Plan], Plan]], None]
ORDINALS = ("First", "Second", "Third", "Fourth")


def _result(before: Table, after: Table, who: int) -> str:
    was, now = before.standing(who), after.standing(who)
    return f"stays {now}" if was == now else f"{was} → {now}"


def make_camp(app: App) -> ft.Control:
    plan, replan = use_state(Plan())
    # The character or the shift whose choices are laid open.
    opened, set_opened = use_state("")
    table = app.table
    if not table.present:
        return page(notice("Nobody is here to make camp."))
    names = tuple((each.id, each.name) for each in table.upright)
    plan = replace(plan, rota=tuple(who if who in dict(names) else None for who in plan.rota))
    night = camp.night(table, plan)
    morning = attempt(table, night)

    async def apply() -> None:
        await app.record(lambda now: camp.night(now, plan))
        # The rota and the treats were for this night only.
        replan(Plan(plan.shelter))
        app.show_tab()

    def camper(who: int, name: str) -> Iterator[ft.Control]:
        rest, key = plan.rest_of(who), f"camper {who}"
        meals = [table.food(c.food) for c in night if isinstance(c, Ate) and c.who == who]
        unfed = table.rules.camp_eats and not any(food.ration for food in meals)
        warning = table.rules.rest_warning(table.character(who).track, rest, table.clock + NIGHT)
        caption = dotted(
            SHELTER_NAMES[plan.shelters[who]] if who in plan.shelters else "",
            counted(rest.shifts, "shift") if rest.shifts else "",
            listed([food.name for food in meals]),
            "NO RATION" * unfed,
            warning,
        )
        yield _line(name, caption, _result(table, morning, who), key, set_opened)
        if opened == key:
            yield _choices(table, plan, replan, who)

    nights = advice.nights_to_recover(table, plan)
    recovery = {None: "Nights like this will never restore everyone.", 0: "Everyone is fresh."}.get(
        nights, f"Full recovery takes {counted(nights or 0, 'night')} like this."
    )
    lines = (line for each in table.present for line in camper(each.id, each.name))
    waking = heading(f"On waking: {day_and_time(morning.clock)}")
    mornings = card(waking, *lines, aside(recovery), gap=2)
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
    content = row(grow(captioned(title, caption)), strong(value, theme.EMBER))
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
    ration = meal.food if (meal := ration_for(table, who, plan.rations.get(who))) else ""
    shelter, eats = plan.shelters.get(who, plan.shelter), table.rules.camp_eats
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
        return camp.days_pass(now, min(max(days, span.low), span.high), shelter, own_food)

    changes = skip(table)
    after = attempt(table, changes)

    def line(who: int) -> ft.Control:
        ate = sum(isinstance(each, Ate) and each.who == who for each in changes)
        short = max(0, (after.clock - table.clock) // DAY - ate) * own_food * table.rules.camp_eats
        fare = dotted(
            counted(ate, "ration") * (ate > 0), f"{counted(short, 'day')} unfed" * (short > 0)
        )
        return row(grow(captioned(table.name_of(who), fare)), strong(_result(table, after, who)))

    async def apply() -> None:
        await app.record(skip)
        app.show_tab()

    about, ready = "Off, an inn or a host feeds them", not span.fault(days)
    return page(
        card(
            stepper("Days", days, set_days, span),
            choice("Sleeping", SHELTER_NAMES, shelter, set_shelter),
            switch("Eat from the packs", own_food, set_own_food, about),
        ),
        card(heading(day_and_time(after.clock)), *(line(each.id) for each in table.present)),
        dock=button("Apply", partial(app.once, apply) if ready else None, ft.Icons.CHECK, "main"),
    )
