"""A track drawn as a row of boxes that fill."""

from collections.abc import Sequence

import flet as ft
import flet.canvas as cv

from wayworn.ui import theme
from wayworn.ui.widgets.dice import fill, lettering, outline, stroke


def boxes(labels: Sequence[str], filled: int, size: float, text: float = 0.42) -> ft.Control:
    """The last box is the last warning, and fills red."""
    pitch = size * 1.14
    shapes: list[cv.Shape] = []
    for place, label in enumerate(labels):
        last = place == len(labels) - 1
        paint, ink = stroke(theme.LINE), theme.MUTED
        if place < filled:
            paint, ink = fill(theme.DANGER if last else theme.EMBER), theme.ON_EMBER
        shapes.append(outline(6, place * pitch, size, paint))
        shapes.append(lettering(place * pitch + size / 2, size / 2, label, size * text, ink))
    return cv.Canvas(shapes, width=pitch * (len(labels) - 1) + size, height=size)
