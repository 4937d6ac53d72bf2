"""The user's text size. Flutter applies it and Flet does not tell it, so a line is measured."""

from collections.abc import Callable

import flet as ft

# Android enlarges small text more than large, so this is the size of the body.
SIZE = 16
# Flutter rounds a line's height, which matters less in a tall one.
LINE_HEIGHT = 10


def text_gauge(on_scale: Callable[[float], None]) -> ft.Control:
    """For the page's overlay, where it is neither seen, touched nor read out."""

    def measured(event: ft.LayoutSizeChangeEvent[ft.LayoutControl]) -> None:
        if event.height:
            on_scale(round(event.height / (SIZE * LINE_HEIGHT), 2))

    style = ft.TextStyle(size=SIZE, height=LINE_HEIGHT)
    line = ft.Text("x", style=style, on_size_change=measured)
    # Flet cannot both place a control and measure it: Flutter would grey the whole screen.
    return ft.Container(line, opacity=0, left=-1000, top=0)
