"""The shop: the pantry's foods, for a character's coin or for free."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.rules.food import Food
from wayworn.table.changes.base import Change
from wayworn.table.changes.supplies import Stocked
from wayworn.table.play import moves
from wayworn.table.state import PARTY, Table
from wayworn.ui import theme
from wayworn.ui.app import App, part, use_state
from wayworn.ui.screens.food.pantry import describe, pantry
from wayworn.ui.screens.food.shelves import shelves
from wayworn.ui.widgets.buttons import button, chip
from wayworn.ui.widgets.layout import captioned, column, flow, grow, row
from wayworn.ui.widgets.text import strong


@part
def _ware(app: App, food: Food, facts: tuple[int, str, str, int, bool, bool]) -> ft.Control:
    who, about, price, held, shared, free = facts

    def take(table: Table) -> list[Change]:
        if free:
            return [Stocked(PARTY if shared else who, food.key, 1)]
        return [moves.buy(table, who, food.key, shared=shared)]

    label, name = ("Take", f"Take {food.name}")
    if not free:
        label, name = price, f"Buy {food.name} for {price}"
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

    def facts(food: Food) -> tuple[int, str, str, int, bool, bool]:
        return who, *labels[food.key], held.get(food.key, 0), shared, free

    def label_all() -> dict[str, tuple[str, str]]:
        return {f.key: (describe(table, f), table.rules.money(f.price)) for f in table.foods}

    labels: dict[str, tuple[str, str]] = ft.use_memo(label_all, [table.foods, table.rules])
    held = {stack.food: stack.count for stack in pack}
    purse = strong(f"{character.name} has {table.rules.money(character.purse)}", theme.EMBER)
    edit = button("Add or edit foods", partial(app.go, "Pantry", pantry), weight="quiet")
    dock = column(purse, _terms(shared, set_shared, free, set_free), gap=6)
    return shelves(app, _ware, facts, [edit], dock)
