"""Moving the game clock by more than a turn, forwards or back."""

from functools import partial

import flet as ft

from wayworn.rules.clock import DAY, HOUR
from wayworn.rules.fields import Span
from wayworn.rules.words import day_and_time, duration
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import card, flow, page
from wayworn.ui.widgets.text import aside, display, heading


def pass_time(app: App) -> ft.Control:
    now = app.table.clock
    day, set_day = use_state(now // DAY + 1)
    hour, set_hour = use_state(now % DAY // HOUR)
    minute, set_minute = use_state(now % HOUR)
    then = (day - 1) * DAY + hour * HOUR + minute
    jumps = (
        button(duration(minutes), partial(app.finish, ClockMoved(minutes)))
        for minutes in (30, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY)
    )
    set_clock = partial(app.finish, lambda table: [ClockMoved(then - table.clock)])
    action = set_clock if then != now else None
    return page(
        card(display(day_and_time(now), 30, theme.EMBER), heading("Let time pass"), flow(*jumps)),
        card(
            heading("Or set the clock"),
            stepper("Day", day, set_day, Span(1, 99_999)),
            stepper("Hour", hour, set_hour, Span(0, 23)),
            stepper("Minute", minute, set_minute, Span(0, 59)),
        ),
        aside("Nobody sleeps or eats while time passes here. For that, make camp."),
        dock=button(f"Set to {day_and_time(then)}", action, weight="main"),
    )
