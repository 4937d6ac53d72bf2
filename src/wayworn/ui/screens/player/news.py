"""What a phone knows of the table between scans, and how old that is."""

import flet as ft

from wayworn.rules.clock import DAY, turns_until
from wayworn.rules.pot import Ingredient
from wayworn.rules.words import counted, day_and_time, duration, listed
from wayworn.table import secrecy
from wayworn.table.state import Table
from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.widgets.layout import Item, card
from wayworn.ui.widgets.text import aside, dotted, strong, wall_time


def state_of(item: Ingredient, now: int) -> str:
    if item.ends_at is not None:
        return f"{counted(turns_until(item.ends_at, now), 'turn')} left"
    if item.kind == "light":
        return "guttering" if item.guttering else "lit"
    return f"from {item.reads}" if item.is_a_list else f"{item.dice}d{item.sides}"


def in_the_pot(table: Table) -> list[str]:
    """The lights, and the spells that the players know of."""
    items = secrecy.table_for_players(table).pot.ingredients
    timed = (item for item in items if item.kind == "light" or item.ends_at is not None)
    states = {item: f", {state_of(item, table.clock)}" for item in timed}
    told = [item.name + states.get(item, "") + held_by(table, item, " ({})") for item in items]
    return ["In darkness"] * table.pot.dark + told


def held_by(table: Table, item: Ingredient, form: str = "{}") -> str:
    if not (bearer := table.find(item.bearer)):
        return ""
    return form.format(bearer.name if bearer in table.upright else f"dropped by {bearer.name}")


def news(app: App) -> Item:
    opened, table = app.opened, app.table
    if opened.last_scan is None:
        return None
    now = app.shelf.catalogue.now()
    minutes = max(0, now - opened.last_scan) // 60_000
    age = counted(minutes // DAY, "day") if minutes >= DAY else duration(minutes)
    when = wall_time(opened.last_scan, app.device.shell.surroundings.utc_offset_minutes, now)
    sentries = [each.name for each in table.upright if each.sheet.sentry and table.rules.stew_tires]
    about = dotted(*in_the_pot(table), f"On sentry: {listed(sentries)}" * bool(sentries))
    waits = len(
        {e.seq for e in opened.volume.now.waiting if e.happening.writer == opened.head.writer}
    )
    return _card(
        f"News from {when}, {f'{age} ago' if minutes else 'just now'}",
        day_and_time(table.clock),
        about,
        f"Waiting for the GM's answer: {counted(waits, 'change')}. See Journal." * bool(waits),
    )


@part
def _card(age: str, clock: str, about: str, waiting: str) -> ft.Control:
    lines = (
        aside(age),
        strong(clock),
        about and aside(about, theme.TEXT),
        waiting and aside(waiting, theme.EMBER),
    )
    return card(*lines, gap=0, padding=10)
