"""Text, which is never read as markup."""

from datetime import datetime, timedelta, timezone

import flet as ft

from wayworn.ui import theme


def display(value: str, size: float = 22, colour: str | None = None) -> ft.Text:
    return ft.Text(value, size=size, color=colour, font_family=theme.DISPLAY)


def titled(words: ft.Text, level: int) -> ft.Control:
    return ft.Semantics(content=words, heading_level=level, container=True)


def heading(value: str) -> ft.Control:
    return titled(display(value, 19), 2)


def clipped(words: ft.Text, lines: int = 1) -> ft.Text:
    words.max_lines, words.overflow = lines, ft.TextOverflow.ELLIPSIS
    return words


def body(value: str, colour: str | None = None) -> ft.Text:
    return ft.Text(value, color=colour)


def strong(value: str, colour: str | None = None) -> ft.Text:
    return ft.Text(value, size=17, color=colour, weight=ft.FontWeight.BOLD)


def aside(value: str, colour: str = theme.MUTED) -> ft.Text:
    return ft.Text(value, size=14, color=colour, weight=ft.FontWeight.NORMAL)


def spoken(label: str, picture: ft.Control) -> ft.Control:
    """A picture that a screen reader reads as the label."""
    return ft.Semantics(content=picture, label=label, container=True, exclude_semantics=True)


def announced(content: ft.Control) -> ft.Control:
    """Read out by a screen reader whenever it changes."""
    return ft.Semantics(content=content, live_region=True, container=True)


def wall_time(time: int, utc_offset: int, now: int | None = None) -> str:
    """With its date, unless that is the date of `now`."""
    zone = timezone(timedelta(minutes=utc_offset))
    # The last second that a date can be made of, in any zone.
    then, today = (
        datetime.fromtimestamp(min(t // 1000, 253_400_000_000), zone) for t in (time, now or 0)
    )
    return f"{then:%H:%M}" if now and then.date() == today.date() else f"{then:%d %b, %H:%M}"


def dotted(*parts: str) -> str:
    return " · ".join(part for part in parts if part)
