"""Skipping whole days of sleep and meals."""

from collections.abc import Iterator
from functools import partial

import flet as ft

from wayworn.rules.fields import Span
from wayworn.rules.rest import Shelter
from wayworn.rules.words import counted, day_and_time, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.track import undecided
from wayworn.table.fold import Step, steps
from wayworn.table.play import camp
from wayworn.table.state import Refused, Table
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.gm.morning import by_person, endings_line, fare_of, result_of
from wayworn.ui.screens.news import over_apply
from wayworn.ui.screens.player.rest import SHELTER_NAMES
from wayworn.ui.widgets.buttons import button, choice, switch
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import captioned, card, column, grow, halves, notice, row
from wayworn.ui.widgets.text import aside, dotted, heading, strong
from wayworn.ui.working import Work, as_previewed, batched, use_work


def days_pass(app: App) -> ft.Control:
    days, set_days = use_state(3)
    in_bed: Shelter = "bed"
    shelter, set_shelter = use_state(in_bed)
    own_food, set_own_food = use_state(True)
    span, table = Span(1, camp.MOST_DAYS), app.table

    def skip(now: Table) -> Iterator[Change]:
        return camp.days_pass(now, days, shelter, app.foreseen(), own_food)

    total = days * len(table.present) * (1 + len(table.rules.needs))
    work = use_work(lambda: steps(table, skip(table)), total, [table, days, shelter, own_food])
    if work.refusal:
        raise Refused(work.refusal)

    async def apply() -> None:
        await app.record(as_previewed(work.items, skip))
        app.show_tab()

    about = "Off, an inn or a host feeds them"
    choices = card(
        stepper("Days", days, set_days, span),
        choice("Sleeping", SHELTER_NAMES, shelter, set_shelter),
        table.rules.needs and switch("Eat from the packs", own_food, set_own_food, about),
    )
    main = button(
        "Apply", partial(app.once, apply) if work.is_over else None, ft.Icons.CHECK, "main"
    )
    if not work.is_over:
        return halves([choices], [aside(work.progress)], column(main))
    return halves([choices], [_afterwards(work)], column(_news(work), main, gap=6))


def _line(name: str, fare: str, result: str) -> ft.Control:
    return row(grow(captioned(name, fare)), strong(result))


@part
def _news(work: Work[Step]) -> ft.Control:
    return over_apply(work.items, None)


@part
def _afterwards(work: Work[Step]) -> ft.Control:
    table, after, own = work.items[0].before, work.items[-1].after, by_person(work.items)

    def line(who: int) -> tuple[str, str, str]:
        meals, short = fare_of(own[who])
        fare = dotted(
            counted(len(meals), "ration") * bool(meals),
            f"{counted(short['food'], 'day')} unfed" * bool(short["food"]),
            f"{counted(short['water'], 'day')} without water" * bool(short["water"]),
        )
        return table.name_of(who), fare, result_of(table, after, who)

    stopped = listed([told for each in after.present if (told := undecided(after, each.id))])
    lines = batched(_line, (line(each.id) for each in table.present))
    return column(
        stopped and notice(f"Time stops here: {stopped}.", grave=True),
        card(heading(day_and_time(after.clock)), *lines, endings_line(table, after)),
    )
