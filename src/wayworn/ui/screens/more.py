"""Everything that is not needed in the middle of a turn."""

from collections.abc import Callable
from functools import partial

import flet as ft

from wayworn.table.changes import Edited
from wayworn.ui.app import App
from wayworn.ui.screens.get_the_app import get_the_app
from wayworn.ui.screens.house_rules import house_rules, name_and_notes, rules_page
from wayworn.ui.screens.pantry import pantry
from wayworn.ui.widgets.buttons import button, choice, tile
from wayworn.ui.widgets.layout import card, grow, page, row
from wayworn.ui.widgets.text import body, heading

THEMES = {"system": "Automatic", "dark": "Dark", "light": "Light"}


def more(app: App) -> ft.Control:
    table, opened = app.table, app.opened

    def opens(
        title: str, caption: str, screen: Callable[[App], ft.Control], icon: ft.IconData
    ) -> ft.Control:
        return tile(title, caption, partial(app.go, title, screen), icon)

    async def set_theme(mode: str) -> None:
        await app.shelf.set_pref("theme", mode)
        app.restyle()

    async def open_on(who: int | None) -> None:
        await opened.play(who)
        app.enter(opened)

    retired = [
        row(
            grow(body(each.name)),
            button(
                "Bring back",
                partial(app.record, Edited(each.id, "retired", False)),
                name=f"Bring back {each.name}",
            ),
        )
        for each in table.characters
        if each.sheet.retired
    ]
    homes: dict[int | None, str] = {None: "The GM's screen", **{c.id: c.name for c in table.roster}}
    return page(
        opens(
            "The rules",
            f"{table.rules.title}, as this table plays it",
            rules_page,
            ft.Icons.MENU_BOOK,
        ),
        opened.is_host
        and opens("House rules", "Every setting of the system", house_rules, ft.Icons.TUNE),
        opened.is_host
        and opens("Name and notes", "For the GM's eyes only", name_and_notes, ft.Icons.EDIT_NOTE),
        opens("Pantry", "Add, edit, import and export foods", pantry, ft.Icons.RESTAURANT),
        opens(
            "Get the app",
            "Install it, or pass it to a friend",
            get_the_app,
            ft.Icons.INSTALL_MOBILE,
        ),
        tile(
            "All tables",
            "Switch table, start another or delete one",
            partial(app.enter, None),
            ft.Icons.HOME,
        ),
        bool(retired) and card(heading("Retired"), *retired),
        card(
            choice("Theme", THEMES, app.shelf.prefs.get("theme", "system"), set_theme),
            opened.is_host
            and choice("This device opens on", homes, opened.playing, open_on, "Open on"),
        ),
    )
