"""The GM's view of the food: every pack at a glance, the party's own, and the pantry."""

from functools import partial

import flet as ft

from wayworn.rules.words import counted
from wayworn.table.changes.rations import has_needs
from wayworn.table.play import moves
from wayworn.table.state import PARTY
from wayworn.ui.app import App, part
from wayworn.ui.screens.food.pack import pack, stacks_card, summary
from wayworn.ui.screens.food.pantry import pantry
from wayworn.ui.widgets.buttons import tile
from wayworn.ui.widgets.layout import beside, page, pane
from wayworn.ui.widgets.text import heading
from wayworn.ui.working import batched


def supplies(app: App) -> ft.Control:
    table = app.table
    owners = (PARTY, *(each.id for each in table.present))
    rations = sum(moves.stock(table, owner) for owner in owners)
    days = counted(
        rations // max(1, sum(has_needs(table, each.id) for each in table.present)), "day"
    )
    packs = batched(_pack_tile, ((app, e.id, e.name, summary(table, e.id)) for e in table.roster))
    stock = f"{counted(len(table.foods), 'food')} to buy, edit, import or export"
    stores = (
        table.rules.camp_rations and heading(f"Shared out, the rations last {days}"),
        stacks_card(app, "Party pack", PARTY, None),
        tile("Pantry", stock, partial(app.go, "Pantry", pantry), ft.Icons.RESTAURANT),
    )
    if app.layout.is_tablet:
        return beside(pane(*packs), pane(*stores))
    return page(*stores, *packs)


@part
def _pack_tile(app: App, who: int, name: str, holds: str) -> ft.Control:
    title = f"{name}'s pack"
    return tile(title, holds, partial(app.go, title, pack, who))
