"""Fire, drawn: a flame, and a torch and a lantern that show how far they have burnt."""

import flet as ft
import flet.canvas as cv

from wayworn.ui import theme
from wayworn.ui.widgets.dice import fill, stroke

Path = cv.Path


def flame(x: float, y: float, height: float, colour: str = theme.EMBER) -> cv.Shape:
    """Standing on the point x, y."""
    w, h = height * 0.36, height
    return Path(
        [
            Path.MoveTo(x, y),
            Path.CubicTo(x - 1.5 * w, y - 0.1 * h, x - w, y - 0.55 * h, x + 0.1 * w, y - h),
            Path.CubicTo(x + 0.2 * w, y - 0.6 * h, x + 1.9 * w, y - 0.2 * h, x, y),
        ],
        fill(colour),
    )


def light_picture(is_lantern: bool, left: float) -> ft.Control:
    """`left` is how much of it there is to burn, from 0 to 1."""
    colour, edge = theme.EMBER if left > 0.5 else theme.DANGER, stroke(theme.MUTED, 1.6)
    if is_lantern:
        shapes = [
            cv.Arc(8, 2, 12, 14, 3.14, 3.14, paint=edge),
            cv.Rect(5, 9, 18, 25, 3, edge),
            cv.Rect(7, 32 - 8 * left, 14, 8 * left, paint=fill(theme.LINE)),
            flame(14, 24, 6 + 7 * left, colour),
        ]
    else:
        top = 34 - 6 - 11 * left
        shapes = [
            cv.Line(14, top, 14, 34, stroke(theme.LINE, 4)),
            cv.Line(11, top + 1, 17, top + 1, stroke(theme.MUTED, 3)),
            flame(14, top, 8 + 9 * left, colour),
        ]
    return cv.Canvas(shapes, width=28, height=36)
