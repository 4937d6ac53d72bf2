"""Everything that is not needed in the middle of a turn."""

from functools import partial
from typing import Any

import flet as ft

from wayworn.table.changes.party import Edited
from wayworn.ui.app import App
from wayworn.ui.screens.food.pantry import pantry
from wayworn.ui.screens.gm.places import places
from wayworn.ui.screens.settings.house_rules import house_rules, name_and_notes, rules_page
from wayworn.ui.screens.settings.kit import kits
from wayworn.ui.screens.start.get_the_app import get_the_app
from wayworn.ui.screens.sync.questions import review
from wayworn.ui.widgets.buttons import button, choice, tile
from wayworn.ui.widgets.layout import card, grow, halves, row
from wayworn.ui.widgets.text import body, heading

THEMES = {"system": "Automatic", "dark": "Dark", "light": "Light"}


def more(app: App) -> ft.Control:
    table, opened = app.table, app.opened

    def opens(title: str, caption: str, screen: Any, icon: ft.IconData) -> ft.Control:
        return tile(title, caption, partial(app.go, title, screen), icon)

    async def set_theme(mode: str) -> None:
        await app.shelf.set_pref("theme", mode)
        app.restyle()

    async def open_on(who: int | None) -> None:
        await opened.play(who)
        app.enter(opened)

    def retiree(who: int, name: str) -> ft.Control:
        rejoin = partial(app.record, Edited(who, "retired", False))
        return row(grow(body(name)), button("Bring back", rejoin, name=f"Bring back {name}"))

    retired = [retiree(each.id, each.name) for each in table.characters if each.sheet.retired]
    took, last_round = (
        any(each.keys for each in opened.round.scans),
        partial(app.go, "The last round", review, True),
    )
    icons, host, leave = ft.Icons, opened.is_host, partial(app.enter, None)
    homes: dict[int | None, str] = {None: "The GM's screen", **{c.id: c.name for c in table.roster}}
    tiles = (
        opens(
            "The rules", f"{table.rules.title}, as this table plays it", rules_page, icons.MENU_BOOK
        ),
        host
        and opens(
            "House rules",
            f"Edit {table.rules.title}, and every other setting",
            house_rules,
            icons.TUNE,
        ),
        host
        and opens("Places and lists", "Encounters, weather and the night", places, icons.PLACE),
        host
        and opens("Kits", "Share your preparation, or take another's", kits, icons.INVENTORY_2),
        host and opens("Name and notes", "For the GM's eyes only", name_and_notes, icons.EDIT_NOTE),
        took
        and tile("The last round", "What it took, and what counted once", last_round, icons.SYNC),
        opens("Pantry", "Add, edit, import and export foods", pantry, icons.RESTAURANT),
        opens(
            "Get the app",
            "Install it, pass it on, or check this device",
            get_the_app,
            icons.INSTALL_MOBILE,
        ),
        tile("All tables", "Switch table, start another or delete one", leave, icons.HOME),
    )
    cards = (
        bool(retired) and card(heading("Retired"), *retired),
        card(
            choice("Theme", THEMES, app.shelf.prefs.get("theme", "system"), set_theme),
            host and choice("This device opens on", homes, opened.playing, open_on, "Open on"),
        ),
    )
    return halves(tiles, cards)
