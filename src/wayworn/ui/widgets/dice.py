"""Dice, drawn in their real shapes, so that they differ by more than colour."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import flet as ft
import flet.canvas as cv

from wayworn.rules.stew import Die
from wayworn.ui import theme
from wayworn.ui.app import layout, part, use_state
from wayworn.ui.widgets.buttons import toggle
from wayworn.ui.widgets.layout import flow, rounded
from wayworn.ui.widgets.text import spoken

Point = tuple[float, float]

# Values are shared, here and by the cached functions, since a redraw skips what is identical.
MIDDLE = ft.Alignment.CENTER
TUMBLE = ft.Animation(320, ft.AnimationCurve.EASE_OUT_CUBIC)
_AROUND = ft.Padding(0, 4, 0, 0)
_CAPTION = ft.TextStyle(size=12, height=1.1, weight=ft.FontWeight.NORMAL)
_RINGS = {True: ft.Border.all(2, theme.EMBER), False: ft.Border.all(2, ft.Colors.TRANSPARENT)}


def _polygon(corners: int) -> list[Point]:
    angles = (2 * math.pi * n / corners for n in range(corners))
    return [(0.5 + math.sin(angle) * 0.48, 0.5 - math.cos(angle) * 0.48) for angle in angles]


_KITE = [(0.5, 0), (1, 0.42), (0.96, 0.64), (0.5, 1), (0.04, 0.64), (0, 0.42)]
OUTLINES: dict[int, list[Point]] = {
    4: [(0.5, 0.04), (0.98, 0.94), (0.02, 0.94)],
    8: _polygon(4),
    10: _KITE,
    12: _polygon(5),
    20: _polygon(6),
    100: _KITE,
}
# Places on a three-by-three grid.
PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


@cache
def fill(colour: str) -> ft.Paint:
    return ft.Paint(color=colour)


@cache
def stroke(colour: str, width: float = 2, dashed: bool = False) -> ft.Paint:
    return ft.Paint(
        color=colour,
        stroke_width=width,
        stroke_dash_pattern=[5, 6] if dashed else None,
        style=ft.PaintingStyle.STROKE,
        stroke_cap=ft.StrokeCap.ROUND,
        stroke_join=ft.StrokeJoin.ROUND,
    )


@cache
def _square_ended(colour: str, width: float) -> ft.Paint:
    return ft.Paint(color=colour, stroke_width=width, style=ft.PaintingStyle.STROKE)


def bar(start: Point, end: Point, colour: str, width: float) -> cv.Shape:
    return cv.Line(*start, *end, _square_ended(colour, width))


@cache
def _letters(size: float, colour: str) -> ft.TextStyle:
    return ft.TextStyle(size=size, color=colour, font_family=theme.DISPLAY)


def lettering(x: float, y: float, text: str, size: float, colour: str) -> cv.Shape:
    return cv.Text(x, y, text, _letters(round(size, 1), colour), alignment=MIDDLE)


@cache
def _corners(sides: int, x: float, size: float) -> tuple[cv.Path.PathElement, ...]:
    corners = OUTLINES.get(sides, OUTLINES[20])
    first, *rest = ((x + across * size, down * size) for across, down in corners)
    return cv.Path.MoveTo(*first), *(cv.Path.LineTo(*corner) for corner in rest), cv.Path.Close()


def outline(sides: int, x: float, size: float, paint: ft.Paint) -> cv.Shape:
    if sides == 6:
        edge = size * 0.04
        return cv.Rect(x + edge, edge, size - 2 * edge, size - 2 * edge, size * 0.2, paint)
    return cv.Path(list(_corners(sides, x, size)), paint)


def face_marks(sides: int, face: int, x: float, size: float, ink: str) -> cv.Shape:
    if sides == 6 and face <= 6:
        spots = [
            ft.Offset(x + size * (0.28 + 0.22 * (pip % 3)), size * (0.28 + 0.22 * (pip // 3)))
            for pip in PIPS[face]
        ]
        return cv.Points(list(spots), paint=stroke(ink, size * 0.16))
    return lettering(x + size / 2, size * (0.66 if sides == 4 else 0.5), str(face), size * 0.4, ink)


def die_shapes(sides: int, face: int, size: float, colour: str) -> list[cv.Shape]:
    """Face 0 is a die not yet thrown, which shows what kind it is."""
    down = size * (0.72 if sides == 4 else 0.5)
    marks = (
        face_marks(sides, face, 0, size, theme.DIE_INK)
        if face
        else lettering(size / 2, down, f"d{sides}", size * 0.3, theme.DIE_INK)
    )
    edge = outline(sides, 0, size, stroke(theme.LINE, 1.5))
    return [outline(sides, 0, size, fill(colour)), edge, marks]


def use_tumbles(thrown: object) -> int:
    """Goes up whenever `thrown` is something new, and never under reduced motion."""
    seen: list[Any] = ft.use_memo(lambda: [None, 0], [])
    # A control that is new on the screen has to be there before it can be seen to move.
    is_there, set_there = use_state(not thrown)
    ft.use_effect(lambda: set_there(True), [])
    if is_there and thrown != seen[0] and not layout().is_still:
        seen[:] = thrown, seen[1] + bool(thrown)
    return int(seen[1])


def tumbling(shapes: list[cv.Shape], size: float, turns: int) -> ft.Control:
    """It turns over once for each more of `turns`, showing its face all the while."""
    angle = turns * math.tau
    return cv.Canvas(shapes, width=size, height=size, rotate=angle, animate_rotation=TUMBLE)


@part
def labelled_die(die: Die, face: int, ringed: bool, size: int, turns: int = 0) -> ft.Control:
    label = "Guttering" if die.ingredient and die.ingredient.guttering else die.label
    shapes = die_shapes(die.sides, face, size, theme.DIE_COLOURS[die.colour])
    name = die.whose if len(die.whose) <= 9 else f"{die.whose[:8]}…"
    caption = ft.Text(
        f"{name}\n{die.about}" if name else label,
        style=_CAPTION,
        max_lines=2,
        overflow=ft.TextOverflow.ELLIPSIS,
        text_align=ft.TextAlign.CENTER,
        height=27 * layout().text_scale,
    )
    picture = ft.Column(
        [tumbling(shapes, size, turns), caption],
        spacing=2,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    return rounded(
        picture,
        12,
        width=size + 24,
        padding=_AROUND,
        bgcolor=theme.GLOW if ringed else None,
        border=_RINGS[ringed],
    )


def _size(dice: Sequence[Die]) -> int:
    return 48 if layout().is_wide and len(dice) <= 12 else 42


def _is_news(die: Die, face: int) -> bool:
    return face in die.triggers and not (die.ingredient and die.ingredient.is_a_list)


@part
def tray(dice: Sequence[Die], faces: Sequence[int] = (), awaited: int = -1) -> ft.Control:
    """Rings the die whose face is awaited, or else those that came up."""
    shown, size = list(zip(dice, [*faces, *[0] * len(dice)], strict=False)), _size(dice)
    said = (f"{die.title} d{die.sides}" + (f" shows {face}" if face else "") for die, face in shown)
    turns = use_tumbles(tuple(faces) if awaited < 0 else ())
    drawn = (
        labelled_die(die, face, ringed, size, turns if place % 2 else -turns)
        for place, (die, face) in enumerate(shown)
        for ringed in [place == awaited if awaited >= 0 else _is_news(die, face)]
    )
    return spoken(f"Dice: {', '.join(said)}", flow(*drawn, gap=2, centred=True))


def tray_to_tap(
    dice: Sequence[Die], faces: Sequence[int], tap: Callable[[int], object]
) -> ft.Control:
    """For real dice: the GM taps those that came up, and no face is claimed for any."""

    def drawn(place: int, die: Die, face: int) -> ft.Control:
        if die.ingredient and die.ingredient.is_a_list:
            return spoken(f"{die.title} d{die.sides}", labelled_die(die, face, False, _size(dice)))
        picture = labelled_die(die, 0, bool(face), _size(dice))
        return toggle(f"{die.title} d{die.sides} came up", bool(face), partial(tap, place), picture)

    known = [*faces, *[0] * len(dice)]
    return flow(*map(drawn, range(len(dice)), dice, known), gap=2, centred=True)
