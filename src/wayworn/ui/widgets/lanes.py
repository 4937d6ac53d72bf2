"""Charts of fatigue over time, a lane to a character, since whole-number lines would overlap."""

from collections.abc import Sequence

import flet as ft
import flet.canvas as cv

from wayworn.ui import theme
from wayworn.ui.app import layout
from wayworn.ui.widgets.dice import fill, stroke

HEIGHT = 56
MARGIN = 6
AXIS = 16
# As many as are in view on a tablet.
LANES_AT_ONCE = 8

# How far along, from 0 to 1, and how much fatigue.
Line = Sequence[tuple[float, float]]


def lane(
    width: float,
    top: int,
    line: Line,
    other: Line = (),
    rests: Sequence[float] = (),
    meals: Sequence[float] = (),
) -> ft.Control:
    """`other` is dashed. Rests are upright bars, and meals dots along the top."""

    def at(along: float, fatigue: float) -> tuple[float, float]:
        rise = (HEIGHT - 2 * MARGIN) * fatigue / top
        return AXIS + along * (width - AXIS - MARGIN), HEIGHT - MARGIN - rise

    def path(points: Line, paint: ft.Paint) -> cv.Shape:
        first, *rest = (at(*point) for point in points)
        return cv.Path([cv.Path.MoveTo(*first), *(cv.Path.LineTo(*to) for to in rest)], paint)

    def scale(value: int) -> cv.Shape:
        style = ft.TextStyle(size=11, color=theme.MUTED)
        return cv.Text(0, at(0, value)[1], str(value), style, alignment=ft.Alignment.CENTER_LEFT)

    shapes = [
        path([(0, top), (1, top)], stroke(theme.RAISED, 1)),
        path([(0, 0), *line, (1, 0)], fill(theme.GLOW)),
        path(line, stroke(theme.EMBER, 2.5)),
        scale(0),
        scale(top),
    ]
    if other:
        shapes.append(path(other, stroke(theme.MOSS, 2.5, dashed=True)))
    if rests:
        ends = [ft.Offset(*at(along, height)) for along in rests for height in (0, top)]
        shapes.append(cv.Points(list(ends), cv.PointMode.LINES, stroke(theme.MOSS, 3)))
    if meals:
        dots = [ft.Offset(*at(along, top)) for along in meals]
        shapes.append(cv.Points(list(dots), paint=stroke(theme.TEXT, 9)))
    return cv.Canvas(shapes, width=width, height=HEIGHT)


def lane_width() -> float:
    """Inside a card in one of two halves."""
    return layout().half - 28
