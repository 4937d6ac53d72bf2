"""A button that copies a text, and shows it instead if the clipboard refuses."""

import flet as ft

from wayworn.ui.app import App
from wayworn.ui.widgets.buttons import Weight, button
from wayworn.ui.widgets.layout import notice, page


def copy_button(app: App, label: str, text: str, said: str, weight: Weight) -> ft.Control:
    async def tell() -> None:
        if await app.device.shell.has_copied():
            app.say(said)
        else:
            app.go("Copy it by hand", _by_hand, text)

    return button(label, tell, weight=weight, gesture=ft.CopyToClipboard(text))


def _by_hand(app: App, text: str) -> ft.Control:
    return page(
        notice("The browser would not let Wayworn copy this. Select it, and copy it yourself."),
        ft.TextField(value=text, label="The text", multiline=True, read_only=True),
    )
