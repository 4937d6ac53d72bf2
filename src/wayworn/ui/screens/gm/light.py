"""Lighting a torch or a lantern, and the dark when the last goes out."""

from functools import partial

import flet as ft

from wayworn.rules.pot import FUEL, LightSource
from wayworn.table.changes.dungeon import LightFound
from wayworn.table.play import light
from wayworn.table.state import Table
from wayworn.ui import taps, theme
from wayworn.ui.app import App, part
from wayworn.ui.widgets.buttons import Weight, button, icon_button
from wayworn.ui.widgets.layout import Item, card, flow, grow, marked, row
from wayworn.ui.widgets.text import announced, display

# How much fuel there is for each kind of light. None if it never runs out.
Stock = tuple[tuple[LightSource, int | None], ...]


def stock_of(table: Table) -> Stock:
    counts = table.rules.lights_from_packs
    return tuple((s, sum(light.fuel(table, s).values()) if counts else None) for s in FUEL)


def kindle(app: App, source: LightSource, label: str, name: str, weight: Weight) -> ft.Control:
    strike = partial(app.record, lambda table: light.light(table, source))
    icon = ft.Icons.LOCAL_FIRE_DEPARTMENT if source == "Torch" else ft.Icons.LIGHT
    return button(label, strike, icon, weight, name)


def darkness(app: App) -> Item:
    return app.table.pot.dark and _darkness(app, stock_of(app.table))


@part
def _darkness(app: App, stock: Stock) -> ft.Control:
    usable = [source for source, left in stock if left != 0]
    ways = (
        kindle(app, source, f"Next {source.lower()}", name, "plain" if place else "main")
        for place, source in enumerate(usable)
        for name in [f"Light the next {source.lower()}"]
    )
    words = "Darkness" if usable else "Darkness, and nothing left to light"
    see = icon_button("There is other light", partial(app.record, LightFound()), ft.Icons.CLOSE)
    title, buttons = grow(announced(display(words, 28))), list(ways)
    lines = [row(title, *buttons, see)] if app.layout.is_wide else [row(title, see), flow(*buttons)]
    return marked(taps.PASSING, card(*lines, colour=theme.DANGER_GLOW, gap=4, padding=10))
