"""For games of d20 rolls: the GM types one number, and each row shows a character's own."""

import flet as ft

from wayworn.ui import theme
from wayworn.ui.app import App, part
from wayworn.ui.widgets.fields import BORDERS
from wayworn.ui.widgets.layout import card, grow, row
from wayworn.ui.widgets.text import aside, display, spoken

LABEL = "Number to beat"


def number_to_beat(app: App) -> int | None:
    typed = app.jotted.get(LABEL, "").strip()
    return int(typed) if typed.isascii() and typed.isdecimal() and len(typed) < 4 else None


@part
def number_field(app: App) -> ft.Control:
    def jot(event: ft.Event[ft.TextField]) -> None:
        app.jotted[LABEL] = event.control.value or ""
        app.redraw()

    field = ft.TextField(
        value=app.jotted.get(LABEL, ""),
        label=LABEL,
        on_change=jot,
        input_filter=ft.InputFilter(r"^\d{0,3}$"),
        keyboard_type=ft.KeyboardType.NUMBER,
        text_size=22,
        content_padding=12,
        border=BORDERS,
        expand=app.layout.is_cramped,
        width=None if app.layout.is_cramped else 168 * app.layout.text_scale,
    )
    about = aside("A foe's AC or a door's DC. Each row shows what that character really needs.")
    drawn = card(row(field, not app.layout.is_cramped and grow(about), gap=14))
    # The label rides above the field's border.
    drawn.padding = ft.Padding(8, 12, 8, 8)
    return drawn


def needs_figure(name: str, needs: int | None, is_harder: bool) -> ft.Control:
    number = display(str(needs), 25, theme.EMBER if is_harder else None)
    figure = ft.Column(
        [ft.Text("needs", size=12, color=theme.MUTED), number],
        spacing=0,
        tight=True,
        width=52,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return ft.Container(width=52) if needs is None else spoken(f"{name} needs {needs}", figure)
