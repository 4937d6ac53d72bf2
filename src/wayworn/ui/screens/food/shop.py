"""The shop: the pantry's foods, for a character's coin or for free."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.rules.food import Food, count_of
from wayworn.rules.words import coins
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import Stocked
from wayworn.table.play import moves
from wayworn.table.state import PARTY, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.food.pantry import describe, pantry, use_shelves
from wayworn.ui.widgets.buttons import button, chip
from wayworn.ui.widgets.layout import captioned, column, flow, grow, page, row
from wayworn.ui.widgets.text import strong


@part
def _ware(
    app: App, who: int, food: Food, about: str, held: int, shared: bool, free: bool
) -> ft.Control:
    def take(table: Table) -> list[Change]:
        if free:
            return [Stocked(PARTY if shared else who, food.key, 1)]
        return [moves.buy(table, who, food.key, shared=shared)]

    label, name = ("Take", f"Take {food.name}")
    if not free:
        label, name = coins(food.price), f"Buy {food.name} for {coins(food.price)}"
    title = f"{food.name} ({held})" if held else food.name
    return row(
        grow(captioned(title, about)),
        button(label, partial(app.record, take), name=name, counter=True),
    )


@part
def _terms(
    shared: bool, set_shared: Callable[[bool], None], free: bool, set_free: Callable[[bool], None]
) -> ft.Control:
    return flow(
        chip("For the party", shared, partial(set_shared, not shared)),
        chip("Found, not bought", free, partial(set_free, not free)),
        gap=6,
    )


def shop(app: App, who: int) -> ft.Control:
    shared, set_shared = use_state(False)
    free, set_free = use_state(False)
    table, character = app.table, app.table.character(who)
    pack = table.pack_of(PARTY if shared else who)

    def ware(food: Food) -> ft.Control:
        return _ware(app, who, food, describe(table, food), count_of(pack, food.key), shared, free)

    purse = strong(f"{character.name} has {coins(character.purse)}", theme.EMBER)
    return page(
        *use_shelves(table.foods, ware),
        button("Add or edit foods", partial(app.go, "Pantry", pantry), weight="quiet"),
        dock=column(purse, _terms(shared, set_shared, free, set_free), gap=6),
    )
