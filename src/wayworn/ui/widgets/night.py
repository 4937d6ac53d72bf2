"""The night, drawn: the moon passing over four watches, and the party asleep below."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import flet as ft
import flet.canvas as cv

from wayworn.rules.rest import SHIFTS, Shelter
from wayworn.ui import theme
from wayworn.ui.widgets.dice import MIDDLE, fill, stroke
from wayworn.ui.widgets.flames import flame

SKY, HEIGHT = 132, 216
MOST_WATCHERS = 3
SLEEPER = 52
Path = cv.Path


@dataclass(frozen=True)
class Night:
    shelter: Shelter
    # The time at which each watch starts, and the names of those who stand it.
    hours: tuple[str, ...]
    is_dark: tuple[bool, ...]
    watchers: tuple[tuple[str, ...], ...]
    sleepers: tuple[str, ...]
    # The watch that is being chosen for, or in which something comes.
    marked: int | None = None
    is_alarm: bool = False


def _words(x: float, y: float, text: str, size: int, colour: str, width: float) -> cv.Shape:
    style = ft.TextStyle(size=size, color=colour, font_family=theme.BODY)
    return cv.Text(x, y, text, style, alignment=MIDDLE, max_lines=1, max_width=width, ellipsis="…")


def _watcher(x: float) -> Iterator[cv.Shape]:
    y = SKY - 24
    cloak = [Path.MoveTo(x - 9, y), Path.QuadraticTo(x, y - 50, x + 9, y), Path.Close()]
    yield Path(cloak, fill(theme.TEXT))
    yield cv.Circle(x, y - 30, 5.5, fill(theme.TEXT))
    yield cv.Line(x + 12, y, x + 12, y - 42, stroke(theme.EMBER, 2))


def _watch(night: Night, watch: int, width: float) -> Iterator[cv.Shape]:
    x, names, is_marked = (watch + 0.5) * width, night.watchers[watch], watch == night.marked
    ground = (theme.DANGER_GLOW if night.is_alarm else theme.GLOW) if is_marked else theme.RAISED
    yield cv.Rect(watch * width + 1, 0, width - 2, SKY, 10, fill(ground))
    yield _words(x, 13, night.hours[watch], 13, theme.MUTED, width)
    # The moon, or by day the sun, climbs and sinks from one watch to the next.
    moon = x + (watch - 1.5) * width * 0.12, (52, 38, 38, 52)[watch]
    yield cv.Circle(*moon, 9, fill(theme.EMBER))
    if night.is_dark[watch]:
        yield cv.Circle(moon[0] + 5, moon[1] - 3, 8, fill(ground))
        stars = ((0.16, 30 + 9 * (watch % 2)), (0.84, 62 - 11 * (watch % 3)), (0.3, 66))
        spots = [ft.Offset((watch + along) * width, y) for along, y in stars]
        yield cv.Points(list(spots), paint=stroke(theme.MUTED, 2.5))
    else:
        yield cv.Circle(*moon, 13, stroke(theme.EMBER, 2, dashed=True))
    shown = min(len(names), MOST_WATCHERS)
    for place in range(shown):
        yield from _watcher(x + (place - (shown - 1) / 2) * 25)
    if is_marked and night.is_alarm:
        eyes = [ft.Offset((watch + 0.08) * width + gap, SKY - 44) for gap in (4, 13)]
        yield cv.Points(list(eyes), paint=stroke(theme.DANGER, 5))
    ink = theme.TEXT if names else theme.MUTED
    yield _words(x, SKY - 12, ", ".join(names) or "+ Watch", 13, ink, width - 8)


def _hearth(shelter: Shelter, x: float) -> Iterator[cv.Shape]:
    y = HEIGHT - 18
    if shelter == "bed":
        roof = [(x - 22, y), (x - 22, y - 30), (x, y - 52), (x + 22, y - 30), (x + 22, y)]
        walls = [Path.MoveTo(*roof[0]), *(Path.LineTo(*at) for at in roof[1:]), Path.Close()]
        yield Path(walls, stroke(theme.MUTED, 2.5))
        yield cv.Rect(x - 8, y - 28, 16, 16, 2, fill(theme.EMBER))
        return
    if shelter == "fire":
        yield cv.Oval(x - 46, y - 14, 92, 26, fill(theme.GLOW))
        yield flame(x, y - 4, 58)
        yield flame(x, y - 4, 30, theme.DIE_COLOURS["amber"])
    for lean in (-1, 1):
        yield cv.Line(x - 17, y + 3 * lean, x + 17, y - 3 * lean, stroke(theme.LINE, 5))


def _sleeper(x: float, name: str, facing: int) -> Iterator[cv.Shape]:
    y = HEIGHT - 28
    blanket = [
        Path.MoveTo(x + 12 * facing, y),
        Path.CubicTo(x + 14 * facing, y - 26, x - 22 * facing, y - 16, x - 24 * facing, y),
        Path.Close(),
    ]
    yield Path(blanket, fill(theme.MOSS))
    yield cv.Circle(x + 19 * facing, y - 6, 6, fill(theme.TEXT))
    yield _words(x, y + 13, name, 12, theme.MUTED, SLEEPER)


def night_picture(night: Night, width: float) -> ft.Control:
    shapes = [shape for watch in range(SHIFTS) for shape in _watch(night, watch, width / SHIFTS)]
    shapes += _hearth(night.shelter, width / 2)
    room = 2 * max(1, int((width / 2 - 30) / SLEEPER))
    for place, name in enumerate(_at_most(night.sleepers, room)):
        side = 1 if place % 2 else -1
        shapes += _sleeper(width / 2 + side * (30 + SLEEPER * (place // 2 + 0.5)), name, -side)
    return cv.Canvas(shapes, width=width, height=HEIGHT)


def _at_most(names: Sequence[str], room: int) -> Sequence[str]:
    return names if len(names) <= room else [*names[: room - 1], f"+{len(names) - room + 1}"]
