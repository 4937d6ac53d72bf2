"""Skipping whole days of sleep and meals."""

from functools import partial

import flet as ft

from wayworn.rules.fields import Span
from wayworn.rules.rest import Shelter
from wayworn.rules.words import counted, day_and_time, listed
from wayworn.table.changes.base import Change
from wayworn.table.changes.track import undecided
from wayworn.table.fold import steps
from wayworn.table.play import camp
from wayworn.table.state import Table
from wayworn.ui.app import App, use_state
from wayworn.ui.screens.gm.morning import endings_line, fare_of, result_of
from wayworn.ui.screens.news import over_apply
from wayworn.ui.screens.player.rest import SHELTER_NAMES
from wayworn.ui.widgets.buttons import button, choice, switch
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import captioned, card, grow, halves, notice, row
from wayworn.ui.widgets.text import dotted, heading, strong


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
        meals, short = fare_of(passed, who)
        fare = dotted(
            counted(len(meals), "ration") * bool(meals),
            f"{counted(short['food'], 'day')} unfed" * bool(short["food"]),
            f"{counted(short['water'], 'day')} without water" * bool(short["water"]),
        )
        return row(grow(captioned(table.name_of(who), fare)), strong(result_of(table, after, who)))

    async def apply() -> None:
        await app.record(skip)
        app.show_tab()

    stopped = listed([told for each in after.present if (told := undecided(after, each.id))])
    about = "Off, an inn or a host feeds them"
    choices = card(
        stepper("Days", days, set_days, span),
        choice("Sleeping", SHELTER_NAMES, shelter, set_shelter),
        table.rules.needs and switch("Eat from the packs", own_food, set_own_food, about),
    )
    lines = (line(each.id) for each in table.present)
    return halves(
        [choices],
        [
            stopped and notice(f"Time stops here: {stopped}.", grave=True),
            card(heading(day_and_time(after.clock)), *lines, endings_line(table, after)),
        ],
        over_apply(passed, button("Apply", partial(app.once, apply), ft.Icons.CHECK, "main")),
    )
