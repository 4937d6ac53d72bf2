"""Buttons and switches, each a full touch target with a name that a screen reader can say."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Literal, TypeVar

import flet as ft

from wayworn.ui import theme
from wayworn.ui.app import Action, tapped
from wayworn.ui.widgets.layout import captioned, column, flow, grow, row
from wayworn.ui.widgets.text import aside

K = TypeVar("K")
Weight = Literal["main", "plain", "quiet"]


# A whole dock may be disabled, over the heads of its buttons.
_MAIN_INK: Any = {ft.ControlState.DISABLED: theme.MUTED, ft.ControlState.DEFAULT: theme.ON_EMBER}
_MAIN_GROUND: Any = {ft.ControlState.DISABLED: theme.RAISED, ft.ControlState.DEFAULT: theme.EMBER}
_MAIN = ft.ButtonStyle(color=_MAIN_INK, icon_color=_MAIN_INK, bgcolor=_MAIN_GROUND)


def button(
    label: str,
    action: Action | None,
    icon: ft.IconData | None = None,
    weight: Weight = "plain",
    name: str = "",
    gesture: ft.ClientAction | None = None,
    counter: bool = False,
) -> ft.Control:
    """`name` is what a screen reader says, where the label leans on what is beside it.

    `gesture` runs on the client inside the tap, which iOS asks of pickers and the clipboard.
    """
    # Main and plain are one kind of control, so that changing weight drops no tap and no focus.
    kind = ft.TextButton if weight == "quiet" else ft.FilledTonalButton
    disabled = action is None and gesture is None
    drawn: ft.Control = kind(
        content=ft.Text(label, semantics_label=name) if name else label,
        icon=icon,
        on_click=tapped(action or (lambda: None), name or label, counter),
        action=gesture,
        disabled=disabled,
        style=_MAIN if weight == "main" else None,
        # With its own key, a late second tap cannot land on a button that took this one's place.
        key=name or label,
    )
    if isinstance(drawn, ft.FilledTonalButton) and weight == "main":
        # Flet gives a button with a style a shadow, whose shader would hold up the first screen.
        drawn.elevation = 0
    return drawn


def icon_button(
    name: str,
    action: Action | None,
    icon: ft.IconData,
    fill: str | None = None,
    counter: bool = False,
) -> ft.Control:
    ink = theme.ON_EMBER if fill == theme.EMBER else None
    mark = ft.Icon(icon, semantics_label=name, color=ink)
    handle = tapped(action, name, counter) if action else None
    return ft.IconButton(mark, on_click=handle, disabled=action is None, bgcolor=fill)


def _style(
    across: int, down: int, ink: str, ground: str | None = None, edge: str | None = None
) -> ft.ButtonStyle:
    padding = ft.Padding.symmetric(horizontal=across, vertical=down)
    return ft.ButtonStyle(
        padding=padding, color=ink, bgcolor=ground, side=theme.focus_ring(edge) if edge else None
    )


_BARE = _style(6, 4, theme.TEXT)
_FLUSH = _style(0, 4, theme.TEXT)
_SNUG = _style(0, 0, theme.TEXT)
_TILE = _style(14, 12, theme.TEXT, theme.CARD)
# The edge tells on from off by more than colour.
_GLOWING = _style(2, 4, theme.EMBER, theme.GLOW, edge=theme.EMBER)
_UNLIT = _style(2, 4, theme.MUTED)
_PICKED = _style(12, 14, theme.ON_EMBER, theme.EMBER)
_UNPICKED = _style(12, 14, theme.TEXT, theme.RAISED)


def _named(
    name: str,
    action: Action,
    content: ft.Control,
    style: ft.ButtonStyle,
    height: int | None = None,
    **state: Any,
) -> ft.Control:
    named = ft.Semantics(content=content, label=name, exclude_semantics=True, **state)
    # Unmerged, a screen reader would meet two buttons, one inside the other.
    return ft.MergeSemantics(
        ft.TextButton(named, on_click=tapped(action, name), style=style, height=height)
    )


def area(name: str, action: Action, content: ft.Control) -> ft.Control:
    """Anything, as a button that is known by its name alone."""
    strut = ft.Container(height=theme.TOUCH - 8)
    return _named(name, action, row(grow(content), strut, gap=0), _BARE)


def tile(title: str, caption: str, action: Action, icon: ft.IconData | None = None) -> ft.Control:
    """A line of a menu."""
    mark = icon and ft.Icon(icon, color=theme.EMBER, size=26)
    content = row(mark, grow(captioned(title, caption)), gap=14)
    return large_tile(title, caption, action, content)


def large_tile(name: str, hint: str, action: Action, content: ft.Control) -> ft.Control:
    return _named(name, action, content, _TILE, hint_text=hint)


def _over_caption(icon: ft.IconData, caption: str) -> ft.Control:
    if not caption:
        return ft.Icon(icon, size=24)
    parts: list[ft.Control] = [ft.Icon(icon, size=22), ft.Text(caption, size=12, no_wrap=True)]
    middle = ft.CrossAxisAlignment.CENTER
    return ft.Column(parts, spacing=1, tight=True, horizontal_alignment=middle)


def lamp(name: str, caption: str, icon: ft.IconData, on: bool, action: Action) -> ft.Control:
    """A switch small enough for a character's row."""
    style = _GLOWING if on else _UNLIT
    return _named(name, action, _over_caption(icon, caption), style, theme.TOUCH, toggled=on)


def picture_button(name: str, action: Action, content: ft.Control) -> ft.Control:
    return _named(name, action, content, _SNUG)


def toggle(name: str, on: bool, action: Action, content: ft.Control) -> ft.Control:
    """A picture that shows for itself whether it is on."""
    return _named(name, action, content, _SNUG, toggled=on)


def tab(name: str, caption: str, icon: ft.IconData, on: bool, action: Action) -> ft.Control:
    style = _GLOWING if on else _UNLIT
    return _named(name, action, _over_caption(icon, caption), style, 56, selected=on)


def switch(label: str, on: bool, change: Callable[[bool], object], hint: str = "") -> ft.Control:
    icon = ft.Icons.TOGGLE_ON if on else ft.Icons.TOGGLE_OFF_OUTLINED
    mark = ft.Icon(icon, size=44, color=theme.EMBER if on else theme.MUTED)
    content = row(grow(captioned(label, hint)), mark)
    return _named(label, lambda: change(not on), content, _FLUSH, toggled=on, hint_text=hint)


def chip(label: str, on: bool, action: Action, name: str = "") -> ft.Control:
    return _named(name or label, action, ft.Text(label), _PICKED if on else _UNPICKED, selected=on)


def choice(
    label: str, options: Mapping[K, str], picked: K, pick: Callable[[K], object], about: str = ""
) -> ft.Control:
    """One of several. `about` tells apart the chips of choices that share their options."""
    chips = [
        chip(text, key == picked, partial(pick, key), f"{about}: {text}" if about else "")
        for key, text in options.items()
    ]
    return column(label and aside(label), flow(*chips, gap=6), gap=4)
