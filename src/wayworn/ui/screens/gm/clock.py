"""Moving the game clock by more than a turn, forwards or back."""

from functools import partial

import flet as ft

from wayworn.rules.clock import DAY, HOUR, until_hour
from wayworn.rules.fields import Span
from wayworn.rules.words import day_and_time, duration
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.rations import DaysFare
from wayworn.table.play import passing
from wayworn.table.state import Refused, Table
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import Item, card, flow, halves
from wayworn.ui.widgets.text import aside, body, display, heading

JUMPS = (30, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY)
MOST_DAYS = 365


def pass_time(app: App) -> ft.Control:
    table, now = app.table, app.table.clock
    # How far the steppers are from the clock, so that they follow an Undo.
    ahead, set_ahead = use_state(0)
    then, today = max(0, now + ahead), now // DAY + 1

    def passes(minutes: int, table: Table) -> list[Change]:
        return passing.time_passes(table, minutes, app.foreseen())

    def dial(label: str, value: int, unit: int, span: Span) -> ft.Control:
        return stepper(label, value, lambda to: set_ahead(then - now + (to - value) * unit), span)

    jumps = (button(duration(each), partial(app.finish, partial(passes, each))) for each in JUMPS)
    marks = (
        button(f"Until {name}", partial(app.finish, partial(passes, until_hour(hour, now))))
        for name, hour in (("dusk", table.rules.dusk), ("dawn", table.rules.dawn))
    )
    try:
        brings, is_ready = fold.sentence(fold.steps(table, passes(then - now, table))), then != now
    except Refused as refusal:
        brings, is_ready = str(refusal), False
    set_clock = partial(app.finish, partial(passes, then - now)) if is_ready else None
    passing_card = card(
        display(day_and_time(now), 30, theme.EMBER),
        heading("Let time pass"),
        flow(*jumps, *marks),
        _at_dawn(table, passes(DAY, table)),
        aside("Nobody sleeps while time passes here. For that, make camp."),
    )
    setting = card(
        heading("Or set the clock"),
        dial("Day", then // DAY + 1, DAY, Span(max(1, today - MOST_DAYS), today + MOST_DAYS)),
        dial("Hour", then % DAY // HOUR, HOUR, Span(0, 23)),
        dial("Minute", then % HOUR, 1, Span(0, 59)),
        brings and not app.fault and body(f"{brings.removesuffix('.')}."),
        then < now and aside("No day is charged twice, and no collapse or countdown grows longer."),
    )
    label = "Set the clock" if app.fault else f"Set to {day_and_time(then)}"
    return halves([passing_card], [setting], button(label, set_clock, weight="main"))


def _at_dawn(table: Table, a_day: list[Change]) -> Item:
    steps = (step for step in fold.steps(table, a_day) if isinstance(step.change, DaysFare))
    told = fold.sentence(steps)
    return told and aside(f"At the next dawn, {table.rules.dawn:02}:00: {told}.")
