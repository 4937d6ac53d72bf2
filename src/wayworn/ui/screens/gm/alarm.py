"""An encounter in the night: the party sleeps on, or breaks camp."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

import flet as ft

from wayworn.rules.readings import Reading
from wayworn.rules.rest import SHORTEST_NIGHT
from wayworn.rules.words import day_and_time, duration
from wayworn.table import fold
from wayworn.table.changes.expedition import WATCHES
from wayworn.table.play import camp, throw
from wayworn.table.play.camp import Plan
from wayworn.table.state import Alarm
from wayworn.ui.app import App
from wayworn.ui.screens.gm.morning import endings_line, night_of, result_of
from wayworn.ui.screens.gm.throw import reading_card
from wayworn.ui.screens.news import over_apply
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.layout import captioned, card, grow, halves, row
from wayworn.ui.widgets.night import night_picture
from wayworn.ui.widgets.text import aside, body, display, heading, strong


def night_alarm(app: App, alarm: Alarm, settle: Callable[[Plan], Awaitable[None]]) -> ft.Control:
    table = app.table
    whole = camp.usual_plan(table)
    broken = replace(whole, broken_in=alarm.watch)

    def keep(met: Reading) -> object:
        return app.record(lambda now: camp.remember(now, whole, replace(alarm, met=met)))

    def ending(title: str, way: Plan, about: str) -> ft.Control:
        taken = list(fold.steps(table, camp.make(table, way, app.foreseen())))
        after = taken[-1].after
        results = (
            row(grow(body(each.name)), strong(result_of(table, after, each.id)))
            for each in table.present
        )
        words = captioned(title, f"{day_and_time(after.clock)}. {about}")
        return card(words, *results, over_apply(taken, endings_line(table, after)), gap=4)

    picture = night_picture(night_of(table, whole, alarm.watch), app.layout.half - 20)
    loss = "It restores nothing, and the watches stood still cost."
    lasted = (
        f"The camp has lasted {duration(broken.lasts)}. {loss * (broken.lasts < SHORTEST_NIGHT)}"
    )
    return halves(
        [
            display(f"In the {WATCHES[alarm.watch]} watch", 24),
            reading_card(app, alarm.met, partial(throw.encounter, table, in_camp=True), keep),
            card(heading("The watch"), body(f"{alarm.noticed}."), gap=4),
            card(ft.Semantics(content=picture, exclude_semantics=True), padding=10),
            aside("Play it out, then say how the night ends."),
        ],
        [ending("If they sleep on", whole, ""), ending("If camp is broken", broken, lasted)],
        row(
            grow(button("Sleep on", partial(app.once, partial(settle, whole)), weight="main")),
            grow(button("Break camp", partial(app.once, partial(settle, broken)), weight="main")),
        ),
    )
