"""Moving the game clock by more than a turn, forwards or back."""

from collections.abc import Iterable, Iterator
from functools import partial

import flet as ft

from wayworn.rules.clock import DAY, HOUR, until_hour
from wayworn.rules.fields import Span
from wayworn.rules.words import day_and_time, duration
from wayworn.table import fold
from wayworn.table.changes.base import Change
from wayworn.table.changes.rations import DaysFare
from wayworn.table.play import passing
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, use_state
from wayworn.ui.widgets.buttons import button
from wayworn.ui.widgets.fields import stepper
from wayworn.ui.widgets.layout import card, flow, halves
from wayworn.ui.widgets.text import aside, body, display, heading
from wayworn.ui.working import as_previewed, use_work

JUMPS = (30, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY)
MOST_DAYS = 365


def pass_time(app: App) -> ft.Control:
    table, now = app.table, app.table.clock
    # How far the steppers are from the clock, so that they follow an Undo.
    ahead, set_ahead = use_state(0)
    then, today = max(0, now + ahead), now // DAY + 1

    def passes(minutes: int, table: Table) -> Iterator[Change]:
        return passing.as_time_passes(table, minutes, app.foreseen())

    def dial(label: str, value: int, unit: int, span: Span) -> ft.Control:
        return stepper(label, value, lambda to: set_ahead(then - now + (to - value) * unit), span)

    jumps = (button(duration(each), partial(app.finish, partial(passes, each))) for each in JUMPS)
    marks = (
        button(f"Until {name}", partial(app.finish, partial(passes, until_hour(hour, now))))
        for name, hour in (("dusk", table.rules.dusk), ("dawn", table.rules.dawn))
    )
    jump, meals = partial(passes, then - now), ahead // DAY * len(table.present)
    work = use_work(
        lambda: fold.steps(table, jump(table)), meals * len(table.rules.needs), [table, then]
    )
    is_ready = work.is_over and not work.refusal
    told = ft.use_memo(lambda: fold.sentence(work.items) if is_ready else "", [work, is_ready])
    brings = work.refusal or (told if is_ready else work.progress)
    set_clock = (
        partial(app.finish, as_previewed(work.items, jump)) if is_ready and then != now else None
    )
    at_dawn = ft.use_memo(lambda: _fare(table, passes(DAY, table)), [table])
    passing_card = card(
        display(day_and_time(now), 30, theme.EMBER),
        heading("Let time pass"),
        flow(*jumps, *marks),
        at_dawn and aside(f"At the next dawn, {table.rules.dawn:02}:00: {at_dawn}."),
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


def _fare(table: Table, a_day: Iterable[Change]) -> str:
    return fold.sentence(s for s in fold.steps(table, a_day) if isinstance(s.change, DaysFare))
