"""Bringing a character from one of this device's own tables to a joined one."""

from functools import partial

import flet as ft

from wayworn.app import bringing
from wayworn.app.open_table import OpenTable
from wayworn.storage.catalogue import Listing
from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import Weight, button, tile
from wayworn.ui.widgets.layout import Item, notice, page


def _own_tables(app: App) -> list[Listing]:
    return [each for each in app.shelf.listings if each.is_host and not each.deleted]


def bring_button(app: App, weight: Weight = "plain") -> Item:
    async def choose() -> None:
        sources = [held for each in _own_tables(app) if (held := await app.shelf.held(each.id))]
        app.go("Bring a character", _choose, sources)

    return bool(_own_tables(app)) and button("Bring my own character", choose, weight=weight)


def _choose(app: App, sources: list[OpenTable]) -> ft.Control:
    async def bring(source: OpenTable, who: int) -> None:
        await bringing.bring(app.opened, source, who)
        app.enter(app.opened)

    tiles = [
        tile(f"Bring {each.name}", f"From {source.table.name}", partial(bring, source, each.id))
        for source in sources
        for each in source.table.roster
    ]
    return page(*tiles or [notice("Your own tables on this device have no character to bring.")])
