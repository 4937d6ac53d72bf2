"""Arranging controls. Falsy items are left out, so a screen can list optional ones in line."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

import flet as ft

from wayworn.ui import taps, theme
from wayworn.ui.app import READING_WIDTH, Action, handled, layout
from wayworn.ui.widgets.text import announced, aside, body, display, strong

Item = ft.Control | str | int | tuple[object, ...] | None
C = TypeVar("C", bound=ft.Control)

STRETCH = ft.CrossAxisAlignment.STRETCH
_FILLING: dict[str, Any] = {"spacing": 10, "horizontal_alignment": STRETCH, "expand": True}


def controls(items: Iterable[Item]) -> list[ft.Control]:
    return [item for item in items if isinstance(item, ft.BaseControl)]


def grow(control: C, share: int = 1) -> C:
    control.expand = share
    return control


def marked(zone: str, control: C) -> C:
    control.data = zone
    return control


def column(*items: Item, gap: int = 10) -> ft.Column:
    return ft.Column(controls(items), spacing=gap, horizontal_alignment=STRETCH, tight=True)


def row(*items: Item, gap: int = 8) -> ft.Row:
    return ft.Row(controls(items), spacing=gap)


def flow(*items: Item, gap: int = 8, centred: bool = False) -> ft.Row:
    """A row that wraps."""
    along = ft.MainAxisAlignment.CENTER if centred else ft.MainAxisAlignment.START
    return ft.Row(controls(items), spacing=gap, run_spacing=gap, wrap=True, alignment=along)


def shown(when: object, *items: Item) -> ft.Column:
    """Kept built while out of view, which is far cheaper than building it again."""
    kept = column(*items)
    kept.visible = bool(when)
    return kept


def centred(item: ft.Control) -> ft.Control:
    return ft.Container(item, alignment=ft.Alignment.CENTER)


def rounded(content: ft.Control, radius: int, **look: Any) -> ft.Container:
    """Flet would clip all that is inside to the corners, which nothing reaches."""
    return ft.Container(content, border_radius=radius, clip_behavior=ft.ClipBehavior.NONE, **look)


def card(*items: Item, colour: str = theme.CARD, padding: int = 14, gap: int = 10) -> ft.Container:
    content = column(*items, gap=gap) if len(items) > 1 else controls(items)[0]
    return rounded(content, 16, bgcolor=colour, padding=padding)


def captioned(title: str, caption: str) -> ft.Column:
    return column(strong(title), caption and aside(caption), gap=0)


def notice(text: str, *buttons: Item, grave: bool = False) -> ft.Control:
    colour = theme.DANGER_GLOW if grave else theme.GLOW
    drawn = card(body(text), bool(buttons) and flow(*buttons), colour=colour, padding=12)
    return marked(taps.PASSING, drawn)


def strip(text: str, action: ft.Control) -> ft.Control:
    """A notice of one line, which leaves the party in view."""
    if layout().is_cramped:
        return notice(text, action)
    drawn = card(row(grow(body(text)), action), colour=theme.GLOW)
    drawn.padding = ft.Padding(12, 4, 4, 4)
    return drawn


def loud(lines: Sequence[str]) -> Item:
    """News that must not be missed."""
    size = 24 if layout().is_tablet and sum(map(len, lines)) < 120 else 18
    words = announced(column(*(display(line, size) for line in lines), gap=2))
    return bool(lines) and card(words, colour=theme.DANGER_GLOW, padding=12)


def pane(*items: Item, dock: Item = None, more: Action | None = None) -> ft.Column:
    """Scrolls, but for the dock, which stays under the thumb. Near its end it calls for `more`."""
    scrolling = ft.Column(controls(items), scroll=ft.ScrollMode.AUTO, data=taps.BODY, **_FILLING)
    if more:
        scrolling.on_scroll, scrolling.scroll_interval = partial(_scrolled, more), 150
    if isinstance(dock, ft.BaseControl) and ft.context.page.data.fault:
        dock = ft.Container(dock, disabled=True)
    return ft.Column(controls((scrolling, dock)), **_FILLING)


async def _scrolled(more: Action, event: ft.OnScrollEvent) -> None:
    if event.max_scroll_extent - event.pixels < event.viewport_dimension:
        await handled(more)()


def page(*items: Item, dock: Item = None, more: Action | None = None) -> ft.Control:
    """One pane, at a width that is easy to read."""
    spare = max(0, ((ft.context.page.width or 0) - READING_WIDTH) / 2 - 12)
    return ft.Container(
        pane(*items, dock=dock, more=more), padding=ft.Padding.symmetric(horizontal=spare)
    )


def halves(first: Iterable[Item], second: Iterable[Item], dock: Item = None) -> ft.Control:
    """Side by side on a tablet that lies on its side, and otherwise one above the other."""
    if layout().is_wide:
        return beside(pane(*first), pane(*second, dock=dock))
    return (pane if layout().is_tablet else page)(*first, *second, dock=dock)


def beside(*panes: ft.Control) -> ft.Control:
    return ft.Row(list(panes), spacing=14, vertical_alignment=STRETCH)
