"""Everyone's hours awake and their tests, on one axis of time."""

from collections.abc import Iterator
from dataclasses import dataclass

import flet as ft
import flet.canvas as cv

from wayworn.games.sleepless.rules import BETWEEN_TESTS
from wayworn.rules.clock import HOUR
from wayworn.rules.words import time_of_day
from wayworn.ui import theme
from wayworn.ui.widgets.dice import MIDDLE, fill, stroke

BEHIND, AHEAD = 30 * HOUR, 24 * HOUR
EDGE = 18
Path = cv.Path


@dataclass(frozen=True)
class Wakefulness:
    """One character's time awake, as of now."""

    now: int
    woke_at: int
    # The first test that has not been taken, and how many have.
    test_at: int
    taken: int


def _along(minute: int, now: int, width: float) -> float:
    share = (min(max(minute - now, -BEHIND), AHEAD) + BEHIND) / (BEHIND + AHEAD)
    return EDGE + share * (width - 2 * EDGE)


def _label(x: float, y: float, text: str, colour: str) -> cv.Shape:
    style = ft.TextStyle(size=12, color=colour, font_family=theme.BODY)
    return cv.Text(x, y, text, style, alignment=MIDDLE)


def axis(now: int, width: float) -> ft.Control:
    step = (6 if width > 480 else 12) * HOUR
    hours = range(-24 * HOUR, AHEAD + 1, step)
    labels = (
        _label(x, 9, time_of_day(now + off) if off else "now", theme.MUTED if off else theme.EMBER)
        for off in hours
        for x in [_along(now + off, now, width)]
    )
    return cv.Canvas([*labels], width=width, height=18)


def _tests(time: Wakefulness, width: float, y: float) -> Iterator[cv.Shape]:
    """Taken ones are small, due ones red, and coming ones hollow."""
    first = max(-time.taken, -((time.test_at - time.now + BEHIND) // BETWEEN_TESTS))
    for number in range(first, (time.now + AHEAD - time.test_at) // BETWEEN_TESTS + 1):
        at = time.test_at + number * BETWEEN_TESTS
        x, r = _along(at, time.now, width), 4 if number < 0 else 9
        corners = [Path.MoveTo(x, y - r), Path.LineTo(x + r, y), Path.LineTo(x, y + r)]
        diamond = [*corners, Path.LineTo(x - r, y), Path.Close()]
        is_due = number >= 0 and at <= time.now
        yield Path(diamond, fill(theme.DANGER if is_due else theme.CARD))
        if number >= 0:
            yield Path(list(diamond), stroke(theme.TEXT, 1.5))


def lane(time: Wakefulness, width: float, height: float) -> ft.Control:
    y, start, now = height / 2, *(_along(at, time.now, width) for at in (time.woke_at, time.now))
    shapes = [
        cv.Line(EDGE, y, width - EDGE, y, stroke(theme.RAISED, 4)),
        cv.Line(min(start, now), y, now, y, stroke(theme.EMBER, 12)),
        cv.Line(now, 0, now, height, stroke(theme.EMBER, 1.5)),
        *_tests(time, width, y),
    ]
    return cv.Canvas(shapes, width=width, height=height)
