"""Lighting a torch or a lantern, and the dark when the last goes out."""

from functools import partial

import flet as ft

from wayworn.rules.pot import FUEL, LightSource
from wayworn.table.changes.dungeon import LightFound
from wayworn.table.play import light
from wayworn.table.state import Table
from wayworn.ui import taps, theme
from wayworn.ui.app import App, part
from wayworn.ui.widgets.buttons import Weight, button
from wayworn.ui.widgets.layout import Item, card, flow, marked
from wayworn.ui.widgets.text import announced, display

# How much fuel there is for each kind of light. None if it never runs out.
Stock = tuple[tuple[LightSource, int | None], ...]


def stock_of(table: Table) -> Stock:
    counts = table.rules.lights_from_packs
    return tuple((s, sum(light.fuel(table, s).values()) if counts else None) for s in FUEL)


def kindle(app: App, source: LightSource, label: str, name: str, weight: Weight) -> ft.Control:
    strike = partial(app.record, lambda table: light.light(table, source))
    return button(label, strike, ft.Icons.LOCAL_FIRE_DEPARTMENT, weight, name)


def darkness(app: App) -> Item:
    return app.table.pot.dark and _darkness(app, stock_of(app.table))


@part
def _darkness(app: App, stock: Stock) -> ft.Control:
    usable = [source for source, left in stock if left != 0]
    ways = (
        kindle(app, source, f"Light the next {source.lower()}", "", "plain" if place else "main")
        for place, source in enumerate(usable)
    )
    words = "Darkness" if usable else "Darkness, and nothing left to light"
    see = button("There is other light", partial(app.record, LightFound()), weight="quiet")
    drawn = card(announced(display(words, 28)), flow(*ways, see), colour=theme.DANGER_GLOW, gap=6)
    return marked(taps.PASSING, drawn)
